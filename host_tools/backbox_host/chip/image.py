"""Finds the MicroPython image, and packs files as the board's flash holds them."""

import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from backbox_host import bundle
from backbox_host.errors import InputError

# Where the RPI_PICO build keeps its littlefs filesystem.
FILESYSTEM_START = 0xA0000
_BLOCK_SIZE = 4096
_BLOCK_COUNT = 352
_NEVER_INLINE = 0xFFFFFFFF
FILESYSTEM_END = FILESYSTEM_START + _BLOCK_SIZE * _BLOCK_COUNT


def find_image() -> Path:
    """The UF2 named by BACKBOX_UF2, or else the newest Pico image in the user's cache folder."""
    if named := os.environ.get("BACKBOX_UF2"):
        if not Path(named).is_file():
            raise InputError(f"BACKBOX_UF2 names {named}, which is not a file. Point it at a MicroPython UF2.")
        return Path(named)
    if cached := sorted(bundle.cache_folder().glob("RPI_PICO-*.uf2")):
        return cached[-1]
    raise InputError(
        "No MicroPython image for the emulated chip. Download the RPI_PICO UF2 (1.28 or later) from "
        f"https://micropython.org/download/RPI_PICO/ into {bundle.cache_folder()}, or name it in BACKBOX_UF2."
    )


def pack(files: Mapping[str, bytes], tidy: bool = False) -> bytes:
    """A filesystem image that holds `files`, laid out as a board would write them.

    A `tidy` one has no history and no small files in its folders' blocks, which littlefs reads whole at each look-up.
    It boots sooner than any real board, so it is no good for timing a boot or an import.
    """
    from littlefs import LittleFS

    shape = {"block_size": _BLOCK_SIZE, "block_count": _BLOCK_COUNT, "disk_version": 0x00020000}
    filesystem = LittleFS(**shape, prog_size=1 if tidy else 256, inline_max=_NEVER_INLINE if tidy else 0)
    for name, content in files.items():
        if "/" in name:
            filesystem.makedirs(str(PurePosixPath(name).parent), exist_ok=True)
        with filesystem.open(name, "wb") as file:
            file.write(content)
    if tidy:  # littlefs compacts each folder whose log does not end on a page
        LittleFS(filesystem.context, **shape, prog_size=256).fs_gc()
    return bytes(filesystem.context.buffer)


def unpack(image: bytes) -> dict[str, bytes]:
    """The files in a filesystem image."""
    from littlefs import LittleFS

    filesystem = LittleFS(block_size=_BLOCK_SIZE, block_count=_BLOCK_COUNT, prog_size=256, mount=False)
    filesystem.context.buffer = bytearray(image)
    filesystem.mount()
    files = {}
    for folder, _, names in filesystem.walk("/"):
        for name in names:
            path = str(PurePosixPath(folder, name)).lstrip("/")
            with filesystem.open(path, "rb") as file:
                files[path] = bytes(file.read())
    return files
