"""The fixed parts of a table that stop a ball, each as segments with a thickness."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from pymunk import Vec2d

from backbox_host.machine.keys.values import KeyPath, Point
from backbox_host.machine.layout import Layout
from backbox_host.simulation.playfield.curve import ramp_sides
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, WALL_RADIUS
from backbox_host.simulation.playfield.walls import arc_points, way_through

EDGE: KeyPath = ()
_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Solid:
    """Every place within `radius` of the segment. `part` is its key in `[table]`, such as ("walls", "3")."""

    part: KeyPath
    start: Vec2d
    end: Vec2d
    radius: float
    gives_way: bool = False  # as a gate and a drop target do
    stops_from: Vec2d | None = None  # the one side from which a gate is a wall

    def nearest(self, point: Point) -> Vec2d:
        along = self.end - self.start
        share = (Vec2d(*point) - self.start).dot(along) / (along.dot(along) or 1)
        return self.start + along * min(1.0, max(0.0, share))

    def clearance(self, ball: Point) -> float:
        return math.dist(self.nearest(ball), ball) - self.radius - BALL_RADIUS

    def shadow(self, y: float) -> tuple[float, float]:
        """The least and the greatest x at which a ball on that line would overlap it. With none, they are crossed."""
        reach = self.radius + BALL_RADIUS
        (x0, y0), (x1, y1) = self.start, self.end
        xs = []
        for x, height in ((x0, y - y0), (x1, y - y1)):
            if abs(height) <= reach:
                half = math.sqrt(reach * reach - height * height)
                xs += [x - half, x + half]
        if y0 != y1:
            scale = reach / math.hypot(x1 - x0, y1 - y0)
            for side in (scale, -scale):
                if 0 <= (share := (y - y0 - side * (x1 - x0)) / (y1 - y0)) <= 1:
                    xs.append(x0 - side * (y1 - y0) + share * (x1 - x0))
        return (min(xs), max(xs)) if xs else (math.inf, -math.inf)


def chain(
    part: KeyPath, points: Sequence[Point], radius: float, gives_way: bool = False, stops_from: Vec2d | None = None
) -> Iterator[Solid]:
    for start, end in pairwise(points):
        yield Solid(part, Vec2d(*start), Vec2d(*end), radius, gives_way, stops_from)


def keyed(key: str, rows: Iterable[_Row]) -> Iterator[tuple[KeyPath, _Row]]:
    """Each of a key's rows, with its `part`."""
    return (((key, str(number)), row) for number, row in enumerate(rows, 1))


def plain_solids(table: Layout) -> Iterator[Solid]:
    """Those that are no part of any device."""
    yield from chain(EDGE, [(0, table.height), (0, 0), (table.width, 0), (table.width, table.height)], WALL_RADIUS)
    for part, wall in keyed("walls", table.walls):
        yield from chain(part, wall.points, WALL_RADIUS)
    for part, post in keyed("posts", table.posts):
        yield from chain(part, (post.at, post.at), post.radius)
    for part, arc in keyed("arcs", table.arcs):
        yield from chain(part, arc_points(arc), WALL_RADIUS)
    for part, gate in keyed("gates", table.gates):
        yield from chain(part, gate.points, WALL_RADIUS, gives_way=True, stops_from=way_through(gate))
    for part, ramp in keyed("ramps", table.ramps):
        yield from chain(part, ramp_sides(ramp), WALL_RADIUS)
