"""Widths and gaps, in mm. docs/hardware/boards.md gives the reasons."""

import math

GAP = 0.15
HIGH_GAP = 0.4  # beside copper at coil voltage
BARE_HIGH_GAP = 0.5  # between pads, which have no solder mask
EDGE_GAP = 0.5
SCREW_RADIUS, WASHER_RADIUS, BARE_RADIUS = 1.6, 3.5, 4.2  # no outer pour comes within the last
SIGNAL_WIDTH = 0.2
VIA, VIA_DRILL = 0.6, 0.3
TEXT_HEIGHT, TEXT_LINE = 0.8, 0.15

COPPER_MILS = 1.378  # 1 oz
INNER_SHARE = 0.5  # an inner layer has half an ounce
VIA_AS_WIDTH = 0.5  # its barrel, with 18 µm of plating, has as much copper as a track this wide
OVERLOAD = 2.1  # a slow fuse may pass this many times its rating for minutes
RISE_K = 30


def gap(is_high: bool) -> float:
    return HIGH_GAP if is_high else GAP


def copper_width(fuse_amps: float) -> float:
    """For a fuse's overload, by IPC-2221's formula for an outer layer, rounded up to 0.1 mm."""
    square_mils = (OVERLOAD * fuse_amps / (0.048 * RISE_K**0.44)) ** (1 / 0.725)
    return max(SIGNAL_WIDTH, math.ceil(square_mils / COPPER_MILS * 0.254) / 10)
