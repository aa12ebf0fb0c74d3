"""Turns a frame into the bytes of one refresh.

For each pair of rows, and within that for each plane:

    u16         the instruction that chooses the rows
    u16         COLUMNS - 1
    128 bytes   the six colour pins, from the left
    u16, u16    the cycles for which it is lit, and then dark, each less one
"""

# The last function is assembly, whose names the compiler supplies.
# ruff: noqa: F821, ANN001
# mypy: disable-error-code="name-defined, no-untyped-call"

import struct

from uctypes import addressof

from backbox.display_board.layout import COLUMNS, FULL_LIGHT, LIGHT, PLANES, ROW_CYCLES, ROW_PAIRS, SHIFT_CYCLES
from backbox.display_board.program import CHOOSE_ROW
from backbox.viper import const, micropython, ptr32, words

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


def fill(refresh: bytearray, dots: object, table: object) -> None:
    first_column, first_dot = addressof(refresh) + 4, addressof(dots)
    for row in range(ROW_PAIRS):
        _fill_row_pair(first_column + row * PLANES * _PLANE_BYTES, first_dot + row * 2 * COLUMNS, table)


# r0 is the column in the first plane, r1 the upper dot, and r2 the table. In viper it takes five times as long.
@micropython.asm_thumb
def _fill_row_pair(r0, r1, r2):
    mov(r3, COLUMNS)
    label(column)
    ldrh(r4, [r1, 0])
    mov(r5, 1)
    lsl(r5, r5, 12)  # the bytes of 16 rows
    add(r5, r5, r1)
    ldrh(r5, [r5, 0])

    lsl(r4, r4, 20)  # r4 and r5 become the two dots' places in the table
    lsr(r4, r4, 17)
    add(r4, r4, r2)
    lsl(r5, r5, 20)
    lsr(r5, r5, 17)
    add(r5, r5, r2)

    ldr(r6, [r4, 0])  # r6 becomes the six pins in the first three planes, and r4 in the rest
    ldr(r7, [r5, 0])
    lsl(r7, r7, 3)
    orr(r6, r7)
    ldr(r4, [r4, 4])
    ldr(r7, [r5, 4])
    lsl(r7, r7, 3)
    orr(r4, r7)

    mov(r7, r0)
    strb(r6, [r7, 0])
    lsr(r6, r6, 8)
    add(r7, _PLANE_BYTES)
    strb(r6, [r7, 0])
    lsr(r6, r6, 8)
    add(r7, _PLANE_BYTES)
    strb(r6, [r7, 0])
    add(r7, _PLANE_BYTES)
    strb(r4, [r7, 0])
    lsr(r4, r4, 8)
    add(r7, _PLANE_BYTES)
    strb(r4, [r7, 0])
    lsr(r4, r4, 8)
    add(r7, _PLANE_BYTES)
    strb(r4, [r7, 0])

    add(r0, 1)
    add(r1, 2)
    sub(r3, 1)
    bne(column)
