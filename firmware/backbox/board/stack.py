"""Makes the stack deeper, and keeps its far end for the reflex.

The scan's interrupt runs on top of the main loop's calls, and MicroPython gives both the same limit. So a rule at that
limit would leave the scan no room. The heap ends just below the stack, so its top is taken as more stack:

    | heap ... | C code | scan |  the main loop and the rules  |   calls go deeper to the left
               |<- from the heap ->|<-- MicroPython's stack -->|

MicroPython's limit is set to the end of the main loop's part. A routine on the scan's vector raises it for the scan.
"""

import gc
import sys
from array import array

from machine import mem32
from uctypes import addressof

from backbox.board import registers
from backbox.loading import boot_only
from backbox.viper import const, micropython, ptr32

_MICROPYTHONS_MARGIN = const(256)  # between its limit and the end of its stack
_UNCHECKED_BYTES = const(800)  # for C code, which never looks at the limit: the filesystem, the collector, USB
_SCAN_BYTES = const(1200)
_SEARCH_WORDS = const(1024)
_BLOCK_BYTES = const(16)
_GROUP_BYTES = const(4 * _BLOCK_BYTES)  # the heap notes four blocks in each byte of its table

# The routine: push {r4, lr};  r4 = &limit;  *r4 = the scan's;  call MicroPython's handler;  *r4 = the main loop's;
# pop {r4, pc}. Its four constants follow it, and then what `restore` needs.
_words = array("I", (0x4C04B510, 0x60204804, 0x47804804, 0x60204804, 0x0000BD10, 0, 0, 0, 0, 0, 0))
_LIMIT_ADDRESS = const(5)
_SCANS_LIMIT = const(6)
_MICROPYTHONS_HANDLER = const(7)
_MAIN_LOOPS_LIMIT = const(8)
_MICROPYTHONS_LIMIT = const(9)
_VECTOR = const(10)

_taken: "list[bytearray]" = []


@boot_only
def _find_limit(top: int) -> int:
    """MicroPython's state begins with the stack's top and its limit, and `sys.modules` lies a little further on."""
    address = id(sys.modules)
    for _ in range(_SEARCH_WORDS):
        address -= 4
        if mem32[address] == top and 0 < mem32[address + 4] < 0x10000:
            return address + 4
    raise OSError("this MicroPython keeps its stack limit somewhere new")


@boot_only
def _find_heap(end: int) -> int:
    """A little after `sys.modules` lie the heap's start, its end, and the group at which it next looks for room."""
    address = id(sys.modules)
    for _ in range(_SEARCH_WORDS):
        address += 4
        if mem32[address + 4] == end and 0 < mem32[address] < end and not (end - mem32[address]) % _GROUP_BYTES:
            return address
    raise OSError("this MicroPython keeps its heap's bounds somewhere new")


@boot_only
def _take_heaps_top(end: int, size: int) -> int:
    """Returns how many bytes below `end` are now ours: at least `size`, or none if something there is in use.

    The heap is made to look for room in its last groups alone, so what lies below them does not matter. A bytearray
    fills them exactly: one block for the object, and then its bytes.
    """
    heap = _find_heap(end)
    groups = (size + _BLOCK_BYTES + _GROUP_BYTES - 1) // _GROUP_BYTES
    size = groups * _GROUP_BYTES - _BLOCK_BYTES
    gc.collect()
    gc.disable()  # a collection would start the search at the bottom again
    mem32[heap + 8] = (end - mem32[heap]) // _GROUP_BYTES - groups
    try:
        top = bytearray(size)
    except MemoryError:
        return 0
    finally:
        mem32[heap + 8] = 0
        gc.enable()
    _taken.append(top)
    return size if addressof(top) + size == end else 0


@boot_only
def deepen() -> None:
    """Call it early, while the heap's top is still free."""
    vectors = mem32[registers.VECTOR_TABLE_POINTER]
    top = mem32[vectors]
    address = _find_limit(top)
    size = mem32[address] + _MICROPYTHONS_MARGIN
    size += _take_heaps_top(top - size, registers.MORE_STACK_BYTES)
    _words[_SCANS_LIMIT] = size - _UNCHECKED_BYTES
    _words[_MAIN_LOOPS_LIMIT] = size - 2 * _UNCHECKED_BYTES - _SCAN_BYTES
    _words[_MICROPYTHONS_LIMIT] = mem32[address]
    _words[_VECTOR] = vectors + 4 * (16 + registers.SCAN_IRQ)
    _words[_LIMIT_ADDRESS] = address
    mem32[address] = _words[_MAIN_LOOPS_LIMIT]


def give_the_scan_its_share() -> None:
    """Call it once MicroPython has put its own handler on the vector."""
    _words[_MICROPYTHONS_HANDLER] = mem32[_words[_VECTOR]]
    mem32[_words[_VECTOR]] = addressof(_words) | 1


@micropython.viper
def restore():
    """Must come before a soft reset, which frees the routine and the heap's top. It allocates nothing."""
    w = ptr32(_words)
    if w[_MICROPYTHONS_HANDLER]:
        ptr32(w[_VECTOR])[0] = w[_MICROPYTHONS_HANDLER]
    if w[_LIMIT_ADDRESS]:
        ptr32(w[_LIMIT_ADDRESS])[0] = w[_MICROPYTHONS_LIMIT]
