"""What is on a board's outer layers, and where there is room. A cell is one number: layer, row, column."""

import math
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.design import Board, Point
from kicad_generator import grid
from kicad_generator.grid import NARROW, NO_TRACK, NO_VIA, STEP, TRACK_CROSSES, VIA_CROSSES

BOTH = (0, 1)
_MARGIN = 0.03  # a track between two free cells can pass nearer than either
_BESIDE_A_PAD = 0.15  # so that no via draws the solder from it


class Shape(NamedTuple):
    """All that is within `radius` of a line, or of a rectangle."""

    net: str
    layers: tuple[int, ...]
    box: tuple[float, float, float, float]
    radius: float = 0
    is_line: bool = False

    @property
    def middle(self) -> Point:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2

    @property
    def least_side(self) -> float:
        return min(self.box[2] - self.box[0], self.box[3] - self.box[1]) + 2 * self.radius


def via(net: str, at: Point) -> Shape:
    return Shape(net, BOTH, (*at, *at), limits.VIA / 2)


class Copper:
    """Shapes are laid under a key, by which they can be torn up again unless they are fixed."""

    def __init__(self, board: Board, obstacles: Sequence[Shape]) -> None:
        self.columns, self.rows = round(board.width / STEP) + 1, round(board.height / STEP) + 1
        self.area = self.columns * self.rows
        self._high_nets = board.high_nets
        self._numbers: dict[str, int] = {}
        self._fixed = self._table(obstacles)
        self._loose: dict[Hashable, Any] = {}
        self.laid: dict[Hashable, list[Shape]] = {}

    def cell(self, x: float, y: float, layer: int = 0) -> int:
        return layer * self.area + round(y / STEP) * self.columns + round(x / STEP)

    def point(self, cell: int) -> Point:
        row, column = divmod(int(cell) % self.area, self.columns)
        return round(column * STEP, 3), round(row * STEP, 3)

    def cells_in(self, pad: Shape) -> list[int]:
        """Those about its middle, which are well inside it."""
        (x, y), reach = pad.middle, range(-1, 2)
        near = [self.cell(x + dx * STEP, y + dy * STEP, layer) for layer in pad.layers for dx in reach for dy in reach]
        return [cell for cell in near if math.dist(self.point(cell), pad.middle) <= max(pad.least_side / 2 - 0.1, 0.15)]

    def lay(self, key: Hashable, shapes: list[Shape], is_fixed: bool) -> None:
        self.laid.setdefault(key, []).extend(shapes)
        if is_fixed:
            self._fixed = np.concatenate([self._fixed, self._table(shapes)])
        else:
            self._loose[key] = self._table(self.laid[key])

    def fix_all(self) -> None:
        self._fixed, self._loose = np.concatenate([self._fixed, *self._loose.values()]), {}

    def _table(self, shapes: Sequence[Shape]) -> Any:
        """As grid.c's Shape, but in mm, and with the radius, the net and its gap at the end."""
        rows = [
            (*each.box, each.is_line, sum(1 << layer for layer in each.layers), each.radius, *self._net(each.net))
            for each in shapes
        ]
        return np.array(rows, float).reshape(-1, 9)

    def _net(self, net: str) -> tuple[int, float]:
        return self._numbers.setdefault(net, len(self._numbers)), limits.gap(net in self._high_nets)

    def _paint(self, flags: Any, table: Any, beyond: Any, flag: int) -> None:
        shapes = np.ascontiguousarray(table[:, :8])
        shapes[:, 6] += beyond
        shapes[:, [0, 1, 2, 3, 6]] /= STEP
        shapes[:, 7] = flag
        if flag & (NO_VIA | VIA_CROSSES):
            shapes[:, 5] = 3
        grid.call("paint", flags, self.columns, self.rows, shapes, len(shapes))

    def flags(self, net: str, width: float, wished_width: float = 0, insists: bool = False) -> Any:
        """For each cell, what is in the way of this net's track or via. If it insists, only fixed things narrow it."""
        flags = np.full((2, self.rows, self.columns), NO_TRACK | NO_VIA, np.uint8)
        for flag, size in ((NO_TRACK, max(width, wished_width)), (NO_VIA, limits.VIA)):
            rim = math.ceil((limits.EDGE_GAP + size / 2) / STEP) + 1
            flags[:, rim:-rim, rim:-rim] &= 255 - flag
        number, gap = self._net(net)
        loose = np.concatenate([self._table([]), *self._loose.values()])
        for table, track_flag, via_flag in ((self._fixed, NO_TRACK, NO_VIA), (loose, TRACK_CROSSES, VIA_CROSSES)):
            others, own = table[table[:, 7] != number], table[table[:, 7] == number]
            gaps = np.maximum(others[:, 8], gap) + _MARGIN
            pushes = insists and table is loose
            self._paint(flags, others, gaps + (wished_width if pushes else width) / 2, track_flag)
            self._paint(flags, others, gaps + limits.VIA / 2, via_flag)
            self._paint(flags, own[own[:, 4] == 0], _BESIDE_A_PAD + limits.VIA / 2, NO_VIA)
            if wished_width > width and not pushes:
                self._paint(flags, others, gaps + wished_width / 2, NARROW)
        return flags.reshape(-1)

    def tear_up_across(self, shapes: Sequence[Shape]) -> list[Hashable]:
        """Removes what these shapes of one net have come too near, and returns its keys."""
        number, gap = self._net(shapes[0].net)
        spots = [
            (x, y, shape.radius, sum(1 << layer for layer in shape.layers))
            for shape in shapes
            for x, y in np.linspace(shape.box[:2], shape.box[2:], 2 + int(20 * math.dist(shape.box[:2], shape.box[2:])))
        ]
        xs, ys, radii, layers = np.array(spots).T[:, :, None]
        torn = []
        for key, table in self._loose.items():
            if len(table) and table[0, 7] != number:
                x0, y0, x1, y1, _, on, radius, _, gaps = table.T
                dx, dy = x1 - x0, y1 - y0
                along = np.clip(((xs - x0) * dx + (ys - y0) * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
                apart = np.hypot(xs - x0 - along * dx, ys - y0 - along * dy) - radius - radii
                if ((apart < np.maximum(gaps, gap) + 0.005) & (layers + on != 3)).any():  # 3: one on each side
                    torn.append(key)
        for key in torn:
            del self._loose[key], self.laid[key]
        return torn
