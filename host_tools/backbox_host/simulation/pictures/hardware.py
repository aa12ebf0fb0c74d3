"""Small shapes that many parts are made of."""

import math

from backbox_host.common.markup import circle, path, placed, tag, through
from backbox_host.machine.keys.values import Point
from backbox_host.simulation.playfield import sizes

ORIGIN = (0.0, 0.0)


def along(points: tuple[Point, ...]) -> tuple[str, float]:
    """The transform that lays the x axis along a segment, from its middle, and half the segment's length."""
    (x0, y0), (x1, y1) = points
    return placed(((x0 + x1) / 2, (y0 + y1) / 2), math.degrees(math.atan2(y1 - y0, x1 - x0))), math.dist(*points) / 2


def bar(half_x: float, half_y: float, class_: str, corner: float = 2) -> str:
    return tag("rect", x=-half_x, y=-half_y, width=2 * half_x, height=2 * half_y, rx=corner, class_=class_)


def screw(at: Point, radius: float) -> str:
    return circle(at, radius, "chrome")


def axle(half: float) -> str:
    return path(through([(-half, 0), (half, 0)]), "line steel", 2.5) + screw((-half, 0), 4) + screw((half, 0), 4)


def ball(at: Point) -> str:
    return circle((at[0] + 2, at[1] + 3.5), sizes.BALL_RADIUS, "shade") + circle(at, sizes.BALL_RADIUS, "chrome")


def star(at: Point, radius: float, tips: int, waist: float = 0.45) -> str:
    corners = ((radius * (waist if step % 2 else 1), math.pi * step / tips) for step in range(2 * tips))
    return through((at[0] + r * math.sin(a), at[1] - r * math.cos(a)) for r, a in corners) + "Z"
