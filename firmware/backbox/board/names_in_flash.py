"""Gives MicroPython sorted pools of all the machine's names and texts, whose letters stay in the flash.

So a name takes four bytes of heap, and is found by halving. MicroPython's own pools would be searched from end to end,
for each name of each module that it loads. The host's flashing/in_flash.py writes the file, and name_pool.py draws a
pool. A *place* is 4096 x the number of a block within the file, plus the offset in that block.

    the file:       | CRC-32 of the rest | place of the list of pools | any code: see code_in_flash.py | the names |
    the list:       | count of names | place of their hashes | of their lengths | of their letters | ... | 0 |

Every block begins with `CODE_LINK_BYTES` that are not used. A zero follows each name's letters, and a second one ends a
block. Nothing may write to the file before the next reset.
"""

from binascii import crc32
from struct import pack_into, unpack

from machine import mem32
from rp2 import Flash
from uctypes import addressof, bytearray_at

from backbox.board.name_pool import COUNT, FIRST_NAME, HEADER_BYTES, LENGTHS, find_pool, spare_pool
from backbox.loading import CODE_BLOCK_BYTES, CODE_DAMAGED, CODE_LINK_BYTES, code_address, code_blocks
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.viper import ptr32 as ptr8

_FILE_WORDS = const(24)
_IS_SORTED = const(0x80)  # in the last byte of the count of names before it


def add_names() -> None:
    """Call it before loading any more code. An empty pool goes last, for the names that are made later."""
    if not code_blocks:  # `backbox test-board` writes nothing to the flash, so it has put the file in RAM
        _find_blocks()
    pointer = find_pool()
    pools, row = [], code_address(mem32[code_address(CODE_LINK_BYTES + 4)])
    while count := mem32[row]:
        pool, is_known = bytearray(HEADER_BYTES + 4 * count), bytearray(count)
        pack_into("<4I", pool, 8, count, count, code_address(mem32[row + 4]), code_address(mem32[row + 8]))
        _point_at_letters(pool, mem32[row + 12])
        _mark_known(pool, mem32[pointer], is_known)
        _hide_known(pool, is_known)
        pools.append(pool)
        row += 16
    last, before = spare_pool(0), mem32[pointer]
    known = mem32[before + 4]
    for pool in pools + [last]:
        known += mem32[before + 4 * COUNT]
        pack_into("<2I", pool, 0, before, known)
        pool[7], before = 0 if pool is last else _IS_SORTED, addressof(pool)
    mem32[pointer] = before


def _find_blocks() -> None:
    """An open file knows its last block, in the word before its size. Each block starts with the one before it."""
    flash = memoryview(Flash())  # type: ignore[arg-type]
    try:
        with open("/code.bin", "rb") as file:
            size = file.seek(0, 2)
            words = unpack("<%dI" % _FILE_WORDS, bytearray_at(id(file), 4 * _FILE_WORDS))
    except OSError:
        raise OSError(CODE_DAMAGED)  # noqa: B904
    number = words[words.index(size) - 1]
    while size > 0 and (number + 1) * CODE_BLOCK_BYTES <= len(flash):
        size -= CODE_BLOCK_BYTES  # too much by littlefs's links, which add up to less than a block
        code_blocks.insert(0, addressof(flash) + number * CODE_BLOCK_BYTES)
        number = mem32[code_blocks[0]] & 0xFFFF
    crc, start = 0, CODE_LINK_BYTES + 4
    for block in code_blocks:
        crc, start = crc32(bytearray_at(block + start, CODE_BLOCK_BYTES - start), crc), CODE_LINK_BYTES
    if not code_blocks or (crc,) != unpack("<I", bytearray_at(code_address(CODE_LINK_BYTES), 4)):
        raise OSError(CODE_DAMAGED)


@micropython.viper
def _point_at_letters(pool: object, place: int):
    p = ptr32(pool)
    lengths = ptr8(p[LENGTHS])
    at = int(code_address(place))
    for index in range(p[COUNT]):
        if not ptr8(at)[0]:
            place = (place | CODE_BLOCK_BYTES - 1) + 1 + CODE_LINK_BYTES
            at = int(code_address(place))
        p[FIRST_NAME + index] = at
        at += lengths[index] + 1


@micropython.viper
def _mark_known(pool: object, older: int, is_known: object):
    """Looks for each name of the pool at `older`, and of those before it."""
    p = ptr32(pool)
    while older:
        for index in range(ptr32(older)[COUNT]):
            name = ptr8(ptr32(older)[FIRST_NAME + index])
            low = 0
            high = p[COUNT]
            while low < high:
                middle = low + high >> 1
                ours = ptr8(p[FIRST_NAME + middle])
                at = 0
                while ours[at] == name[at] and name[at]:
                    at += 1
                if ours[at] < name[at]:
                    low = middle + 1
                else:
                    high = middle
                    if ours[at] == name[at]:
                        ptr8(is_known)[middle] = 1
        older = ptr32(older)[0]


@micropython.viper
def _hide_known(pool: object, is_known: object):
    """No name may be there twice. So it gets the letters of the one before, which keeps the order and never matches."""
    p = ptr32(pool)
    before = p[FIRST_NAME] + ptr8(p[LENGTHS])[0]  # an empty text
    for index in range(p[COUNT]):
        if ptr8(is_known)[index]:
            p[FIRST_NAME + index] = before
        before = p[FIRST_NAME + index]
