"""A maze router for the outer layers. A track that is boxed in tears up the thin ones in its way."""

import math
from collections import Counter, deque
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.design import BACK, Board
from kicad_generator import grid
from kicad_generator.copper import BOTH, Copper, Shape, via
from kicad_generator.grid import GOAL, NARROW, NO_VIA, TRACK_CROSSES, VIA_CROSSES, VIA_GOAL
from kicad_generator.pours import Pad, Pours

_COSTS, _HEAVY_COSTS = (16, 6), (100_000, 2000)  # of a via, and of a cell where it must narrow
_MOST_TEARS, _MOST_TEARS_OF_ONE = 1500, 40
_FEED_WIDTH = 0.4  # from a pad to its pour


class _Job(NamedTuple):
    """Joins a net's heavy pads, or one pad to the pour under it, or all that those leave."""

    order: int
    net: str
    pads: tuple[Pad, ...]


_HEAVY, _FEED, _REST = range(3)


class Router:
    def __init__(self, board: Board, copper: Copper, pours: Pours, pads: list[Pad]) -> None:
        self._board, self._copper, self._pours, self._pads = board, copper, pours, pads
        self._contested = np.zeros(2 * copper.area, np.uint8)
        self._path = np.zeros(2 * copper.area, np.int32)
        self._failures: dict[str, str] = {}
        self._waiting = deque[Any]()
        self._heavy_paths: dict[str, list[list[int]]] = {}
        self._joined: dict[str, list[set[int]]] = {}  # each net's pieces of fixed copper, as cells

    def route(self) -> list[str]:
        """Returns what it could not do."""
        self._lay_by_hand()
        for pad in self._pads:
            if pad.amps and pad.shape.layers != BOTH and self._pours.holds(pad.shape):
                self._pours.stitch_beside(pad)
        jobs = sorted(self._jobs(), key=self._urgency)
        self._settle([job for job in jobs if job.order == _HEAVY])
        self._copper.fix_all()
        for net, paths in self._heavy_paths.items():
            for path in paths:
                self._add_piece(net, set(path))
        self._settle([job for job in jobs if job.order != _HEAVY])
        self._pours.stitch()
        return list(self._failures.values())

    def _settle(self, jobs: list[_Job]) -> None:
        self._waiting, done = deque(jobs), Counter[_Job]()
        self._contested[:] = 0
        while self._waiting and done.total() < len(jobs) + _MOST_TEARS and done[self._waiting[0]] < _MOST_TEARS_OF_ONE:
            done[job := self._waiting.popleft()] += 1
            (self._feed if job.order == _FEED else self._join)(job)
        if self._waiting:
            x, y = self._copper.point(int(self._contested.argmax()))
            nets = ", ".join(dict.fromkeys(job.net for job, times in done.most_common(6) if times > 1))
            self._failures[nets] = f"{nets} compete for room, most of all at ({x:g}, {y:g}). Move parts apart there."

    def _lay_by_hand(self) -> None:
        copper = self._copper
        for net, layer, width, points in self._board.tracks:
            side = int(layer == BACK)
            shapes = [Shape(net, (side,), (*start, *end), width / 2, True) for start, end in pairwise(points)]
            copper.lay("by hand", shapes, is_fixed=True)
            spots = [at for ends in pairwise(points) for at in np.linspace(*ends, 2 + int(20 * math.dist(*ends)))]
            self._add_piece(net, {copper.cell(x, y, side) for x, y in spots})
        for net, point in self._board.vias:
            copper.lay("by hand", [via(net, point)], is_fixed=True)
            self._add_piece(net, {copper.cell(*point, side) for side in BOTH})

    def _add_piece(self, net: str, cells: set[int]) -> None:
        self._joined[net] = _merged([*self._joined.get(net, []), cells])

    def _jobs(self) -> list[_Job]:
        jobs = []
        for net, group in groupby(sorted(self._pads), lambda pad: pad.shape.net):
            pads = tuple(group)
            over = [pad for pad in pads if self._pours.layers_at(pad.shape)]
            jobs += [_Job(_FEED, net, (pad,)) for pad in over if not self._pours.holds(pad.shape)]
            jobs += [_Job(_HEAVY, net, heavy) for heavy in [tuple(pad for pad in pads if pad.amps)] if heavy]
            jobs.append(_Job(_REST, net, pads))
        return jobs

    def _urgency(self, job: _Job) -> tuple[int, bool, bool, float]:
        xs, ys = zip(*(pad.shape.middle for pad in job.pads), strict=True)
        span = max(xs) - min(xs) + max(ys) - min(ys)
        return job.order, job.net == self._board.ground_pour, job.net not in self._board.widths, span

    def _feed(self, job: _Job) -> None:
        pad, inside = job.pads[0], self._pours.inside[job.net]
        wished = self._board.widths.get(job.net, _FEED_WIDTH)
        flags = self._copper.flags(job.net, limits.SIGNAL_WIDTH, wished)
        flags |= inside[:2].reshape(-1) * np.uint8(GOAL)
        flags |= np.tile(inside.any(0).reshape(-1), 2) * np.uint8(VIA_GOAL)
        self._connect(job, pad, flags, self._copper.cells_in(pad.shape), -1, (limits.SIGNAL_WIDTH, wished))

    def _pieces(self, job: _Job) -> list[tuple[set[int], list[Pad]]]:
        """The cells and pads of each part of the net that is joined already. A pour is one, by its pads."""
        cells = {pad: set(self._copper.cells_in(pad.shape)) for pad in self._pads if pad.shape.net == job.net}
        pieces = [*cells.values(), *self._joined.get(job.net, [])]
        for island in self._pours.islands.get(job.net, []):
            poured = set(np.flatnonzero((island & self._pours.inside[job.net])[:2])[::7].tolist())
            pieces.append(poured.union(*(cells[pad] for pad in cells if self._pours.layers_at(pad.shape, island))))
        found = [(piece, [pad for pad in job.pads if cells[pad] & piece]) for piece in _merged(pieces)]
        return sorted((each for each in found if each[1]), key=lambda each: (-len(each[0]), each[1]))

    def _join(self, job: _Job) -> None:
        (tree, _), *pieces = self._pieces(job)
        maps: dict[tuple[float, float], Any] = {}
        paths = []
        while pieces:
            goals = np.array(sorted(tree))
            rows, columns = np.divmod(goals % self._copper.area, self._copper.columns)
            away = [
                (np.hypot(columns * grid.STEP - pad.shape.middle[0], rows * grid.STEP - pad.shape.middle[1]), pad, at)
                for at, (_, pads) in enumerate(pieces)
                for pad in pads
            ]
            distances, pad, at = min(away, key=lambda each: each[0].min())
            cells, _ = pieces.pop(at)
            widths = self._widths(job, pad)
            if widths not in maps:
                maps[widths] = self._copper.flags(job.net, *widths, insists=job.order == _HEAVY)
            maps[widths][goals] |= GOAL
            path = self._connect(job, pad, maps[widths], sorted(cells), goals[distances.argmin()], widths)
            if any(abs(end - start) == self._copper.area for start, end in pairwise(path)):
                self._keep_vias_apart(path, list(maps.values()))
            tree = tree | cells | set(path)
            paths.append(path)
        if job.order == _HEAVY:
            self._heavy_paths[job.net] = paths

    def _keep_vias_apart(self, path: list[int], maps: list[Any]) -> None:
        near = [dx + dy * self._copper.columns for dx in range(-3, 4) for dy in range(-3, 4)]
        for ends in pairwise(path):
            for flags in maps if abs(ends[1] - ends[0]) == self._copper.area else ():
                flags[np.add.outer(ends, near)] |= NO_VIA

    def _widths(self, job: _Job, pad: Pad) -> tuple[float, float]:
        """The least that will do, and what it has wherever there is room."""
        if job.order != _HEAVY:
            return limits.SIGNAL_WIDTH, self._board.widths.get(job.net, limits.SIGNAL_WIDTH)
        wished = limits.copper_width(pad.amps) + grid.STEP
        return min(wished, *(each.shape.least_side for each in job.pads)), wished

    def _connect(
        self, job: _Job, pad: Pad, flags: Any, starts: list[int], aim: int, widths: tuple[float, float]
    ) -> list[int]:
        copper, is_heavy = self._copper, job.order == _HEAVY
        length = grid.call(
            *("search", flags, *self._pours.tolls(job.net), self._contested, copper.columns, copper.rows),
            *(np.array(starts, np.int32), len(starts), aim, *(_HEAVY_COSTS if is_heavy else _COSTS), self._path),
        )
        path: list[int] = self._path[:length].tolist()
        if not path:
            x, y = pad.shape.middle
            self._failures[pad.name] = f"No way for {job.net} from {pad.name} at ({x:.1f}, {y:.1f}). Move parts apart."
        shapes, crossing = [], []
        for (step, is_narrow), group in groupby(
            pairwise(path), lambda ends: (ends[1] - ends[0], bool((flags[ends[0]] | flags[ends[1]]) & NARROW))
        ):
            run = list(group)
            cells = [run[0][0], *(end for _, end in run)]
            if abs(step) == copper.area:
                shape, flag = via(job.net, copper.point(cells[0])), VIA_CROSSES
            else:
                ends = (*copper.point(cells[0]), *copper.point(cells[-1]))
                shape = Shape(job.net, (cells[0] // copper.area,), ends, widths[not is_narrow] / 2, True)
                flag = TRACK_CROSSES
            shapes.append(shape)
            if crossed := [cell for cell in cells if flags[cell] & flag]:
                crossing.append(shape)
                self._contest(crossed)
        copper.lay(job, shapes, is_fixed=False)
        if crossing:
            self._waiting += copper.tear_up_across(crossing)
        return path

    def _contest(self, cells: list[int]) -> None:
        near = np.add.outer(cells, [dx + dy * self._copper.columns for dx in range(-2, 3) for dy in range(-2, 3)])
        self._contested[near] = np.minimum(self._contested[near], 250) + 1


def _merged(pieces: list[set[int]]) -> list[set[int]]:
    apart: list[set[int]] = []
    for piece in pieces:
        touching = [other for other in apart if not other.isdisjoint(piece)]
        apart = [other for other in apart if other.isdisjoint(piece)] + [piece.union(*touching)]
    return apart
