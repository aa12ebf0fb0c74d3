"""Eight coil drivers on one fuse. It goes on the output chain, any number of times."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.pinouts import OUTPUTS_595
from backbox_host.electronics.pcb import cells
from backbox_host.electronics.pcb.design import (
    BACK,
    FIVE,
    FRONT,
    GROUND,
    INNER_1,
    INNER_2,
    RAIL,
    RETURN,
    Board,
    Place,
    box,
)
from backbox_host.machine.fuses import COILS_A_BANK

COILS = COILS_A_BANK
_FUSED, _SOURCES = "FUSED", "SOURCES"
_EDGE, _ROW = 7.5, 33.5  # from the top to the connectors' pins, and to the MOSFETs
_FIRST_PIN, _FIRST_DRIVER = 46.14, 32


def driver_board() -> Board:
    board = Board("driver", 96, 58, high_nets={RAIL}, planes=(GROUND, FIVE))
    for part in (_power, _coils, _chain):
        part(board)
    board.finish(Place(60, 15.3))
    return board


def _power(board: Board) -> None:
    with board.section("Power and coils"):
        board.pour(_SOURCES, (INNER_1, INNER_2), box(0, 0, board.width, 46))
        board.pour(_SOURCES, BACK, box(1, 36.5, 95, 45))
        board.pour(_SOURCES, FRONT, box(10, 35.5, 27, 42))
        board.pour(_FUSED, FRONT, box(31, 2, 92, 21))
        board.track(_FUSED, FRONT, 4, (25.5, 20), (29, 16.2), (80, 16.2), (80, 7.5))  # keeps vias out of the way
        board.pour(RAIL, INNER_1, box(1, 1, 30, 14))
        board.pour(_FUSED, FRONT, box(14, 14.5, 32, 21))
        board.pour(_FUSED, FRONT, box(14, 14.5, 27.7, 32))
        board.pour(RETURN, (BACK, INNER_2), ((1, 1), (33, 1), (33, 14), (22, 18), (22, 35), (1, 35)))
        board.pour(RAIL, FRONT, ((1, 1), (26, 1), (26, 14), (13, 14), (13, 24), (1, 24)))
        for name, x in (("POWER IN", 11.5), ("POWER OUT", 24)):
            cells.power_connector(board, name, Place(x, _EDGE), [(RAIL, "48V"), (RETURN, "RTN")], v.MAIN_AMPS)
        board.add(v.BANK_FUSE, Place(3, 20.5), RAIL, _FUSED, amps=(v.BANK_AMPS, v.BANK_AMPS))
        board.write(f"T {v.BANK_AMPS:g} A", Place(4.5, 14.2))
        board.add(v.RAIL_CLAMP, Place(23.5, 33, 270), _FUSED, _SOURCES)
        cells.power_light(board, Place(17.5, 31.5, 270), _FUSED, _SOURCES, "LIT")
        board.write("POWER", Place(15, 33, 90))
        board.write("DANGER", Place(37, 6))
        board.write("48 V", Place(37, 8))
    cells.guard(board, Place(7, _ROW), RAIL, RETURN, _SOURCES, v.BANK_AMPS)


def _coils(board: Board) -> None:
    with board.section("Power and coils"):
        pins = [*((f"COIL_{bit}", f"output {bit}") for bit in range(COILS)), (_FUSED, "48V"), (_FUSED, "48V")]
        cells.power_connector(board, "COILS", Place(_FIRST_PIN, _EDGE), pins, v.BANK_AMPS)
    half = cells.POWER_PITCH / 2 - 0.2
    for bit in range(COILS):
        pin, x = _FIRST_PIN + cells.POWER_PITCH * bit, _FIRST_DRIVER + cells.DRIVER_PITCH * bit
        left = (pin - half, 5), (pin - half, 9.5), (x - 3.8, 25), (x - 3.8, _ROW + 2.4)
        right = (x + 3.8, _ROW + 2.4), (x + 3.8, 25), (pin + half, 9.5), (pin + half, 5)
        board.pour(f"COIL_{bit}", (BACK, INNER_2), (*left, *right))
        cells.channel(board, str(bit), Place(x, _ROW), f"DRIVE_{bit}", _FUSED, _SOURCES)
        board.write(str(bit), Place(pin, 13.8), 0.8)
        board.write(str(bit), Place(x + 3, _ROW + 10.2))
    board.write(f"chain:N = this number + {COILS} for each board before", Place(94, 29, 90), 0.8)


def _chain(board: Board) -> None:
    with board.section("Output chain"):
        pins = {8: GROUND, 9: "Q7S", 10: FIVE, 11: "OUT_CLOCK", 12: "OUT_LATCH", 13: "OUT_OE", 14: "DATA_IN", 16: FIVE}
        pins |= {pin: f"DRIVE_{bit}" for bit, pin in enumerate(OUTPUTS_595)}
        board.add(v.OUTPUT_REGISTER, Place(55, 52.5, 270), *cells.by_pin(16, pins))
        board.add(v.DECOUPLING, Place(58.5, 47.4), FIVE, GROUND)
    cells.output_ends(board, cells.COIL_RIBBON, Place(67, 52.3, 90), Place(14, 52.3, 90), Place(35.8, 50), "Q7S")
