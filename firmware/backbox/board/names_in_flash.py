"""Gives MicroPython sorted pools of all the names and texts of a large game. Only their addresses take heap.

name_pool.py draws a pool, and code_in_flash.py the file. That lists its pools, up to one with no names:

    | count of names | place of their hashes | of their lengths | of their letters |

A zero follows each name's letters, and a second one ends a block.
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


def add_names(row: int, address: "Callable[[int], int]", link_bytes: "Callable[[int], int]") -> None:
    """An empty pool goes last, for the names that are made later."""
    pools = []
    while count := mem32[row]:
        pool, lengths, place = bytearray(_HEADER_BYTES + 4 * count), address(mem32[row + 8]), mem32[row + 12]
        pack_into("<4I", pool, 8, count, count, address(mem32[row + 4]), lengths)
        slots, block, at = addressof(pool) + _HEADER_BYTES, place // _BLOCK_BYTES, address(place)
        newest = at + mem8[lengths]  # an empty text
        for index in range(count):
            if not mem8[at]:
                block += 1
                at = address(block * _BLOCK_BYTES + link_bytes(block))
            length = mem8[lengths + index]
            # A text that is a name already is no object on the heap. It gets the letters of the one before it, which
            # keeps the order, and can never be found.
            if not id(str(bytearray_at(at, length), "utf8")) & 3:
                newest = at
            mem32[slots + 4 * index] = newest
            at += length + 1
        pools.append(pool)
        row += 16
    last = bytearray(_HEADER_BYTES + 6 * SPARE_NAMES)
    hashes = addressof(last) + _HEADER_BYTES + 4 * SPARE_NAMES
    pack_into("<4I", last, 8, SPARE_NAMES, 0, hashes, hashes + SPARE_NAMES)
    pointer = find_pool()
    before = mem32[pointer]
    known = mem32[before + 4]
    for pool in pools + [last]:
        known += mem32[before + 12]
        pack_into("<2I", pool, 0, before, known)
        pool[7], before = 0 if pool is last else _IS_SORTED, addressof(pool)
    mem32[pointer] = before
