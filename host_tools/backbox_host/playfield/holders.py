"""Places that keep a ball until a coil or a hand sends it on: saucers, the plunger and the trough."""

from collections import deque
from functools import partial

from backbox_host.machines import layout
from backbox_host.playfield.ball import Ball
from backbox_host.playfield.sizes import BALL_RADIUS, WALL_RADIUS
from backbox_host.playfield.stage import Stage
from backbox_host.playfield.walls import add_wall, direction

_LEAST_EJECT_FORCE = 0.75  # below this the ball hops off its switch and falls back
_HOP_MS = 250


class Saucer:
    _FASTEST_CATCH = 1500.0  # a faster ball skips over
    _LIP_MS = 150

    def __init__(self, stage: Stage, part: layout.Saucer) -> None:
        self._stage, self.part = stage, part
        self.ball: int | None = None
        self._ejected_us = -(10**9)
        stage.add_sensor([part.at], 1, self._touched)
        stage.on_pulse(part.coil, self.eject)

    def _touched(self, ball: Ball | None, entered: bool) -> None:
        stage = self._stage
        is_free = self.ball is None and stage.now_us - self._ejected_us > self._LIP_MS * 1000
        if ball and entered and is_free and ball.body.velocity.length < self._FASTEST_CATCH:
            self.ball = ball.number
            stage.remove_ball(ball, self.part.at)
            stage.set_switch(self.part.switch, True)

    def eject(self, force: float) -> None:
        stage, part = self._stage, self.part
        if self.ball is None or part.switch not in stage.active:
            return
        stage.set_switch(part.switch, False)
        if force < _LEAST_EJECT_FORCE:
            stage.later(_HOP_MS, partial(stage.set_switch, part.switch, True))
            return
        velocity = direction(part.eject_deg + stage.random.uniform(-3, 3)) * part.speed * force
        stage.add_ball(self.ball, part.at, velocity)
        self.ball, self._ejected_us = None, stage.now_us


class Plunger:
    def __init__(self, stage: Stage, part: layout.Plunger) -> None:
        self._stage, self._part = stage, part
        x, floor = part.at[0], part.at[1] + BALL_RADIUS + WALL_RADIUS
        add_wall(stage.space, [(x - BALL_RADIUS, floor), (x + BALL_RADIUS, floor)], 0.1)
        stage.add_switch_sensor([part.at], 2, part.switch)
        if part.coil:
            stage.on_pulse(part.coil, self.launch)

    def in_lane(self, reach: float = BALL_RADIUS) -> list[Ball]:
        x, y = self._part.at
        return [ball for ball in self._stage.balls if abs(ball.x - x) < BALL_RADIUS and abs(ball.y - y) < reach]

    def serve(self, number: int) -> None:
        """Drops a ball into the lane, above any that are there."""
        x, y = self._part.at
        top = min([y, *(ball.y for ball in self.in_lane(10 * BALL_RADIUS))])
        self._stage.add_ball(number, (x, top - 2.5 * BALL_RADIUS))

    def launch(self, force: float) -> None:
        if self.in_lane():
            for ball in self.in_lane(5 * BALL_RADIUS):
                ball.body.velocity = (0, -self._part.speed * force**2)


class Trough:
    """Drained balls roll from switch to switch, towards the coil. A table with no trough keeps them in a bin."""

    _DRAIN_MS = 400
    _ROLL_MS = 60
    _TO_LANE_MS = 200
    _JAM_CHANCE = 0.3  # that a ball which fell back lands on top of the next

    def __init__(self, stage: Stage, part: layout.Trough | None, plunger: Plunger, balls: int) -> None:
        self._stage, self._plunger = stage, plunger
        self._switches: tuple[str | None, ...] = part.switches if part else (None,)
        self._jam_switch = part.jam_switch if part else None
        self._waiting = deque(range(balls))
        self._slots = [self._waiting.popleft() if self._waiting else None for _ in self._switches]
        self._settled = [ball is not None for ball in self._slots]
        self._jammed: int | None = None
        self.count = balls  # those on their way in and out too
        for switch, full in zip(self._switches, self._settled, strict=True):
            stage.set_switch(switch, full)
        if part:
            stage.on_pulse(part.coil, self.eject)

    def drain(self, number: int) -> None:
        self.count += 1
        self._stage.later(self._DRAIN_MS, partial(self._arrive, number))

    def _arrive(self, number: int) -> None:
        self._waiting.append(number)
        self._roll()

    def _roll(self) -> None:
        for slot, ball in enumerate(self._slots):
            if ball is None:
                if slot + 1 < len(self._slots):
                    ball = self._take(slot + 1)
                elif self._waiting:
                    ball = self._waiting.popleft()
                if ball is not None:
                    self._put(slot, ball, self._ROLL_MS)

    def _take(self, slot: int) -> int | None:
        if not self._settled[slot]:
            return None
        ball, self._slots[slot], self._settled[slot] = self._slots[slot], None, False
        self._stage.set_switch(self._switches[slot], False)
        return ball

    def _put(self, slot: int, ball: int, after_ms: float) -> None:
        def rest() -> None:
            self._settled[slot] = True
            self._roll()

        def land() -> None:
            self._stage.set_switch(self._switches[slot], True)
            self._stage.later(self._ROLL_MS, rest)

        self._slots[slot] = ball
        self._stage.later(after_ms, land)

    def eject(self, force: float) -> None:
        stage, was_jammed = self._stage, self._jammed is not None
        ball = self._jammed if was_jammed else self._take(0)
        if ball is None:
            return
        if force >= _LEAST_EJECT_FORCE:
            self._jammed = None
            stage.set_switch(self._jam_switch, True)
            stage.later(self._ROLL_MS, partial(stage.set_switch, self._jam_switch, False))
            stage.later(self._TO_LANE_MS, partial(self._serve, ball))
        elif was_jammed or (self._jam_switch and self.count > 1 and stage.random.random() < self._JAM_CHANCE):
            self._jammed = ball
            stage.set_switch(self._jam_switch, True)
        else:
            self._put(0, ball, _HOP_MS)
        self._roll()

    def _serve(self, ball: int) -> None:
        self.count -= 1
        self._plunger.serve(ball)
