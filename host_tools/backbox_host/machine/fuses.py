"""Which coils share a fuse."""

from typing import NamedTuple

from backbox_host.machine.devices import wiring_of
from backbox_host.machine.model import MachineFile
from backbox_host.machine.wiring import FlipperWindings

COILS_A_BANK = 8


def own_volts(machine: MachineFile, coil: str) -> float:
    """0 for a coil on the main supply."""
    volts = machine.coils[coil].volts
    return volts if volts and volts != machine.supply_volts else 0


class Bank(NamedTuple):
    number: int
    own_volts: float
    coils: list[str]

    def __str__(self) -> str:
        return f"bank {self.number}" + f" at {self.own_volts:g} V" * bool(self.own_volts)


def banks(machine: MachineFile) -> list[Bank]:
    """Bank N is the Nth eight of the chain, which is one driver board. A flipper on GPIO has a fuse of its own.

    Other coils on GPIO, and those on another supply than the rest of their eight, make further banks.
    """
    flippers = wiring_of(machine, FlipperWindings).values()
    windings = {coil for flipper in flippers for coil in (flipper.coil, flipper.hold_coil)}
    ports = {name: coil.output for name, coil in machine.coils.items()}
    eights: dict[int, dict[float, list[str]]] = {}
    loose: dict[float, list[str]] = {}
    for name in sorted(ports, key=lambda name: (own_volts(machine, name), ports[name])):
        if ports[name].bus == "chain":
            eight = eights.setdefault(ports[name].number // COILS_A_BANK + 1, {})
            eight.setdefault(own_volts(machine, name), []).append(name)
        elif name not in windings:
            loose.setdefault(own_volts(machine, name), []).append(name)
    found = [Bank(number, *next(iter(eights[number].items()))) for number in sorted(eights)]
    further = [group for number in sorted(eights) for group in list(eights[number].items())[1:]]
    for volts, coils in loose.items():
        further += [(volts, coils[first : first + COILS_A_BANK]) for first in range(0, len(coils), COILS_A_BANK)]
    return found + [Bank(number, *group) for number, group in enumerate(further, max(eights, default=0) + 1)]


def flipper_fuses(machine: MachineFile) -> dict[str, list[str]]:
    """The windings on GPIO of each flipper that has any."""
    found = {
        name: [coil for coil in (row.coil, row.hold_coil) if coil and machine.coils[coil].output.bus == "gpio"]
        for name, row in wiring_of(machine, FlipperWindings).items()
    }
    return {name: coils for name, coils in found.items() if coils}
