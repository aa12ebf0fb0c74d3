"""Servos, each of which swings an arm."""

import math
from collections.abc import Callable, Iterator

from backbox.kinds.servos import Servo as DrivenServo
from backbox_host.common.markup import path, placed, through
from backbox_host.machine.kinds import servos
from backbox_host.machine.layout import Layout
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import ORIGIN, screw
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield.hits import away_from
from backbox_host.simulation.playfield.mechanism import NOWHERE
from backbox_host.simulation.playfield.sizes import ARM_RADIUS, BALL_RADIUS
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import add_bar, direction
from backbox_host.simulation.run import Run

_SWING_DEG = 90  # with no table


class SimulatedServos(SimulatedKind):
    ORDER = 140

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.pulse_us: Callable[[str], int] = lambda _name: 0

    def on_table(self, table: Layout) -> None:
        for arm in table.parts(servos.ServoArm):
            self._add(arm)

    def without_table(self) -> None:
        for name in self.machine.devices(servos.Servo):
            self._add(servos.ServoArm(servo=name, pivot=NOWHERE, from_deg=0, to_deg=_SWING_DEG))

    def _add(self, arm: servos.ServoArm) -> None:
        self.stage.mechanisms[arm.servo] = Servo(self.stage, arm, lambda name: self.pulse_us(name))

    def watch_firmware(self, run: Run) -> None:
        """A servo that the firmware does not run, as under MPF, gets no pulses."""
        self.pulse_us = lambda name: next(
            (row.pulse_us for row in run.machine.devices if isinstance(row, DrivenServo) and row.name == name), 0
        )

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for arm in painter.table.parts(servos.ServoArm):
            servo, line = painter.machine.devices(servos.Servo)[arm.servo], through([ORIGIN, (arm.length, 0)])
            shapes = path(line, "line hazard", 2 * ARM_RADIUS + 1), path(line, "line stripes", 2 * ARM_RADIUS + 1)
            poses = (0, 0, arm.from_deg, 1), (0, 0, arm.to_deg, 1)
            swung = painter.mover(arm.servo, *poses, *shapes, rest=servo.positions[servo.rest])
            svg = painter.part("servo", swung, screw(ORIGIN, 5), name=arm.servo, transform=placed(arm.pivot))
            yield Layer.STANDING, svg


class Servo:
    """Turns to where its pulses say, and stays put without them. It stalls against a ball."""

    _FRAME_MS = 20
    _DEG_PER_S = 400.0
    _NEAR = 0.03

    def __init__(self, stage: Stage, part: servos.ServoArm, pulse_us: Callable[[str], int]) -> None:
        self._stage, self._part, self._pulse_us = stage, part, pulse_us
        self._wiring = wiring = stage.machine.devices(servos.Servo)[part.servo]
        self._positions = wiring.positions
        self._body, _ = add_bar(stage.space, ((0, 0), (part.length, 0)), ARM_RADIUS)
        self._body.position = part.pivot
        self._goal = self._positions[wiring.rest]
        self._set(self._goal)
        stage.later(self._FRAME_MS, self._listen)

    @property
    def position(self) -> str | None:
        return next((name for name, at in self._positions.items() if abs(at - self.travel) < self._NEAR), None)

    def _degrees(self, travel: float) -> float:
        return self._part.from_deg + (self._part.to_deg - self._part.from_deg) * travel

    def _set(self, travel: float) -> None:
        self.travel = travel
        self._body.angle = math.radians(self._degrees(travel))

    def _listen(self) -> None:
        wiring, pulse_us = self._wiring, self._pulse_us(self._part.servo)
        self._stage.later(self._FRAME_MS, self._listen)
        self._goal = (pulse_us - wiring.min_us) / (wiring.max_us - wiring.min_us) if pulse_us else self.travel
        if self._goal != self.travel:
            self._stage.animate(self._turn)

    def _gap(self, travel: float) -> float:
        """Between the arm and the nearest ball."""
        arm = (self._part.pivot, direction(self._degrees(travel)) * self._part.length + self._part.pivot)
        nearest = min((away_from(arm, ball).length for ball in self._stage.balls), default=math.inf)
        return nearest - ARM_RADIUS - BALL_RADIUS

    def _turn(self, dt_s: float) -> bool:
        most = self._DEG_PER_S * dt_s / max(1.0, abs(self._part.to_deg - self._part.from_deg))
        travel = min(max(self._goal, self.travel - most), self.travel + most)
        if self._gap(travel) >= min(-1.0, self._gap(self.travel)):
            self._set(travel)
        return self.travel != self._goal
