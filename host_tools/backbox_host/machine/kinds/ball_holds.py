"""Ball holds: they keep balls in saucers until the rules let them go."""

from dataclasses import dataclass

from backbox_host.machine.kinds.ball_rule import Keeper


@dataclass(frozen=True, kw_only=True)
class BallHold(Keeper):
    LIMIT = 32
