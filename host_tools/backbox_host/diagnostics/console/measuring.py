"""The coils' self-test and plotted pulse, as the page shows them."""

from typing import Any

from backbox.coils.ohms import in_ohms
from backbox_host.board.link.sensing import SAMPLE_MS, Readings, Result
from backbox_host.machine.model import MachineFile
from backbox_host.machine.sensing import is_winding

# For each of the firmware's verdicts: whether the coil is good, bad or unknown, and why.
VERDICTS = {
    "good": ("good", "Good"),
    "unsure": ("unknown", "Draws current, but the range is too wide to judge. Firing it may narrow that."),
    "faint": ("unknown", "No clear current. It may be open, or too weak for the sensor. A meter can tell."),
    "open": ("bad", "No current. Check its wires, its fuse and its MOSFET."),
    "shorted": ("bad", "Too few ohms. Look for shorted turns, or a shorted diode."),
    "too low": ("bad", "Too few ohms to be held. Is a power winding wired here?"),
    "too high": ("bad", "Too many ohms. Look for a bad joint, or the wrong winding."),
    "barred": ("bad", "Not fired: it has drawn too much current. See Faults."),
    "no sensor": ("unknown", "The current sensor reads nothing. Check its wires."),
    "no rail": ("unknown", "It draws current, but the supply reads no voltage. Check the rail's sense wire."),
    "no power": ("unknown", "No voltage and no current. Is coil power on?"),
    "coils off": ("unknown", "Not fired: the coils were off, or busy."),
    "out of range": ("unknown", "Not fired: its current is too small or too large for the sensor."),
    "in use": ("unknown", "Not fired: it was already on."),
    "would move": ("unknown", "Not fired: its pulse is so short that the test would move it."),
    "too hot": ("unknown", "Not fired: it is too hot, or has only just fired. Try again."),
    "not measured": ("unknown", "No reading. Another coil may have been on. Try again."),
}
_NOT_COMPARED = "good", "Draws current"
_UNDER_WAY = "unknown", "Measuring"


def sensing_of(machine: MachineFile) -> dict[str, Any] | None:
    """What the machine file leads one to expect of each coil."""
    if not machine.board.current_sense:
        return None
    coils = [
        {"name": name, "ohms": coil.ohms, "amps": coil.ohms and _volts(machine, name) / coil.ohms}
        for name, coil in machine.coils.items()
    ]
    return {"sample_ms": SAMPLE_MS, "coils": coils}


def reading_facts(machine: MachineFile, readings: Readings) -> dict[str, Any]:
    rows = [
        _row(machine, name, readings.results[name], readings.is_testing) if name in readings.results else None
        for name in machine.coils
    ]
    return {
        "self_test": {"sensor_is_off": readings.sensor_is_off, "is_testing": readings.is_testing, "results": rows},
        "pulse": readings.pulse and readings.pulse._asdict(),
    }


def _row(machine: MachineFile, name: str, result: Result, is_testing: bool) -> dict[str, str]:
    grade, words = VERDICTS.get(result.verdict, ("unknown", result.verdict))
    if result.verdict == "good" and not (machine.coils[name].ohms and is_winding(machine, name)):
        grade, words = _NOT_COMPARED
    elif result.verdict in ("not measured", "unsure", "faint") and is_testing:
        grade, words = _UNDER_WAY
    ohms = in_ohms(*result.milliohms).replace("-", "\N{EN DASH}") if result.milliohms else ""
    return {"ohms": ohms, "grade": grade, "words": words}


def _volts(machine: MachineFile, name: str) -> float:
    return machine.coils[name].volts or machine.supply_volts
