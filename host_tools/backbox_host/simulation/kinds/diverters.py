"""Diverters, which turn a ball from one path into another."""

import math
from collections.abc import Iterator

from pymunk import Vec2d

from backbox_host.common.markup import circle, path, placed, tag, through
from backbox_host.machine.kinds import ball_devices, diverters
from backbox_host.machine.layout import Layout, Subway
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import ORIGIN, screw
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield.curve import Curve
from backbox_host.simulation.playfield.mechanism import Armature
from backbox_host.simulation.playfield.sizes import BALL_RADIUS
from backbox_host.simulation.playfield.stage import Stage

_BLADE = 34.0
_BLADE_SWING_DEG = 50


class SimulatedDiverters(SimulatedKind):
    ORDER = 110

    def on_table(self, table: Layout) -> None:
        built = {
            name: self._add(name)
            for name in dict.fromkeys(blade.diverter for blade in table.parts(diverters.DiverterBlade))
        }
        for blade in table.parts(diverters.DiverterBlade):
            self.stage.paths[blade.path].add_fork(blade.at, built[blade.diverter].is_on, blade.to)

    def without_table(self) -> None:
        for name in self.machine.devices(diverters.Diverter):
            self._add(name)

    def _add(self, name: str) -> "Diverter":
        self.stage.mechanisms[name] = diverter = Diverter(self.stage, name)
        return diverter

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        """A blade lies along the far side of its path, and swings across towards the branch."""
        paths, locks = painter.table.paths, {lock.device: lock.at for lock in painter.table.parts(ball_devices.Lock)}
        for blade in painter.table.parts(diverters.DiverterBlade):
            curve = Curve(paths[blade.path])
            place, ahead = Vec2d(*curve.place(fork := curve.nearest(blade.at))), curve.heading(fork)
            branch = Curve(paths[blade.to]).place(_BLADE) if blade.to in paths else locks[blade.to]
            side = math.copysign(1, ahead.cross(Vec2d(*branch) - place))
            hinge = (0, -side * (BALL_RADIUS + 3))
            shapes = path(through([ORIGIN, (_BLADE, 0)]), "line blade", 5), screw(ORIGIN, 4.5)
            drawn = painter.part(
                "diverter",
                painter.mover(blade.diverter, (*hinge, 0, 1), (*hinge, side * _BLADE_SWING_DEG, 1), *shapes),
                circle(hinge, 3, "coil"),
                name=blade.diverter,
                coil=painter.machine.devices(diverters.Diverter)[blade.diverter].coil,
                transform=placed(place, ahead.angle_degrees),
            )
            is_buried = isinstance(paths[blade.path], Subway)
            yield Layer.OVER_THE_RAMPS, tag("g", drawn, class_="underground") if is_buried else drawn


class Diverter:
    """A spring returns it, unless it has an `off_coil`. It turns balls aside once it is half way over."""

    _SWING_S = 0.04

    def __init__(self, stage: Stage, name: str) -> None:
        wiring = stage.machine.devices(diverters.Diverter)[name]
        self._stage, self._latches = stage, wiring.off_coil is not None
        self._on, self._off = Armature(stage, wiring.coil, self._pulled), Armature(stage, wiring.off_coil, self._pulled)
        self.travel = self._goal = 0.0

    def is_on(self) -> bool:
        return self.travel > 0.5

    @property
    def position(self) -> str:
        return "on" if self.is_on() else "off"

    def _pulled(self) -> None:
        if not self._latches or self._on.is_in != self._off.is_in:
            self._goal = float(self._on.is_in)
            self._stage.animate(self._swing)

    def _swing(self, dt_s: float) -> bool:
        most = dt_s / self._SWING_S
        self.travel = min(max(self._goal, self.travel - most), self.travel + most)
        return self.travel != self._goal
