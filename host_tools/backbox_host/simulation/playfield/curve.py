"""The line that a path follows, for the physics and the pictures."""

import math
from bisect import bisect_right
from itertools import accumulate, pairwise

from pymunk import Vec2d

from backbox_host.machine.keys.values import Point
from backbox_host.machine.layout import Path, Ramp

_ROUNDINGS = 3


def _rounded(points: list[Vec2d]) -> list[Vec2d]:
    """Cuts each corner a quarter of the way along its sides, and keeps the two ends."""
    cuts = [start.interpolate_to(end, share) for start, end in pairwise(points) for share in (0.25, 0.75)]
    return [points[0], *cuts[1:-1], points[-1]]


class Curve:
    """Places on it are given by `along`, their distance from its start. A ramp's climb is left straight."""

    def __init__(self, path: Path) -> None:
        points = [Vec2d(*point) for point in path.points]
        straight = 1 if isinstance(path, Ramp) and len(points) > 2 else 0
        for _ in range(_ROUNDINGS):
            points[straight:] = _rounded(points[straight:])
        self.points = [points[0], *(end for start, end in pairwise(points) if end != start)]
        self._alongs = [0.0, *accumulate(math.dist(start, end) for start, end in pairwise(self.points))]
        self.length = self._alongs[-1]

    def _piece(self, along: float) -> int:
        return bisect_right(self._alongs, along, 1, len(self.points) - 1) - 1

    def heading(self, along: float) -> Vec2d:
        piece = self._piece(along)
        return (self.points[piece + 1] - self.points[piece]).normalized()

    def place(self, along: float) -> Point:
        piece, alongs = self._piece(along), self._alongs
        (x0, y0), (x1, y1) = self.points[piece : piece + 2]
        share = (along - alongs[piece]) / (alongs[piece + 1] - alongs[piece])
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share

    def nearest(self, point: Point) -> float:
        """To the millimetre."""
        return min(range(int(self.length) + 1), key=lambda along: math.dist(self.place(along), point))


def ramp_sides(ramp: Ramp) -> list[Point]:
    """The wall round a ramp's climb, from one side of the mouth to the other. Its back is pointed, to shed balls."""
    mouth, crest = (Vec2d(*point) for point in ramp.points[:2])
    ahead = (crest - mouth).normalized() * ramp.width / 2
    aside = ahead.perpendicular()
    return [mouth - aside, crest - aside, crest + ahead, crest + aside, mouth + aside]
