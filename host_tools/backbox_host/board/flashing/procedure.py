"""The steps of `backbox flash`, from finding the board to restarting it."""

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from backbox_host.board.flashing import bootsel, drives
from backbox_host.board.flashing.board_roles import DISPLAY, GAME, chosen, role_of
from backbox_host.board.flashing.chips import PICO2
from backbox_host.board.flashing.compiling import board_files, machine_files
from backbox_host.board.flashing.display_files import display_board_files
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


@dataclass(frozen=True)
class Job:
    """A machine's own files for its boards. The first three are as for `flash`."""

    extra: Mapping[str, bytes]
    admit: Callable[[str], object] = bool
    on_a_pico: Mapping[str, bytes] | None = None
    display: Mapping[str, bytes] | None = None
    only_display: bool = False  # which also makes a new board the display's

    def files(self, role: str, chip: str) -> dict[str, bytes]:
        if role == DISPLAY:
            return display_board_files(self.display or {}, chip)
        self.admit(chip)
        return board_files(self.on_a_pico if self.on_a_pico and chip != PICO2.name else self.extra, chip)


def flash(
    extra: Mapping[str, bytes],
    port: str | None,
    uf2: Path | None,
    say: Callable[[str], None],
    admit: Callable[[str], object] = bool,
    on_a_pico: Mapping[str, bytes] | None = None,
) -> FlashResult:
    """Puts the firmware and `extra` on a game's board and restarts it.

    `say` is given each line of progress. `admit` is given the chip before anything is copied, and may raise.
    A Pico gets `on_a_pico` in place of `extra`, if that is given.
    """
    return flash_boards(Job(extra, admit, on_a_pico), port, uf2, say)[GAME]


def flash_boards(job: Job, port: str | None, uf2: Path | None, say: Callable[[str], None]) -> dict[str, FlashResult]:
    """Gives each of the machine's boards that is plugged in its own files. The results are by role."""
    # A syntax error should not stop a running machine. Whatever compiles for a Pico compiles for a Pico 2.
    machine_files(job.extra, PICO2)
    with ExitStack() as stack:
        repls, boards, filesystems = {}, {}, {}
        try:
            for each in _ready_ports(job, port, uf2, say):
                say(f"Stopping the board on {each}")
                repls[each] = stack.enter_context(Repl(each))
                boards[each] = board = identify(repls[each])
                say(f"Found a {board.chip.title} with MicroPython {board.micropython}")
                filesystems[each] = Filesystem(repls[each])
            roles = {each: role_of(filesystem.top_names()) for each, filesystem in filesystems.items()}
            targets = chosen(roles, job.display is not None, job.only_display)
            builds = {each: job.files(role, boards[each].chip.name) for each, role in targets.items()}
            results = {}
            for each, files in builds.items():
                if job.display is not None:
                    say(f"The board on {each} is the {targets[each]}'s")
                copied, board = tuple(update(filesystems[each], files, say)), boards[each]
                unchanged = tuple(path for path in files if path not in copied)
                results[targets[each]] = FlashResult(each, board.chip.name, board.micropython, copied, unchanged)
        except BackboxError:
            for repl in repls.values():
                with suppress(LinkError):
                    if repl.is_listening:
                        repl.restart()  # back to its old firmware, if that is still whole
            raise
        say("Restarting")
        for repl in repls.values():
            repl.restart()
    return results


def _ready_ports(job: Job, port: str | None, uf2: Path | None, say: Callable[[str], None]) -> list[str]:
    """The port of a board that runs MicroPython, installed first if it is in BOOTSEL mode; or two, for a display."""
    image = read_image(uf2) if uf2 else None
    found = [] if port and _is_present(port) else drives.bootsel_drives()
    if len(found) > 1:
        roots = ", ".join(str(drive.root) for drive in found)
        raise InputError(f"{len(found)} boards are in BOOTSEL mode: {roots}. Unplug all but one.")
    if found:
        if not job.only_display:
            job.admit(found[0].chip.name)
        image = image or official_image(found[0].chip, say)
        say(f"Installing {image.name} on the {found[0].chip.title} at {found[0].root}")
        return [bootsel.install(image, found[0], port)]
    plugged_in = ports.board_ports() if job.display is not None and not port else []
    ready = plugged_in if len(plugged_in) == 2 else [port or ports.find_port()]
    if image:
        say(f"Not installing {image.name}: the board is not in BOOTSEL mode")
    return ready


def _is_present(port: str) -> bool:
    return "://" in port or os.path.exists(port) or port.upper() in map(str.upper, ports.serial_ports())
