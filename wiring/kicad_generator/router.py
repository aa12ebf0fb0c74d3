"""A maze router for two layers, on a grid. A net that is boxed in tears up the thin tracks in its way."""

import heapq
import math
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from backbox_host.electronics.pcb import limits
from kicad_generator.copper import BOTH, STEP, Copper, Shape

_DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_VIA_COST, _BEND_COST, _CROSSING_COST, _NECK_COST = 14, 2, 25, 3
_AGAINST_THE_GRAIN = 1.35  # the front runs across, and the back down
_GREED = 1.3
_MOST_TEARS = 300
_STITCHED_MM = 3


class Pad(NamedTuple):
    shape: Shape
    width: float  # of the track that it needs
    layers: tuple[int, ...]  # on which that may run; with one, it has no vias


class Router:
    def __init__(self, copper: Copper, pads: list[Pad]) -> None:
        self._copper = copper
        self._pads: dict[str, list[Pad]] = {}
        for pad in sorted(pads, key=lambda pad: (pad.layers == BOTH, -pad.width, pad.shape.box)):
            self._pads.setdefault(pad.shape.net, []).append(pad)
        self._wide_cells: dict[str, set[int]] = {}
        self._contested: dict[int, int] = {}

    def route(self, stitched: str) -> None:
        """Coil currents first, and for good; then the rest. Short nets go before long. `stitched` gets further vias."""
        wide = [pads for each in self._pads.values() if (pads := [pad for pad in each if pad.layers != BOTH])]
        for pads in sorted(wide, key=_span):
            net = pads[0].shape.net
            self._wide_cells[net] = self._join(pads, set(), is_fixed=True)
        waiting = deque(sorted(self._pads, key=lambda net: (net == stitched, _span(self._pads[net]))))
        for _ in range(len(waiting) + _MOST_TEARS):
            net = waiting.popleft()
            tree = self._wide_cells.get(net, set()).copy()
            self._join([pad for pad in self._pads[net] if pad.layers == BOTH], tree, is_fixed=False)
            waiting += self._copper.tear_up_across(net)
            if not waiting:
                return self._stitch(stitched)
        raise RuntimeError(f"no room for {', '.join(waiting)}. Move parts apart.")

    def _join(self, pads: list[Pad], tree: set[int], is_fixed: bool) -> set[int]:
        copper, necks = self._copper, dict[int, tuple[int, float]]()
        joined = [] if tree else [pads.pop(0)] if pads else []
        if joined and pads:
            necks = self._ways_in(joined[0], pads[0].width)
        while pads:
            goals = tree | necks.keys()
            points = [copper.point(cell) for cell in sorted(goals)[:: 1 + len(goals) // 300]]
            pad = min(pads, key=lambda pad: (-pad.width, min(math.dist(pad.shape.middle, at) for at in points)))
            pads.remove(pad)
            starts = self._ways_in(pad, pad.width)
            aim = min(points, key=lambda at: math.dist(pad.shape.middle, at))
            path = self._search(pad, starts, goals, aim, may_cross=False)
            if not (path or is_fixed):
                path = self._search(pad, starts, goals, aim, may_cross=True)
            if not path:
                raise RuntimeError(f"no way to {pad.shape.net} at {pad.shape.middle}. Move parts apart.")
            for cell, ways in ((path[0], starts), (path[-1], necks)):
                if cell in ways and ways[cell][0] != cell:
                    copper.add_track(pad.shape.net, ways[cell][0], cell, ways[cell][1], is_fixed)
            self._lay(pad, path, is_fixed)
            tree.update(path, *(copper.cells_in(each.shape) for each in (pad, *joined) if not is_fixed))
            necks, joined = {}, []
        return tree

    def _ways_in(self, pad: Pad, width: float) -> dict[int, tuple[int, float]]:
        """Cells from which a track reaches the pad. Where it is too wide to, each has a neck's start and width."""
        copper, net = self._copper, pad.shape.net
        free, inside = copper.free(net, width, fixed_only=True), copper.cells_in(pad.shape)
        inside = [cell for cell in inside if copper.layer(cell) in pad.layers]
        centres = [copper.cell(*pad.shape.middle, layer) for layer in pad.layers if layer in pad.shape.layers]
        if pad.layers == BOTH:
            return {cell: (cell, 0) for cell in inside if free[cell]}
        ways, neck = {}, min(width, max(limits.NARROWEST_NECK, pad.shape.least_side - 0.4))
        free_for_a_neck = copper.free(net, neck, fixed_only=True)
        for centre in centres:
            for dx, dy in _DIRECTIONS:
                for steps in range(int(limits.LONGEST_NECK / STEP / math.hypot(dx, dy))):
                    if not free_for_a_neck[cell := centre + steps * (dx + dy * copper.columns)]:
                        break
                    if free[cell]:
                        ways[cell] = centre, neck
                        break
        return ways

    def _search(
        self, pad: Pad, starts: dict[int, tuple[int, float]], goals: set[int], aim: tuple[float, float], may_cross: bool
    ) -> list[int]:
        copper, net = self._copper, pad.shape.net
        columns, area = copper.columns, copper.area
        clear, clear_via = copper.free(net, pad.width), copper.free(net, None)
        free, free_via = copper.free(net, pad.width, may_cross), copper.free(net, None, may_cross)
        aim_x, aim_y, has_vias = aim[0] / STEP, aim[1] / STEP, pad.layers == BOTH
        moves = [
            [
                (
                    way,
                    dx + dy * columns,
                    math.hypot(dx, dy) * (_AGAINST_THE_GRAIN if has_vias and (dy, dx)[layer] else 1),
                )
                for way, (dx, dy) in enumerate(_DIRECTIONS)
            ]
            for layer in BOTH
        ]
        costs = {
            cell: _NECK_COST * math.dist(copper.point(cell), pad.shape.middle) / STEP for cell in starts if free[cell]
        }
        heap = sorted(
            (cost + _GREED * math.dist(copper.point(at), aim) / STEP, cost, at, -1, -1) for at, cost in costs.items()
        )
        came_from: dict[int, int] = {}
        while heap:
            _, cost, cell, before, heading = heapq.heappop(heap)
            if cell in came_from:
                continue
            came_from[cell] = before
            if cell in goals:
                return self._path(came_from, cell, clear)
            layer = cell // area
            steps = [
                (way, cell + offset, length + _BEND_COST * (way != heading), clear)
                for way, offset, length in moves[layer]
                if heading < 0 or (way - heading + 1) % 8 < 3
            ]
            if has_vias and free_via[cell]:
                steps.append((-1, (cell + area) % (2 * area), _VIA_COST, clear_via))
            for way, after, more, unhindered in steps:
                if free[after] and after not in came_from:
                    more += 0 if unhindered[after] else _CROSSING_COST * (1 + self._contested.get(after, 0))
                    y, x = divmod(after % area, columns)
                    left = _GREED * math.hypot(x - aim_x, y - aim_y)
                    heapq.heappush(heap, (cost + more + left, cost + more, after, cell, way))
        return []

    def _path(self, came_from: dict[int, int], cell: int, clear: bytes) -> list[int]:
        path = [cell]
        while (cell := came_from[cell]) >= 0:
            path.append(cell)
        for cell in path:
            self._contested[cell] = self._contested.get(cell, 0) + (not clear[cell])
        return path[::-1]

    def _lay(self, pad: Pad, path: list[int], is_fixed: bool) -> None:
        for start, end in pairwise(_corners(path)):
            if abs(end - start) == self._copper.area:
                self._copper.add_via(pad.shape.net, start)
            else:
                self._copper.add_track(pad.shape.net, start, end, pad.width, is_fixed)

    def _stitch(self, net: str) -> None:
        """Along its own tracks, so that none is left on an island of the pour."""
        copper = self._copper
        for track in [shape for shape in copper.tracks if shape.net == net]:
            if math.dist(track.box[:2], track.box[2:]) > _STITCHED_MM:
                cell = copper.cell(*track.middle, 0)
                if copper.free(net, None)[cell]:
                    copper.add_via(net, cell)


def _corners(path: list[int]) -> Iterator[int]:
    yield path[0]
    yield from (
        here for before, here, after in zip(path, path[1:], path[2:], strict=False) if here - before != after - here
    )
    yield from path[1:][-1:]


def _span(pads: list[Pad]) -> float:
    xs, ys = zip(*(pad.shape.middle for pad in pads), strict=True)
    return float(max(xs) - min(xs) + max(ys) - min(ys))
