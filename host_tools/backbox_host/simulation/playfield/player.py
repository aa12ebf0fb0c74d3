"""A seeded automatic player, who touches only the buttons, the plunger and the cabinet."""

import random

from backbox_host.simulation.playfield.world import World

LOOK_US = 4000
_SLOW_LOOK_MS = 500
_STILL_LOOKS = 10  # before a ball that has come to rest is nudged


class Player:
    def __init__(self, world: World, seed: int) -> None:
        self._world, self._stage = world, world.stage
        self._random = random.Random(f"player {seed}")
        self._controls = [look for kind in world.kinds.values() for look in kind.player_controls(self._random)]
        self._last_seen: dict[int, tuple[int, int, int]] = {}  # where each ball was, and for how many looks
        self.away = False  # they still nudge a ball that is stuck
        self._stage.later(_SLOW_LOOK_MS, self._look_around)

    def look(self) -> None:
        for ball in self._stage.balls:
            for look in self._controls:
                look(ball)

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
