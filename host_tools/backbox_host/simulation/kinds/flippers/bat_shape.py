"""A bat's outline, in its own frame: `along` runs from the pivot to the tip, and `above` out of the playing face."""

import math

from backbox_host.machine.keys.values import Point
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, BAT_BASE_RADIUS, BAT_TIP_RADIUS

_TAPER = BAT_BASE_RADIUS - BAT_TIP_RADIUS
_BASE_EDGES = 8


def core(length: float) -> list[Point]:
    """The polygon that is the bat once it is grown by the tip's radius."""
    first = math.acos(_TAPER / length)
    angles = [first + (math.tau - 2 * first) * edge / _BASE_EDGES for edge in range(_BASE_EDGES + 1)]
    return [(length, 0), *((_TAPER * math.cos(angle), _TAPER * math.sin(angle)) for angle in angles)]


def clearance(length: float, along: float, above: float) -> tuple[float, Point]:
    """The gap between the bat and a ball centred there, negative if they overlap, and the bat's outward normal."""
    lean = _TAPER / length
    upright = math.sqrt(1 - lean * lean)
    on_face = along * upright - abs(above) * lean
    if on_face < 0:
        return _from_circle(along, above, BAT_BASE_RADIUS)
    if on_face > length * upright:
        return _from_circle(along - length, above, BAT_TIP_RADIUS)
    gap = along * lean + abs(above) * upright - BAT_BASE_RADIUS - BALL_RADIUS
    return gap, (lean, math.copysign(upright, above))


def _from_circle(along: float, above: float, radius: float) -> tuple[float, Point]:
    distance = math.hypot(along, above)
    return distance - radius - BALL_RADIUS, (along / distance, above / distance)
