"""Empties the flash's cache, and writes to the flash where a power cut can spoil nothing."""

import struct
import sys

from rp2 import Flash
from uctypes import addressof, bytes_at

from backbox.viper import micropython

# ruff: noqa: F821
# mypy: disable-error-code="name-defined"

_FLASH = 0x10000000
_SECTOR = 4096
# From the Pico SDK: its `binary_info` records, and the caches' controls.
_INFO_MARKER = 0x7188EBF2
_BINARY_END = struct.pack("<I", 0x68F465DE)
_RP2040_FLUSH = 0x14000004
_RP2350_LINES = 0x1BFFC000  # 8 bytes each. A write to the second cleans a line, and one to the first drops it.
_CACHE_BYTES = 16384


@micropython.viper
def _empty_rp2040_cache() -> int:
    flush = ptr32(int(_RP2040_FLUSH))
    flush[0] = 1
    return int(flush[0])  # which waits until it is done


@micropython.viper
def _empty_rp2350_cache() -> int:
    lines = ptr8(int(_RP2350_LINES))
    for at in range(0, int(_CACHE_BYTES), 8):
        lines[at + 1] = 0
        lines[at] = 0
    return 0


empty_cache = _empty_rp2350_cache if "RP2350" in sys.implementation._machine else _empty_rp2040_cache


def _word(address: int) -> int:
    return int(struct.unpack("<I", bytes_at(address, 4))[0])


def _end_of_micropython() -> "int | None":
    for header in range(_FLASH, _FLASH + 1024, 4):
        if _word(header) == _INFO_MARKER:
            for entry in range(_word(header + 4), _word(header + 8), 4):
                if bytes_at(_word(entry) + 4, 4) == _BINARY_END:
                    return _word(_word(entry) + 8)
    return None


class SpareSector:
    """One in the gap between the end of MicroPython and the start of the filesystem."""

    def __init__(self) -> None:
        self._flash = Flash()
        end = _end_of_micropython()
        # Blocks are counted from the start of the filesystem, so this one is negative.
        self._block = (end - addressof(self._flash)) // _SECTOR + 2 if end else 0
        self.exists = self._block < 0
        self._content = bytearray(_SECTOR)
        self._flash.readblocks(self._block, self._content)

    def rewrite(self) -> None:
        """Erases it, and programs it with what it held."""
        if self.exists:
            self._flash.writeblocks(self._block, self._content)
