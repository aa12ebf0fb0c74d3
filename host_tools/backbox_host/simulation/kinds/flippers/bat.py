"""A flipper's mechanism: a coil, a return spring, two stops and an end-of-stroke (EOS) switch.

The swing is integrated here, and pymunk is told only how far to turn the bat. Its own joints are soft, and would let
the bat overshoot its stops.
"""

import math
from collections import deque

import pymunk

from backbox_host.machine.keys.values import Point
from backbox_host.machine.kinds.flippers import Bat
from backbox_host.simulation.kinds.flippers.bat_shape import core
from backbox_host.simulation.playfield.ball import BALL_COLLISION, HISTORY_STEPS, ONLY_BALLS
from backbox_host.simulation.playfield.sizes import BALL_MASS_KG, BAT_TIP_RADIUS

BAT_COLLISION = 100
BOUNCE = 0.35

# Fitted to a 55 degree stroke of 26 ms. Torques are given as the bat's acceleration, in radians a second squared.
_PULL = 6400.0
_SPRING = 1300.0
_DRAG_PER_S = 42.0
_FASTEST_RAD_S = 54.0  # at which the moving plunger's back EMF cancels the supply
_INERTIA_KG_MM2 = 300.0
_CURRENT_LAG_S = 0.004  # the coil's inductance, which smooths a pulsed hold
_HOLD_CURRENT = 0.06  # the hold winding's field, as a part of the power winding's
_NO_CURRENT = 0.001
# A plunger near its stop closes the magnetic circuit. That is why a current too small to lift a bat can hold it.
_SEAT_RAD = 0.1
_SEATED_GAIN = 10.0
_EOS_CLOSES_RAD = math.radians(2.5)  # short of the end of the stroke
_EOS_OPENS_RAD = math.radians(4)
_LONGEST_SLICE_S = 0.001


class Flipper:
    """`lift` is the angle from rest in radians, and `way` is 1 if lifting turns the bat clockwise, else -1."""

    def __init__(self, space: pymunk.Space, bat: Bat) -> None:
        self.bat = bat
        self.strength = 1.0
        self.at_eos = False
        self.lift = 0.0
        self._rest = math.radians(bat.rest_deg)
        self._stroke = math.radians(bat.stroke_deg)
        self.way = -1 if math.cos(self._rest) > 0 else 1
        self.history = deque([self._rest] * HISTORY_STEPS, HISTORY_STEPS)  # angles, newest first
        self._current = 0.0
        self._speed = 0.0  # of `lift`, at the end of the step
        self._turning = 0.0  # the body's angular velocity, which is the mean over the step
        self._still_steps = HISTORY_STEPS
        self.is_asleep = True

        self.body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self.body.position = bat.pivot
        self.body.angle = self._rest
        self.shape = _Rubber(self)
        space.add(self.body, self.shape)
        space.on_collision(BALL_COLLISION, BAT_COLLISION, begin=_on_touch)

    @property
    def angle_deg(self) -> float:
        return self.bat.rest_deg + self.way * math.degrees(self.lift)

    def angle_at(self, steps_ago: float) -> float:
        """In radians, as pymunk has it."""
        whole = int(steps_ago)
        angle = self.history[whole]
        return angle + (self.history[math.ceil(steps_ago)] - angle) * (steps_ago - whole)

    def drive(self, dt_s: float, power: float, hold: float) -> None:
        """Call before each step, with the part of that step for which each winding is on."""
        if self.is_asleep and not (power or hold):
            return
        before = self.lift
        supply = power + hold * _HOLD_CURRENT
        if dt_s <= _LONGEST_SLICE_S:
            self._swing(dt_s, supply)
        else:
            slices = math.ceil(dt_s / _LONGEST_SLICE_S)
            for _ in range(slices):
                self._swing(dt_s / slices, supply)
        turning = self.way * (self.lift - before) / dt_s
        if turning != self._turning:
            self.body.angular_velocity = self._turning = turning
        self.history.appendleft(self._rest + self.way * self.lift)
        self._still_steps = 0 if turning else self._still_steps + 1
        self.is_asleep = not self.lift and self._current < _NO_CURRENT and self._still_steps >= HISTORY_STEPS

    def _swing(self, dt_s: float, supply: float) -> None:
        field = self._current = supply + (self._current - supply) * math.exp(-dt_s / _CURRENT_LAG_S)
        gap = self._stroke - self.lift
        if gap < _SEAT_RAD:
            field *= _SEATED_GAIN - (_SEATED_GAIN - 1) * gap / _SEAT_RAD
        pull = _PULL * self.strength * (field if field < 1 else 1)  # the iron saturates
        speed = self._speed + (pull - _SPRING - _DRAG_PER_S * self._speed) * dt_s
        self._speed = speed if speed < _FASTEST_RAD_S else _FASTEST_RAD_S
        self.lift += self._speed * dt_s
        if self.lift >= self._stroke:
            self.lift, self._speed = self._stroke, 0.0
        elif self.lift <= 0:
            self.lift = self._speed = 0.0
        self.at_eos = self._stroke - self.lift < (_EOS_OPENS_RAD if self.at_eos else _EOS_CLOSES_RAD)

    def strike(self, position: Point, velocity: Point, normal: Point, turning: float) -> Point:
        """Bounces a ball off the bat, which recoils, and returns the ball's new velocity.

        `normal` points from the bat to the ball, and `turning` is the bat's angular velocity as they meet.
        """
        (vx, vy), (nx, ny), (pivot_x, pivot_y) = velocity, normal, self.bat.pivot
        lever = (position[0] - pivot_x) * ny - (position[1] - pivot_y) * nx
        closing = turning * lever - (vx * nx + vy * ny)
        if closing <= 0:
            return velocity
        # The rest stop takes a blow from above. One from below is the solver's mistake as often as not.
        gives = self.lift > 0 and lever * self.way > 0
        give = lever / _INERTIA_KG_MM2 if gives else 0.0
        impulse = (1 + BOUNCE) * closing / (1 / BALL_MASS_KG + lever * give)
        if gives:
            self._speed -= self.way * impulse * give
            self.body.angular_velocity = self._turning = turning - impulse * give
        return vx + nx * impulse / BALL_MASS_KG, vy + ny * impulse / BALL_MASS_KG


class _Rubber(pymunk.Poly):
    def __init__(self, flipper: Flipper) -> None:
        super().__init__(flipper.body, core(flipper.bat.length), radius=BAT_TIP_RADIUS)
        self.flipper = flipper
        self.elasticity, self.filter = BOUNCE, ONLY_BALLS
        self.collision_type = BAT_COLLISION


def _on_touch(arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
    """To pymunk the bat is infinitely heavy, so the first blow is settled here. The solver keeps a lasting contact."""
    ball, rubber = arbiter.shapes
    assert isinstance(rubber, _Rubber)
    body, flipper = ball.body, rubber.flipper
    assert body is not None
    body.velocity = flipper.strike(body.position, body.velocity, -arbiter.normal, flipper.body.angular_velocity)
