"""How the automatic player works one flipper button."""

import random
from functools import partial

from backbox_host.machine.kinds import flippers
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, BAT_BASE_RADIUS
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import direction


class ButtonFinger:
    _LEAD_S = 0.016  # about how long the bat takes to meet the ball
    _MISS_CHANCE = 0.06
    _CRADLE_CHANCE = 0.1

    def __init__(self, stage: Stage, bat: flippers.Bat, rng: random.Random) -> None:
        self._stage, self._bat, self._random = stage, bat, rng
        if bat.side:
            self._tap = partial(stage.buttons.tap, bat.side)
        else:
            self._tap = partial(stage.tap_switch, stage.machine.flippers[bat.flipper].button)
        self._along = direction(bat.rest_deg)
        self._up = self._along.perpendicular() * (-1 if self._along.x > 0 else 1)
        self._ready_us = 0
        self._aim = 0.6

    def look(self, ball: Ball) -> None:
        pivot_x, pivot_y = self._bat.pivot
        x, y, stage = ball.x - pivot_x, ball.y - pivot_y, self._stage
        if not (-150 <= y <= 150 and -150 <= x <= 150) or stage.now_us < self._ready_us:
            return
        (vx, vy), (along_x, along_y), (up_x, up_y) = ball.body.velocity, self._along, self._up
        x, y, rng = vx * self._LEAD_S + x, vy * self._LEAD_S + y, self._random
        along = (x * along_x + y * along_y) / self._bat.length
        height = x * up_x + y * up_y - BALL_RADIUS - BAT_BASE_RADIUS
        is_falling = vx * up_x + vy * up_y < -400
        if not (-20 < height < 12 and (0.15 if is_falling else self._aim) < along < 1.15):
            return
        self._aim = rng.uniform(0.3, 0.95)
        hold_ms = rng.uniform(800, 2000) if rng.random() < self._CRADLE_CHANCE else rng.uniform(90, 220)
        self._ready_us = stage.now_us + int(1000 * (hold_ms + 100))
        late_ms = rng.uniform(60, 150) if rng.random() < self._MISS_CHANCE else rng.uniform(0, 6)
        stage.later(late_ms, lambda: self._tap(hold_ms))
