"""The ribbons' pins, and what stands at a ribbon's far end.

A plug may be crimped on backwards, or a wire or two along. So the supply's pins mirror each other, and ENABLE is active
high, with ground beside it and opposite it: such a ribbon grounds ENABLE for every board on the chain.
"""

from collections.abc import Mapping

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb import catalogue
from backbox_host.electronics.pcb.cells.logic import logic_clamp
from backbox_host.electronics.pcb.design import FIVE, GROUND, LOGIC, Board, Place

FROM_MAIN, TO_NEXT = "FROM MAIN SIDE", "TO NEXT BOARD"

_G = GROUND
COIL_RIBBON = _G, _G, "ENABLE", _G, _G, "CLOCK", FIVE, FIVE, "LATCH", _G, "DATA", _G, _G, _G
LAMP_RIBBON = _G, "ENABLE", _G, "CLOCK", FIVE, FIVE, "LATCH", "DATA", _G, _G
INPUT_RIBBON = "DATA", LOGIC, "CLOCK", _G, _G, "LOAD", LOGIC, ""
MATRIX_RIBBON = "DATA", LOGIC, "CLOCK", _G, "CHAIN", _G, _G, "", _G, "LOAD", LOGIC, ""


def ribbon(board: Board, marks: tuple[str, ...], name: str, at: Place, nets: Mapping[str, str]) -> None:
    """`at` is pin 1. A mark that `nets` lacks is its own net."""
    pins = [nets.get(mark, mark) for mark in marks]
    board.add(catalogue.ribbon_header(len(marks)), at, *pins, name=name, marks=marks)
    board.write(name, at.moved(-4.7, max(5, 0.635 * (len(marks) - 2)), 90), 0.8)


def matrix_ribbon(board: Board, name: str, at: Place, data_out: str, data_in: str) -> None:
    ribbon(board, MATRIX_RIBBON, name, at, {"DATA": data_out, "CHAIN": data_in, "CLOCK": "IN_CLOCK", "LOAD": "IN_LOAD"})


def output_ends(board: Board, marks: tuple[str, ...], from_at: Place, to_at: Place, parts_at: Place, last: str) -> None:
    """Gives DATA_IN, OUT_CLOCK, OUT_LATCH and the active-low OUT_OE. `last` goes on to the next board.

    `parts_at` is the top left corner of 13 by 6 mm.
    """
    lines = {"CLOCK": "OUT_CLOCK", "LATCH": "OUT_LATCH", "ENABLE": "OUT_ENABLE"}
    with board.section("Output ribbons"):
        ribbon(board, marks, FROM_MAIN, from_at, lines | {"DATA": "DATA_IN"})
        ribbon(board, marks, TO_NEXT, to_at, lines | {"DATA": "DATA_OUT"})
        board.add(v.RIBBON_SERIES, parts_at.moved(1, 3, 90), last, "DATA_OUT")
        board.add(v.IDLE_PULL, parts_at.moved(3.25, 3, 90), "DATA_IN", GROUND)
        board.add(v.IDLE_PULL, parts_at.moved(5.25, 3, 270), "OUT_ENABLE", GROUND)
        board.add(v.SHIFTER, parts_at.moved(8.5, 3), "OUT_ENABLE", GROUND, "OUT_OE")
        board.add(v.ENABLE_PULL_UP, parts_at.moved(11.75, 3, 270), FIVE, "OUT_OE")


def input_ends(board: Board, from_at: Place, to_at: Place, parts_at: Place, first: str, last: str) -> None:
    """Gives 3V3, IN_CLOCK and IN_LOAD. `first` goes towards the main board, and `last` comes from the next.

    Coil voltage on a switch's ground lifts this board's ground until a fuse opens. The diode and the resistors keep
    that from its neighbours. `parts_at` is the top left corner of 26 by 8 mm.
    """
    lines = {"CLOCK": "RIBBON_CLOCK", "LOAD": "RIBBON_LOAD", LOGIC: "RIBBON_3V3"}
    with board.section("Input ribbons"):
        ribbon(board, INPUT_RIBBON, FROM_MAIN, from_at, lines | {"DATA": "DATA_OUT"})
        ribbon(board, INPUT_RIBBON, TO_NEXT, to_at, lines | {"DATA": "DATA_IN"})
        board.add(v.RIBBON_SERIES, parts_at.moved(1, 4, 90), first, "DATA_OUT")
        for x, nets in (
            (3.5, ("RIBBON_CLOCK", "IN_CLOCK")),
            (5.5, ("RIBBON_LOAD", "IN_LOAD")),
            (23, ("DATA_IN", last)),
        ):
            board.add(v.RIBBON_RECEIVER, parts_at.moved(x, 4, 90), *nets)
        board.add(v.IDLE_PULL, parts_at.moved(25, 4, 90), LOGIC, last)
        board.add(v.PICO_FEED, parts_at.moved(8, 4, 90), LOGIC, "RIBBON_3V3")
    logic_clamp(board, parts_at.moved(15, 4))
