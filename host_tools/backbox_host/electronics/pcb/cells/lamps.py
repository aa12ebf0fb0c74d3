"""What the matrix and lamp boards share. Their lamps' side is isolated, and floats with its own supply."""

from collections.abc import Sequence

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.pinouts import OUTPUTS_595
from backbox_host.electronics.pcb import catalogue
from backbox_host.electronics.pcb.cells.common import SIGNAL_PITCH, by_pin
from backbox_host.electronics.pcb.cells.ribbons import LAMP_RIBBON, output_ends
from backbox_host.electronics.pcb.design import FIVE, FRONT, GROUND, Board, Place

LAMP_GROUND, LAMP_FIVE, LAMP_PLUS = "LAMP_GND", "LAMP_5V", "LAMP_SUPPLY"
LAMP_HEADER_PINS = 10  # so that no switches' plug fits


def lamp_link(board: Board, ribbons: Sequence[Place], at: Place) -> None:
    """The ribbons, and the isolator at `at`. On the lamps' side are SHIFT, LATCH, DISABLE, SERIAL0 and SERIAL_OUT."""
    output_ends(board, LAMP_RIBBON, ribbons[0], ribbons[1], at.moved(-14, 9.5), "PASSED_ON")
    with board.section("Isolator", at):
        logic = FIVE, "OUT_CLOCK", "OUT_LATCH", "DATA_IN", "OUT_OE", GROUND, "PASSED_ON", GROUND
        lamps = LAMP_GROUND, "SERIAL_OUT", "", "DISABLE", "SERIAL0", "LATCH", "SHIFT", LAMP_FIVE
        board.add(v.LAMP_ISOLATOR, Place(0, 0), *logic, *lamps)
        board.add(v.DECOUPLING, Place(-4.5, -7, 180), FIVE, GROUND)
        board.add(v.DECOUPLING, Place(4.5, -7), LAMP_FIVE, LAMP_GROUND)
        board.add(v.LAMP_GROUND_BLEED, Place(0, 7.5), GROUND, LAMP_GROUND)


def lamp_terminal(board: Board, at: Place, volts: float, amps: float) -> None:
    """Its wires enter from below."""
    with board.section("Lamp supply", at):
        nets, marks = (LAMP_PLUS, LAMP_GROUND), ("+", "-")
        board.add(catalogue.LAMP_TERMINAL, Place(0, 0), *nets, amps=(amps, amps), name="LAMP SUPPLY", marks=marks)
        for x, mark in zip((0, 5.08), marks, strict=True):
            board.write(mark, Place(x, -7, 270), 1.5)
        for x, words in ((-4.5, "LAMP SUPPLY"), (-6.2, f"{volts:g} V DC"), (-7.9, "NOT GROUNDED")):
            board.write(words, Place(x, -1.5, 270))


def lamp_regulator(board: Board, at: Place, feed: str, resistor: v.Passive) -> None:
    """The diode makes a reversed supply harmless."""
    with board.section("Lamp supply", at):
        board.add(resistor, Place(-11.5, 0, 270), feed, "REGULATOR_FEED")
        board.add(v.MATRIX_DIODE, Place(-8, 0, 270), "REGULATOR_IN", "REGULATOR_FEED")
        board.add(v.LAMP_RESERVOIR, Place(-5, 0, 270), "REGULATOR_IN", LAMP_GROUND)
        board.add(v.LAMP_REGULATOR, Place(0, 0), LAMP_GROUND, "REGULATOR_IN", LAMP_FIVE)
        board.add(v.LAMP_RESERVOIR, Place(5, 0, 90), LAMP_FIVE, LAMP_GROUND)


def lamp_register(
    board: Board,
    at: Place,
    number: int,
    outputs: Sequence[str],
    is_last: bool,
    latch: str = "LATCH",
    disable: str = "DISABLE",
) -> None:
    """The board's `number`th, from 0."""
    passed_on = "SERIAL_OUT" if is_last else f"SERIAL{number + 1}"
    pins = {8: LAMP_GROUND, 9: passed_on, 10: LAMP_FIVE, 11: "SHIFT", 12: latch, 13: disable, 16: LAMP_FIVE}
    pins |= {14: f"SERIAL{number}", **dict(zip(OUTPUTS_595, outputs, strict=True))}
    board.add(v.OUTPUT_REGISTER, at, *by_pin(16, pins))
    board.add(v.DECOUPLING, at.moved(1.5, -6.5, 180), LAMP_FIVE, LAMP_GROUND)


def numbered_header(board: Board, name: str, at: Place, pins: Sequence[tuple[str, str]], amps: float = 0) -> None:
    """Above each pin is the last word of its mark, and above those its name."""
    nets, marks = zip(*pins, strict=True)
    currents = [amps * bool(net) for net in nets] if amps else []
    board.add(catalogue.signal_header(len(pins)), at, *nets, amps=currents, name=name, marks=marks)
    for pin, mark in enumerate(marks):
        board.write(mark.rpartition(" ")[2], at.moved(SIGNAL_PITCH * pin, -3.7), is_narrow=True)
    board.write(name, at.moved(SIGNAL_PITCH * (len(pins) - 1) / 2, -5.5))


def fan_out(board: Board, nets: Sequence[str], pitch: float, y: float) -> None:
    """Wide tracks from a header's first eight pins, at y = 0, to drains that are `pitch` apart and centred below it."""
    for line, net in enumerate(nets):
        pin_x, drain_x = fan_start(pitch) + SIGNAL_PITCH * line, pitch * line
        level = 2.2 + 2.1 * min(line, 7 - line)
        board.track(net, FRONT, 1.8, (pin_x, 0), (pin_x, level), (drain_x, level), (drain_x, y))


def fan_start(pitch: float) -> float:
    """Where that header's first pin is."""
    return 3.5 * (pitch - SIGNAL_PITCH)
