"""A place that holds balls: trough, outhole, plunger, saucer or lock.

An eject is confirmed by the ball arriving at the next device, or by its still being gone when the time is up. One
that falls back or jams is tried again, harder.
"""

from backbox.balls.ball_count import BallCount
from backbox.core.bus import Timer
from backbox.core.device import Device
from backbox.loading import boot_only
from backbox.reflex.header import SCANS_PER_MS, scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from backbox.balls.player_locks import PlayerLocks
    from backbox.parts import Parts
    from backbox.tables import BallDeviceRow

    class Feed(Protocol):
        def seems_gone(self, device: "BallDevice") -> bool: ...

    class Owner(Protocol):
        """Whoever keeps the count of all the balls."""

        paused: bool
        on_playfield: int
        wanted: int
        trough: "BallDevice"

        @property
        def feed(self) -> "Feed | None": ...
        @property
        def excess(self) -> int: ...
        @property
        def live(self) -> int: ...
        def by_hand(self) -> bool: ...
        def pump(self) -> None: ...
        def feeder_of(self, device: "BallDevice") -> "BallDevice | None": ...
        def arrived(self, device: "BallDevice") -> None: ...
        def left(self, device: "BallDevice", ejected: bool) -> None: ...
        def gave_up(self, device: "BallDevice") -> None: ...


_TRIES = const(6)
_WAIT_MS = const(100)  # when the time is up, but a ball is still moving
_MOST_WAITS = const(45)
_SETTLING_MS = const(500)


class BallDevice(Device):
    EVENTS = ("entered", "locked", "ejected")
    SEARCH_TURN = 1
    counts_at_entrance = False
    is_mechanical = False  # it lets a ball go by itself
    tested = False  # the kick under way is a coil test's, and is not tried again
    player_locks: "PlayerLocks | None" = None

    @boot_only
    def __init__(self, parts: "Parts", row: "BallDeviceRow", balls: "Owner") -> None:
        self._parts, self._balls = parts, balls
        self.name, self.kind, self.coil, self.manual = row["name"], row["kind"], row["coil"], row["manual"]
        self.room, self.points = row["room"], row["points"]
        self.hold_ms, self.eject_ms = row["hold_ms"], row["eject_ms"]
        self.target: BallDevice | None = None  # where it ejects to; None is the playfield
        self.count = 0  # a ball that is on its way out counts until it is confirmed
        self.locked = self.held = 0  # out of play until a multiball; and in play, but kept for the rules
        self.ejecting = False
        self.broken = False  # its last eject was given up
        if self.kind == "trough" and not self.counts_at_entrance:
            from backbox.balls.ball_queue import QueueCount

            self.counter: BallCount = QueueCount(parts, row, self.reconcile)
        elif not self.counts_at_entrance:
            self.counter = BallCount(parts, row, self.reconcile)
        self.flight = Timer(parts.bus, self._time_up)
        self.hold = Timer(parts.bus, balls.pump)
        self._failures = self._waits = 0
        self.just_ejected = False  # and not counted since, though the kick may have moved several

    def pause(self) -> None:
        for timer in (self.flight, self.hold, self.counter.timer):
            timer.stop()
        self._stop_ejecting()
        self.just_ejected, self._failures = False, 0

    def _stop_ejecting(self) -> None:
        self.ejecting = False

    def search_coils(self) -> "list[int]":
        return [self.coil] if self.coil is not None and self.may_be_searched() else []

    def may_be_searched(self) -> bool:
        if self.count or self.counter.timer.running:
            return False
        if self is self._balls.trough and (self._balls.wanted or not self.counter.switches[1:]):
            return False  # in a game that would serve a ball
        return not self.target or self.target.count < self.target.room

    def eject(self) -> None:
        if self.count and not (self.ejecting or self.broken or self.just_ejected) and self._can_eject():
            self.ejecting, self.tested = True, False
            self._fire()

    def _can_eject(self) -> bool:
        return self.coil is not None

    def _fire(self) -> None:
        coil = self.coil or 0
        self._parts.supply.pulse(coil, self._parts.coils.retry_ms(coil, self._failures), self.fired)

    def fired(self) -> None:
        self.ejecting = self.count > 0
        self._waits, self.counter.kicked_at = 0, self._parts.bus.now
        if not self._failures:
            self.counter.first_kicked_at = self.counter.kicked_at
        if self.ejecting:
            self.flight.start(self.eject_ms)
            if self.target:
                self.target.counter.touched = False

    def is_busy(self) -> bool:
        return self.ejecting or self.just_ejected or self.counter.timer.running or self.hold.running

    def is_short(self) -> bool:
        return self.counter.seen() < self.count

    def is_sending(self) -> bool:
        return self.flight.running

    def has_left(self) -> bool:
        return self.is_sending() and self._has_gone()

    def scans_since_kick(self) -> int:
        return scans_between(self.counter.kicked_at, self._parts.bus.now)

    def fell_back(self) -> bool:
        """Whether the ball that has just come in did so soon after a kick, and not by the far end."""
        is_soon = self.just_ejected or 0 < self.scans_since_kick() < (self.eject_ms + _SETTLING_MS) * SCANS_PER_MS
        counter, lane = self.counter, self.target
        has_cause = counter.moved_since(counter.switches[0]) or (lane is not None and lane.count > 0)
        return is_soon and (self._balls.feed is not None or (has_cause and not counter.entered))

    def _has_gone(self) -> bool:
        return self.is_short() and not self.counter.is_jammed()

    def seems_gone(self, arrived: bool = False) -> bool:
        """A ball that came in meanwhile hides the one that went out. `arrived` is that the next device has a ball."""
        target, counter, trough, feed = self.target, self.counter, self._balls.trough, self._balls.feed
        if self._has_gone() or counter.is_jammed():
            return self._has_gone()
        if feed and target is trough:
            return feed.seems_gone(self)
        if self is not trough or self.counts_at_entrance:
            return arrived and any(map(counter.moved_since, counter.switches))
        if (
            target
            and target.counter.touched
            and not (self._balls.on_playfield or target.count)
            and counter.moved_since(counter.switches[0])
        ):
            return True  # no other ball can have been there
        if counter.timer.running or counter.is_rolling():
            return arrived and counter.entered > 0 and counter.moved_since(counter.switches[0])
        if feed:
            return feed.seems_gone(self)
        if not target:
            return 1 < counter.seen() == self.count and counter.has_taken_one_in()
        return target.counter.touched and (counter.has_taken_one_in() or counter.is_stuck())

    def _time_up(self) -> None:
        target, feeder, gone = self.target, self._balls.feeder_of(self), self.seems_gone()
        rolling = feeder or self.counter.timer.running or self.counter.is_rolling()
        moving = (target and target.counter.timer.running) if gone else rolling
        if not (gone or moving):
            self.counter.is_stuck()
        if moving and self._waits < _MOST_WAITS:
            self._waits += 1
            self.flight.start(_WAIT_MS)
        elif gone:
            self.confirm(False)
        elif self.tested or (target and target.count >= target.room):
            self._stop_ejecting()  # until there is room again
            self._failures = int(self.counter.is_jammed())  # the next kick is then one more of this eject
            self.reconcile()
        elif self._failures + 1 < _TRIES:
            self._failures += 1
            self._take_in()
            self._fire()
        else:
            in_the_way = target.counter.first_free() if target and target.kind != "plunger" else []
            self.counter.fault("eject_failed", self.name, self.witnesses() + in_the_way)
            self.give_up()

    def witnesses(self) -> "list[int]":
        """The switches on whose word alone the ball has not gone."""
        counter, changed_at = self.counter, self._parts.switches.changed_at
        return [at for at in counter.holding() if scans_between(counter.kicked_at, changed_at[at]) <= 0][-1:]

    def give_up(self) -> None:
        self._stop_ejecting()
        self.broken, self._failures = True, 0
        self._balls.gave_up(self)

    def confirm(self, arrived: bool) -> None:
        """`arrived` is whether the next device has seen the ball."""
        self.flight.stop()
        self._stop_ejecting()
        self.just_ejected, self._failures = True, 0
        self.count -= 1
        if not arrived:
            self._balls.left(self, True)
        self._parts.bus.post(self.name, "ejected")
        if not self.counter.timer.running:
            self.counter.timer.start(1)

    def reconcile(self) -> None:
        if self.flight.running or self._balls.paused or self.counter.timer.running:
            return
        may_lose = self._balls.by_hand() and not self.counts_at_entrance
        if not (self.counter.is_rolling() or may_lose):
            may_lose = self.counter.check(
                self.just_ejected, self.count, self._balls.excess >= 0 and not self._balls.on_playfield
            )
        self._take_in()
        self.just_ejected = self.just_ejected and self.counter.is_rolling()
        # A ball cannot leave a trough by itself. There a switch that opens is a bad one, or its ball was a phantom.
        while self.is_short() and (may_lose or self._balls.excess > 0):
            self.lose()
        self._balls.pump()

    def _take_in(self) -> None:
        while self.counter.seen() > self.count and not self.counter.is_rolling():
            self._balls.arrived(self)
            self.counter.entered = max(0, self.counter.entered - 1)
        self.counter.counted()

    def lose(self) -> None:
        """A ball has gone with no eject of its own."""
        self.count -= 1
        self.locked = min(self.locked, self.count)
        self.held = min(self.held, self.count - self.locked)
        self.broken = False
        self._balls.left(self, False)
