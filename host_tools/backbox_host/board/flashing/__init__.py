"""Puts the firmware and a machine's files on a board, or in a folder."""

from typing import TYPE_CHECKING

from backbox_host.common.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from backbox_host.board.flashing.chips import CHIPS
    from backbox_host.board.flashing.compiling import board_files, require_compilable
    from backbox_host.board.flashing.folder import write_to_dir
    from backbox_host.board.flashing.pico.tracebacks import decoded
    from backbox_host.board.flashing.procedure import FlashResult, flash
    from backbox_host.board.flashing.repl import BoardError, LinkError, Repl
    from backbox_host.board.flashing.sources import loaded_modules, prepared
else:
    __getattr__ = lazy_exports(
        __name__,
        CHIPS="chips",
        board_files="compiling",
        require_compilable="compiling",
        write_to_dir="folder",
        decoded="pico.tracebacks",
        FlashResult="procedure",
        flash="procedure",
        BoardError="repl",
        LinkError="repl",
        Repl="repl",
        loaded_modules="sources",
        prepared="sources",
    )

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
