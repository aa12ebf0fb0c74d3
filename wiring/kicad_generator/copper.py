"""What is on a board's two layers, and where there is room for a track. A cell is one number: layer, row, column."""

import math
from typing import Any, NamedTuple

import numpy as np

from backbox_host.electronics.pcb import limits

STEP = 0.25
FRONT, BACK = BOTH = (0, 1)
_MARGIN = 0.03  # a track between two free cells can pass nearer than either
_SEVERAL = -1

# A track's width or None for a via, its gap, and whether only fixed things count.
_Profile = tuple[float | None, float, bool]


class Shape(NamedTuple):
    """All that is within `radius` of a line, or of a rectangle."""

    net: str
    layers: tuple[int, ...]
    box: tuple[float, float, float, float]
    radius: float = 0
    is_line: bool = False
    is_fixed: bool = True

    @property
    def middle(self) -> tuple[float, float]:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2

    @property
    def least_side(self) -> float:
        return min(self.box[2] - self.box[0], self.box[3] - self.box[1]) + 2 * self.radius

    def distance(self, x: Any, y: Any) -> Any:
        x0, y0, x1, y1 = self.box
        if self.is_line:
            along = np.clip(((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / math.dist((x0, y0), (x1, y1)) ** 2, 0, 1)
            return np.hypot(x - x0 - along * (x1 - x0), y - y0 - along * (y1 - y0)) - self.radius
        return np.hypot(x - np.clip(x, x0, x1), y - np.clip(y, y0, y1)) - self.radius


class Copper:
    def __init__(self, width: float, height: float, high_nets: set[str], obstacles: list[Shape]) -> None:
        self.columns, self._rows = round(width / STEP) + 1, round(height / STEP) + 1
        self.area = self.columns * self._rows
        self._high_nets, self._shapes, self._pads = high_nets, obstacles.copy(), len(obstacles)
        self._numbers = {net: number for number, net in enumerate(sorted({shape.net for shape in obstacles}), 1)}
        # The net that is near each cell, and how many shapes that has seen.
        self._maps: dict[_Profile, tuple[Any, int]] = {}

    @property
    def tracks(self) -> list[Shape]:
        return [shape for shape in self._shapes[self._pads :] if shape.is_line]

    @property
    def vias(self) -> list[Shape]:
        return [shape for shape in self._shapes[self._pads :] if not shape.is_line]

    def cell(self, x: float, y: float, layer: int) -> int:
        return layer * self.area + round(y / STEP) * self.columns + round(x / STEP)

    def point(self, cell: int) -> tuple[float, float]:
        row, column = divmod(cell % self.area, self.columns)
        return column * STEP, row * STEP

    def layer(self, cell: int) -> int:
        return cell // self.area

    def cells_in(self, pad: Shape) -> list[int]:
        """Those along its middle, which are well inside it."""
        (x, y), reach = pad.middle, range(-1, 2)
        near = [self.cell(x + dx * STEP, y + dy * STEP, layer) for layer in pad.layers for dx in reach for dy in reach]
        inner = pad.least_side / 2 - 0.05
        return [cell for cell in near if math.dist(self.point(cell), pad.middle) <= max(inner, 0.18)]

    def add_track(self, net: str, start: int, end: int, width: float, is_fixed: bool) -> None:
        self._shapes.append(
            Shape(net, (self.layer(start),), (*self.point(start), *self.point(end)), width / 2, True, is_fixed)
        )

    def add_via(self, net: str, cell: int) -> None:
        self._shapes.append(Shape(net, BOTH, self.point(cell) * 2, limits.VIA / 2, is_fixed=False))

    def _gap(self, *nets: str) -> float:
        return limits.HIGH_GAP if self._high_nets.intersection(nets) else limits.GAP

    def free(self, net: str, width: float | None, fixed_only: bool = False) -> bytes:
        """For each cell, whether a track of this width fits there, or with None a via."""
        profile = width, self._gap(net), fixed_only
        owners, seen = self._maps.get(profile) or (self._blank(width or limits.VIA), 0)
        for shape in self._shapes[seen:]:
            if shape.is_fixed or not fixed_only:
                self._paint(owners, shape, width, profile[1])
        self._maps[profile] = owners, len(self._shapes)
        return bytes(((owners == 0) | (owners == self._numbers[net])).tobytes())

    def _blank(self, width: float) -> Any:
        owners = np.full((2, self._rows, self.columns), _SEVERAL, np.int16)
        rim = math.ceil((limits.EDGE_GAP + width / 2) / STEP) + 1
        owners[:, rim:-rim, rim:-rim] = 0
        return owners

    def _paint(self, owners: Any, shape: Shape, width: float | None, gap: float) -> None:
        reach = (width or limits.VIA) / 2 + max(gap, self._gap(shape.net)) + _MARGIN
        x0, y0, x1, y1 = shape.box
        spread = reach + shape.radius
        left, top = (max(0, int((min(pair) - spread) / STEP)) for pair in ((x0, x1), (y0, y1)))
        right, bottom = (int((max(pair) + spread) / STEP) + 2 for pair in ((x0, x1), (y0, y1)))
        ys, xs = np.ogrid[top : min(bottom, self._rows), left : min(right, self.columns)]
        distance = shape.distance(xs * STEP, ys * STEP)
        number = self._numbers[shape.net]
        for layer in shape.layers if width else BOTH:
            window = owners[layer, top:bottom, left:right]
            window[(distance < reach) & (window != 0) & (window != number)] = _SEVERAL
            window[(distance < reach) & (window == 0)] = number
            if not (width or shape.is_line):  # no via goes in a pad or beside another, even of its own net
                window[distance < limits.VIA / 2 + 0.1] = _SEVERAL

    def tear_up_across(self, net: str) -> list[str]:
        """Removes the thin tracks of each net that this one has come too near, and returns those nets."""
        laid = [shape for shape in self._shapes if shape.net == net and not shape.is_fixed]
        spots = [
            (x, y, shape.radius, layer)
            for shape in laid
            for layer in shape.layers
            for x, y in np.linspace(shape.box[:2], shape.box[2:], 2 + int(10 * math.dist(shape.box[:2], shape.box[2:])))
        ]
        xs, ys, radii, layers = np.array(spots).reshape(-1, 4).T
        torn = {
            shape.net
            for shape in self._shapes
            if not shape.is_fixed and shape.net != net
            if (
                (shape.distance(xs, ys) - radii < self._gap(net, shape.net))
                & ((layers == shape.layers[0]) | (layers == shape.layers[-1]))
            ).any()
        }
        if torn:
            self._shapes = [shape for shape in self._shapes if shape.is_fixed or shape.net not in torn]
            self._maps = {}
        return sorted(torn)
