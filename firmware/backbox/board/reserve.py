"""Keeps one large block of the heap whole, however long the machine plays.

MicroPython hands out the lowest free block, and collects only when it finds none. So the few objects that outlive a
collection lie all over the heap, and after minutes of play there may be no room between them even to open a file.

The reserve is a large block that nothing refers to, taken again after each collection. Small objects cannot land in it.
An allocation that finds no other room sets off a collection, which frees the reserve for it.
"""

# ruff: noqa: F821
# mypy: disable-error-code="name-defined, return, call-overload"

import gc
import sys

from machine import mem32

from backbox.loading import LEAST_RESERVE, boot_only, reserves
from backbox.viper import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHARE = const(8)  # of what is free at the start
_WANTED_BYTES = const(10_240)  # since the large parts of the link and the menu stay in it while they are loaded
_NEAR_WORDS = const(32)
_ODD_BLOCKS = const(0x2B5A17)
_BLOCK_BYTES = const(16)
_SEARCH_WORDS = const(1024)
_TAKEN = const(1 << 28)
_WIPED_WORDS = const(448)  # as deep as a scan can have gone, and less than stack.py keeps beyond the main loop's limit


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
        self._words = max(_WANTED_BYTES, gc.mem_free() // _SHARE) // 4
        reserves.append(self)

    def keep(self) -> None:
        """Call it soon after any collection. While something is using the reserve, it keeps all that is left."""
        if mem32[self._count] < _TAKEN:
            gc.disable()
            try:
                # At most half of what is free, and none of the last of it, or every allocation would need a collection.
                if (free := gc.mem_free()) > LEAST_RESERVE:
                    _take_highest(_most_words(min(self._words, free // 8)))
            except MemoryError:
                pass  # the heap is full
            finally:
                gc.enable()
            _wipe_stack()
            mem32[self._count] = _TAKEN


@micropython.asm_thumb
def _wipe_stack() -> int:
    """Zeroes what lies beyond the stack's end. A copy of the reserve's address there could keep it from being freed."""
    mov(r0, _WIPED_WORDS // 2)
    add(r0, r0, r0)
    mov(r1, sp)
    mov(r2, 0)
    label(NEXT)
    sub(r1, 4)
    str(r2, [r1, 0])
    sub(r0, 1)
    bne(NEXT)


def _most_words(wanted: int) -> int:
    """That one block has room for. It tries with lists, since clearing one frees all of it at once but 16 bytes."""
    fits, words = 0, wanted
    while words > fits + _NEAR_WORDS:
        try:
            ([None] * words).clear()
            fits = words
        except MemoryError:
            wanted = words
        words = (fits + wanted) // 2
    return fits


def _take_highest(words: int) -> None:
    """What is allocated between a collection and this call goes low in the heap, so the reserve must lie high."""
    words = max(words - 4, _NEAR_WORDS)
    lists: Any = [None] * words
    try:
        while True:
            lists = [lists] * words  # each fills a place that would do, and points at the one below it
    except MemoryError:
        lower = lists[0]
    lists.clear()
    bytearray(4 * words - _BLOCK_BYTES)
    bytearray(1)  # takes the place of that address in this call's own frame
    while lower:
        lists, lower = lower, lower[0]
        lists.clear()
