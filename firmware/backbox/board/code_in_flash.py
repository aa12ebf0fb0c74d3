"""Runs a large game's bytecode where it lies in the flash, as MicroPython runs its own, so that it takes no heap.

The host moves each function's bytecode to one file, and leaves a stub of each module: see its flashing/in_flash.py.
MicroPython loads the stub, which calls `module_code` to point its functions at the file. names_in_flash.py has found
and checked the file, and says what a *place* is.

    a stub's table:  | a signature | place of the module's stamp | the stamp | place, children | ... |
    a function:      | type | module | address of its children | address of its bytecode |
    compiled code:   | 0, 0, kind, is a generator | address of its bytecode | address of its children |
"""

from machine import mem32

from backbox.loading import CODE_BLOCK_BYTES, CODE_DAMAGED, boot_only, code_address, code_blocks
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_CHILDREN = const(8)
_FUNCTION_BYTECODE = const(12)
_BYTECODE = const(4)
_IS_BYTECODE = const(0x020000)


@boot_only
def _check_layout() -> None:
    bytecode = mem32[id(lambda: 0) + _FUNCTION_BYTECODE]
    compiled = mem32[mem32[id(_check_layout) + _CHILDREN]]  # that of the lambda
    if mem32[compiled] != _IS_BYTECODE or mem32[compiled + _BYTECODE] != bytecode:
        raise OSError("this MicroPython lays out its functions in a new way")


def _point(slot: int, row: int) -> int:
    """Points the compiled code whose address is in `slot`, and all inside it, at the flash. Gives the next row."""
    compiled, place, children = mem32[slot], mem32[row], mem32[row + 4]
    row += 8
    if place:  # or else the stub has it: it is machine code, or too long for one block
        address = mem32[compiled + _BYTECODE] = code_address(place)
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
    if place // CODE_BLOCK_BYTES >= len(code_blocks) or mem32[code_address(place)] != mem32[table + 8]:
        raise OSError(CODE_DAMAGED)
    top = mem32[slot]
    _point(slot, table + 12)
    mem32[function + _FUNCTION_BYTECODE] = mem32[top + _BYTECODE]
    mem32[function + _CHILDREN] = mem32[top + _CHILDREN]
    return stub


_check_layout()
