"""Ribbons, switch inputs and level shifters."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.pinouts import INPUTS_165
from backbox_host.electronics.pcb import catalogue
from backbox_host.electronics.pcb.cells.common import SIGNAL_PITCH, array, by_pin
from backbox_host.electronics.pcb.design import FIVE, GROUND, LOGIC, Board, Place


def input_ribbon(board: Board, name: str, at: Place, data: str) -> None:
    nets = LOGIC, GROUND, "IN_CLOCK", GROUND, "IN_LOAD", GROUND, data, GROUND
    board.add(catalogue.ribbon_header(8), at, *nets, name=name)
    board.write(name, at.moved(-5.7, 3.8, 90))


def output_ribbon(board: Board, name: str, at: Place, data: str) -> None:
    nets = FIVE, GROUND, "OUT_CLOCK", GROUND, "OUT_LATCH", GROUND, data, GROUND, "OUT_OE", GROUND
    board.add(catalogue.ribbon_header(10), at, *nets, name=name)
    board.write(name, at.moved(-5.7, 5.1, 90))


def eight_inputs(board: Board, number: int, origin: Place, data_out: str, data_in: str) -> None:
    """The board's `number`th eight, from 0. `origin` is its connector's first pin. The 9 mm below are for marks."""
    wires, filtered = ([f"{stem}{8 * number + bit}" for bit in range(8)] for stem in ("SWITCH", "FILTERED"))
    name = f"SWITCHES {'ABCD'[number]}"
    with board.section(f"Inputs {8 * number} to {8 * number + 7}", origin):
        marks = [f"input {8 * number + bit}" for bit in range(8)]
        board.add(catalogue.signal_header(9), Place(0, 0), *wires, GROUND, name=name, marks=[*marks, GROUND])
        board.write(name, Place(10, -8.8))
        board.write(GROUND, Place(8 * SIGNAL_PITCH, 4.3, 90), align=1)
        for first, x in ((0, 3.75), (4, 13.75)):
            array(board, v.SWITCH_PULL_UP, Place(x, -5.5, 90), wires[first : first + 4], [LOGIC] * 4)
            array(board, v.SWITCH_SERIES, Place(x, 14, 90), filtered[first : first + 4], wires[first : first + 4])
        for bit, net in enumerate(filtered):
            board.add(v.SWITCH_FILTER, Place(SIGNAL_PITCH * bit, 19, 270), net, GROUND)
        pins = {1: "IN_LOAD", 2: "IN_CLOCK", 8: GROUND, 9: data_out, 10: data_in, 15: GROUND, 16: LOGIC}
        nets = by_pin(16, pins | dict(zip(INPUTS_165, filtered, strict=True)))
        board.add(v.INPUT_REGISTER, Place(8.75, 28.5, 180), *nets)
        board.add(v.DECOUPLING, Place(2, 32, 90), LOGIC, GROUND)


def shifter(board: Board, title: str, origin: Place, low: str, high: str) -> None:
    with board.section(title, origin):
        board.add(v.SHIFTER, Place(0, 0), LOGIC, low, high)
        board.add(v.SHIFTER_PULL_UP, Place(-4, 0, 270), LOGIC, low)
        board.add(v.SHIFTER_PULL_UP, Place(4, 0, 270), FIVE, high)
