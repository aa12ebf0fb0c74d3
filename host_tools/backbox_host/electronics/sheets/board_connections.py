"""A machine on the circuit boards: how many it needs, where each wire goes, and what does not fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from backbox_host.electronics.circuit.values import SOUND_BOARDS, SOUND_SUPPLY, panel_supply
from backbox_host.electronics.pcb.boards import boards
from backbox_host.electronics.pcb.cells import FROM_MAIN, TO_NEXT
from backbox_host.electronics.pcb.design import FIVE
from backbox_host.electronics.pcb.driver_board import COILS
from backbox_host.electronics.pcb.input_board import INPUTS
from backbox_host.electronics.pcb.main_board import JUMPERS
from backbox_host.electronics.sheets.plan import Lead, Plan
from backbox_host.machine.devices import wiring_of
from backbox_host.machine.fuses import own_volts
from backbox_host.machine.main_board import COIL_PINS, PINS, SERVO_PIN, SUPPLY_VOLTS, SWITCH_PINS
from backbox_host.machine.model import MachineFile
from backbox_host.machine.wiring import RelayContact

MAIN = "main"
DO_NOT_ORDER = "Do not order these boards until they are revised: ordinary faults would destroy them."
_ACCESSORIES = {  # by the first word of their `[board]` keys: the connector, and what is plugged in there
    "display": ("DISPLAY", "the displays"),
    "sound": ("SOUND", "the sound board"),
    "leds": ("LEDS", "the LED strip"),
    "lamp": ("LAMPS", "the lamp chain"),
    "matrix": ("MATRIX", "the switch matrix's circuit"),
}
_SELF_POWERED = str(SOUND_BOARDS["wav_trigger"])
_COMMONS = {"GND": "the switches' common", "48V": "the coils' common"}
_SPARE_PINS = {PINS.matrix_a0: "A0", PINS.matrix_a1: "A1", PINS.matrix_a2: "A2"}  # on MATRIX, for further servos
_JUMPER_SIDES = {"lamp": "LAMPS", "matrix": "MATRIX", "sense": "SENSE", "sound": "SOUND"}


class Connection(NamedTuple):
    board: str  # such as "main" or "driver 2", counted from the main board
    connector: str
    pin: int
    to: str
    port: str = ""  # as the machine file has it, for a switch or a coil
    wire: str = ""


class Cable(NamedTuple):
    start: str
    end: str
    kind: str


@dataclass(frozen=True)
class Fitting:
    counts: dict[str, int]
    jumpers: dict[str, str]  # the side that each cap goes on, or nothing
    cables: list[Cable]
    connections: list[Connection]
    misfits: list[str]  # to mend before the boards are used
    by_hand: list[str]  # what the machine needs, and no board has


def fitting(machine: MachineFile, plan: Plan) -> Fitting:
    def last(leads: list[Lead]) -> int:
        return max((lead.port.number for lead in leads if lead.port.bus == "chain"), default=-1)

    has_supply = bool(plan.coils) and SUPPLY_VOLTS[0] <= machine.supply_volts <= SUPPLY_VOLTS[1]
    counts = {
        MAIN: 1,
        "supply": int(has_supply),
        "driver": last(plan.coils) // COILS + 1,
        "input": max(0, last(plan.switches)) // INPUTS,
    }
    volts: dict[int, dict[str, float]] = {number: {} for number in range(1, counts["driver"] + 1)}
    for lead in (lead for lead in plan.coils if lead.port.bus == "chain"):
        volts[lead.port.number // COILS + 1][lead.name] = own_volts(machine, lead.name)
    apart = {number: max(own.values()) for number, own in volts.items() if own and all(own.values())}
    return Fitting(
        counts,
        _jumpers(plan),
        list(_cables(counts, apart)),
        _connections(plan),
        [*_pin_misfits(plan), *_shunt_misfits(machine), *_supply_misfits(machine, plan, volts)],
        list(_by_hand(machine, plan, apart)),
    )


def _gpio(leads: list[Lead]) -> dict[int, str]:
    return {lead.port.number: lead.name for lead in leads if lead.port.bus == "gpio"}


def _jumpers(plan: Plan) -> dict[str, str]:
    """A cap is left off unless its pin is used as the board has it. So no misfit reaches a coil through one."""
    sides = {pin: "SWITCH" for pin in _gpio(plan.switches)} | {pin: "COIL" for pin in _gpio(plan.coils)}
    sides |= {pin: "MATRIX" if pin in _SPARE_PINS else "SERVO" for pin, _ in plan.signals.values()}
    of_the_chain = "MATRIX" if "matrix_a0" in plan.board else "CHAIN"
    for key, pin in plan.board.items():
        if pin == getattr(PINS, key):
            sides[pin] = _JUMPER_SIDES.get(key.partition("_")[0], of_the_chain)
    return {f"GP{pin}": sides[pin] if sides.get(pin) in dict(uses) else "" for pin, uses in JUMPERS.items()}


def _cables(counts: dict[str, int], apart: dict[int, float]) -> Iterator[Cable]:
    if counts["supply"]:
        yield Cable("The coil supply", "supply, 48 V SUPPLY", "VH 6: + on pin 1, - on pin 6")
        yield Cable(
            "The door's switch", "supply, DOOR SWITCH", "VH 4: its COM on pin 1, and NO on pin 4, never swapped"
        )
        yield Cable("supply, TO MAIN BOARD", "main, FROM SUPPLY BOARD", "VH 5: pin 1 to 1, and 5 to 5")
    yield Cable("The 5 V supply", "main, 5 V IN", "XH 2: + on pin 1, - on pin 2")
    for kind, pins in (("driver", 10), ("input", 8)):
        start = f"main, {kind.upper()} BOARDS"
        for number in range(1, counts[kind] + 1):
            yield Cable(start, f"{kind} {number}, {FROM_MAIN}", f"{pins}-way ribbon")
            start = f"{kind} {number}, {TO_NEXT}"
    start = "main, TO DRIVER BOARDS"
    for number in (number for number in range(1, counts["driver"] + 1) if number not in apart):
        yield Cable(start, f"driver {number}, POWER IN", "VH 2: pin 1 to 1, and 2 to 2")
        start = f"driver {number}, POWER OUT"
    for number, volts in apart.items():
        way = f"VH 2: pin 2 to 2. Pin 1 to 1 ONLY THROUGH a fuse, a diode and the {volts:g} V converter."
        yield Cable(start, f"driver {number}, POWER IN", way)


def _pins_marked(board: str, mark: str, is_coil: bool) -> Iterator[tuple[str, int]]:
    """`board` may have its number after it. A GPIO with a jumper is marked both as a switch's and as a coil's."""
    for part in boards()[board.partition(" ")[0]].parts:
        if mark in part.marks and any(part.amps) == is_coil:
            yield part.name, part.marks.index(mark) + 1


def _marks(board: str, connector: str) -> Iterator[tuple[int, str]]:
    return enumerate(boards()[board.partition(" ")[0]].named(connector).marks, 1)


def _place(lead: Lead, is_coil: bool) -> tuple[str, str]:
    """The board, and the mark of the pin on it. A misfit, or a matrix switch, gets a mark that no pin has."""
    bus, number = lead.port
    if bus != "chain":
        return MAIN, str(lead.port)
    board, at = divmod(number, COILS if is_coil else INPUTS)
    if is_coil:
        return f"driver {board + 1}", f"output {at}"
    return f"input {board}" if board else MAIN, f"input {at}"


def _connections(plan: Plan) -> list[Connection]:
    found: dict[tuple[str, str], list[Connection]] = {}
    for leads, is_coil in ((plan.switches, False), (plan.coils, True)):
        for lead in leads:
            board, mark = _place(lead, is_coil)
            for connector, pin in _pins_marked(board, mark, is_coil):
                wire = Connection(board, connector, pin, lead.name, str(lead.port), lead.wire)
                found.setdefault((board, connector), []).append(wire)
    for place, wires in found.items():
        wires += [Connection(*place, pin, _COMMONS[mark]) for pin, mark in _marks(*place) if mark in _COMMONS]
    plugged = dict(_ACCESSORIES[job] for key in plan.board if (job := key.partition("_")[0]) in _ACCESSORIES)
    plugged.update(("SERVO", f"the {noun} {name}") for name, (pin, noun) in plan.signals.items() if pin == SERVO_PIN)
    self_powered = ["SOUND"] * (plan.sound_board == _SELF_POWERED)
    if plan.dmd and not plan.has_lcd and not plan.segment_displays:
        plugged["DISPLAY"] = "the shifters at the display board"
        self_powered.append("DISPLAY")
    for connector, what in plugged.items():
        marks = _marks(MAIN, connector)
        if connector in self_powered:
            marks = (each for each in marks if each[1] != FIVE)
        found[MAIN, connector] = [Connection(MAIN, connector, pin, f"{mark} of {what}") for pin, mark in marks if mark]
    if further := {name: signal for name, signal in plan.signals.items() if signal.gpio in _SPARE_PINS}:
        ends = {_SPARE_PINS[pin]: f"DATA of the {noun} {name}" for name, (pin, noun) in further.items()}
        ends["GND"] = "GND of the " + " and ".join(sorted({f"{noun}s" for _, noun in further.values()}))
        wires = [Connection(MAIN, "MATRIX", pin, ends[mark]) for pin, mark in _marks(MAIN, "MATRIX") if mark in ends]
        found.setdefault((MAIN, "MATRIX"), wires)
    return [
        wire for place in sorted(found, key=lambda place: (place[0] != MAIN, place[0])) for wire in sorted(found[place])
    ]


def _pin_misfits(plan: Plan) -> Iterator[str]:
    def misfit(what: str, pin: int, remedy: str, is_coil: bool = False) -> str:
        danger = " DANGER: the main board has a coil's driver there, which this could hold on."
        return f"{what} is on GPIO {pin}.{danger * (pin in COIL_PINS and not is_coil)} {remedy}"

    def either(pins: range) -> str:
        return f"Move it to the chain, or to one of gpio:{pins[0]} to gpio:{pins[-1]}."

    wanted = {key: getattr(PINS, key) for key in plan.board}
    for key, pin in plan.board.items():
        if pin != wanted[key]:
            rival = next((other for other in wanted if other != key and wanted[other] == wanted[key]), None)
            shared = f"The main board has one pin, GPIO {wanted[key]}, for this or {rival}. Do without one of them."
            yield misfit(key, pin, shared if rival else f"Set {key} = {wanted[key]} in [board].")
    for pin, name in _gpio(plan.switches).items():
        if pin not in SWITCH_PINS:
            yield misfit(f"The switch {name}", pin, either(SWITCH_PINS))
    for pin, name in _gpio(plan.coils).items():
        if pin not in COIL_PINS:
            yield misfit(f"The coil {name}", pin, either(COIL_PINS), is_coil=True)
    for name, (pin, noun) in plan.signals.items():
        if pin not in (SERVO_PIN, *_SPARE_PINS):
            spare = f"gpio:{min(_SPARE_PINS)} to gpio:{max(_SPARE_PINS)}"
            yield misfit(f"The {noun} {name}", pin, f"Move it to gpio:{SERVO_PIN}, or to a free one of {spare}.")


def _shunt_misfits(machine: MachineFile) -> Iterator[str]:
    stated, fitted = machine.board.shunt_milliohms, PINS.shunt_milliohms
    if machine.board.current_sense and stated != fitted:
        yield (
            f"shunt_milliohms is {stated:g}, and the main board's shunt is {fitted:g} milliohms, so every current "
            f"would be misread. Set shunt_milliohms = {fitted:g} in [board]."
        )


def _supply_misfits(machine: MachineFile, plan: Plan, volts: dict[int, dict[str, float]]) -> Iterator[str]:
    highest = max([machine.supply_volts, *(own for each in volts.values() for own in each.values())])
    if plan.coils and highest > SUPPLY_VOLTS[1]:
        yield f"Its coils take {highest:g} V, and the boards at most {SUPPLY_VOLTS[1]} V. Use a lower supply."
    remedy = "Give each voltage eight places of the chain, which is a driver board, to itself."
    for name in _gpio(plan.coils).values():
        if own := own_volts(machine, name):
            yield f"The coil {name} takes {own:g} V, and the main board gives {machine.supply_volts:g} V. {remedy}"
    for number, own_by_name in volts.items():
        if len(set(own_by_name.values())) > 1:
            names = ", ".join(f"{name} {own:g} V" for name, own in own_by_name.items() if own)
            yield f"Driver board {number} has one supply for coils of different voltages ({names}). {remedy}"


def _by_hand(machine: MachineFile, plan: Plan, apart: dict[int, float]) -> Iterator[str]:
    if plan.coils and machine.supply_volts < SUPPLY_VOLTS[0]:
        yield (
            f"The supply board needs {SUPPLY_VOLTS[0]} V or more. Bring the {machine.supply_volts:g} V through a fuse "
            "and the door's switch to FROM SUPPLY BOARD, + on pin 1 and - on pin 5. The cut-off has not been "
            "simulated at that voltage."
        )
    for number, volts in apart.items():
        yield (
            f"A converter to {volts:g} V for driver board {number}, as under Cables. Its minus terminals go to the "
            "coil supply's own, and not to RTN or GND. Only then does its loads' current pass the shunt."
        )
    if any(relay.follows == "flippers" for relay in wiring_of(machine, RelayContact).values()):
        yield (
            "The flippers behind their relay, as in relays.svg. Feed the contact through its fuse from pin 1 of the "
            "last POWER OUT, so that the cut-off stops them. They return to the coil supply's minus, never to a GND "
            "pin."
        )
    if "matrix_a0" in plan.board:
        yield "The switch matrix's decoder and register, as in matrix.svg. The card has its rows and columns."
    if plan.lamps:
        yield "The lamps' chain and drivers, as in lamp-chain.svg. The card has each lamp's output."
    if plan.sound_board == _SELF_POWERED:
        yield f"A {SOUND_SUPPLY} for the {_SELF_POWERED}. The main board's DATA goes to its RX."
    if plan.dmd:
        yield (
            f"The dot-matrix display and its own {panel_supply(plan.dmd)}, as in dmd.svg. DISPLAY is at 5 V, so "
            "SDA and SCL reach the display board only through the shifters of dmd-lead.svg, and its 5 V pin not at all."
        )
    if plan.lights or plan.signals:
        others = "".join(sorted({f", {noun}s" for _, noun in plan.signals.values() if noun != "servo"}))
        yield (
            f"Power for LEDs{others} and servos, straight from a supply through a fuse. "
            "The main board gives only their data."
        )
