"""Ramps, wireforms and subways. A ball on one has left the solver, and moves only along its curve."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from pymunk import Vec2d

from backbox_host.machine.keys.values import Point
from backbox_host.machine.layout import Opto, Path, Ramp, Subway
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.curve import Curve, ramp_sides
from backbox_host.simulation.playfield.sizes import BALL_RADIUS
from backbox_host.simulation.playfield.stage import ROLLING_GRAVITY, Stage
from backbox_host.simulation.playfield.walls import add_wall

# Past any climb a path is pitched downhill, and a ball settles at the speed where that balances its drag.
_COAST_SPEED = 650.0
_DRAG_PER_S = 4.0
_INSIDE_THE_MOUTH = 5.0  # where a ramp takes a ball; it gives one back at 0
_HOLE_RADIUS = 3.0  # of its sensor
_BEAM_REACH = 11.0  # less than a ball's radius, so a beam shows between two that touch


@dataclass
class _Rider:
    ball: int
    along: float
    speed: float


class Track:
    def __init__(self, stage: Stage, part: Path) -> None:
        self._stage, self._part, self._curve = stage, part, Curve(part)
        self._riders: list[_Rider] = []
        self._optos: dict[str, float] = {}
        self._dark: set[str] = set()
        self._forks: list[tuple[float, Callable[[], bool], str]] = []
        self._crest = self._braking = 0.0
        stage.inlets[part.name] = self._take
        if isinstance(part, Ramp):
            self._add_mouth(part)
        elif isinstance(part, Subway) and part.hole:
            stage.add_sensor(part.points[:1], _HOLE_RADIUS, self._over_the_hole)

    def add_opto(self, opto: Opto) -> None:
        self._optos[opto.switch] = self._curve.nearest(opto.at)

    def add_fork(self, at: Point, is_on: Callable[[], bool], to: str) -> None:
        self._forks.append((self._curve.nearest(at), is_on, to))

    def _add_mouth(self, ramp: Ramp) -> None:
        stage, mouth, ahead = self._stage, Vec2d(*ramp.points[0]), self._curve.heading(0)
        self._crest = math.dist(*ramp.points[:2])
        self._braking = ROLLING_GRAVITY * ramp.rise / self._crest - ahead.dot(stage.space.gravity)
        add_wall(stage.space, ramp_sides(ramp), 0.3)

        def touched(ball: Ball | None, entered: bool) -> None:
            if ball and entered:
                speed = ball.body.velocity.dot(ahead)
                stage.remove_ball(ball)
                self._take(ball.number, speed, _INSIDE_THE_MOUTH)

        middle = mouth + ahead * (BALL_RADIUS + _INSIDE_THE_MOUTH)
        aside = ahead.perpendicular() * (ramp.width / 2 - BALL_RADIUS)
        stage.add_sensor([middle - aside, middle + aside], 0, touched)

    def _over_the_hole(self, ball: Ball | None, entered: bool) -> None:
        if ball and entered:
            self._stage.remove_ball(ball)
            self._take(ball.number, 0)

    def _take(self, ball: int, speed: float, along: float = 0) -> None:
        self._riders.append(_Rider(ball, along, speed))
        self._stage.parked[ball] = self._curve.place(along)
        self._stage.levels[ball] = -1 if isinstance(self._part, Subway) else 1
        self._stage.animate(self._step)

    def _step(self, dt_s: float) -> bool:
        for ahead, behind in pairwise(self._riders):
            if ahead.along - behind.along < 2 * BALL_RADIUS and behind.speed > ahead.speed:
                ahead.speed, behind.speed = behind.speed, ahead.speed
        self._riders = [rider for rider in self._riders.copy() if self._roll(rider, dt_s)]
        for switch, along in self._optos.items():
            is_dark = any(abs(rider.along - along) < _BEAM_REACH for rider in self._riders)
            if is_dark != (switch in self._dark):
                self._dark ^= {switch}
                self._stage.set_switch(switch, is_dark)
        return bool(self._riders)

    def _roll(self, rider: _Rider, dt_s: float) -> bool:
        """Whether it is still on this path."""
        stage, curve, part, before = self._stage, self._curve, self._part, rider.along
        rider.speed += dt_s * (-self._braking if before < self._crest else _DRAG_PER_S * (_COAST_SPEED - rider.speed))
        rider.along += rider.speed * dt_s
        to = None
        for along, is_on, branch in self._forks:
            if before <= along < rider.along and is_on():
                to = branch
                break
        if to := to or (part.to if rider.along >= curve.length else None):
            stage.inlets[to](rider.ball, rider.speed)
        elif rider.along >= curve.length:
            speed = part.exit_speed * stage.random.uniform(0.9, 1.1)
            stage.add_ball(rider.ball, part.points[-1], curve.heading(curve.length) * speed)
        elif rider.along < 0 and self._crest:
            aside = stage.random.uniform(-4, 4)
            stage.add_ball(rider.ball, part.points[0], curve.heading(0).rotated_degrees(aside) * rider.speed)
        else:
            stage.parked[rider.ball] = curve.place(rider.along)
            return True
        return False
