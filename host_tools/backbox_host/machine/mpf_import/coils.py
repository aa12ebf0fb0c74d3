"""Works out what MPF lets a coil do, and the limits that are no wider."""

import math
from dataclasses import dataclass

from backbox_host.machine.keys.coils import LONG_PULSE_MS, LONGEST_HOLD_S, MAX_PULSE_MS, MIN_HOLD_DUTY
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.entries import Entry, Source
from backbox_host.machine.mpf_import.notes import Effect

_MIN_PULSE_MS = 0.5
_MIN_HOLD_S = 0.01
_MPF_PULSE_MS = 10
_UNKNOWN_PULSE_MS = 1  # too short to harm any coil
_RECYCLE_MS = 64  # MPF leaves the time to the controller; this is a P-ROC's
_MAX_REST_MS = 10_000


@dataclass(frozen=True)
class Drive:
    """A coil as MPF drives it. Powers are fractions."""

    pulse_ms: float
    pulse_power: float
    max_pulse_ms: float | None
    max_pulse_power: float
    hold: float
    max_hold: float
    hold_s: float | None
    rest_ms: float


def default_pulse_ms(source: Source) -> float:
    given = source.settings("mpf").number("default_pulse_ms", "ms", _UNKNOWN_PULSE_MS)
    return _MPF_PULSE_MS if given is None else given


def pulse_ms(entry: Entry, *keys: str) -> float | None:
    return least(*(entry.number(key, "ms", _UNKNOWN_PULSE_MS) for key in keys))


def least(*values: float | None) -> float | None:
    return min((value for value in values if value is not None), default=None)


def power(entry: Entry, key: str, full: int = 1) -> float | None:
    """`full` is the value that stands for full power. What cannot be read counts as none."""
    value = entry.number(key, unreadable=0)
    if value is not None and value > full:
        entry.note("narrowed", f"{key} {value:g} is outside 0 to {full}, so it is taken as 0. Set it yourself.")
        return 0
    return None if value is None else value / full


def _power_in_any_form(entry: Entry, use: str) -> float | None:
    """Version 4 has eighths, thirty-seconds, bit masks and on and off times."""
    forms = [power(entry, f"default_{use}_power"), power(entry, f"{use}_power", 8), power(entry, f"{use}_power32", 32)]
    if mask := entry.text(f"{use}_pwm_mask"):
        forms.append(mask.count("1") / len(mask))
    prefix = "pulse_" if use == "pulse" else ""
    on_ms, off_ms = entry.number(f"{prefix}pwm_on_ms", "ms", 0), entry.number(f"{prefix}pwm_off_ms", "ms", 1000)
    if on_ms is not None and off_ms:
        forms.append(on_ms / (on_ms + off_ms))
    return least(*forms)


def read_drive(entry: Entry, source: Source) -> Drive:
    usual_ms = pulse_ms(entry, "default_pulse_ms", "pulse_ms")
    usual_ms = default_pulse_ms(source) if usual_ms is None else usual_ms
    pulse_power, hold = _power_in_any_form(entry, "pulse"), _power_in_any_form(entry, "hold")
    allowed, max_hold = entry.flag("allow_enable"), power(entry, "max_hold_power")
    if max_hold is None:
        max_hold = 1.0 if allowed else hold or 0
    max_pulse_power = power(entry, "max_pulse_power")
    extras = entry.part("platform_settings")
    rests_ms = [part.number("recycle_ms", "ms") or 0 for part in (entry, extras)]
    rests_ms += [usual_ms * (part.number("recycle_factor") or 0) for part in (entry, extras)]
    recycles = entry.flag("default_recycle") | entry.flag("recycle")
    return Drive(
        pulse_ms=usual_ms,
        pulse_power=1 if pulse_power is None else pulse_power,
        max_pulse_ms=pulse_ms(entry, "max_pulse_ms") or None,
        max_pulse_power=1 if max_pulse_power is None else max_pulse_power,
        hold=max_hold if hold is None else min(hold, max_hold),
        max_hold=max_hold,
        hold_s=entry.number("max_hold_duration", "s", 1),
        rest_ms=max(rests_ms) or (_RECYCLE_MS if recycles else 0),
    )


def recycled_ms(drive: Drive) -> float:
    return drive.rest_ms or _RECYCLE_MS


def _steps(ms: float, longest_ms: float) -> float:
    return max(_MIN_PULSE_MS, math.floor(min(ms, longest_ms) * 2 + 1e-9) / 2)


def coil_row(drive: Drive, *, may_hold: float = 1, longest_ms: float = MAX_PULSE_MS) -> Row:
    """Backbox pulses at full power, so a weaker pulse becomes a shorter one with the same time on."""
    share = min(drive.pulse_power, drive.max_pulse_power)
    usual_ms = _steps(min(drive.pulse_ms, drive.max_pulse_ms or math.inf) * share, longest_ms)
    row: Row = {"pulse_ms": usual_ms}
    if drive.max_pulse_ms and (most_ms := _steps(drive.max_pulse_ms * share, longest_ms)) > usual_ms:
        row["max_pulse_ms"] = most_ms
    if (hold := math.floor(min(drive.hold, may_hold) * 10_000 + 1e-9) / 10_000) >= MIN_HOLD_DUTY:
        row["hold_duty"] = hold
        row["max_hold_s"] = max(_MIN_HOLD_S, min(drive.hold_s or LONGEST_HOLD_S, LONGEST_HOLD_S))
    if drive.rest_ms:
        row["rest_ms"] = min(max(drive.rest_ms, 2 * usual_ms, 10), _MAX_REST_MS)
    return row


def note_differences(entry: Entry, drive: Drive, row: Row, button_s: float | None, may_stay_on: bool) -> None:
    """Compares the finished row with what MPF did, so that no path to it can go unlisted.

    `button_s` is the longest hold of the flipper that it is a winding of. `may_stay_on` is whether `check`
    takes `continuous` on it.
    """
    usual_ms, hold = row["pulse_ms"], row.get("hold_duty", 0)
    most_ms = row.get("max_pulse_ms") or usual_ms
    if (share := min(drive.pulse_power, drive.max_pulse_power)) < 1:
        was = f"{drive.pulse_ms:g} ms at {share:.0%} power"
        entry.note("widened", f"Backbox pulses at full power only, so {was} became {usual_ms:g} ms at full power.")
    elif usual_ms != drive.pulse_ms:
        effect: Effect = "widened" if usual_ms > drive.pulse_ms else "narrowed"
        entry.note(effect, f"its pulse is {usual_ms:g} ms, not {drive.pulse_ms:g}.")
    if drive.max_pulse_ms and most_ms != drive.max_pulse_ms:
        effect = "widened" if most_ms > drive.max_pulse_ms else "narrowed"
        entry.note(effect, f"its longest pulse is {most_ms:g} ms, not {drive.max_pulse_ms:g}.")
    if usual_ms >= LONG_PULSE_MS and not row.get("continuous"):
        risk = f"its winding is unknown, so a few pulses of {usual_ms:g} ms in a row reach the heat limit"
        rating = ", or continuous = true for a motor or relay that is rated to stay on" * may_stay_on
        entry.note("narrowed", f"{risk}. The next are refused, with the fault overheated. Set its ohms{rating}.")
    if row.get("continuous"):
        limit = f"up to {row['max_hold_s']:g} s" if "max_hold_s" in row else "no limit"
        entry.note("changed", f"it is taken as rated to stay on, with {limit}, since MPF kept it on. Check that it is.")
    elif hold:
        _note_hold(
            entry,
            drive.hold_s or math.inf,
            button_s or row["max_hold_s"],
            hold,
            _hold_remedy(bool(button_s), may_stay_on),
        )
    if hold < drive.max_hold:
        was = f"MPF held it at {drive.hold:g} and allowed {drive.max_hold:g}"
        entry.note("narrowed", f"its hold_duty is {hold:g}, where {was}.")
    if drive.rest_ms > _MAX_REST_MS:
        entry.note("widened", f"it rests for {_MAX_REST_MS} ms between pulses, not {drive.rest_ms:g}.")


def _hold_remedy(in_flipper: bool, may_stay_on: bool) -> str:
    rating = "Set its ohms, or continuous = true if it is rated to stay on." if may_stay_on else "Set its ohms."
    rating = f"Its winding is unknown, so the heat limit may end it sooner, as overheated. {rating}"
    if in_flipper:
        return f"{rating} For a longer hold, raise the flipper's max_hold_s too."
    return f"{rating} For a longer hold, raise or remove its max_hold_s too: over {LONGEST_HOLD_S} s needs continuous."


def _note_hold(entry: Entry, mpf_s: float, limit_s: float, duty: float, remedy: str) -> None:
    effect: Effect = "changed" if limit_s == mpf_s else "narrowed" if limit_s < mpf_s else "widened"
    was = "with no limit" if mpf_s == math.inf else f"for up to {mpf_s:g} s"
    entry.note(effect, f"its hold at a duty of {duty:g} ends within {limit_s:g} s; MPF held it {was}. {remedy}")
