"""Decides whether a ball went through the rig's bat. It shares no geometry with the guard, so it can convict it.

Places are complex numbers, x + yj, from the pivot of a bat that points to the right.
"""

import cmath
import math
from typing import NamedTuple

from backbox_host.simulation.playfield.sizes import BAT_BASE_RADIUS, BAT_TIP_RADIUS

_SAMPLE_MM = 0.5


class Moment(NamedTuple):
    ball: complex
    bat_rad: float


def fell_through(length: float, before: Moment, after: Moment) -> bool:
    """Whether the ball's centre passed down through the bat in this step, and ended it underneath.

    pymunk moves both evenly through a step, so the step is replayed half a millimetre at a time, however long it is.
    """
    tip = length + BAT_TIP_RADIUS
    travel, turn = after.ball - before.ball, after.bat_rad - before.bat_rad
    farthest_moved = abs(travel) + abs(turn) * (abs(before.ball) + abs(travel))

    def on_bat(part: float) -> complex:
        return (before.ball + travel * part) * cmath.rect(1, -before.bat_rad - turn * part)

    place = on_bat(0)
    if abs(place.imag) > farthest_moved or on_bat(1).imag < 0:
        return False
    samples = math.ceil(farthest_moved / _SAMPLE_MM)
    for sample in range(1, samples + 1):
        last, place = place, on_bat(sample / samples)
        if last.imag < 0 <= place.imag and -BAT_BASE_RADIUS <= place.real <= tip:
            return True
    return False
