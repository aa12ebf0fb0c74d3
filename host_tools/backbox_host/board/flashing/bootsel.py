"""Installs MicroPython on a board in BOOTSEL mode, and waits for its serial port."""

import os
import time

from backbox_host.board.flashing.drives import INFO_FILE, Drive
from backbox_host.board.flashing.uf2 import Image
from backbox_host.board.link import ports
from backbox_host.common.errors import BackboxError, InputError

_BOOT_S = 30.0
_POLL_S = 0.2


def install(image: Image, drive: Drive, port: str | None) -> str:
    """Writes `image`, and returns the board's port once it opens: `port`, or else the one that is new."""
    if image.chip != drive.chip:
        raise InputError(
            f"{image.name} is for a {image.chip.title}, and the board at {drive.root} is a {drive.chip.title}. "
            "Leave out --uf2 to use the official MicroPython."
        )
    other_boards = set(ports.board_ports())
    _write(image, drive)
    deadline = time.monotonic() + _BOOT_S
    failure = BackboxError(
        f"MicroPython was written to {drive.root}, but no serial port appeared. "
        "Unplug the board, plug it in without BOOTSEL and flash again."
    )
    while time.monotonic() < deadline:
        for candidate in [port] if port else sorted(set(ports.board_ports()) - other_boards):
            try:
                ports.open_port(candidate, 0).close()
            except BackboxError as error:
                failure = error  # a new port may be busy or closed to us while the system sets it up
            else:
                return candidate
        time.sleep(_POLL_S)
    raise failure


def _write(image: Image, drive: Drive) -> None:
    try:
        with (drive.root / "micropython.uf2").open("wb") as file:
            file.write(image.content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        # The board restarts on the last block and takes its drive away, which some systems report as an error.
        if os.path.exists(drive.root / INFO_FILE):
            raise BackboxError(
                f"cannot write MicroPython to {drive.root}: {error.strerror}. "
                "Check that you may write to the drive, or plug the board in again with BOOTSEL held."
            ) from error
