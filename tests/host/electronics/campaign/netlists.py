"""What the campaign reads of a board: its parts, their nets, and the width of its copper."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.boards import boards
from backbox_host.electronics.pcb.design import FIVE, GROUND, INNER_1, INNER_2, LOGIC

_NOT_ELECTRICAL = ("H", "TP")
_RAILS = ("", GROUND, FIVE, LOGIC)
_SHORTEST_MM, _WIDEST_MM = 5, 20


@dataclass(frozen=True)
class Part:
    board: str
    reference: str
    value: str
    package: str  # a chip resistor's or capacitor's, such as 0805
    place: tuple[float, float]
    nets: tuple[str, ...]
    amps: tuple[float, ...] = ()
    name: str = ""

    @property
    def prefix(self):
        return self.reference.rstrip("0123456789")

    def __str__(self):
        return f"{self.board} {self.reference} ({self.name or self.value})"


@dataclass
class Netlist:
    parts: list[Part] = field(default_factory=list)
    planes: tuple[str, ...] = (GROUND,)  # nets that fill a layer, and have no resistance to speak of
    poured_mm: dict[str, float] = field(default_factory=dict)
    track_mm: Callable = limits.copper_width  # by the fuse's amps

    def on(self, net):
        return [part for part in self.parts if net in part.nets]

    def behind(self, nets):
        """These nets, and those that series resistors lead to."""
        found = {net for net in nets if net and net not in _RAILS}
        for _ in range(2):
            for part in self.parts:
                if part.prefix in ("R", "RN"):
                    pairs = zip(part.nets, reversed(part.nets), strict=True)
                    found |= {far for near, far in pairs if near in found and far not in _RAILS}
        return found

    def copper_mm(self, part, pin):
        """The length and width from a pin to the middle of its net."""
        net = part.nets[pin]
        places = [other.place for other in self.on(net)]
        middle = [sum(axis) / len(places) for axis in zip(*places, strict=True)]
        track = self.track_mm(part.amps[pin] if part.amps else 0)
        return max(_SHORTEST_MM, math.dist(part.place, middle)), max(track, self.poured_mm.get(net, 0))


def _poured_mm(board):
    """Each layer counts with its widest pour of the net. Inner copper is half as thick."""
    widest = {}
    for net, layer, corners in board.pours:
        width = min(max(axis) - min(axis) for axis in zip(*corners, strict=True))
        widest[net, layer] = max(widest.get((net, layer), 0), width / (2 if layer in (INNER_1, INNER_2) else 1))
    return {net: min(_WIDEST_MM, sum(mm for key, mm in widest.items() if key[0] == net)) for net, _ in widest}


@cache
def present():
    netlists = {}
    for name, board in boards().items():
        netlists[name] = Netlist(planes=(board.ground_pour, *board.planes), poured_mm=_poured_mm(board))
        for part in board.parts:
            if part.kind.prefix not in _NOT_ELECTRICAL:
                package = re.search(r"[_x](0402|0603|0805|1206|1210|1812|2010|2512)(_|$)", part.kind.footprint)
                what = part.reference, part.kind.value, package[1] if package else ""
                netlists[name].parts.append(Part(name, *what, part.place[:2], part.nets, part.amps, part.name))
    return netlists


@cache
def revision_1():
    netlists = {}
    for line in Path(__file__).with_name("revision_1.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            board = line.strip("[]")
            netlists[board] = Netlist(track_mm={0: 0.25, 4: 1.6, 6.3: 3}.__getitem__)
        elif not line.startswith("#"):
            reference, value, package, place, nets, amps, name = [*line.split("|"), "", ""][:7]
            place, amps = (tuple(map(float, numbers.split())) for numbers in (place, amps))
            part = Part(board, reference, value, package, place, tuple(nets.split(",")), amps, name)
            netlists[board].parts.append(part)
    return netlists
