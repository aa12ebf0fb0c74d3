"""The host's end of the USB link to a board, or to the simulator."""

from typing import TYPE_CHECKING

from backbox_host.common.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from backbox_host.board.link.board import Board
    from backbox_host.board.link.channel import LinkLost, Refused
else:
    __getattr__ = lazy_exports(__name__, Board="board", LinkLost="channel", Refused="channel")

__all__ = ["Board", "LinkLost", "Refused"]
