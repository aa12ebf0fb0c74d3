"""Puts the firmware and a machine's files on a board, or in a folder."""

from backbox_host.flashing.chips import CHIPS
from backbox_host.flashing.compiling import board_files, require_compilable
from backbox_host.flashing.folder import write_to_dir
from backbox_host.flashing.pico.tracebacks import decoded
from backbox_host.flashing.procedure import FlashResult, flash
from backbox_host.flashing.repl import BoardError, LinkError, Repl
from backbox_host.flashing.sources import loaded_modules, prepared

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
