"""Keeps one large block of the heap whole, however long the machine plays.

MicroPython hands out the lowest free block, and collects only when it finds none. So the few objects that outlive a
collection lie all over the heap, and after minutes of play there may be no room between them even to open a file.

The reserve is a large block that nothing refers to, taken again after each collection. Small objects cannot land in it.
An allocation that finds no other room sets off a collection, which frees the reserve for it.
"""

import gc
import sys

from machine import mem32

from backbox.loading import LEAST_RESERVE, boot_only
from backbox.viper import const

_SHARE = const(8)  # of what is free at the start
_STEP = const(256)
_ODD_BLOCKS = const(0x2B5A17)
_BLOCK_BYTES = const(16)
_SEARCH_WORDS = const(1024)
_TAKEN = const(1 << 28)


@boot_only
def _find_count() -> int:
    """MicroPython counts the blocks that it has handed out since the last collection, in the word before its threshold.

    Nothing else tells cheaply that there has been a collection. Both words lie a little after `sys.modules`.
    """
    address = id(sys.modules)
    gc.threshold(_ODD_BLOCKS * _BLOCK_BYTES)
    for _ in range(_SEARCH_WORDS):
        if mem32[address + 4] == _ODD_BLOCKS:
            gc.threshold(-1)  # so the count sets nothing off, and may be written to
            return address
        address += 4
    raise OSError("this MicroPython keeps its count of blocks somewhere new")


class Reserve:
    @boot_only
    def __init__(self) -> None:
        self._count = _find_count()
        self._size = self._most = max(LEAST_RESERVE, gc.mem_free() // _SHARE)

    def keep(self) -> None:
        """Call it on each pass of the main loop. While something is using the reserve, it keeps what is left."""
        if mem32[self._count] < _TAKEN:
            try:
                bytearray(self._size)
                bytearray(1)  # writes over the copies of its address on the stack, which would keep it from being freed
                mem32[self._count] = _TAKEN
                self._size = min(self._size + _STEP, self._most)
            except MemoryError:
                self._size -= self._size >> 2
