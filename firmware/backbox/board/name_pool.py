"""Keeps room in MicroPython's newest pool of names, for those that are made as the board runs.

Each new pool would be twice the size of the last, and after long play the heap may have no such block. The names that
the code has are in other pools: see names_in_flash.py.

    a pool:  | the pool before | names before it | room | names in it | hashes at | lengths at |
             | an address for each name | a byte of hash for each | a byte of length for each |
"""

import sys
from struct import pack_into

from machine import mem32
from uctypes import addressof, bytearray_at

from backbox.loading import SPARE_NAMES, boot_only
from backbox.viper import const

# Words of a pool
_ROOM = const(2)
COUNT = const(3)
_HASHES = const(4)
LENGTHS = const(5)
FIRST_NAME = const(6)

HEADER_BYTES = const(4 * FIRST_NAME)
_RAM = const(0x20000000)
_RAM_END = const(0x20080000)
_SEARCH_WORDS = const(1024)


@boot_only
def find_pool() -> int:
    """The one to the newest pool lies a little before `sys.modules`."""
    address = id(sys.modules)
    for _ in range(_SEARCH_WORDS):
        address -= 4
        pool = mem32[address]
        if _RAM < pool < _RAM_END and not pool & 15:
            room, hashes = mem32[pool + 4 * _ROOM], mem32[pool + 4 * _HASHES]
            if hashes == pool + HEADER_BYTES + 4 * room and mem32[pool + 4 * LENGTHS] == hashes + room:
                return address
    raise OSError("this MicroPython keeps its names somewhere new")


@boot_only
def spare_pool(count: int) -> bytearray:
    """With room for `count` names, which are left to fill in, and for some more."""
    room = count + SPARE_NAMES
    pool = bytearray(HEADER_BYTES + 6 * room)
    hashes = addressof(pool) + HEADER_BYTES + 4 * room
    pack_into("<4I", pool, 4 * _ROOM, room, count, hashes, hashes + room)
    return pool


@boot_only
def renew_spare_names() -> None:
    """Starting has used some. No Python interrupt may be on."""
    pointer = find_pool()
    old = mem32[pointer]
    count = mem32[old + 4 * COUNT]
    try:
        pool = spare_pool(count)
    except MemoryError:
        return  # loading has left no such block, so the room that is left must do
    new = addressof(pool)
    for to, source, size in (
        (new, old, 4 * _ROOM),
        (new + HEADER_BYTES, old + HEADER_BYTES, 4 * count),
        (mem32[new + 4 * _HASHES], mem32[old + 4 * _HASHES], count),
        (mem32[new + 4 * LENGTHS], mem32[old + 4 * LENGTHS], count),
    ):
        pool[to - new : to - new + size] = bytearray_at(source, size)
    mem32[pointer] = new
