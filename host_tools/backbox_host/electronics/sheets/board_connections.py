"""A machine on the circuit boards: how many it needs, where each wire goes, and what does not fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from backbox_host.electronics.pcb.main_board import JUMPERS
from backbox_host.electronics.sheets.cables import Cable, cables
from backbox_host.electronics.sheets.connector_pins import DRIVER, INPUT, LAMP, MAIN, MATRIX, SUPPLY, Pin, pins_of
from backbox_host.electronics.sheets.hookups import OPTO_POWER, Accessory, Hookup, accessories, chain_place, hookups
from backbox_host.electronics.sheets.misfits import driver_volts, misfits
from backbox_host.electronics.sheets.plan import Lead, Plan, in_a_matrix, on_gpio
from backbox_host.machine.main_board import lacks_sensing
from backbox_host.machine.model import MachineFile

NEVER_BUILT = "These boards have never been built or tested."
_PLURALS = {"switch": "switches", "coil": "coils", "lamp": "lamps"}


class Connection(NamedTuple):
    board: str  # such as "main" or "driver 2", counted from the main board
    connector: str
    pin: int
    to: str
    port: str = ""  # as the machine file has it, for a switch, a coil or a lamp that has the pin to itself
    wire: str = ""


@dataclass(frozen=True)
class Fitting:
    counts: dict[str, int]
    jumpers: dict[str, str]  # the side that each is closed on, or nothing
    cables: list[Cable]
    hookups: list[Hookup]
    accessories: list[Accessory]
    apart: dict[int, float]  # the volts of each driver board that is not on the main supply
    misfits: list[str]  # to mend before the boards are used
    lacks_sensing: bool  # which changes no wire

    @property
    def connections(self) -> list[Connection]:
        """One for each pin that is wired to the machine."""
        found: dict[Pin, tuple[str, ...]] = {}
        for noun, lead, own, common in self.hookups:
            if lead.port.bus == "matrix":
                found |= {pin: (f"{noun} {pin.mark}",) for pin in (own, common)}
            else:
                found |= {own: (lead.name, str(lead.port), lead.wire), common: (f"the {_PLURALS[noun]}' common",)}
        sharing: dict[tuple[Pin, str], list[str]] = {}
        for each in self.accessories:
            for lug, pin in each.lugs.items():
                sharing.setdefault((pin, lug), []).append(each.name)
        for (pin, lug), names in sharing.items():
            found[pin] = ("; ".join([*found.get(pin, ()), f"{lug} of {', '.join(names)}"]),)
        pins = sorted(found, key=lambda pin: (pin.board != MAIN, pin))
        return [Connection(pin.board, pin.connector, pin.number, *found[pin]) for pin in pins]

    @property
    def notes(self) -> Iterator[str]:
        nouns = {(each.noun, each.lead.port.bus == "matrix") for each in self.hookups}
        if nouns & {("coil", False), ("lamp", False)}:
            yield (
                "NEVER JOIN THE COMMONS of two connectors for coils or lamps. Each has its own fuse, and may have its "
                "own voltage. Cut an old machine's one common wire into a group for each connector."
            )
        if ("coil", False) in nouns:
            yield "A coil's diode is on its board. A diode on the coil itself needs its band on the common."
        if ("switch", True) in nouns:
            yield "In the switch matrix, the wires on the banded side of the diodes are the columns."
        if ("lamp", True) in nouns:
            yield "In the lamp matrix, the wires on the banded side of the diodes are the rows."
        if nouns & {("lamp", True), ("lamp", False)}:
            yield "A supply for lamps must float: join its outputs to no ground, no earth and no other supply."
            yield "No lamp's socket may be on a grounded braid."
        if any(in_matrix for _, in_matrix in nouns):
            yield "If the machine's own manual has rows and columns the other way round, swap them in the machine file."
        if not any(each.place == OPTO_POWER for each in self.accessories):
            pins = " and ".join(f"{pin.mark} on pin {pin.number}" for pin in pins_of(OPTO_POWER))
            yield f"If any switch is an opto, power it from {OPTO_POWER}, which has {pins}."


def fitting(machine: MachineFile, plan: Plan) -> Fitting:
    def chained(noun: str, leads: list[Lead]) -> int:
        return max((chain_place(noun, lead.port.number)[0] for lead in leads if lead.port.bus == "chain"), default=0)

    counts = {
        MAIN: 1,
        SUPPLY: int(bool(plan.coils)),
        DRIVER: chained("coil", plan.coils),
        INPUT: chained("switch", plan.switches),
        MATRIX: int(bool(in_a_matrix(plan.switches + plan.lamps))),
        LAMP: chained("lamp", plan.lamps),
    }
    apart = {number: max(own.values()) for number, own in driver_volts(machine, plan).items() if all(own.values())}
    return Fitting(
        counts,
        _jumpers(plan),
        list(cables(plan, counts, apart)),
        list(hookups(plan)),
        list(accessories(machine, plan)),
        apart,
        misfits(machine, plan),
        lacks_sensing(machine),
    )


def _jumpers(plan: Plan) -> dict[str, str]:
    """One whose pin is free stays as made. One whose pin is misused is opened, so that this reaches no coil."""
    sides = {pin: uses[0][0] for pin, uses in JUMPERS.items()} | dict.fromkeys(plan.board.values(), "")
    sides |= dict.fromkeys(on_gpio(plan.switches), "SWITCH") | dict.fromkeys(on_gpio(plan.coils), "COIL")
    sides |= {pin: "SERVO" for pin, _ in plan.signals.values()}
    if "in_data" in plan.board:
        sides[plan.board["in_data"]] = "MATRIX" if in_a_matrix(plan.switches) else "CHAIN"
    return {f"GP{pin}": sides[pin] if sides[pin] in dict(uses) else "" for pin, uses in JUMPERS.items()}
