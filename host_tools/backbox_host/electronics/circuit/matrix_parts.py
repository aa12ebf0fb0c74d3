"""The parts of a hand-wired switch matrix and lamp drivers. Their shift registers are counted with their chains."""

from math import ceil

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.needs import Needs

_Line = tuple[int, v.Device | v.Passive, str]


def switch_matrix_parts(needs: Needs) -> list[_Line]:
    if not needs.matrix_switches:
        return []
    rows, columns = needs.matrix_rows, needs.matrix_columns
    if "matrix_a0" in needs.pins:
        return [
            (1, v.COLUMN_DECODER, "Picks a matrix column"),
            (1, v.DECOUPLING, "At the column decoder's supply pins"),
            (columns, v.COLUMN_SINK, "Pulls a matrix column low"),
            (columns, v.COLUMN_GUARD, "Matrix column resistor"),
            (ceil(rows / 4), v.ROW_PULL_UP, "Matrix row pull-ups"),
            (ceil(rows / 4), v.ROW_SERIES, "Matrix row input resistors"),
            (rows, v.ROW_FILTER, "Matrix row filter"),
            (rows, v.CLAMP, "Matrix row clamp"),
            (needs.matrix_switches, v.SCHOTTKY, "At each matrix switch"),
        ]
    return [
        (1, v.COLUMN_REGISTER, "Steps through the matrix's columns"),
        (1, v.COLUMN_RESET, "The column register's reset"),
        (columns, v.HAND_COLUMN_TRANSISTOR, "Pulls a matrix column low"),
        (columns, v.COLUMN_BASE, "Matrix column base resistor"),
        (columns, v.COLUMN_EMITTER, "Limits a matrix column's current"),
        (rows + columns, v.MATRIX_PULL_UP, "Matrix row or column pull-up"),
        (rows + columns, v.HAND_DIODE, "In each matrix pull-up"),
        (2 * rows, v.ROW_DIVIDER, "Matrix row divider"),
        (2, v.ROW_COMPARATOR, "Reads four matrix rows"),
        (2, v.COMPARATOR_PULL_UP, "The comparators' pull-ups"),
        (1, v.THRESHOLD_UPPER, "The comparators' threshold"),
        (1, v.THRESHOLD_LOWER, "The comparators' threshold"),
        (5, v.DECOUPLING, "At the matrix's chips, reset and threshold"),
        (needs.matrix_switches, v.LAMP_DIODE, "At each matrix switch that has no diode yet"),
    ]


def lamp_parts(needs: Needs) -> list[_Line]:
    direct, matrix = len(needs.chain_lamps), int(bool(needs.matrix_lamps))
    columns, rows = len({at // 8 for at in needs.matrix_lamps}), len({at % 8 for at in needs.matrix_lamps})
    return [
        (direct, v.HAND_MOSFET, "Lamp driver"),
        (direct + rows + columns, v.LAMP_GATE_SERIES, "Lamp gate resistor"),
        (direct + rows + columns, v.LAMP_GATE_PULL_DOWN, "Lamp gate pull-down"),
        (int(direct > 0), v.lamp_supply(direct), "Lamps, at a bulb each"),
        (len({at // 8 for at in needs.chain_lamps}), v.LAMP_BANK_FUSE, "The lamps of each chip"),
        (rows, v.HAND_MOSFET, "Lamp row driver"),
        (direct + rows, v.HAND_GATE_ZENER, "Lamp gate clamp"),
        (columns, v.HAND_COLUMN_MOSFET, "Lamp column driver"),
        (columns, v.HAND_COLUMN_PULLER, "Turns a lamp column on"),
        (2 * columns, v.LAMP_COLUMN_GATE, "Lamp column gate divider"),
        (rows + columns, v.LAMP_LINE_BLEED, "Keeps unlit LED bulbs dark"),
        (len(needs.matrix_lamps), v.LAMP_DIODE, "At each matrix lamp"),
        (matrix, v.MATRIX_SUPPLY, "Lamp matrix"),
        (matrix, v.LAMP_MATRIX_FUSE, "Lamp matrix"),
        (matrix, v.LAMP_TIMER, "The lamp matrix's dark gap and stall timer"),
        (matrix, v.DECOUPLING, "At the timer's supply pins"),
        *((matrix, part, "Times the dark gap") for part in (v.GAP_RESISTOR, v.GAP_CAPACITOR)),
        *((matrix, part, "Times a stalled lamp scan") for part in (v.STALL_RESISTOR, v.STALL_CAPACITOR)),
        (3 * matrix, v.HAND_DIODE, "Darkens the lamp matrix"),
        (matrix, v.DARK_PULL_DOWN, "Lets the lamp matrix light"),
    ]
