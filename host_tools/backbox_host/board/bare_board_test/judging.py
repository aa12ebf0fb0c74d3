"""Turns the times that the board took into figures, each with its limits."""

import json
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import median

from backbox.reflex.header import SCAN_US
from backbox_host.board.bare_board_test import plan
from backbox_host.board.bare_board_test.figure import (
    FLIP_MEDIAN_US,
    FLIP_WORST_US,
    HEAP_FREE_KB,
    PULSE_ERROR_US,
    Figure,
)
from backbox_host.board.bare_board_test.procedure import Observations

EMULATED = Path(__file__).with_name("emulated.json")  # by chip and key

_LONGEST_US = 1000 * plan.LONGEST_PULSE_MS
# key: label, unit, at most, at least
ROWS: dict[str, tuple[str, str, float | None, float | None]] = {
    "flip_median_us": ("Button to coil, median", "us", FLIP_MEDIAN_US, None),
    "flip_worst_us": ("Button to coil, worst", "us", FLIP_WORST_US, None),
    "flip_cold_median_us": ("With a cold flash cache, median", "us", FLIP_MEDIAN_US, None),
    "flip_cold_worst_us": ("With a cold flash cache, worst", "us", FLIP_WORST_US, None),
    "flip_collecting_median_us": ("During garbage collection, median", "us", FLIP_MEDIAN_US, None),
    "flip_collecting_worst_us": ("During garbage collection, worst", "us", FLIP_WORST_US, None),
    "unanswered": ("Presses with no pulse", "", 0, None),
    "scan_jitter_us": ("Scan's jitter, worst", "us", SCAN_US, None),
    "pulse_error_us": ("Pulse length error, worst", "us", PULSE_ERROR_US, None),
    "hold_error_us": ("The same for a hold's pulses", "us", SCAN_US, None),
    "longest_pulse_us": ("Pulse when twice the limit is asked", "us", _LONGEST_US + PULSE_ERROR_US, _LONGEST_US / 2),
    "guard_cut_off_us": ("Guard's cut-off, worst", "us", 2000, 2 * SCAN_US),
    "flash_stall_ms": ("Flash write's stall", "ms", 450, None),  # as long as the sampler's history
    "silent_loop_ms": ("Shutdown after the main loop hangs", "ms", 600, 450),
    "watchdog_ms": ("Watchdog's reset after that hang", "ms", 1600, 1400),
    "heap_free_kb": ("Heap free", "kB", None, HEAP_FREE_KB),
}
_SAME_MOMENT_US = 10


def figures(seen: Observations) -> list[Figure]:
    """Those that were measured. The baseline of each is the same chip's emulated figure."""
    values, emulated = _values(seen), json.loads(EMULATED.read_text())[seen.board.chip.name]
    return [
        Figure(key, label, unit, round(value, 2), emulated.get(key), *limits)
        for key, (label, unit, *limits) in ROWS.items()
        if (value := values.get(key)) is not None
    ]


def _values(seen: Observations) -> dict[str, float | None]:
    heard = seen.heard
    values: dict[str, float | None] = {}
    for load, prefix in (("idle", "flip"), ("cold", "flip_cold"), ("collecting", "flip_collecting")):
        if times_us := [ns / 1000 for under, taps, _ in heard["taps"] if under == load for ns in taps if ns]:
            values |= {f"{prefix}_median_us": median(times_us), f"{prefix}_worst_us": max(times_us)}
    if heard["taps"]:
        values["unanswered"] = sum(taps.count(None) for _, taps, _ in heard["taps"])
    presses = [_pulses(coil) for (coil,) in heard["pulses"]]
    return values | {
        "scan_jitter_us": _worst(abs(gap - SCAN_US) for *_, beats in heard["taps"] for gap in _gaps(beats)),
        "pulse_error_us": _worst(abs(sum(pulses[:1]) - 1000 * plan.PULSE_MS) for pulses in presses),
        # Letting go of the button may cut the last one short.
        "hold_error_us": _worst(abs(each - 1000 * plan.HOLD_HIGH_MS) for pulses in presses for each in pulses[1:-1]),
        "longest_pulse_us": _worst(each for (coil,) in heard["too_long"] for each in _pulses(coil)),
        "guard_cut_off_us": _worst(_cut_off_us(coil, beats) for coil, beats in heard["stall"] if coil),
        "flash_stall_ms": _worst(stall / 1000 for (beats,) in heard["flash_write"] for stall in _stalls_us(beats)),
        "silent_loop_ms": _worst(last / 1000 for (beats,) in heard["silent_loop"] for last in beats),
        "watchdog_ms": _worst(hung_ms for (hung_ms,) in heard["hang"]),
        "heap_free_kb": _worst(free // 1000 for (free,) in heard["heap"]),
    }


def _worst(values: Iterable[float]) -> float | None:
    return max(values, default=None)


def _gaps(beats_us: Sequence[int]) -> list[int]:
    """Between scans. The first and last edges may be only the ends of the recording."""
    return [later - earlier for earlier, later in pairwise(beats_us[1:-1])]


def _stalls_us(beats_us: Sequence[int]) -> list[int]:
    """How late each rise of the heartbeat came. A fall may be the guard's."""
    return [later - earlier - 2 * SCAN_US for earlier, later in pairwise(beats_us[2::2])]


def _pulses(edges_us: Sequence[int]) -> list[int]:
    return [off - on for on, off in zip(edges_us[::2], edges_us[1::2], strict=True)]


def _cut_off_us(coil_us: Sequence[int], beats_us: Sequence[int]) -> int:
    """From the last scan to the coil's fall. The guard drops the heartbeat too, which is no scan."""
    return coil_us[1] - max((beat for beat in beats_us if beat < coil_us[1] - _SAME_MOMENT_US), default=0)
