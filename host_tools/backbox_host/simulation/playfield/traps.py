"""Finds where a ball can come to rest between two parts of a table, with nothing to send it on.

The table is cut into thin rows, and each row into the spans where a ball's centre can be. A span from which no span
of the next row leads on down is the bottom of a pocket.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pymunk import Vec2d

from backbox_host.machine.keys.values import KeyPath, Point
from backbox_host.machine.layout import Layout
from backbox_host.simulation.kinds.kind import simulated_kinds
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, SAUCER_RADIUS
from backbox_host.simulation.playfield.solids import EDGE, Solid, plain_solids

_ROW = 0.25
_SHALLOWEST = 1.0  # a rolling ball climbs out of less
_TOUCHING = 2 * _ROW

_Span = tuple[int, float, float]  # a row, and from one x to another


@dataclass(frozen=True)
class Trap:
    at: Point  # the ball's centre
    parts: tuple[KeyPath, ...]  # what it rests on: the left part and the right, or one that is both
    gap: float  # the least room between two parts, which is 0 if they meet

    @property
    def names(self) -> list[str]:
        return [".".join(("table", *part)) if part != EDGE else "the table's edge" for part in self.parts]

    def __str__(self) -> str:
        place = f"a ball comes to rest at [{self.at[0]:.0f}, {self.at[1]:.0f}]"
        between = f"between {' and '.join(self.names)}" if len(self.parts) > 1 else f"in a corner of {self.names[0]}"
        if self.gap < 1:
            return f"{place}, {between}. Slope it so that the ball rolls off, or wall it off from above."
        remedy = f"Open the gap to more than {2 * BALL_RADIUS:g} mm, or wall it off from above."
        return f"{place}, {between}, which are {self.gap:.0f} mm apart. {remedy}"


class _Room:
    """Where a ball's centre can be among `solids`, down to the drain."""

    def __init__(self, table: Layout, solids: Sequence[Solid]) -> None:
        count = math.ceil(min(table.drain_line, table.height) / _ROW)
        shadows: list[list[tuple[float, float]]] = [[] for _ in range(count)]
        for solid in solids:
            reach, (top, bottom) = solid.radius + BALL_RADIUS, sorted((solid.start.y, solid.end.y))
            for row in range(max(0, math.ceil((top - reach) / _ROW)), min(count, int((bottom + reach) / _ROW) + 1)):
                shadows[row].append(solid.shadow(row * _ROW))
        self.rows = [list(self._spans(row, each, table.width)) for row, each in enumerate(shadows)]

    @staticmethod
    def _spans(row: int, shadows: list[tuple[float, float]], width: float) -> Iterator[_Span]:
        left = 0.0
        for start, end in sorted(shadows):
            if left < start <= width:
                yield row, left, start
            left = max(left, end)

    def at(self, point: Point, slack: float = 0) -> list[_Span]:
        row, x = round(point[1] / _ROW), point[0]
        return self._overlapping(row, x - slack, x + slack)

    def _overlapping(self, row: int, left: float, right: float) -> list[_Span]:
        return (
            [span for span in self.rows[row] if span[1] <= right and left <= span[2]]
            if 0 <= row < len(self.rows)
            else []
        )

    def reached_from(self, starts: Iterable[_Span], rows: range | None = None) -> set[_Span]:
        reached = set(waiting := list(starts))
        while waiting:
            row, left, right = waiting.pop()
            for span in self._overlapping(row - 1, left, right) + self._overlapping(row + 1, left, right):
                if span not in reached and (rows is None or span[0] in rows):
                    reached.add(span)
                    waiting.append(span)
        return reached

    def pockets(self) -> Iterator[Point]:
        for spans in self.rows[:-1]:
            for row, left, right in spans:
                if not self._overlapping(row + 1, left, right):
                    near = self.reached_from([(row, left, right)], range(row - round(_SHALLOWEST / _ROW), row + 2))
                    if max(near)[0] == row:
                        yield (left + right) / 2, row * _ROW


def find_traps(table: Layout) -> list[Trap]:
    """From the top down. It looks with the gates and drop targets out of the way, and again with them in it."""
    solids = [*plain_solids(table), *(solid for kind in simulated_kinds().values() for solid in kind.solids(table))]
    fixed = [solid for solid in solids if not solid.gives_way]
    room = _Room(table, fixed)
    reached = room.reached_from(span for point in _entrances(table) for span in room.at(point, BALL_RADIUS / 4))
    traps: list[Trap] = []
    for present, each_room in ((fixed, room), (solids, _Room(table, solids))):
        for at in each_room.pockets():
            is_new = all(math.dist(at, trap.at) > BALL_RADIUS for trap in traps)
            if is_new and reached.intersection(room.at(at)) and not _has_a_way_out(table, at):
                traps += _resting(each_room.at(at)[0], present)
    return sorted(traps, key=lambda trap: trap.at[::-1])


def _entrances(table: Layout) -> Iterator[Point]:
    yield table.plunger.at
    yield from (path.points[-1] for path in table.paths.values() if not path.to)
    yield from (at for kind in simulated_kinds().values() for at in kind.ball_entrances(table))


def _has_a_way_out(table: Layout, at: Point) -> bool:
    """Whether a device takes a ball that rests there, or would have on its way."""
    holes = [subway.points[0] for subway in table.subways if subway.hole]
    climbs = [Solid(EDGE, Vec2d(*ramp.points[0]), Vec2d(*ramp.points[1]), ramp.width / 2) for ramp in table.ramps]
    x, y = table.plunger.at
    return (
        (abs(at[0] - x) < BALL_RADIUS and at[1] > y - BALL_RADIUS)
        or any(math.dist(at, hole) < SAUCER_RADIUS for hole in holes)
        or any(kind.frees_a_ball(table, at) for kind in simulated_kinds().values())
        or any(climb.clearance(at) < -BALL_RADIUS for climb in climbs)
    )


def _resting(bottom: _Span, solids: Sequence[Solid]) -> list[Trap]:
    """The trap at the bottom of a pocket, unless the ball would roll on through a gate there."""
    row, left, right = bottom
    at = ((left + right) / 2, row * _ROW)
    sides = [min(solids, key=lambda solid: abs(solid.clearance((x, at[1])))) for x in (left, right)]
    touched = [*sides, *(solid for solid in solids if solid.clearance(at) < _TOUCHING)]
    if any(solid.stops_from and solid.stops_from.dot(Vec2d(*at) - solid.start) < 0 for solid in touched):
        return []
    parts = tuple(dict.fromkeys(solid.part for solid in sides))
    return [Trap(at, parts, _gap(*sides) if len(parts) > 1 else 0)]


def _gap(one: Solid, other: Solid) -> float:
    def straddles(a: Solid, b: Solid) -> bool:
        return (a.end - a.start).cross(b.start - a.start) * (a.end - a.start).cross(b.end - a.start) < 0

    if straddles(one, other) and straddles(other, one):
        return 0
    apart = min(math.dist(a.nearest(end), end) for a, b in ((one, other), (other, one)) for end in (b.start, b.end))
    return max(0, apart - one.radius - other.radius)
