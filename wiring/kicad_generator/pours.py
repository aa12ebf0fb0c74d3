"""Where each net is poured, and the vias that join its layers."""

import math
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.design import BACK, FRONT, INNER_1, INNER_2, Board, Point, Pour, box
from kicad_generator.copper import BOTH, Copper, Shape, via
from kicad_generator.grid import NO_VIA, STEP, VIA_CROSSES, covered, grown, shrunk

LAYERS = (FRONT, BACK, INNER_1, INNER_2)
_INSIDE = 0.4  # how far within a pour a via or a track's end must be
_APRON = 2.2
_NEAREST_VIAS, _SPARSEST_VIAS, _FILL_VIAS = 0.9, 3.5, 5
_VIAS_AN_OVERLAP = 20


class Pad(NamedTuple):
    shape: Shape
    amps: float
    name: str


class Pours:
    def __init__(self, board: Board, copper: Copper, pads: list[Pad], texts: list[tuple[Point, ...]]) -> None:
        self._board, self._copper = board, copper
        self._printed = grown(covered(texts, copper.rows, copper.columns), limits.VIA / 2)
        far = limits.BARE_RADIUS + _INSIDE
        holes = [part.place[:2] for part in board.parts if not part.nets]
        self._by_a_screw = covered([box(x - far, y - far, x + far, y + far) for x, y in holes], *self._printed.shape)
        whole = box(0, 0, board.width, board.height)
        self._planes = [Pour(net, layer, whole) for net, layer in zip(board.planes, LAYERS[2:], strict=False)]
        fills = [Pour(board.ground_pour, layer, whole) for layer in LAYERS[:2] if board.ground_pour]
        self._pours = self._planes + board.pours
        self._survey()
        self._pours += [self._apron(pad.shape) for pad in pads if pad.amps and self._lies_over_its_pour(pad.shape)]
        self._survey()
        self.zones = fills + self._pours

    def _survey(self) -> None:
        """Finds what shows of each pour, and which pours touch or lie over each other."""
        size = self._copper.rows, self._copper.columns
        owners = np.full((len(LAYERS), *size), -1, np.int16)
        for number, pour in enumerate(self._pours):
            owners[LAYERS.index(pour.layer)][covered([pour.corners], *size)] = number
        self._drawn = owners >= len(self._planes)
        self.islands: dict[str, list[Any]] = {}
        for number, pour in enumerate(self._pours):
            mask, apart = owners == number, []
            reach = grown(mask.any(0), STEP)
            for island in self.islands.get(pour.net, []):
                if (island & reach).any():
                    mask |= island
                else:
                    apart.append(island)
            self.islands[pour.net] = apart + [mask] * bool(mask.any())
        self._masks = {net: np.logical_or.reduce(each) for net, each in self.islands.items() if each}
        self.inside = {net: shrunk(mask, _INSIDE) for net, mask in self._masks.items()}
        self._tolls: dict[str, tuple[Any, Any]] = {}

    def layers_at(self, shape: Shape, island: Any = None) -> set[int]:
        """Those on which its net is poured there."""
        mask = self._masks.get(shape.net) if island is None else island
        cell = self._copper.cell(*shape.middle)
        return set() if mask is None else set(np.flatnonzero(mask.reshape(len(LAYERS), -1)[:, cell]).tolist())

    def holds(self, pad: Shape) -> bool:
        layers = self.layers_at(pad)
        return bool(layers) if pad.layers == BOTH else 0 in layers

    def _lies_over_its_pour(self, pad: Shape) -> bool:
        return bool(self.layers_at(pad)) and not self.holds(pad)

    def _apron(self, pad: Shape) -> Pour:
        """Room for the many vias that a heavy current needs."""
        (left, top, right, bottom), more = pad.box, pad.radius + _APRON
        return Pour(pad.net, FRONT, box(left - more, top - more, right + more, bottom + more))

    def tolls(self, net: str) -> tuple[Any, Any]:
        """What a track, and a via, pay in each cell for cutting into another net's pour."""
        net = net if net in self._masks else ""
        if net not in self._tolls:
            others = grown(self._drawn & ~self._masks[net] if net else self._drawn, limits.HIGH_GAP)
            self._tolls[net] = others[:2].astype(np.uint8) * 8, others.sum(0, np.uint8) * 15
        return self._tolls[net]

    def stitch_beside(self, pad: Pad) -> None:
        """Takes a surface pad's heavy current to the net's other layers, before tracks take the room."""
        inside = self.inside[pad.shape.net]
        rows, columns = np.nonzero(inside[0] & inside[1:].any(0) & self._room(pad.shape.net))
        (left, top, right, bottom), xs, ys = pad.shape.box, columns * STEP, rows * STEP
        away = np.hypot(xs - np.clip(xs, left, right), ys - np.clip(ys, top, bottom))
        nearest = np.argsort(away, kind="stable")[: np.count_nonzero(away < _APRON)]
        wanted = math.ceil(limits.copper_width(pad.amps) / limits.VIA_AS_WIDTH) + 1
        self._add_vias(pad.shape.net, self._spaced(rows[nearest], columns[nearest], _NEAREST_VIAS)[:wanted])

    def stitch(self) -> None:
        for net, islands in self.islands.items():
            for island in islands:
                for one, other in combinations(self.inside[net] & island, 2):
                    if cells := np.count_nonzero(overlap := one & other):
                        pitch = min(_SPARSEST_VIAS, max(_NEAREST_VIAS, STEP * math.sqrt(cells / _VIAS_AN_OVERLAP)))
                        self._scatter(net, overlap, pitch)
        if net := self._board.ground_pour:
            self._scatter(net, ~grown(self._drawn.any(0), 1) & ~self._printed & self._joined(net), _FILL_VIAS)

    def _joined(self, net: str) -> Any:
        """Where a via would meet the net: in its plane, or else on its tracks."""
        if net in self._board.planes:
            return self.inside[net].any(0)
        mask = np.zeros(self._copper.area, bool)
        for shapes in self._copper.laid.values():
            mask[[self._copper.cell(*each.middle) for each in shapes if each.net == net]] = True
        return mask.reshape(self._copper.rows, -1)

    def _scatter(self, net: str, where: Any, pitch: float) -> None:
        laid = (each for shapes in self._copper.laid.values() for each in shapes)
        there = [each.middle for each in laid if each.net == net and not each.is_line]
        rows, columns = np.nonzero(where & self._room(net))
        self._add_vias(net, self._spaced(rows, columns, pitch, there))

    def _room(self, net: str) -> Any:
        flags = self._copper.flags(net, limits.SIGNAL_WIDTH)[: self._copper.area]
        return (flags & (NO_VIA | VIA_CROSSES) == 0).reshape(self._copper.rows, -1) & ~self._by_a_screw

    def _spaced(self, rows: Any, columns: Any, pitch: float, there: list[Point] | None = None) -> list[Point]:
        """Those cells, in order, that are no nearer than `pitch` to one before."""
        taken, reach, chosen = np.zeros((self._copper.rows, self._copper.columns), bool), int(pitch / STEP), []

        def take(row: int, column: int) -> None:
            taken[max(0, row - reach) : row + reach + 1, max(0, column - reach) : column + reach + 1] = True

        for x, y in there or ():
            take(round(y / STEP), round(x / STEP))
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            if not taken[row, column]:
                take(row, column)
                chosen.append(self._copper.point(row * self._copper.columns + column))
        return chosen

    def _add_vias(self, net: str, points: list[Point]) -> None:
        self._copper.lay("stitches", [via(net, point) for point in points], is_fixed=True)
