"""The steps that the imports of diverters, magnets, servos and motors share."""

import re
from collections.abc import Iterable

from backbox_host.machine.mpf_import.draft import UnfitError
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job

BALL_STARTS = {"ball_starting", "ball_started"}
_BALL_ENDS = {"ball_will_end", "ball_ending", "ball_ended", "game_will_end", "game_ending", "game_ended"}
_BY_ITSELF = _BALL_ENDS | {"service_mode_entered", "machine_reset_phase_3"}


def longest_hold_ms(job: Job, coil: str) -> int:
    row = job.draft.sections["coils"][coil]
    if "hold_duty" not in row:
        raise UnfitError(f"it holds {coil}, which may only be pulsed.")
    return int(1000 * row["max_hold_s"])


def note_events(entry: Entry, key: str, call: str, besides: Iterable[str] = ()) -> None:
    """The rules make the call at those events. If there are no rules, that is reported."""
    if events := [event for event in entry.words(key) if event not in _BY_ITSELF and event not in besides]:
        entry.source.calls.append((entry, key, call, events))


def position_name(wanted: str, taken: Iterable[str]) -> str:
    stem = re.sub(r"[^A-Za-z0-9_]", "_", wanted)[:44] or "position"
    used = set(taken)
    return next(name for name in (stem, *(f"{stem}_{n}" for n in range(2, len(used) + 3))) if name not in used)
