"""A coil's usual pulse, changed on the board. It is loaded only to change one, or at boot if one was saved.

It changes only what is asked of the gate. The gate's limits stay as the machine file set them.
"""

from backbox.reflex import kickers
from backbox.reflex.flippers import COIL, ENABLED, FLIPPER_WORDS
from backbox.reflex.header import FLIPPERS, FLIPPERS_END, KICKERS, KICKERS_END, SCAN_US, SCANS_PER_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts


def _set(parts: "Parts", coil: int, scans: int) -> None:
    coils, reflex, m = parts.coils, parts.reflex, parts.reflex.memory
    if coils.pulse_scans is coils.stated_scans:
        coils.pulse_scans = list(coils.stated_scans)
    coils.pulse_scans[coil] = scans
    for index, row in enumerate(range(m[FLIPPERS], m[FLIPPERS_END], FLIPPER_WORDS)):
        if m[row + COIL] == coil:
            reflex.enable_flipper(index, bool(m[row + ENABLED]), scans / SCANS_PER_MS)
    for index, row in enumerate(range(m[KICKERS], m[KICKERS_END], kickers.ROW_WORDS)):
        if m[row + kickers.COIL] == coil:
            reflex.enable_kicker(index, bool(m[row + kickers.ENABLED]), scans / SCANS_PER_MS)


def note(parts: "Parts", data: "dict[str, Any]") -> None:
    """Puts the pulses that differ from the machine file's into the saved `data`. Another machine's stay there."""
    coils, pulses = parts.coils, _saved_in(data)
    for coil, name in enumerate(coils.names):
        pulses.pop(name, None)
        if coils.pulse_scans[coil] != coils.stated_scans[coil]:
            pulses[name] = coils.pulse_scans[coil] * SCAN_US
    data["pulse_us"] = pulses
    if not pulses:
        del data["pulse_us"]


def _saved_in(data: "dict[str, Any]") -> "dict[str, Any]":
    pulses = data.get("pulse_us")
    return dict(pulses) if isinstance(pulses, dict) else {}


def take(parts: "Parts", data: "dict[str, Any]") -> bool:
    """Gives every coil its saved pulse, within its present limit. True if that has changed `data`."""
    coils, pulses = parts.coils, _saved_in(data)
    for coil, name in enumerate(coils.names):
        pulse_us, scans = pulses.get(name), coils.stated_scans[coil]
        if isinstance(pulse_us, int) and pulse_us >= SCAN_US and coil not in coils.reserved:
            scans = min(pulse_us // SCAN_US, coils.longest_scans[coil])
        _set(parts, coil, scans)
    note(parts, data)
    return pulses != _saved_in(data)


def tune(parts: "Parts", data: "dict[str, Any]", coil: int, ms: "float | None") -> str:
    """Returns why it cannot be done, or "" once it has been. None goes back to the machine file's pulse."""
    coils = parts.coils
    if coil in coils.reserved:
        return "a motor has no pulse to tune"
    try:
        scans = coils.stated_scans[coil] if ms is None else int(coils.checked_ms(coil, ms) * SCANS_PER_MS)
    except ValueError:
        return "%s takes 0.5 to %g ms, which is its max_pulse_ms in the machine file" % (
            coils.names[coil],
            coils.longest_scans[coil] / SCANS_PER_MS,
        )
    _set(parts, coil, scans)
    note(parts, data)
    return ""
