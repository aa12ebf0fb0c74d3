"""A sensor's shape, as the region in which the centre of a ball touches it."""

from collections.abc import Sequence
from math import hypot, inf, sqrt

from backbox_host.simulation.playfield.sizes import BALL_RADIUS

Span = tuple[float, float]  # from one fraction of a move to another

_EPSILON = 1e-9  # of a move; keeps a ball that ends a step exactly on the outline from entering twice


class Shape:
    """One point is a circle, two are a segment, and more are any polygon. Each is grown by `radius`."""

    __slots__ = ("_edges", "_filled", "_reach", "box")

    def __init__(self, points: Sequence[tuple[float, float]], radius: float = 0.0) -> None:
        if not points or radius < 0:
            raise ValueError("a shape needs at least one point, and a radius of 0 or more")
        xs, ys = [x for x, _ in points], [y for _, y in points]
        self.box = (min(xs) - radius, min(ys) - radius, max(xs) + radius, max(ys) + radius)
        self._reach = radius + BALL_RADIUS
        self._filled = len(points) > 2
        self._edges = []  # start, end, unit direction, length
        for at in range(len(points) if self._filled else 1):
            (ax, ay), (bx, by) = points[at - 1], points[at]
            length = hypot(bx - ax, by - ay)
            ux, uy = ((bx - ax) / length, (by - ay) / length) if length else (1.0, 0.0)
            self._edges.append((ax, ay, bx, by, ux, uy, length))

    def clearance(self, x: float, y: float) -> float:
        """How far a ball is from touching. Once it touches this is negative, and it must move that far to get out."""
        nearest = inf
        for ax, ay, bx, by, ux, uy, length in self._edges:
            dx, dy = x - ax, y - ay
            along = dx * ux + dy * uy
            if along <= 0.0:
                distance = hypot(dx, dy)
            elif along >= length:
                distance = hypot(x - bx, y - by)
            else:
                distance = abs(dx * uy - dy * ux)
            if distance < nearest:
                nearest = distance
        if self._filled and self._encloses(x, y):
            return -nearest - self._reach
        return nearest - self._reach

    def sweep(self, x0: float, y0: float, x1: float, y1: float) -> list[Span]:
        """The parts of a straight move during which the ball touches, in order and apart from each other."""
        dx, dy = x1 - x0, y1 - y0
        if dx * dx + dy * dy == 0.0:
            return [(0.0, 1.0)] if self.clearance(x0, y0) < 0.0 else []
        reach = self._reach
        pieces = []
        for ax, ay, bx, by, ux, uy, length in self._edges:
            px, py = x0 - ax, y0 - ay
            pieces.append(_through_circle(px, py, dx, dy, reach))
            if length:
                along = _through_band(px * ux + py * uy, dx * ux + dy * uy, 0.0, length)
                across = _through_band(px * uy - py * ux, dx * uy - dy * ux, -reach, reach)
                pieces.append((max(along[0], across[0]), min(along[1], across[1])))
                if not self._filled:  # a polygon's corner is the start of its next edge
                    pieces.append(_through_circle(x0 - bx, y0 - by, dx, dy, reach))
        pieces.sort()

        def unbroken(start: float, end: float) -> bool:
            """Between two pieces the ball is clear of every edge, so it is wholly inside or wholly outside."""
            middle = (start + end) / 2
            return end - start <= _EPSILON or (self._filled and self._encloses(x0 + dx * middle, y0 + dy * middle))

        spans: list[Span] = []
        for start, end in pieces:
            if start >= end or end <= _EPSILON or start >= 1.0 - _EPSILON:
                continue
            if not spans:
                spans.append((0.0 if unbroken(0.0, start) else start, end))
            elif unbroken(spans[-1][1], start):
                spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
            else:
                spans.append((start, end))
        if not spans:
            return [(0.0, 1.0)] if unbroken(0.0, 1.0) else []
        if unbroken(spans[-1][1], 1.0):
            spans[-1] = (spans[-1][0], 1.0)
        return spans

    def _encloses(self, x: float, y: float) -> bool:
        odd = False
        for ax, ay, _, by, ux, uy, _ in self._edges:
            if (ay > y) != (by > y) and x < ax + (y - ay) * ux / uy:
                odd = not odd
        return odd


def _through_circle(x: float, y: float, dx: float, dy: float, radius: float) -> Span:
    square = dx * dx + dy * dy
    miss = x * dy - y * dx
    room = radius * radius * square - miss * miss
    if room <= 0.0:
        return inf, -inf
    nearest, half = -(x * dx + y * dy) / square, sqrt(room) / square
    return nearest - half, nearest + half


def _through_band(start: float, change: float, low: float, high: float) -> Span:
    if not change:
        return (-inf, inf) if low < start < high else (inf, -inf)
    first, second = (low - start) / change, (high - start) / change
    return (first, second) if change > 0.0 else (second, first)
