"""The firmware's source. A process works from one reading, so that a file that is edited meanwhile spoils no build."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from backbox_host.common import bundle

Firmware = tuple[tuple[str, bytes], ...]  # each module's name and source


def read_both_firmwares() -> Firmware:
    """The game board's and the display board's."""
    return _read(bundle.FIRMWARE_PACKAGE)


@cache
def _read(package: Path) -> Firmware:
    return tuple(_modules_in(str(package), "backbox"))


def _modules_in(folder: str, package: str) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.endswith(".py"):
            with open(entry, "rb", buffering=0) as file:
                yield f"{package}.{entry.name[:-3]}", file.read()
        elif entry.name != "__pycache__" and entry.is_dir():
            yield from _modules_in(entry.path, f"{package}.{entry.name}")
