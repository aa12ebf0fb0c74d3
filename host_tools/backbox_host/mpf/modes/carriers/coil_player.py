"""MPF's `coil_player`. No pulse or hold is wider than the entry asked for, or than the coil's row allows."""

import math
from functools import partial

from backbox_host.machine.keys.coils import LONGEST_HOLD_S
from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.coils import power
from backbox_host.machine.mpf_import.entries import Entry, UnfitError
from backbox_host.mpf.modes.carriers._players import Action, carry_each, read_all
from backbox_host.mpf.modes.writer import Writer, literal

_ACTIONS = {"pulse": "pulse", "on": "hold", "enable": "hold", "off": "release", "disable": "release"}
_LEAST_PULSE_MS = 0.5
_SHARE_OF_THE_LIMIT = 0.95  # a hold that reached max_hold_s would be a fault


def carry(entry: Entry, out: Writer) -> None:
    carry_each(entry, out, partial(_action, out))


def _action(out: Writer, mpf_name: str, settings: Entry) -> Action:
    draft = out.job.draft
    coil = draft.need("coils", mpf_name)
    if any(coil in row.values() for row in draft.sections["motors"].values()):
        raise UnfitError(f"{coil} is a motor's, which only its `move` may run.")
    short = settings.value.strip().lower() if isinstance(settings.value, str) else None
    word = settings.text("action").lower() or "pulse"
    action = _ACTIONS.get(word) if short is None else _ACTIONS.get(short, "pulse")
    settings.get("max_wait_ms")  # every pulse waits for the supply
    if action in ("hold", "release") and any(row["coil"] == coil for row in draft.sections["relays"].values()):
        out.remark(f"{coil} is in [relays], so the game itself turns it on and off.")
        read_all(settings)
        return Action([])
    if action == "pulse":
        asked_ms = int(short) if short and short.isascii() and short.isdigit() and len(short) < 9 else None
        return Action(_pulse(out, coil, settings, asked_ms))
    if action == "hold":
        return Action([_hold(out, coil, settings)])
    if action == "release":
        read_all(settings)
        return Action([f"game.hold({literal(coil)}, 0)"])
    raise UnfitError(f"a coil has no action {shown(word)}.")


def _pulse(out: Writer, coil: str, settings: Entry, asked_ms: float | None) -> list[str]:
    """Backbox pulses at full power, so a weaker pulse becomes a shorter one with the same time on."""
    row, drive = out.job.draft.sections["coils"][coil], out.job.drives.get(coil)
    settings.get("hold_power")
    if asked_ms is None:
        asked_ms = settings.number("pulse_ms", "ms", _LEAST_PULSE_MS)
    share = power(settings, "pulse_power")
    if asked_ms is None and share is None:
        return [f"game.pulse({literal(coil)})"]
    if not drive:
        raise UnfitError(f"{coil} is not one of MPF's coils.")
    share = min(drive.pulse_power if share is None else share, drive.max_pulse_power)
    wanted_ms = (drive.pulse_ms if asked_ms is None else asked_ms) * share
    longest_ms = row.get("max_pulse_ms") or row["pulse_ms"]
    ms = math.floor(min(wanted_ms, longest_ms) * 2 + 1e-9) / 2
    if ms < _LEAST_PULSE_MS:
        raise UnfitError(f"its pulse comes to {wanted_ms:g} ms, and the shortest is {_LEAST_PULSE_MS} ms.")
    if wanted_ms > longest_ms:
        out.remark(f"{coil} gets {ms:g} ms, not {wanted_ms:g}. If it can stand more, raise its max_pulse_ms and this.")
    elif share < 1:
        out.remark(f"{coil} gets {ms:g} ms at full power, in place of a longer pulse at {share:.0%}.")
    return [f"game.pulse({literal(coil)}, {ms:g})"]


def _hold(out: Writer, coil: str, settings: Entry) -> str:
    row = out.job.draft.sections["coils"][coil]
    if not (duty := row.get("hold_duty")):
        raise UnfitError(f"{coil} has no hold_duty, so it can only be pulsed.")
    if (asked := power(settings, "hold_power")) is not None and asked < duty:
        raise UnfitError(f"it holds {coil} at {asked:g}, and a coil has one hold_duty, which is {duty:g}. Lower that.")
    if [key for key in ("pulse_ms", "pulse_power") if settings.get(key)]:
        out.remark(f"the hold of {coil} begins with its usual pulse of {row['pulse_ms']:g} ms.")
    ms = max(1, math.floor(1000 * min(row.get("max_hold_s", LONGEST_HOLD_S), LONGEST_HOLD_S) * _SHARE_OF_THE_LIMIT))
    out.remark(f"{coil} is held only while a ball is in play, and for at most {ms / 1000:g} s.")
    return f"game.hold({literal(coil)}, {ms})"
