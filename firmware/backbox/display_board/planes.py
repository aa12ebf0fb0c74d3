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
from array import array

from uctypes import addressof

from backbox.display_board.layout import COLUMNS, FULL_LIGHT, LIGHT, PLANES, ROW_CYCLES, ROW_PAIRS, SHIFT_CYCLES
from backbox.display_board.program import CHOOSE_ROW
from backbox.viper import const, micropython

_PLANE_BYTES = const(136)


def dark_refresh(unit_cycles: int) -> bytearray:
    refresh = bytearray(ROW_PAIRS * PLANES * _PLANE_BYTES)
    dark_cycles = (ROW_CYCLES - FULL_LIGHT * unit_cycles + PLANES - 1) // PLANES - SHIFT_CYCLES
    for row in range(ROW_PAIRS):
        for plane in range(PLANES):
            at = (row * PLANES + plane) * _PLANE_BYTES
            struct.pack_into("<HH", refresh, at, CHOOSE_ROW | row, COLUMNS - 1)
            struct.pack_into("<HH", refresh, at + 4 + COLUMNS, (unit_cycles << plane) - 1, dark_cycles - 1)
    return refresh


def colour_tables(order: str) -> "list[array[int]]":
    """One for the first three planes, and one for the rest. A word has those planes, a byte apart, of three pins.

    Each has 16 words for the levels of blue, and then 256 for those of red and green. One for all colours would be
    quicker, but would slow every collection. `order` is the colours that the panels' R, G and B pins really light.
    """
    tables = []
    for first in (0, 3):
        bits = [sum((light >> first + plane & 1) << 8 * plane for plane in range(3)) for light in LIGHT]
        reds, greens, blues = ([each << order.index(colour) for each in bits] for colour in "rgb")
        tables.append(array("I", blues + [red | green for red in reds for green in greens]))
    return tables


def fill(refresh: bytearray, dots: object, tables: "list[array[int]]") -> None:
    column, dot = addressof(refresh) + 4, addressof(dots)
    for _ in range(ROW_PAIRS):
        for table in tables:
            _fill_three_planes(column, dot, table)
            column += 3 * _PLANE_BYTES
        dot += 2 * COLUMNS


# r0 is the column in the first plane, r1 the upper dot, and r2 the table. Viper would take several times as long.
@micropython.asm_thumb
def _fill_three_planes(r0, r1, r2):
    mov(r3, COLUMNS)
    label(column)

    mov(r4, 1)  # r6 becomes the lower dot's pins
    lsl(r4, r4, 12)  # the bytes of 16 rows
    add(r4, r4, r1)
    ldrh(r4, [r4, 0])
    lsl(r5, r4, 28)
    lsr(r5, r5, 26)
    add(r5, r5, r2)
    ldr(r6, [r5, 0])
    lsl(r5, r4, 20)
    lsr(r5, r5, 24)
    lsl(r5, r5, 2)
    add(r5, r5, r2)
    ldr(r5, [r5, 64])
    orr(r6, r5)
    lsl(r6, r6, 3)

    ldrh(r4, [r1, 0])  # and gains the upper's
    lsl(r5, r4, 28)
    lsr(r5, r5, 26)
    add(r5, r5, r2)
    ldr(r5, [r5, 0])
    orr(r6, r5)
    lsl(r5, r4, 20)
    lsr(r5, r5, 24)
    lsl(r5, r5, 2)
    add(r5, r5, r2)
    ldr(r5, [r5, 64])
    orr(r6, r5)

    mov(r7, r0)
    strb(r6, [r7, 0])
    lsr(r6, r6, 8)
    add(r7, _PLANE_BYTES)
    strb(r6, [r7, 0])
    lsr(r6, r6, 8)
    add(r7, _PLANE_BYTES)
    strb(r6, [r7, 0])

    add(r0, 1)
    add(r1, 2)
    sub(r3, 1)
    bne(column)
