"""Magnets under the playfield."""

import math
from collections.abc import Callable, Iterator

from pymunk import Vec2d

from backbox_host.common.markup import circle, path, placed
from backbox_host.machine.kinds import magnets
from backbox_host.machine.layout import Layout
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import ORIGIN
from backbox_host.simulation.pictures.painter import HIDDEN, SHOWN, Drawn, Layer, Painter
from backbox_host.simulation.playfield.mechanism import Winding
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.tableless.ball_stops import BallStops


class SimulatedMagnets(SimulatedKind):
    ORDER = 120

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stops = BallStops(stage)

    def on_table(self, table: Layout) -> None:
        for part in table.parts(magnets.MagnetCore):
            self.stage.mechanisms[part.magnet] = Magnet(self.stage, part)

    def without_table(self) -> None:
        for row in self.machine.devices(magnets.Magnet).values():
            self._stops.add(row.switch, row.coil)

    def hit(self, switch: str, roll_on: Callable[[], None]) -> bool:
        return self._stops.hit(switch, roll_on)

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for part in painter.table.parts(magnets.MagnetCore):
            field = (circle(ORIGIN, part.reach * share, "field") for share in (1, 0.75, 0.5))
            svg = painter.part(
                "magnet",
                painter.mover(part.magnet, HIDDEN, SHOWN, *field),
                circle(ORIGIN, 16, "coil"),
                circle(ORIGIN, 11, "tray"),
                path("M-4.5 5V-1A4.5 4.5 0 0 1 4.5 -1V5", "line blade", 3.5),
                name=part.magnet,
                coil=painter.machine.devices(magnets.Magnet)[part.magnet].coil,
                transform=placed(part.at),
            )
            yield Layer.FLUSH, svg


class Magnet:
    """Pulls balls to its centre. One that is leaving skids against the pull, which brakes it."""

    _PULL = 20_000.0  # millimetres a second squared, half way out
    _BRAKING_PER_S = 60.0
    _LAG_S = 0.004  # the coil's inductance
    _SATURATING_CURRENT = 0.3  # as a share of the supply's
    _NO_CURRENT = 0.002

    def __init__(self, stage: Stage, part: magnets.MagnetCore) -> None:
        self._stage, self._part = stage, part
        self._coil = stage.machine.devices(magnets.Magnet)[part.magnet].coil
        self._winding = Winding(stage, self._coil)
        self._current = self.travel = 0.0  # the second is the field
        stage.coil_handlers[self._coil].append(lambda _on: stage.animate(self._pull))

    @property
    def position(self) -> str:
        return "on" if self.travel else "off"

    def _pull(self, dt_s: float) -> bool:
        stage, part = self._stage, self._part
        supply = self._winding.share(stage.now_us, round(dt_s * 1e6))
        self._current = supply + (self._current - supply) * math.exp(-dt_s / self._LAG_S)
        is_live = self._winding.busy or self._current > self._NO_CURRENT
        self.travel = min(1.0, self._current / self._SATURATING_CURRENT) * stage.strengths[self._coil] * is_live
        for ball in stage.balls:
            if abs(part.at[0] - ball.x) >= part.reach or abs(part.at[1] - ball.y) >= part.reach:
                continue
            inwards = Vec2d(part.at[0] - ball.x, part.at[1] - ball.y) / part.reach
            if (out := inwards.length) < 1:
                pull = inwards * (4 * (1 - out) * self._PULL)
                braking = ball.body.velocity * self._BRAKING_PER_S * (ball.body.velocity.dot(inwards) < 0)
                ball.body.velocity += (pull - braking) * (self.travel * dt_s)
        return is_live
