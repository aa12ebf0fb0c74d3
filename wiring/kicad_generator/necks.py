"""The narrowest neck in a net's copper between two pads. It is the least cut, which equals the most flow."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.design import Point
from kicad_generator import grid
from kicad_generator.grid import STEP

_UNITS_A_MM = 1000
_SOLID = 10**6
# With these shares, a straight cut across the cells or along their diagonal costs its own length.
_NEIGHBOURS = ((0, 1, 0.414), (1, 0, 0.414), (1, 1, 0.293), (1, -1, 0.293))


class Conductor:
    """`layers` has a mask of cells for each: the front, the back, and any inner ones. `leads` go through them all."""

    def __init__(self, layers: Any, vias: Sequence[Point], leads: Sequence[Point]) -> None:
        self._nodes = np.where(layers, np.cumsum(layers).reshape(layers.shape) - 1, -1)
        self._count = int(layers.sum())
        thickness = np.array([1, 1, limits.INNER_SHARE, limits.INNER_SHARE])[np.nonzero(layers)[0]]
        edges = []
        for down, across, share in _NEIGHBOURS:
            beside = np.roll(self._nodes, (-down, -across), (1, 2))
            both = layers & (beside >= 0)
            edges.append((self._nodes[both], beside[both], thickness[self._nodes[both]] * share * STEP))
        for points, width, reach in ((vias, limits.VIA_AS_WIDTH, 1), (leads, _SOLID / _UNITS_A_MM, 3)):
            for x, y in points:
                row, column = round(y / STEP), round(x / STEP)
                ring = self._nodes[:, row - reach : row + reach + 1, column - reach : column + reach + 1]
                for layer in ring:
                    cells = layer[layer >= 0]
                    edges.append(
                        (cells, np.full(len(cells), self._count), np.full(len(cells), width / max(1, len(cells))))
                    )
                self._count += 1
        self._edges = [np.concatenate(column) for column in zip(*edges, strict=True)]

    def neck(self, one: Any, other: Any, enough: float) -> float:
        """Between two masks of the front's cells, in mm of outer copper. It looks no further than `enough`."""
        tails, heads, widths = ([column] for column in self._edges)
        for end, mask in enumerate((one, other), self._count):
            cells = self._nodes[0][mask & (self._nodes[0] >= 0)]
            tails.append(cells)
            heads.append(np.full(len(cells), end))
            widths.append(np.full(len(cells), _SOLID / _UNITS_A_MM))
        ends = np.stack([np.concatenate(heads), np.concatenate(tails)], 1).astype(np.int32)
        spare = np.repeat(np.round(np.concatenate(widths) * _UNITS_A_MM), 2).astype(np.int32)
        most = round(enough * _UNITS_A_MM)
        return (
            grid.call("flow", self._count + 2, len(spare), ends, spare, self._count, self._count + 1, most)
            / _UNITS_A_MM
        )
