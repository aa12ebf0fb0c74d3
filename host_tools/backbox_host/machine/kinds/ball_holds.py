"""Ball holds: they keep balls in saucers until the rules let them go."""

from backbox_host.machine.keys.record import record
from backbox_host.machine.kinds.ball_rule import Keeper


@record
class BallHold(Keeper):
    LIMIT = 32
