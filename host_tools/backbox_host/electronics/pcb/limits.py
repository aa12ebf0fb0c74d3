"""Widths and gaps, in mm. docs/hardware/boards.md gives the reasons."""

import math

GAP = 0.2
HIGH_GAP = 0.6  # beside copper at coil voltage: IPC-2221's for uncoated outer layers, up to 150 V
EDGE_GAP = 0.5
SIGNAL_WIDTH = 0.25
VIA, VIA_DRILL = 0.7, 0.35
TEXT_HEIGHT, TEXT_LINE = 1.0, 0.15
LONGEST_NECK, NARROWEST_NECK = 5.0, 1.5  # where a wide track must narrow to pass a pad's neighbours

COPPER_MILS = 1.378  # 1 oz
RISE_K = 15


def track_width(amps: float) -> float:
    """By IPC-2221's formula for an outer layer, rounded up to 0.1 mm."""
    square_mils = (amps / (0.048 * RISE_K**0.44)) ** (1 / 0.725)
    return max(SIGNAL_WIDTH, math.ceil(square_mils / COPPER_MILS * 0.254) / 10)
