"""The host's end of the USB link to a board, or to the simulator."""

from backbox_host.board.link.board import Board
from backbox_host.board.link.channel import LinkLost, Refused

__all__ = ["Board", "LinkLost", "Refused"]
