"""A row of seats along which balls roll to the eject end, as in a trough or a lock."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

from backbox_host.simulation.playfield.stage import Stage

ROLL_MS = 60
LEAST_EJECT_FORCE = 0.75  # below this the ball hops off its switch and falls back
HOP_MS = 250
_ENTRANCE_GAP_MS = 300  # an entrance switch cannot count balls that touch, so a flap keeps them apart


class BallRow:
    """Each seat may have a switch. A ball that finds no room, or finds that it may not enter, waits uncounted."""

    def __init__(
        self, stage: Stage, switches: Sequence[str | None], balls: Iterable[int] = (), counts_entries: bool = False
    ) -> None:
        self._stage, self._switches = stage, switches
        self.waiting = deque(balls)
        self.seats = [self.waiting.popleft() if self.waiting else None for _ in switches]
        self.may_enter: Callable[[], bool] = lambda: True
        self.moved: Callable[[], None] = lambda: None
        self._settled = [ball is not None for ball in self.seats]
        self._gap_ms = _ENTRANCE_GAP_MS * counts_entries
        self._flap_is_shut = False
        for switch, full in zip(switches, self._settled, strict=True):
            stage.set_switch(switch, full)

    @property
    def count(self) -> int:
        return len(self.seats) - self.seats.count(None)

    def arrive(self, ball: int) -> None:
        self.waiting.append(ball)
        self.roll()

    def roll(self) -> None:
        for seat, ball in enumerate(self.seats):
            if ball is None:
                if seat + 1 < len(self.seats):
                    ball = self.take(seat + 1)
                elif self.waiting and not self._flap_is_shut and self.may_enter():
                    ball = self.waiting.popleft()
                if ball is not None:
                    self.put(seat, ball, ROLL_MS)
        self.moved()

    def take(self, seat: int) -> int | None:
        """The ball that has come to rest there, if any. Call `roll` once it has gone or been put back."""
        if not self._settled[seat]:
            return None
        ball, self.seats[seat], self._settled[seat] = self.seats[seat], None, False
        self._stage.set_switch(self._switches[seat], False)
        if self._gap_ms and seat + 1 == len(self.seats):
            self._flap_is_shut = True
            self._stage.later(self._gap_ms, self._open_flap)
        return ball

    def _open_flap(self) -> None:
        self._flap_is_shut = False
        self.roll()

    def put(self, seat: int, ball: int, after_ms: float) -> None:
        def rest() -> None:
            self._settled[seat] = True
            self.roll()

        def land() -> None:
            self._stage.set_switch(self._switches[seat], True)
            self._stage.later(ROLL_MS, rest)

        self.seats[seat] = ball
        self._stage.later(after_ms, land)
