"""What passes the check, but may not work as its builder means."""

import math
from collections.abc import Iterator

from backbox.reflex.meter import FULL_SCALE
from backbox_host.machine.coil_uses import coil_uses, coils_for, never_continuous
from backbox_host.machine.dmd.checks import slide_warnings
from backbox_host.machine.keys.coils import LONG_PULSE_MS
from backbox_host.machine.keys.values import Mistake
from backbox_host.machine.kinds.device import Duty
from backbox_host.machine.main_board import hazards, high_voltages
from backbox_host.machine.model import DEVICE_KINDS, MachineFile
from backbox_host.machine.sensing import LEAST_COUNTS, amps_a_count, is_in_range
from backbox_host.machine.windings import winding_of
from backbox_host.machine.wire_colours import wire_colours


def machine_warnings(machine: MachineFile) -> Iterator[Mistake]:
    yield from _not_continuous(machine)
    yield from _unknown_windings(machine)
    yield from _on_the_main_board(machine)
    yield from high_voltages(machine)
    yield from _unmeasured(machine)
    yield from _shared_colours(machine)
    yield from slide_warnings(machine)
    for kind in DEVICE_KINDS.values():
        yield from kind.warnings(machine)
    for what in machine.unfinished:
        if what.endswith("."):  # it has its own remedy
            yield ("unfinished",), f"{what} Then take this off the list."
        else:
            yield ("unfinished",), f"{what}, and play may stop without it. Mend that, and take it off this list."


def _on_the_main_board(machine: MachineFile) -> Iterator[Mistake]:
    for hazard in hazards(machine):
        if not hazard.has_jumper:
            then = "So on that board the firmware will not start. Wired by hand, it will."
            yield hazard.path, f"{hazard.danger} {then} {hazard.remedy}"


def _unmeasured(machine: MachineFile) -> Iterator[Mistake]:
    if not machine.board.current_sense:
        return
    if unknown := [name for name, coil in machine.coils.items() if not coil.ohms]:
        what = f"a winding that is wrong from the start cannot be named without its ohms: {', '.join(unknown)}."
        yield ("board", "current_sense"), f"{what} Measure each, and set its ohms."
    for name, coil in machine.coils.items():
        amps = (coil.volts or machine.supply_volts) / (coil.ohms or math.inf)
        if is_in_range(machine, name):
            continue
        if amps < LEAST_COUNTS * amps_a_count(machine):
            what = f"it draws {1000 * amps:.0f} mA, too little for the shunt to show its faults."
            yield ("coils", name, "ohms"), f"{what} Use a larger shunt if the other coils allow it."
        else:
            what = f"it draws {amps:.0f} A, and the sensor reads up to {FULL_SCALE * amps_a_count(machine):.1f} A."
            yield ("coils", name, "ohms"), f"{what} It is not measured. Use a smaller shunt."


def _shared_colours(machine: MachineFile) -> Iterator[Mistake]:
    def look(wire: str) -> object:
        return tuple(wire_colours(wire)) or wire.casefold().strip()

    switches = {look(row.wire): name for name, row in reversed(machine.switches.items()) if row.wire.strip()}
    for name, coil in machine.coils.items():
        if switch := switches.get(look(coil.wire)):
            what = f"the switch '{switch}' has this colour too, and a mix-up would put the coil supply on its input."
            yield ("coils", name, "wire"), f"{what} Give the coils colours of their own."


def _unknown_windings(machine: MachineFile) -> Iterator[Mistake]:
    """Such a winding is taken for the worst, which cannot stand all that these coils are set up to do."""
    uses = coil_uses(machine)
    of_flippers, pulsed = coils_for(uses, Duty.FLIP, Duty.HOLD), never_continuous(uses)
    for name, coil in machine.coils.items():
        if coil.ohms or coil.continuous or name in of_flippers:
            continue
        lasts_s = winding_of(machine, name).longest_hold_s(coil.hold_duty) if coil.hold_duty else math.inf
        if (coil.max_hold_s or 0) > lasts_s:
            what = f"a hold ends as overheated after about {lasts_s:.0f} s, short of its max_hold_s"
        elif coil.pulse_ms >= LONG_PULSE_MS and not (coil.heat_ms or coil.cool_duty):
            what = f"a run of its {coil.pulse_ms:g} ms pulses is soon refused as overheated"
        else:
            continue
        rating = ", or add continuous = true if it is rated to stay on" * (name not in pulsed)
        yield ("coils", name), f"its winding is unknown, so {what}. Measure it and set its ohms{rating}."


def _not_continuous(machine: MachineFile) -> Iterator[Mistake]:
    for name, coil in machine.coils.items():
        winding = winding_of(machine, name)
        if coil.continuous and coil.hold_duty and winding.settles_at(coil.hold_duty) > 1:
            watts = winding.held_share(coil.hold_duty) * winding.volts**2 / winding.ohms
            what = f"it takes up to {watts:.0f} W, more than it can shed, so a long hold will be cut."
            yield ("coils", name, "continuous"), f"{what} Check ohms, volts and winding_g."
