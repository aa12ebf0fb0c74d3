"""Every board, by name."""

from functools import cache

from backbox_host.electronics.pcb.design import Board
from backbox_host.electronics.pcb.driver_board import driver_board
from backbox_host.electronics.pcb.input_board import input_board
from backbox_host.electronics.pcb.lamp_board import lamp_board
from backbox_host.electronics.pcb.main_board import main_board
from backbox_host.electronics.pcb.matrix_board import matrix_board
from backbox_host.electronics.pcb.supply_board import supply_board


@cache
def boards() -> dict[str, Board]:
    made = main_board(), supply_board(), driver_board(), input_board(), matrix_board(), lamp_board()
    return {board.name: board for board in made}
