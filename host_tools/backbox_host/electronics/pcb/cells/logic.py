"""Switch inputs, level shifters, and what keeps coil voltage on an outside wire from the chips."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.pinouts import INPUTS_165
from backbox_host.electronics.pcb import catalogue
from backbox_host.electronics.pcb.cells.common import SIGNAL_PITCH, array, by_pin
from backbox_host.electronics.pcb.design import GROUND, LOGIC, Board, Place

WIRE_CLAMP = "WIRE_CLAMP"


def eight_inputs(board: Board, number: int, origin: Place, data_out: str, data_in: str) -> None:
    """The board's `number`th eight, from 0. `origin` is its connector's first pin, with the rest in the 18 mm above."""
    wires, filtered = ([f"{stem}{8 * number + bit}" for bit in range(8)] for stem in ("SWITCH", "FILTERED"))
    name = f"SWITCHES {'ABCD'[number]}"
    with board.section(f"Inputs {8 * number} to {8 * number + 7}", origin):
        marks = [f"input {8 * number + bit}" for bit in range(8)]
        board.add(catalogue.signal_header(9), Place(0, 0), *wires, GROUND, name=name, marks=[*marks, GROUND])
        board.write(name, Place(10, -5.1), 0.8)
        board.write(GROUND, Place(8 * SIGNAL_PITCH, -3.7), 0.8)
        for first, side, angle in ((0, -1, 0), (4, 1, 180)):
            four = slice(first, first + 4)
            array(board, v.SWITCH_PULL_UP, Place(10 + 7.25 * side, -6.5, 90), wires[four], [LOGIC] * 4)
            array(board, v.SWITCH_SERIES, Place(10 + 9.75 * side, -12.5, angle), wires[four], filtered[four])
            for at, net in enumerate(filtered[four]):
                y = -12.5 - side * 1.6 * (at - 1.5)
                board.add(v.SWITCH_FILTER, Place(10 + 5.75 * side, y, angle), net, GROUND)
        pins = {1: "IN_LOAD", 2: "IN_CLOCK", 8: GROUND, 9: data_out, 10: data_in, 15: GROUND, 16: LOGIC}
        nets = by_pin(16, pins | dict(zip(INPUTS_165, filtered, strict=True)))
        board.add(v.INPUT_REGISTER, Place(10, -12.5, 180), *nets)
        board.add(v.DECOUPLING, Place(6.5, -6.55), LOGIC, GROUND)


def logic_clamp(board: Board, origin: Place) -> None:
    """It takes 6 mm on either side."""
    with board.section("3.3 V clamp", origin):
        board.add(v.LOGIC_STORE, Place(-4, 0, 270), LOGIC, GROUND)
        board.add(v.LOGIC_CLAMP, Place(0, 0), LOGIC, "CLAMP_SET", GROUND)
        board.add(v.LOGIC_CLAMP_UPPER, Place(3.25, 0, 270), LOGIC, "CLAMP_SET")
        board.add(v.LOGIC_CLAMP_LOWER, Place(5.25, 0, 90), "CLAMP_SET", GROUND)


def shifter(board: Board, origin: Place, low_supply: str, low: str, high: str) -> None:
    """Without the high side's pull-up, which a bus has only once."""
    board.add(v.SHIFTER, origin, low_supply, low, high)
    board.add(v.SHIFTER_PULL_UP, origin.moved(-3, 0, 270), low_supply, low)


def guarded_wire(board: Board, origin: Place, wire: str, inner: str) -> None:
    """For a signal of up to 5 V. `origin` is the resistor, with the diodes below it."""
    board.add(v.WIRE_SERIES, origin.moved(0, 0, 270), wire, inner)
    board.add(v.WIRE_DIODES, origin.moved(0, 3.75, 90), GROUND, WIRE_CLAMP, inner)


def guarded_pin(board: Board, origin: Place, wire: str, pin: str) -> None:
    """Likewise, for a signal straight from one of the Pico's pins."""
    inner = f"{wire}_CLAMPED"
    board.add(v.PIN_WIRE_SERIES, origin.moved(0, 0, 270), wire, inner)
    board.add(v.CLAMP, origin.moved(0, 3.75, 90), GROUND, LOGIC, inner)
    board.add(v.LINE_SERIES, origin.moved(2.75, 2, 270), inner, pin)
