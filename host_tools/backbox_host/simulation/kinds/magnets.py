"""Mechanisms that a coil works: diverters, up-posts and magnets."""

import math

import pymunk
from pymunk import Vec2d

from backbox_host.machine.kinds import diverters, magnets, up_posts
from backbox_host.machine.layout_mechanisms import MagnetCore, RisingPost
from backbox_host.simulation.playfield.drive import Winding
from backbox_host.simulation.playfield.mechanism import Armature
from backbox_host.simulation.playfield.sizes import BALL_RADIUS
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import add_post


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


class UpPost:
    """Solid while its coil is held. It cannot rise under a ball."""

    def __init__(self, stage: Stage, part: RisingPost) -> None:
        self._stage, self._part = stage, part
        coil = stage.machine.devices(up_posts.UpPost)[part.up_post].coil
        self._armature = Armature(stage, coil, lambda: stage.animate(self._follow))
        self._shape = add_post(stage.space, part.at, part.radius, 0.1)
        self._set(False)

    @property
    def position(self) -> str:
        return "up" if self.travel else "down"

    def _set(self, up: bool) -> None:
        self.travel = float(up)
        self._shape.filter = pymunk.ShapeFilter() if up else pymunk.ShapeFilter(mask=0)

    def _follow(self, _dt_s: float) -> bool:
        room = self._part.radius + BALL_RADIUS - 1
        is_covered = any(math.dist((ball.x, ball.y), self._part.at) < room for ball in self._stage.balls)
        self._set(self._armature.is_in and not is_covered)
        return self._armature.is_in and is_covered


class Magnet:
    """Pulls balls to its centre. One that is leaving skids against the pull, which brakes it."""

    _PULL = 20_000.0  # millimetres a second squared, half way out
    _BRAKING_PER_S = 60.0
    _LAG_S = 0.004  # the coil's inductance
    _SATURATING_CURRENT = 0.3  # as a share of the supply's
    _NO_CURRENT = 0.002

    def __init__(self, stage: Stage, part: MagnetCore) -> None:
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
            inwards = Vec2d(part.at[0] - ball.x, part.at[1] - ball.y) / part.reach
            if (out := inwards.length) < 1:
                pull = inwards * (4 * (1 - out) * self._PULL)
                braking = ball.body.velocity * self._BRAKING_PER_S * (ball.body.velocity.dot(inwards) < 0)
                ball.body.velocity += (pull - braking) * (self.travel * dt_s)
        return is_live
