"""Score reels as drums of ten digits, which know nothing of the score."""

import random

from backbox_host.machine.kinds.reels import Reels
from backbox_host.simulation.playfield.stage import Stage

_RETURN_MS = 15  # the spring turns the drum once the coil lets go
_NEEDED_FORCE = (0.4, 0.7)  # to draw the pawl over the next tooth, which differs from stroke to stroke


class Drum:
    def __init__(self, stage: Stage, coil: str, switch: str, rng: random.Random) -> None:
        self._stage, self._switch, self._random = stage, switch, rng
        self.digit = rng.randrange(10)
        self.is_stuck = self._is_turning = False
        stage.set_switch(switch, self.digit == 0)
        stage.on_pulse(coil, self._let_go)

    def free(self) -> None:
        self.is_stuck = False

    def _let_go(self, force: float) -> None:
        if force >= self._random.uniform(*_NEEDED_FORCE) and not (self.is_stuck or self._is_turning):
            self._is_turning = True
            self._stage.later(_RETURN_MS, self._arrive)

    def _arrive(self) -> None:
        self.digit, self._is_turning = (self.digit + 1) % 10, False
        self._stage.set_switch(self._switch, self.digit == 0)


class ScoreReels:
    """They start wherever the last game left them, which is anywhere."""

    def __init__(self, stage: Stage, seed: int) -> None:
        self._rows = stage.machine.devices(Reels)
        self.drums = {
            coil: Drum(stage, coil, switch, random.Random(f"reel {seed} {coil}"))
            for row in self._rows.values()
            for coil, switch in zip(row.coils, row.switches, strict=True)
        }

    def digits(self) -> dict[str, str]:
        """What each row shows, from left to right."""
        return {name: "".join(str(self.drums[coil].digit) for coil in row.coils) for name, row in self._rows.items()}
