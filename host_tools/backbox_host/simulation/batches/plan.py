"""Divides many games into batches, each for a machine that has just been switched on.

The division depends on the number of games alone, so the results do not depend on the computer.
"""

import math
import random
from typing import NamedTuple

from backbox.game.saved import Saved

_FEWEST_GAMES = 2  # so that what one game leaves behind is met by another


class Batch(NamedTuple):
    number: int  # from 1
    games: int
    seed: int
    games_before: int = 0  # in the earlier batches

    @property
    def saved_data(self) -> dict[str, int]:
        """What it starts with. Without this, `game.random` would draw the same series in every batch."""
        return {"seed": self.seed} if self.number > 1 else {}

    def saved(self) -> Saved:
        saved = Saved()
        saved.data |= self.saved_data
        return saved


def batches_of(games: int, seed: int) -> list[Batch]:
    """More games make both more batches and longer ones. The first has the seed itself."""
    count = max(1, games // max(_FEWEST_GAMES, math.isqrt(games) // 2))
    each, left_over = divmod(games, count)
    rng = random.Random(f"batches {seed}")
    return [
        Batch(at + 1, each + (at < left_over), rng.getrandbits(30) if at else seed, at * each + min(at, left_over))
        for at in range(count)
    ]
