"""Gives MicroPython a sorted pool of all the names and texts of a large game, whose letters stay in the flash.

name_pool.py draws a pool, and code_in_flash.py the file. Each name there is its hash, its length, its letters and a
zero. A hash of zero ends a block.
"""

from struct import pack_into

from machine import mem8, mem32
from uctypes import addressof, bytearray_at

from backbox.board.name_pool import find_pool
from backbox.loading import SPARE_NAMES
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_HEADER_BYTES = const(24)
_BLOCK_BYTES = const(4096)
_IS_SORTED = const(0x80)  # in the last byte of the count of names before it


def _head(pool: bytearray, before: int, names_before: int, room: int, count: int) -> int:
    address = addressof(pool)
    hashes = address + _HEADER_BYTES + 4 * room
    pack_into("<6I", pool, 0, before, names_before, room, count, hashes, hashes + room)
    return address


def add_names(room: int, place: int, blocks: "list[int]", link_bytes: "Callable[[int], int]") -> None:
    """Leaves out those that MicroPython has already. An empty pool goes after it, for the names that are made later."""
    pool, last = bytearray(_HEADER_BYTES + 6 * room), bytearray(_HEADER_BYTES + 6 * SPARE_NAMES)
    addresses, hashes, count = addressof(pool) + _HEADER_BYTES, _HEADER_BYTES + 4 * room, 0
    index, at = divmod(place, _BLOCK_BYTES)
    at += blocks[index]
    for _ in range(room):
        if not mem8[at]:
            index += 1
            at = blocks[index] + link_bytes(index)
        length = mem8[at + 1]
        if not id(str(bytearray_at(at + 2, length), "utf8")) & 3:  # a text that is a name is no object on the heap
            mem32[addresses + 4 * count], pool[hashes + count], pool[hashes + room + count] = at + 2, mem8[at], length
            count += 1
        at += length + 3
    pointer = find_pool()
    newest = mem32[pointer]
    known = mem32[newest + 4] + mem32[newest + 12]
    ours = _head(pool, newest, known, room, count)
    pool[7] = _IS_SORTED
    mem32[pointer] = _head(last, ours, known + count, SPARE_NAMES, 0)
