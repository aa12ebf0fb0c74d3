"""The input board, of which the input chain takes up to three."""

from backbox_host.electronics.pcb import cells
from backbox_host.electronics.pcb.design import GROUND, LOGIC, Board, Place
from backbox_host.machine.keys.values import INPUT_CHAIN_BITS

INPUTS = 32  # on a board. The main board has the first.


def input_board() -> Board:
    board = Board("input", 84, 76, planes=(GROUND, LOGIC))
    origins = Place(18, 66), Place(54, 66), Place(74, 10, 180), Place(38, 10, 180)
    for number, origin in enumerate(origins):
        cells.eight_inputs(board, number, origin, f"DATA{number}", f"DATA{number + 1}")
        for place in range(1, INPUT_CHAIN_BITS // INPUTS):
            y = origin.y + cells.ROW_PITCH * place + (-9.5 if origin.angle else 3.5)
            left = min(origin.x, origin.moved(8 * cells.SIGNAL_PITCH, 0).x) - 1.5
            board.write(f"board {place} chain:", Place(left, y), 0.8, align=1)
            for bit in range(8):
                x = origin.moved(cells.SIGNAL_PITCH * bit, 0).x
                board.write(str(INPUTS * place + 8 * number + bit), Place(x, y), 0.8)
    cells.input_ends(board, Place(7, 34), Place(77, 42, 180), Place(29, 29), "DATA0", "DATA4")
    with board.section("Input ribbons"):
        board.test_point(GROUND, Place(20, 33))
        board.test_point(LOGIC, Place(63, 33))
    board.finish(Place(42, 41))
    return board
