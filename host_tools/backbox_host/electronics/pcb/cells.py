"""The groups of parts that repeat, on one board or on several."""

from collections.abc import Mapping, Sequence

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.pinouts import INPUTS_165
from backbox_host.electronics.pcb import catalogue
from backbox_host.electronics.pcb.design import FIVE, GROUND, LOGIC, RETURN, Board, Place

SIGNAL_PITCH, POWER_PITCH, CHANNEL_PITCH = 2.5, 3.96, 11.5
ROW_PITCH = 1.5  # of the lines of a table


def by_pin(count: int, nets: Mapping[int, str]) -> list[str]:
    return [nets.get(pin, "") for pin in range(1, count + 1)]


def array(board: Board, value: v.Passive, at: Place, first: Sequence[str], second: Sequence[str]) -> None:
    """Up to four resistors, each from a net of `first`, on the left, to one of `second`."""
    spare = [""] * (4 - len(first))
    board.add(catalogue.array_of(value), at, *first, *spare, *spare, *reversed(second))


def signal_connector(board: Board, name: str, at: Place, pins: Sequence[tuple[str, str]], side: int = -1) -> None:
    """Each pin has a net and a mark. The marks go above it, or below for a `side` of 1, and its name opposite."""
    nets, marks = zip(*pins, strict=True)
    board.add(catalogue.signal_header(len(pins)), at, *nets, name=name, marks=marks)
    for pin, mark in enumerate(marks):
        board.write(mark, at.moved(SIGNAL_PITCH * pin, 0.5 + 3.8 * side, 90), align=side)
    board.write(name, at.moved(SIGNAL_PITCH * (len(pins) - 1) / 2, 0.5 - 4.6 * side))


def power_connector(board: Board, name: str, at: Place, pins: Sequence[tuple[str, str]], amps: float) -> None:
    """Its name goes above it, and its marks below."""
    nets, marks = zip(*pins, strict=True)
    board.add(
        catalogue.power_header(len(pins)), at, *nets, amps=[amps * bool(net) for net in nets], name=name, marks=marks
    )
    for pin, mark in enumerate(marks):
        if mark.startswith("gpio"):
            board.write(mark, at.moved(POWER_PITCH * pin, 6, 90), align=1)
        elif not mark.startswith("output"):  # a table gives those
            board.write(mark, at.moved(POWER_PITCH * pin, 6.6))
    board.write(name, at.moved(POWER_PITCH * (len(pins) - 1) / 2, -6))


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


def channel(board: Board, name: str, origin: Place, drive: str, feed: str, source_amps: float, gap: float = 0) -> None:
    """One coil's driver. `origin` is the MOSFET's drain, with the diode above it and the gate's resistors below.

    They stand `gap` further off, where a wide track must pass between on the front.
    """
    coil, gate, lit = f"COIL_{name}", f"GATE_{name}", f"LED_{name}"
    board.high_nets |= {coil, lit, feed}
    board.back_nets.add(coil)
    with board.section(f"Driver {name}", origin):
        board.add(v.MOSFET, Place(-2.54, 0), gate, coil, RETURN, amps=(0, v.BANK_AMPS, source_amps))
        board.add(v.FLYBACK, Place(-1.5, -22, 270), feed, coil, amps=(v.BANK_AMPS, v.BANK_AMPS))
        board.add(v.INDICATOR_SERIES, Place(3.5, -16.5, 270), feed, lit)
        board.add(v.INDICATOR, Place(3.5, -11, 90), coil, lit)
        board.add(v.GATE_PULL_DOWN, Place(0.5, 3.5 + gap), gate, RETURN)
        board.add(v.GATE_SERIES, Place(-2.54, 4.5 + gap, 90), drive, gate)


def shifter(board: Board, title: str, origin: Place, low: str, high: str) -> None:
    with board.section(title, origin):
        board.add(v.SHIFTER, Place(0, 0), LOGIC, low, high)
        board.add(v.SHIFTER_PULL_UP, Place(-4, 0, 270), LOGIC, low)
        board.add(v.SHIFTER_PULL_UP, Place(4, 0, 270), FIVE, high)
