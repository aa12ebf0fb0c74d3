"""The board for lamps that each have a driver."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb import cells
from backbox_host.electronics.pcb.cells import LAMP_FIVE, LAMP_GROUND, LAMP_PLUS
from backbox_host.electronics.pcb.design import BACK, FRONT, GROUND, INNER_1, INNER_2, Board, Place, box

LAMPS = 32
_PITCH = 4


def lamp_board() -> Board:
    board = Board("lamp", 126, 86, ground_pour="", planes=(LAMP_GROUND, LAMP_PLUS))
    board.pour(GROUND, (INNER_1, INNER_2), box(0, 0, 24, board.height))
    cells.lamp_link(board, (Place(8, 17), Place(8, 62)), Place(24, 39))
    cells.lamp_terminal(board, Place(120.5, 45.5, 90), v.LAMP_VOLTS, LAMPS * v.LAMP_AMPS)
    origins = Place(30, 8), Place(76, 8), Place(114, 78, 180), Place(68, 78, 180)
    for number, origin in enumerate(origins):
        _eight_lamps(board, number, origin, is_last=number == len(origins) - 1)
    cells.lamp_regulator(board, Place(50, 43), "FUSED_A", v.LAMP_REGULATOR_FEED)
    with board.section("Lamp supply"):
        board.test_point(LAMP_FIVE, Place(61, 42), "5V")
        board.test_point(LAMP_GROUND, Place(66, 42), "-")
    board.finish(Place(88, 42))
    return board


def _eight_lamps(board: Board, number: int, origin: Place, is_last: bool) -> None:
    letter, lamps, amps = "ABCD"[number], range(8 * number, 8 * number + 8), v.LAMP_BANK_AMPS
    fused = f"FUSED_{letter}"
    with board.section(f"Lamps {lamps[0]} to {lamps[-1]}", origin):
        pins = [*((f"LAMP_{lamp}", f"lamp {lamp}") for lamp in lamps), (fused, "V+"), (fused, "V+")]
        cells.numbered_header(board, f"LAMPS {letter}", Place(cells.fan_start(_PITCH), 0), pins, amps)
        cells.fan_out(board, [net for net, _ in pins[:8]], _PITCH, 11)
        board.add(v.LAMP_BANK_FUSE, Place(37, 24.5, 90), LAMP_PLUS, fused, amps=(amps, amps))
        board.pour(fused, (FRONT, BACK), box(24.2, -2, 39.5, 3.6))
        board.write(f"T {amps:g} A", Place(29.5, 24))
        for bit, lamp in enumerate(lamps):
            x, gate = _PITCH * bit, f"GATE_{lamp}"
            board.add(v.LAMP_MOSFET, Place(x, 12, 90), gate, LAMP_GROUND, f"LAMP_{lamp}", amps=(0, amps, amps))
            board.add(v.LAMP_GATE_SERIES, Place(x - 1, 17, 270), gate, f"DRIVE_{lamp}")
            board.add(v.LAMP_IDLE_PULL, Place(x + 1, 17, 270), gate, LAMP_GROUND)
        cells.lamp_register(board, Place(16, 26, 270), number, [f"DRIVE_{lamp}" for lamp in lamps], is_last)
