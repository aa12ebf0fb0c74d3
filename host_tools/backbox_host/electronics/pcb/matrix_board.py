"""The matrix board: 8 by 8 switches on the left, and 8 by 8 lamps, which are isolated, on the right."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.matrix_pinouts import COMPARATORS_339, SELECTS_164
from backbox_host.electronics.circuit.pinouts import INPUTS_165
from backbox_host.electronics.pcb import cells
from backbox_host.electronics.pcb.cells import LAMP_FIVE, LAMP_GROUND
from backbox_host.electronics.pcb.design import BACK, FRONT, GROUND, INNER_1, INNER_2, LOGIC, Board, Place, box

LINES = range(8)
FUSED = "LAMP_FUSED"
_SWITCH_PITCH, _LAMP_PITCH = 4.5, 9.5
_LINE_AMPS = 2  # as a fuse's rating. A line is on for an eighth of the time, so a short heats it less than this would.


def matrix_board() -> Board:
    board = Board("matrix", 150, 104, ground_pour="", planes=(LAMP_GROUND, FUSED))
    for net, layer in ((GROUND, INNER_1), (LOGIC, INNER_2)):
        board.pour(net, layer, box(0, 0, 56, board.height))
    for part in (_switch_columns, _switch_rows, _lamp_supply, _lamp_timers, _lamp_columns, _lamp_rows):
        part(board)
    cells.lamp_link(board, (Place(8, 47), Place(8, 73)), Place(56, 47))
    board.finish(Place(122, 63))
    return board


def _pull_up(board: Board, x: float, wire: str) -> None:
    board.add(v.MATRIX_PULL_UP, Place(x, 7.5, 270), LOGIC, f"{wire}_PULL")
    board.add(v.MATRIX_DIODE, Place(x, 12, 90), wire, f"{wire}_PULL")


def _switch_columns(board: Board) -> None:
    """A single 1 walks through the register: each pulse of the load line shifts in the clock line's level."""
    with board.section("Switch columns", Place(18, 8)):
        pins = [(f"COLUMN{line}", f"column {line}") for line in LINES]
        cells.numbered_header(board, "SWITCH COLUMNS", Place(7, 0), pins)
        for line in LINES:
            x, base, emitter = _SWITCH_PITCH * line, f"BASE{line}", f"EMITTER{line}"
            _pull_up(board, x, f"COLUMN{line}")
            board.add(v.COLUMN_TRANSISTOR, Place(x, 17, 90), base, emitter, f"COLUMN{line}")
            board.add(v.COLUMN_BASE, Place(x - 1, 21, 270), base, f"SELECT{line}")
            board.add(v.COLUMN_EMITTER, Place(x + 1, 21, 270), emitter, GROUND)
        nets = {1: "IN_CLOCK", 2: LOGIC, 7: GROUND, 8: "IN_LOAD", 9: "RESET", 14: LOGIC}
        nets |= {pin: f"SELECT{line}" for line, pin in enumerate(SELECTS_164)}
        board.add(v.COLUMN_REGISTER, Place(16, 29.5, 90), *cells.by_pin(14, nets))
        board.add(v.DECOUPLING, Place(9.5, 28, 270), LOGIC, GROUND)
        board.add(v.COLUMN_RESET, Place(23, 29, 90), LOGIC, "RESET")
        board.add(v.DECOUPLING, Place(25.5, 29, 270), "RESET", GROUND)
    with board.section("Input chain"):
        cells.matrix_ribbon(board, "FROM MAIN BOARD", Place(8, 18), "ROWS_OUT", "CHAIN")


def _switch_rows(board: Board) -> None:
    with board.section("Switch rows", Place(49.5, 96, 180)):
        cells.numbered_header(board, "SWITCH ROWS", Place(7, 0), [(f"ROW{line}", f"row {line}") for line in LINES])
        for line in LINES:
            x, halved = _SWITCH_PITCH * line, f"HALVED{line}"
            _pull_up(board, x, f"ROW{line}")
            board.add(v.ROW_DIVIDER, Place(x - 1, 17, 270), f"ROW{line}", halved)
            board.add(v.ROW_DIVIDER, Place(x + 1, 17, 90), halved, GROUND)
        for first, x in ((0, 7), (4, 25)):
            nets, outputs = {3: LOGIC, 12: GROUND}, [f"OPEN{line}" for line in range(first, first + 4)]
            for line, (plus, minus, output) in enumerate(COMPARATORS_339, first):
                nets |= {plus: f"HALVED{line}", minus: "THRESHOLD", output: f"OPEN{line}"}
            board.add(v.ROW_COMPARATOR, Place(x, 26, 180), *cells.by_pin(14, nets))
            board.add(v.DECOUPLING, Place(x + 5.5, 28, 270), LOGIC, GROUND)
            cells.array(board, v.COMPARATOR_PULL_UP, Place(x, 33, 270), outputs, [LOGIC] * 4)
        board.add(v.THRESHOLD_UPPER, Place(14, 23, 270), LOGIC, "THRESHOLD")
        board.add(v.THRESHOLD_LOWER, Place(16, 23, 90), "THRESHOLD", GROUND)
        board.add(v.DECOUPLING, Place(18, 23, 90), "THRESHOLD", GROUND)
    with board.section("Input chain"):
        nets = {1: "IN_LOAD", 2: "IN_CLOCK", 8: GROUND, 9: "ROWS", 10: "CHAIN", 15: GROUND, 16: LOGIC}
        nets |= {pin: f"OPEN{line}" for line, pin in enumerate(INPUTS_165)}
        board.add(v.INPUT_REGISTER, Place(32, 54), *cells.by_pin(16, nets))
        board.add(v.DECOUPLING, Place(37.5, 50, 270), LOGIC, GROUND)
        board.add(v.RIBBON_SERIES, Place(20, 49, 180), "ROWS", "ROWS_OUT")
        board.add(v.IDLE_PULL, Place(20, 52), LOGIC, "CHAIN")


def _lamp_supply(board: Board) -> None:
    amps = v.LAMP_MATRIX_AMPS
    cells.lamp_terminal(board, Place(144.5, 72, 90), v.MATRIX_VOLTS, amps)
    with board.section("Lamp supply"):
        board.add(v.LAMP_MATRIX_FUSE, Place(143.5, 57, 90), cells.LAMP_PLUS, FUSED, amps=(amps, amps))
        board.pour(
            cells.LAMP_PLUS,
            (FRONT, BACK),
            [(134, 53), (149, 53), (149, 63), (141, 63), (141, 69.5), (149, 69.5), (149, 76), (134, 76)],
        )
        board.write(f"T {amps:g} A", Place(143.5, 29.5))
        board.add(v.LAMP_SURGE_CLAMP, Place(134, 48, 270), FUSED, LAMP_GROUND)
        board.add(v.LAMP_RESERVOIR, Place(130, 48, 270), FUSED, LAMP_GROUND)
        board.test_point(LAMP_FIVE, Place(118, 56), "5V")
        board.test_point(LAMP_GROUND, Place(124, 56), "-")
    cells.lamp_regulator(board, Place(114, 50, 180), FUSED, v.MATRIX_REGULATOR_FEED)


def _lamp_timers(board: Board) -> None:
    """Each latch starts both. The registers are off while the short one runs, and once the long one has run out."""
    with board.section("Dark gap and stall timer", Place(76, 54)):
        nets = {1: LAMP_GROUND, 2: "LATCH", 3: LAMP_FIVE, 13: "GAP", 14: LAMP_GROUND, 15: "GAP_RC", 8: LAMP_GROUND}
        nets |= {9: LAMP_GROUND, 10: "LATCH", 11: LAMP_FIVE, 12: "STALLED", 6: LAMP_GROUND, 7: "STALL_RC"}
        board.add(v.LAMP_TIMER, Place(0, 0), *cells.by_pin(16, nets | {16: LAMP_FIVE}))
        board.add(v.DECOUPLING, Place(1.5, -6.5, 180), LAMP_FIVE, LAMP_GROUND)
        board.add(v.GAP_RESISTOR, Place(7, -5, 180), LAMP_FIVE, "GAP_RC")
        board.add(v.GAP_CAPACITOR, Place(7, -3), "GAP_RC", LAMP_GROUND)
        board.add(v.STALL_RESISTOR, Place(-6.5, 4.5), LAMP_FIVE, "STALL_RC")
        board.add(v.STALL_CAPACITOR, Place(-6.5, 2.5, 180), "STALL_RC", LAMP_GROUND)
        board.add(v.LATCH_RESISTOR, Place(-6.5, -1), "LATCH", "LATE_LATCH")
        board.add(v.LATCH_CAPACITOR, Place(13, -2, 270), "LATE_LATCH", LAMP_GROUND)
        board.add(v.DARK_SERIES, Place(7, -1.2), "GAP", "WEAK_GAP")
        board.add(v.DARK_SERIES, Place(3, 7), "DISABLE", "WEAK_DISABLE")
        for y, reason in ((1.2, "WEAK_GAP"), (4, "STALLED"), (7, "WEAK_DISABLE")):
            board.add(v.MATRIX_DIODE, Place(8, y, 180), "DARK", reason)
        board.add(v.DARK_PULL_DOWN, Place(12.5, 3, 270), "DARK", LAMP_GROUND)


def _lamp_header(board: Board, line_name: str) -> None:
    pins = [(f"LAMP_{line_name.upper()}{line}", f"{line_name} {line}") for line in LINES]
    cells.fan_out(board, [net for net, _ in pins], _LAMP_PITCH, 15.7)
    pins += [("", "")] * (cells.LAMP_HEADER_PINS - len(pins))
    at = Place(cells.fan_start(_LAMP_PITCH), 0)
    cells.numbered_header(board, f"LAMP {line_name.upper()}S", at, pins, _LINE_AMPS)


def _lamp_switch(board: Board, mosfet: v.Device, x: float, gate: str, wire: str, source: str) -> None:
    board.add(mosfet, Place(x, 17, 90), gate, wire, source, amps=(0, _LINE_AMPS, _LINE_AMPS))
    board.pour(source, FRONT, box(x + 0.3, 20.2, x + 5.5, 24.5))


def _lamp_columns(board: Board) -> None:
    drives = [f"COLUMN_DRIVE{line}" for line in LINES]
    with board.section("Lamp columns", Place(64, 8)):
        _lamp_header(board, "column")
        for line in LINES:
            x, wire, gate, pulled = _LAMP_PITCH * line, f"LAMP_COLUMN{line}", f"COLUMN_GATE{line}", f"PULLED{line}"
            _lamp_switch(board, v.LAMP_COLUMN_MOSFET, x, gate, wire, FUSED)
            board.add(v.LAMP_LINE_BLEED, Place(x + 4.75, 16, 270), wire, LAMP_GROUND)
            board.add(v.LAMP_COLUMN_GATE, Place(x - 0.5, 26), gate, FUSED)
            board.add(v.LAMP_COLUMN_GATE, Place(x - 3.5, 27, 270), gate, pulled)
            board.add(v.LAMP_COLUMN_PULLER, Place(x, 29.5, 90), drives[line], LAMP_GROUND, pulled)
            board.add(v.LAMP_GATE_PULL_DOWN, Place(x, 32.7), drives[line], LAMP_GROUND)
        cells.lamp_register(board, Place(34, 41, 270), 0, drives, is_last=False, latch="LATE_LATCH", disable="DARK")


def _lamp_rows(board: Board) -> None:
    drives = [f"ROW_DRIVE{line}" for line in LINES]
    with board.section("Lamp rows", Place(130.5, 96, 180)):
        _lamp_header(board, "row")
        for line in LINES:
            x, gate = _LAMP_PITCH * line, f"ROW_GATE{line}"
            _lamp_switch(board, v.LAMP_ROW_MOSFET, x, gate, f"LAMP_ROW{line}", LAMP_GROUND)
            board.add(v.LAMP_LINE_BLEED, Place(x + 4.75, 16, 270), f"LAMP_ROW{line}", FUSED)
            board.add(v.LAMP_GATE_PULL_DOWN, Place(x - 0.5, 26), gate, LAMP_GROUND)
            board.add(v.LAMP_GATE_SERIES, Place(x - 3.5, 26, 270), gate, drives[line])
        cells.lamp_register(board, Place(30, 34, 270), 1, drives, is_last=True, latch="LATE_LATCH", disable="DARK")
