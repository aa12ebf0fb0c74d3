"""Every board, by name."""

from functools import cache

from backbox_host.electronics.pcb.chain_boards import driver_board, input_board
from backbox_host.electronics.pcb.design import Board
from backbox_host.electronics.pcb.main_board import main_board
from backbox_host.electronics.pcb.supply_board import supply_board


@cache
def boards() -> dict[str, Board]:
    return {board.name: board for board in (main_board(), supply_board(), driver_board(), input_board())}
