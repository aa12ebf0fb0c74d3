"""Puts the firmware and a machine's files on a board, or in a folder."""

from backbox_host.board.flashing.chips import CHIPS
from backbox_host.board.flashing.compiling import board_files, require_compilable
from backbox_host.board.flashing.folder import write_to_dir
from backbox_host.board.flashing.pico.tracebacks import decoded
from backbox_host.board.flashing.procedure import FlashResult, flash
from backbox_host.board.flashing.repl import BoardError, LinkError, Repl
from backbox_host.board.flashing.sources import loaded_modules, prepared

__all__ = [
    "CHIPS",
    "BoardError",
    "FlashResult",
    "LinkError",
    "Repl",
    "board_files",
    "decoded",
    "flash",
    "loaded_modules",
    "prepared",
    "require_compilable",
    "write_to_dir",
]
