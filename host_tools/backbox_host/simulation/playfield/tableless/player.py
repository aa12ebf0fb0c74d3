"""A seeded player who cannot see the ball: they plunge, and flip at random while one is loose or a side game is on."""

import random

from backbox_host.simulation.playfield.tableless.side_game import SideGame
from backbox_host.simulation.playfield.tableless.world import TablelessWorld

_PLUNGE_AFTER_US = 1_500_000
_BETWEEN_SIDE_HITS_US = 800_000
_FLIP_MS = (90, 300)
_BETWEEN_FLIPS_US = (500_000, 2_500_000)


class BlindPlayer:
    def __init__(self, world: TablelessWorld, side_game: SideGame, seed: int) -> None:
        self._side_game = side_game
        self._world, self._stage = world, world.stage
        self._random = random.Random(f"player {seed}")
        machine = world.stage.machine
        self._buttons = list(dict.fromkeys(flipper.button for flipper in machine.flippers.values()))
        self._can_plunge = any(row.kind == "plunger" and row.manual for row in machine.ball_devices.values())
        self._lane_empty_us = self._flip_due_us = self._side_hit_due_us = 0
        self.away = False

    def look(self) -> None:
        world, now_us, rng = self._world, self._stage.now_us, self._random
        if not world.has_ball_to_plunge:
            self._lane_empty_us = now_us
        elif self._can_plunge and now_us - self._lane_empty_us > _PLUNGE_AFTER_US:
            self._lane_empty_us = now_us
            world.plunge()
        if now_us >= self._side_hit_due_us:
            self._side_hit_due_us = now_us + _BETWEEN_SIDE_HITS_US
            self._side_game.look()
        if (world.loose or self._side_game.is_on) and self._buttons and now_us >= self._flip_due_us:
            self._flip_due_us = now_us + rng.randint(*_BETWEEN_FLIPS_US)
            self._stage.tap_switch(rng.choice(self._buttons), rng.uniform(*_FLIP_MS))
