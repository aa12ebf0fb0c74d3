"""Finds the MicroPython image, and packs files as the board's flash holds them."""

import os
import struct
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from backbox_host.board.flashing.chips import CHIPS, chip_named
from backbox_host.common import bundle
from backbox_host.common.errors import InputError

# Where in flash each board's build keeps its littlefs filesystem.
FILESYSTEMS = {"pico": range(0xA0000, 0x200000), "pico2": range(0x100000, 0x400000)}
_BLOCK_SIZE = 4096
_TINY_BYTES = 128  # with a block for each file of this size too, a Pico's flash would be full
_FLASH_ADDRESS = 0x10000000
_UF2_BLOCK = struct.Struct("<12xII8xI476s4x")  # address, length, family, data


class NoImageError(InputError):
    """The user has not downloaded MicroPython for this chip."""


def _blocks(path: Path, chip: str) -> list[tuple[int, bytes]]:
    """What a UF2 puts in the flash of this chip, by offset. There is nothing if it is for another."""
    data, wanted = path.read_bytes(), chip_named(chip).uf2_family
    blocks = _UF2_BLOCK.iter_unpack(data[: len(data) - len(data) % _UF2_BLOCK.size])
    return [(at - _FLASH_ADDRESS, payload[:length]) for at, length, family, payload in blocks if family == wanted]


def find_image(chip: str) -> Path:
    """The UF2 named by BACKBOX_UF2 if it is for this chip, or else the chip's newest in the user's cache folder."""
    board = chip_named(chip)
    paths = sorted(bundle.cache_folder().glob(f"{board.official_board}-*.uf2"), reverse=True)
    if named := os.environ.get("BACKBOX_UF2"):
        if not (Path(named).is_file() and any(_blocks(Path(named), each) for each in CHIPS)):
            raise InputError(
                f"BACKBOX_UF2 names {named}, which is not a file for a Pico or a Pico 2. Point it at a MicroPython UF2."
            )
        paths.insert(0, Path(named))
    for path in paths:
        if _blocks(path, chip):
            return path
    raise NoImageError(
        f"No MicroPython image for the emulated {board.title}. Download the {board.official_board} UF2 (1.28 or later) "
        f"from https://micropython.org/download/{board.official_board}/ into {bundle.cache_folder()}, "
        "or name it in BACKBOX_UF2."
    )


def program(chip: str) -> bytes:
    """The start of the chip's flash, with MicroPython in it."""
    flash = bytearray()
    for offset, data in sorted(_blocks(find_image(chip), chip)):
        flash += b"\xff" * (offset - len(flash)) + data
    return bytes(flash)


def _littlefs() -> Any:
    try:
        from littlefs import LittleFS
    except ImportError:
        raise InputError('The emulated chip needs littlefs-python. In a clone, run: pip install ".[chip]"') from None
    return LittleFS


def pack(files: Mapping[str, bytes], tidy: bool = False, chip: str = "pico2") -> bytes:
    """A filesystem image that holds `files`, laid out as a board would write them.

    A `tidy` one has no history and only tiny files in its folders' blocks, which littlefs reads whole at each look-up.
    It boots sooner than any real board, so it is no good for timing a boot or an import.
    """
    blocks = len(FILESYSTEMS[chip]) // _BLOCK_SIZE
    shape = {"block_size": _BLOCK_SIZE, "block_count": blocks, "disk_version": 0x00020000}
    filesystem = _littlefs()(**shape, prog_size=1 if tidy else 256, inline_max=_TINY_BYTES if tidy else 0)
    for name, content in files.items():
        if "/" in name:
            filesystem.makedirs(str(PurePosixPath(name).parent), exist_ok=True)
        with filesystem.open(name, "wb") as file:
            file.write(content)
    if tidy:  # littlefs compacts each folder whose log does not end on a page
        _littlefs()(filesystem.context, **shape, prog_size=256).fs_gc()
    return bytes(filesystem.context.buffer)


def unpack(image: bytes) -> dict[str, bytes]:
    """The files in a filesystem image."""
    filesystem = _littlefs()(block_size=_BLOCK_SIZE, block_count=len(image) // _BLOCK_SIZE, prog_size=256, mount=False)
    filesystem.context.buffer = bytearray(image)
    filesystem.mount()
    files = {}
    for folder, _, names in filesystem.walk("/"):
        for name in names:
            path = str(PurePosixPath(folder, name)).lstrip("/")
            with filesystem.open(path, "rb") as file:
                files[path] = bytes(file.read())
    return files
