"""Makes MicroPython's newest pool of names just as large as it has to be.

Each new pool would be twice the size of the last, so one name too many could cost 8 kB. The board makes room for as
many as the host has counted (see its flashing/interned.py). By the end of the boot it has met them all, those of the
code that it may load later too, and leaves room for a few more.

    a pool:  | the pool before | names before it | room | names in it | hashes at | lengths at |
             | an address for each name | a byte of hash for each | a byte of length for each |
"""

import sys

from machine import mem32
from uctypes import addressof, bytearray_at

from backbox.loading import SPARE_NAMES, boot_only
from backbox.viper import const

_ROOM = const(8)
_COUNT = const(12)
_HASHES = const(16)
_LENGTHS = const(20)
_HEADER_BYTES = const(24)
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
            room, hashes = mem32[pool + _ROOM], mem32[pool + _HASHES]
            if hashes == pool + _HEADER_BYTES + 4 * room and mem32[pool + _LENGTHS] == hashes + room:
                return address
    raise OSError("this MicroPython keeps its names somewhere new")


@boot_only
def resize_name_pool(names: int = 0) -> None:
    """So that all the pools hold `names`, or those that there are, and some to spare. No Python interrupt may be on."""
    pointer = find_pool()
    old = earlier = mem32[pointer]
    while earlier > _RAM:  # MicroPython's own are in flash
        names -= mem32[earlier + _COUNT]
        earlier = mem32[earlier]
    count = mem32[old + _COUNT]
    room = count + max(0, names) + SPARE_NAMES
    hashes = _HEADER_BYTES + 4 * room
    try:
        pool = bytearray(hashes + 2 * room)
    except MemoryError:
        return  # loading has left no such block, but the pool that the host counted for will do
    for at, source, size in (
        (0, old, _HEADER_BYTES + 4 * count),
        (hashes, mem32[old + _HASHES], count),
        (hashes + room, mem32[old + _LENGTHS], count),
    ):
        pool[at : at + size] = bytearray_at(source, size)
    new = addressof(pool)
    mem32[new + _ROOM] = room
    mem32[new + _HASHES] = new + hashes
    mem32[new + _LENGTHS] = new + hashes + room
    mem32[pointer] = new
