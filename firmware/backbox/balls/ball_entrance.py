"""Counts the balls that pass the one switch at a device's entrance. It cannot see them leave."""

from backbox.balls.ball_count import BallCount
from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.reflex.header import SCANS_PER_MS, scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.bus import Handler
    from backbox.parts import Parts
    from backbox.tables import BallDeviceRow

_BOUNCE_MS = const(200)  # a closure this soon after an opening is the same ball
_MOVE_UP_MS = const(1000)  # after a ball has left, for the last of the others to roll off the switch
_RESTING_MS = const(2500)  # a ball that stays on the switch for this long has nowhere to go


class EntranceCount(BallCount):
    @boot_only
    def __init__(self, parts: "Parts", row: "BallDeviceRow", settled: "Handler") -> None:
        super().__init__(parts, row, settled)
        self._room = row["room"]
        self._balls = 0
        self._bounce = Timer(parts.bus, bool)
        self._moving_up = Timer(parts.bus, self._should_have_opened)

    def _edge(self, switch: int) -> None:
        self.blamed = [each for each in self.blamed if each != switch]
        if switch == self._jam:
            return
        if not self._parts.switches.active[switch]:
            self._bounce.start(_BOUNCE_MS)
            return
        self._unsettled.start(_RESTING_MS)
        if not self._bounce.running:
            self._touch()
            self._balls = min(self._balls, self._room) + 1  # one may be on its way out
            self.timer.start(self.settle_ms)

    def is_full(self) -> bool:
        return self._holds(self.switches[0]) and self.has_rested()

    def has_rested(self) -> bool:
        return not self._unsettled.running

    def seen(self) -> int:
        return min(self._balls, self._room)

    def first_free(self) -> "list[int]":
        return self.switches

    def one_left(self) -> None:
        self.set_count(self._balls - 1)
        self._moving_up.start(_MOVE_UP_MS)

    def _should_have_opened(self) -> None:
        has_had_time = scans_between(self.kicked_at, self._parts.bus.now) >= _MOVE_UP_MS * SCANS_PER_MS
        if has_had_time and self.is_full() and not self.moved_since(self.switches[0]):
            self.blame("stuck_closed", self.switches[0])

    def check(self, just_ejected: bool, held: int, in_sight: bool = False) -> bool:
        self.set_count(self._room if self.is_full() and not (just_ejected or self._moving_up.running) else self._balls)
        return False

    def set_count(self, balls: int) -> None:
        self._balls = max(0, min(balls, self._room))
