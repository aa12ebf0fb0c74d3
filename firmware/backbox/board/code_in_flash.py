"""Runs a large game's bytecode where it lies in the flash, as MicroPython runs its own, so that it takes no heap.

The host moves each function's bytecode to one file, and leaves a stub of each module: see its flashing/in_flash.py.
MicroPython loads the stub, which calls `module_code` to point its functions at the file. Nothing may write to that file
before the next reset. A *place* is 4096 x the number of a block within the file, plus the offset in that block.

    the file:        | CRC-32 of the rest | place of the list of pools | the modules | the names |
    a stub's table:  | a signature | place of the module's stamp | the stamp | place, children | ... |
    a function:      | type | module | address of its children | address of its bytecode |
    compiled code:   | 0, 0, kind, is a generator | address of its bytecode | address of its children |
"""

from binascii import crc32
from struct import unpack

from machine import mem32
from rp2 import Flash
from uctypes import addressof, bytearray_at

from backbox.loading import boot_only, load
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BLOCK_BYTES = const(4096)
_CHILDREN = const(8)
_FUNCTION_BYTECODE = const(12)
_BYTECODE = const(4)
_IS_BYTECODE = const(0x020000)
_FILE_WORDS = const(24)
_DAMAGED = const("code.bin is damaged, or is not this firmware's. Run `backbox flash`.")


@boot_only
def _check_layout() -> None:
    bytecode = mem32[id(lambda: 0) + _FUNCTION_BYTECODE]
    compiled = mem32[mem32[id(_check_layout) + _CHILDREN]]  # that of the lambda
    if mem32[compiled] != _IS_BYTECODE or mem32[compiled + _BYTECODE] != bytecode:
        raise OSError("this MicroPython lays out its functions in a new way")


@boot_only
def _find_blocks() -> "list[int]":
    """An open file knows its last block, in the word before its size. Each block starts with the one before it."""
    flash = memoryview(Flash())  # type: ignore[arg-type]
    blocks: list[int] = []
    with open("/code.bin", "rb") as file:
        size = file.seek(0, 2)
        words = unpack("<%dI" % _FILE_WORDS, bytearray_at(id(file), 4 * _FILE_WORDS))
    number = words[words.index(size) - 1]
    while size > 0 and (number + 1) * _BLOCK_BYTES <= len(flash):
        size -= _BLOCK_BYTES - _link_bytes(len(blocks))
        blocks.append(addressof(flash) + number * _BLOCK_BYTES)
        number = mem32[blocks[-1]] & 0xFFFF
    blocks.reverse()
    crc = 0
    for index, block in enumerate(blocks):
        start = _link_bytes(index) or 4
        crc = crc32(bytearray_at(block + start, _BLOCK_BYTES - start), crc)
    if size or (crc,) != unpack("<I", bytearray_at(blocks[0], 4)):
        raise OSError(_DAMAGED)
    return blocks


def _link_bytes(index: int) -> int:
    """What littlefs keeps at the start of this block of a file: a word for each power of two that divides `index`."""
    return index and 4 * (len(bin(index & -index)) - 2)


def _address(place: int) -> int:
    return _blocks[place // _BLOCK_BYTES] + place % _BLOCK_BYTES


def _point(slot: int, row: int) -> int:
    """Points the compiled code whose address is in `slot`, and all inside it, at the flash. Gives the next row."""
    compiled, place, children = mem32[slot], mem32[row], mem32[row + 4]
    row += 8
    if place:  # or else the stub has it: it is machine code, or too long for one block
        address = mem32[compiled + _BYTECODE] = _address(place)
        if not children:
            mem32[slot] = address  # MicroPython takes bare bytecode too, and the rest can then be freed
    for child in range(children):
        row = _point(mem32[compiled + _CHILDREN] + 4 * child, row)
    return row


def module_code(stub: "Callable[[], None]") -> "Callable[[], None]":
    """Turns `stub`, whose bytecode is the table and whose one child is the module's top level, into that top level."""
    function = id(stub)
    table, slot = mem32[function + _FUNCTION_BYTECODE], mem32[function + _CHILDREN]
    place = mem32[table + 4]
    if place // _BLOCK_BYTES >= len(_blocks) or mem32[_address(place)] != mem32[table + 8]:
        raise OSError(_DAMAGED)
    top = mem32[slot]
    _point(slot, table + 12)
    mem32[function + _FUNCTION_BYTECODE] = mem32[top + _BYTECODE]
    mem32[function + _CHILDREN] = mem32[top + _CHILDREN]
    return stub


_check_layout()
_blocks = _find_blocks()
load("backbox.board.names_in_flash").add_names(_address(mem32[_blocks[0] + 4]), _address, _link_bytes)
