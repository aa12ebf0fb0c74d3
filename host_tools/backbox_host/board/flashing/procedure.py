"""The steps of `backbox flash`, from finding the board to restarting it."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from backbox_host.board.flashing import bootsel, drives
from backbox_host.board.flashing.chips import PICO2
from backbox_host.board.flashing.compiling import board_files, machine_files
from backbox_host.board.flashing.download import official_image
from backbox_host.board.flashing.filesystem import Filesystem
from backbox_host.board.flashing.identity import identify
from backbox_host.board.flashing.repl import LinkError, Repl
from backbox_host.board.flashing.uf2 import read_image
from backbox_host.board.flashing.update import update
from backbox_host.board.link import ports
from backbox_host.common.errors import BackboxError, InputError


@dataclass(frozen=True)
class FlashResult:
    port: str
    chip: str  # "pico" or "pico2"
    micropython: str  # such as "1.28.0"
    copied: tuple[str, ...]  # paths on the board
    unchanged: tuple[str, ...]


def flash(
    extra: Mapping[str, bytes],
    port: str | None,
    uf2: Path | None,
    say: Callable[[str], None],
    admit: Callable[[str], object] = bool,
    on_a_pico: Mapping[str, bytes] | None = None,
) -> FlashResult:
    """Puts the firmware and `extra` on the board and restarts it.

    `say` is given each line of progress. `admit` is given the chip before anything is copied, and may raise.
    A Pico gets `on_a_pico` in place of `extra`, if that is given.
    """
    # A syntax error should not stop a running machine. Whatever compiles for a Pico compiles for a Pico 2.
    machine_files(extra, PICO2)
    port = _ready_port(port, uf2, say, admit)
    say(f"Stopping the board on {port}")
    with Repl(port) as repl:
        try:
            board = identify(repl)
            say(f"Found a {board.chip.title} with MicroPython {board.micropython}")
            admit(board.chip.name)
            files = board_files(on_a_pico if on_a_pico and board.chip is not PICO2 else extra, board.chip.name)
            copied = update(Filesystem(repl), files, say)
        except LinkError:
            raise
        except BackboxError:
            with suppress(LinkError):
                repl.restart()  # back to its old firmware, if that is still whole
            raise
        say("Restarting")
        repl.restart()
    unchanged = tuple(path for path in files if path not in copied)
    return FlashResult(port, board.chip.name, board.micropython, tuple(copied), unchanged)


def _ready_port(port: str | None, uf2: Path | None, say: Callable[[str], None], admit: Callable[[str], object]) -> str:
    """The port of a board that runs MicroPython, installed first if the board is in BOOTSEL mode."""
    image = read_image(uf2) if uf2 else None
    found = [] if port and _is_present(port) else drives.bootsel_drives()
    if len(found) > 1:
        roots = ", ".join(str(drive.root) for drive in found)
        raise InputError(f"{len(found)} boards are in BOOTSEL mode: {roots}. Unplug all but one.")
    if found:
        admit(found[0].chip.name)
        image = image or official_image(found[0].chip, say)
        say(f"Installing {image.name} on the {found[0].chip.title} at {found[0].root}")
        return bootsel.install(image, found[0], port)
    port = port or ports.find_port()
    if image:
        say(f"Not installing {image.name}: the board is not in BOOTSEL mode")
    return port


def _is_present(port: str) -> bool:
    return "://" in port or os.path.exists(port) or port.upper() in map(str.upper, ports.serial_ports())
