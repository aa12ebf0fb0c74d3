"""With no table: the play while the rules hold the ball, as on a small playfield with a ball of its own."""

import random
from collections.abc import Callable

from backbox_host.simulation.playfield.tableless.world import TablelessWorld

WAIT_S = 60  # longer than an award takes to show


class SideGame:
    """Once the rules have held the only ball for `WAIT_S`, random switches are hit until they let it go.

    `holders` gives the devices in which they hold one now.
    """

    def __init__(self, world: TablelessWorld, holders: Callable[[], list[str]], seed: int) -> None:
        self._world, self._holders = world, holders
        self._random = random.Random(f"side game {seed}")
        self._free_us = 0
        self.is_on = False
        self.played_for: dict[str, None] = {}  # the devices, in order

    def look(self) -> None:
        """It hits one switch at most."""
        world, stage = self._world, self._world.stage
        holders = [] if world.loose or world.has_ball_to_plunge else self._holders()
        if not holders:
            self._free_us = stage.now_us
        self.is_on = stage.now_us - self._free_us > WAIT_S * 1_000_000
        if self.is_on and world.switches:
            self.played_for |= dict.fromkeys(holders)
            world.hit(self._random.choice(world.switches), lambda: None)
