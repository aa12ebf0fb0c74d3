"""Sensors notice balls and do not push them.

A ball marks as dirty the sensors that a spatial hash finds within four radii of it, and those it is inside. It also
keeps an odometer, and does not test a dirty sensor again until it has rolled far enough to reach that one's outline.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from heapq import heapify, heapreplace
from math import hypot, inf

from backbox_host.simulation.playfield.shapes import Shape
from backbox_host.simulation.playfield.sizes import BALL_RADIUS

Move = tuple[int, float, float, float, float]  # ball, x0, y0, x1, y1
Event = tuple[float, int, int, bool]  # fraction of the step, sensor, ball, entered

_DIRTY_RADIUS = 4 * BALL_RADIUS
_CELL = 3 * BALL_RADIUS
_SLACK = 1e-4  # taken off each clearance, to cover rounding in the odometer


class _Ball:
    __slots__ = ("dirty", "due", "horizon", "occupied", "odometer", "x", "y")

    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.odometer = 0.0
        self.horizon = 0.0  # the reading at which it could reach a sensor that is not dirty
        self.dirty: list[tuple[float, int]] = []  # a heap of (the reading at which to test it, sensor)
        self.due = 0.0  # the least of all those readings
        self.occupied: set[int] = set()


class SensorField:
    """With `every_sensor`, each ball is swept against each sensor at each step: slow, and the reference."""

    def __init__(self, every_sensor: bool = False) -> None:
        self._every_sensor = every_sensor
        self._shapes: list[Shape] = []
        self._new: list[set[int]] = []  # each sensor's balls in the step being worked out
        self._old: list[set[int]] = []  # and at the end of the last whole step
        self._cells: dict[tuple[int, int], list[int]] = {}
        self._balls: dict[int, _Ball] = {}

    def add(self, points: Sequence[tuple[float, float]], radius: float = 0.0) -> int:
        """One point is a circle, two are a segment, and more are any polygon. Returns the sensor's number."""
        shape, sensor = Shape(points, radius), len(self._shapes)
        self._shapes.append(shape)
        self._new.append(set())
        self._old.append(set())
        for cell in _cells_under(*shape.box):
            self._cells.setdefault(cell, []).append(sensor)
        for ball in self._balls.values():
            ball.due = ball.horizon = 0.0
        return sensor

    def inside(self, sensor: int) -> Collection[int]:
        """The balls that touch the sensor. It is a live view, which `update` changes."""
        return self._old[sensor]

    def update(self, moves: Sequence[Move]) -> list[Event]:
        """Takes one move for each ball on the table, and gives the step's events in order.

        A ball with no move has been removed, and one that starts away from its last end has been put there. Both take
        effect at fraction 0.
        """
        events: list[Event] = []
        balls = self._balls
        for move in moves:
            number, x0, y0, x1, y1 = move
            ball = balls.get(number)
            if ball is None:
                ball = balls[number] = _Ball(x0, y0)
            elif x0 != ball.x or y0 != ball.y:
                ball.odometer += hypot(x0 - ball.x, y0 - ball.y)
            ball.x, ball.y = x1, y1
            length = hypot(x1 - x0, y1 - y0)
            ball.odometer += length
            if ball.odometer >= ball.due:
                if self._every_sensor:
                    for sensor in range(len(self._shapes)):
                        self._sweep(sensor, ball, move, events)
                else:
                    self._test_dirty(ball, move, length, events)
        if len(balls) != len(moves):
            for number in balls.keys() - {move[0] for move in moves}:
                for sensor in balls.pop(number).occupied:
                    self._new[sensor].remove(number)
                    events.append((0.0, sensor, number, False))
        if events:
            events.sort()
            for _, sensor, _, _ in events:
                self._old[sensor].clear()
                self._old[sensor].update(self._new[sensor])
        return events

    def _test_dirty(self, ball: _Ball, move: Move, length: float, events: list[Event]) -> None:
        odometer, x, y = ball.odometer, ball.x, ball.y
        if odometer >= ball.horizon:
            self._mark_dirty(ball, length)
        dirty, shapes, occupied = ball.dirty, self._shapes, ball.occupied
        while dirty[0][0] <= odometer:
            sensor = dirty[0][1]
            clearance = shapes[sensor].clearance(x, y)
            room = abs(clearance) - _SLACK
            if room <= length or (clearance < 0.0) != (sensor in occupied):
                self._sweep(sensor, ball, move, events)
            heapreplace(dirty, (odometer + (room if room > _SLACK else _SLACK / 100), sensor))
        ball.due = dirty[0][0] if dirty[0][0] < ball.horizon else ball.horizon

    def _mark_dirty(self, ball: _Ball, length: float) -> None:
        x, y, radius = ball.x, ball.y, _DIRTY_RADIUS + length
        near: Iterable[int] = range(len(self._shapes))
        if (2 * radius / _CELL) ** 2 < len(self._cells):  # otherwise the hash would be the slower way
            cells = _cells_under(x - radius, y - radius, x + radius, y + radius)
            near = set().union(*[self._cells.get(cell, ()) for cell in cells])
        ball.horizon = ball.odometer + radius - BALL_RADIUS - _SLACK
        ball.dirty = [(inf, -1), *[(0.0, sensor) for sensor in ball.occupied]]
        for sensor in near:
            left, top, right, bottom = self._shapes[sensor].box
            distance = hypot(
                left - x if x < left else x - right if x > right else 0.0,
                top - y if y < top else y - bottom if y > bottom else 0.0,
            )
            if distance < radius and sensor not in ball.occupied:
                room = distance - BALL_RADIUS - _SLACK
                ball.dirty.append((ball.odometer + room if room > length else 0.0, sensor))
        heapify(ball.dirty)

    def _sweep(self, sensor: int, ball: _Ball, move: Move, events: list[Event]) -> None:
        number, x0, y0, x1, y1 = move
        spans = self._shapes[sensor].sweep(x0, y0, x1, y1)
        was_inside = number in self._old[sensor]
        if was_inside and not (spans and spans[0][0] == 0.0):
            events.append((0.0, sensor, number, False))
        for start, end in spans:
            if start > 0.0 or not was_inside:
                events.append((start, sensor, number, True))
            if end < 1.0:
                events.append((end, sensor, number, False))
        if spans and spans[-1][1] == 1.0:
            self._new[sensor].add(number)
            ball.occupied.add(sensor)
        elif was_inside:
            self._new[sensor].remove(number)
            ball.occupied.remove(sensor)


def _cells_under(left: float, top: float, right: float, bottom: float) -> Iterator[tuple[int, int]]:
    for column in range(int(left // _CELL), int(right // _CELL) + 1):
        for row in range(int(top // _CELL), int(bottom // _CELL) + 1):
            yield column, row
