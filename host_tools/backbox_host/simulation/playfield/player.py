"""A seeded automatic player, who touches only the buttons, the plunger and the cabinet."""

import random
from functools import partial

from backbox_host.machine.layout import Bat
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, BAT_BASE_RADIUS
from backbox_host.simulation.playfield.walls import direction
from backbox_host.simulation.playfield.world import World

LOOK_US = 4000
_SLOW_LOOK_MS = 500
_STILL_LOOKS = 10  # before a ball that has come to rest is nudged


class ButtonFinger:
    """Works one flipper button."""

    _LEAD_S = 0.016  # about how long the bat takes to meet the ball
    _MISS_CHANCE = 0.06
    _CRADLE_CHANCE = 0.1

    def __init__(self, world: World, bat: Bat, rng: random.Random) -> None:
        self._stage, self._bat, self._random = world.stage, bat, rng
        if bat.side:
            self._tap = partial(world.buttons.tap, bat.side)
        else:
            self._tap = partial(world.stage.tap_switch, world.stage.machine.flippers[bat.flipper].button)
        self._along = direction(bat.rest_deg)
        self._up = self._along.perpendicular() * (-1 if self._along.x > 0 else 1)
        self._ready_us = 0
        self._aim = 0.6

    def look(self, ball: Ball) -> None:
        (pivot_x, pivot_y), stage, rng = self._bat.pivot, self._stage, self._random
        if abs(ball.y - pivot_y) > 150 or abs(ball.x - pivot_x) > 150 or stage.now_us < self._ready_us:
            return
        velocity = ball.body.velocity
        ahead = velocity * self._LEAD_S + (ball.x - pivot_x, ball.y - pivot_y)
        along, height = ahead.dot(self._along) / self._bat.length, ahead.dot(self._up) - BALL_RADIUS - BAT_BASE_RADIUS
        is_falling = velocity.dot(self._up) < -400
        if not (-20 < height < 12 and (0.15 if is_falling else self._aim) < along < 1.15):
            return
        self._aim = rng.uniform(0.3, 0.95)
        hold_ms = rng.uniform(800, 2000) if rng.random() < self._CRADLE_CHANCE else rng.uniform(90, 220)
        self._ready_us = stage.now_us + int(1000 * (hold_ms + 100))
        late_ms = rng.uniform(60, 150) if rng.random() < self._MISS_CHANCE else rng.uniform(0, 6)
        stage.later(late_ms, lambda: self._tap(hold_ms))


class Player:
    def __init__(self, world: World, seed: int) -> None:
        self._world, self._stage = world, world.stage
        self._random = random.Random(f"player {seed}")
        self._fingers = [ButtonFinger(world, bat, self._random) for bat in world.table.flippers]
        self._last_seen: dict[int, tuple[int, int, int]] = {}  # where each ball was, and for how many looks
        self.away = False  # they still nudge a ball that is stuck
        self._stage.later(_SLOW_LOOK_MS, self._look_around)

    def look(self) -> None:
        for ball in self._stage.balls:
            for finger in self._fingers:
                finger.look(ball)

    def _look_around(self) -> None:
        stage, rng, plunger = self._stage, self._random, self._world.plunger
        stage.later(_SLOW_LOOK_MS, self._look_around)
        for ball in stage.balls:
            x, y, looks = self._last_seen.get(ball.number, (0, 0, 0))
            looks = looks + 1 if (x, y) == (round(ball.x), round(ball.y)) else 0
            self._last_seen[ball.number] = (round(ball.x), round(ball.y), looks)
            if ball in plunger.in_lane():
                if looks >= 2 and not self.away:
                    plunger.launch(rng.uniform(0.85, 1.1))
            elif looks >= _STILL_LOOKS:
                ball.body.velocity = (rng.uniform(-200, 200), rng.uniform(-200, 0))
