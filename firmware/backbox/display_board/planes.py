"""Turns a frame into the bytes of one refresh.

For each pair of rows, and within that for each plane:

    u16         the instruction that chooses the rows
    u16         COLUMNS - 1
    128 bytes   the six colour pins, from the left
    u16, u16    the cycles for which it is lit, and then dark, each less one
"""

import struct

from backbox.display_board.layout import COLUMNS, FULL_LIGHT, LIGHT, PLANES, ROW_CYCLES, ROW_PAIRS, SHIFT_CYCLES
from backbox.display_board.program import CHOOSE_ROW
from backbox.viper import const, micropython, ptr32, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.viper import ptr32 as ptr8
    from backbox.viper import ptr32 as ptr16

_PLANE_BYTES = const(136)
_COLOURS = const(4096)


def dark_refresh(unit_cycles: int) -> bytearray:
    refresh = bytearray(ROW_PAIRS * PLANES * _PLANE_BYTES)
    dark_cycles = (ROW_CYCLES - FULL_LIGHT * unit_cycles + PLANES - 1) // PLANES - SHIFT_CYCLES
    for row in range(ROW_PAIRS):
        for plane in range(PLANES):
            at = (row * PLANES + plane) * _PLANE_BYTES
            struct.pack_into("<HH", refresh, at, CHOOSE_ROW | row, COLUMNS - 1)
            struct.pack_into("<HH", refresh, at + 4 + COLUMNS, (unit_cycles << plane) - 1, dark_cycles - 1)
    return refresh


def colour_table(order: str) -> "list[int]":
    """Two words for each colour. Each has three planes, a byte apart, of the three pins of an upper row.

    `order` is the colours that the panels' R, G and B pins really light.
    """
    table = words(2 * _COLOURS)
    for shift, colour in ((8, "r"), (4, "g"), (0, "b")):
        for level, light in enumerate(LIGHT):
            for half in (0, 1):
                bits = sum((light >> 3 * half + plane & 1) << 8 * plane for plane in range(3))
                _add_level(table, shift, level << 1 | half, bits << order.index(colour))
    return table


@micropython.viper
def _add_level(table: object, shift: int, level_and_half: int, bits: int):
    entries = ptr32(table)
    for colour in range(_COLOURS):
        if colour >> shift & 15 == level_and_half >> 1:
            entries[2 * colour + (level_and_half & 1)] |= bits


@micropython.viper
def fill(refresh: object, frame: object, table: object):
    out = ptr8(refresh)
    dots = ptr16(frame)
    entries = ptr32(table)
    for dot in range(ROW_PAIRS * COLUMNS):
        upper = (dots[dot] & 0xFFF) << 1
        lower = (dots[dot + ROW_PAIRS * COLUMNS] & 0xFFF) << 1
        at = (dot >> 7) * (PLANES * _PLANE_BYTES) + (dot & COLUMNS - 1) + 4
        pins = entries[upper] | entries[lower] << 3
        out[at] = pins
        out[at + _PLANE_BYTES] = pins >> 8
        out[at + 2 * _PLANE_BYTES] = pins >> 16
        pins = entries[upper + 1] | entries[lower + 1] << 3
        out[at + 3 * _PLANE_BYTES] = pins
        out[at + 4 * _PLANE_BYTES] = pins >> 8
        out[at + 5 * _PLANE_BYTES] = pins >> 16
