"""The fall-through rig: one flipper hammers up and down under a hail of seeded shots."""

import cmath
import math
import random
from collections.abc import Callable
from dataclasses import dataclass

import pymunk

from backbox_host.machine.keys.values import Point
from backbox_host.machine.kinds.flippers import Bat
from backbox_host.simulation.kinds.flippers.bat import Flipper
from backbox_host.simulation.kinds.flippers.fall_through import FallThroughCheck
from backbox_host.simulation.kinds.flippers.rig_judge import Moment, fell_through
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.sizes import TOP_SPEED

BAT = Bat(flipper="rig", pivot=(0, 0), rest_deg=30)
LEFT, TOP, RIGHT, BOTTOM = -150, -190, 220, 120  # the sensor walls; each has no far side, so no ball can jump one
_GRAVITY = 793.0
_HAMMER_PERIOD_S = 0.1
_HAMMER_KICK_S = 0.035
_SLOWEST_SHOT = 500.0
_LONGEST_SHOT_S = 1.0


@dataclass(frozen=True)
class Shot:
    number: int
    speed: float
    moments: list[Moment]
    fell_through: bool


@dataclass
class Tally:
    """`shown` is the first shot that fell through, or else the first that was caught, or else the first."""

    shown: Shot
    shots: int = 0
    fall_throughs: int = 0
    catches: int = 0


class Rig:
    def __init__(self, step_s: float, seed: int, guarded: bool) -> None:
        self._step_s = step_s
        self._random = random.Random(seed)
        self._space = pymunk.Space()
        self._space.gravity = 0, _GRAVITY
        self._flipper = Flipper(self._space, BAT)
        self._ball = Ball(self._space, 0, (LEFT, TOP))
        self._hammer_s = 0.0
        self._shots = 0
        self.guard = FallThroughCheck([self._flipper] if guarded else [])

    def shoot(self) -> Shot:
        """Fires from above at a spot in the bat's sweep, or just past one of its ends."""
        uniform = self._random.uniform
        target = cmath.rect(uniform(-20, BAT.length + 25), math.radians(BAT.rest_deg - uniform(0, BAT.stroke_deg)))
        heading = cmath.rect(1, math.radians(uniform(35, 145)))
        speed = uniform(_SLOWEST_SHOT, TOP_SPEED)
        start, velocity = target - heading * uniform(110, 140), heading * speed
        while self._flipper.shape.point_query((start.real, start.imag)).distance < 30:
            start -= heading * 10
        self._hammer_s = uniform(0, _HAMMER_PERIOD_S)
        moments, fell = self._follow((start.real, start.imag), (velocity.real, velocity.imag))
        self._shots += 1
        return Shot(self._shots, speed, moments, fell)

    def _follow(self, start: Point, velocity: Point) -> tuple[list[Moment], bool]:
        ball, flipper, step_s = self._ball, self._flipper, self._step_s
        ball.place(start, velocity)
        moments = [Moment(complex(*start), flipper.body.angle)]
        fell = False
        for _ in range(math.ceil(_LONGEST_SHOT_S / step_s)):
            flipper.drive(step_s, self._hammer(), 0)
            self._space.step(step_s)
            ball.remember()
            self.guard.check((ball,), step_s)
            moments.append(Moment(complex(ball.x, ball.y), flipper.body.angle))
            fell = fell or fell_through(BAT.length, moments[-2], moments[-1])
            if not (LEFT < ball.x < RIGHT and TOP < ball.y < BOTTOM):
                break
        return moments, fell

    def _hammer(self) -> float:
        """The part of the next step for which the coil is on."""
        before_s = _time_on_s(self._hammer_s)
        self._hammer_s += self._step_s
        return (_time_on_s(self._hammer_s) - before_s) / self._step_s


def _time_on_s(hammer_s: float) -> float:
    periods, rest_s = divmod(hammer_s, _HAMMER_PERIOD_S)
    return periods * _HAMMER_KICK_S + min(rest_s, _HAMMER_KICK_S)


def run_rig(
    shots: int, step_s: float, seed: int, guarded: bool = True, progress: Callable[[float], None] = lambda _: None
) -> Tally:
    rig = Rig(step_s, seed, guarded)
    shot = rig.shoot()
    tally = Tally(shot)
    while True:
        first_catch = rig.guard.catches and not tally.catches
        if not tally.fall_throughs and (shot.fell_through or first_catch):
            tally.shown = shot
        tally.shots += 1
        tally.fall_throughs += shot.fell_through
        tally.catches = rig.guard.catches
        if tally.shots >= shots:
            return tally
        progress(tally.shots / shots)
        shot = rig.shoot()
