"""A place that holds balls: trough, outhole, plunger, saucer or lock.

An eject is confirmed by the ball arriving at the next device, or by its still being gone when the time is up. One
that falls back or jams is tried again, harder.
"""

from backbox.devices.ball_count import BallCount
from backbox.devices.bus import Timer
from backbox.devices.device import Device
from backbox.loading import boot_only
from backbox.reflex.header import SCANS_PER_MS, scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from backbox.devices.parts import Parts
    from backbox.devices.player_locks import PlayerLocks
    from backbox.tables import BallDeviceRow

    class Owner(Protocol):
        """Whoever keeps the count of all the balls."""

        paused: bool
        has_outhole: bool
        on_playfield: int
        trough: "BallDevice"

        @property
        def excess(self) -> int: ...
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
    player_locks: "PlayerLocks | None" = None

    @boot_only
    def __init__(self, parts: "Parts", row: "BallDeviceRow", balls: "Owner") -> None:
        self._parts, self._balls = parts, balls
        self.name, self.kind, self.coil, self.manual = row["name"], row["kind"], row["coil"], row["manual"]
        self.room, self.points = row["room"], row["points"]
        self.hold_ms, self._eject_ms = row["hold_ms"], row["eject_ms"]
        self.target: BallDevice | None = None  # where it ejects to; None is the playfield
        self.count = 0  # a ball that is on its way out counts until it is confirmed
        self.locked = self.held = 0  # out of play until a multiball; and in play, but kept for the rules
        self.ejecting = False
        self.broken = False  # its last eject was given up
        if not self.counts_at_entrance:
            self.counter = BallCount(parts, row, self.reconcile)
        self.flight = Timer(parts.bus, self._time_up)
        self.hold = Timer(parts.bus, balls.pump)
        self._failures = self._waits = 0
        self.just_ejected = False  # and not counted since, though the kick may have moved several

    def pause(self) -> None:
        for timer in (self.flight, self.hold, self.counter.timer):
            timer.stop()
        self._stop_ejecting()
        self.just_ejected = False

    def _stop_ejecting(self) -> None:
        self.ejecting = False

    def search_coils(self) -> "list[int]":
        return [self.coil] if self.coil is not None and self.may_be_searched() else []

    def may_be_searched(self) -> bool:
        if self.count or self.counter.timer.running or self is self._balls.trough:
            return False
        return not self.target or self.target.count < self.target.room

    def eject(self) -> None:
        if self.count and not (self.ejecting or self.broken or self.just_ejected) and self._can_eject():
            self.ejecting = True
            self._failures = 0
            self._fire()

    def _can_eject(self) -> bool:
        return self.coil is not None

    def _fire(self) -> None:
        coil = self.coil or 0
        self._parts.supply.pulse(coil, self._parts.coils.retry_ms(coil, self._failures), self._fired)

    def _fired(self) -> None:
        self.ejecting = self.count > 0
        self._waits, self.counter.kicked_at = 0, self._parts.bus.now
        if not self._failures:
            self.counter.first_kicked_at = self.counter.kicked_at
        if self.ejecting:
            self.flight.start(self._eject_ms)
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
        return 0 < self.scans_since_kick() < (self._eject_ms + _SETTLING_MS) * SCANS_PER_MS and not self.counter.entered

    def _has_gone(self) -> bool:
        return self.is_short() and not self.counter.is_jammed()

    def seems_gone(self, arrived: bool = False) -> bool:
        """A ball that came in meanwhile hides the one that went out. `arrived` is that the next device has a ball."""
        target, counter, trough = self.target, self.counter, self._balls.trough
        if self._has_gone() or counter.is_jammed():
            return self._has_gone()
        if target is trough:
            may_have_it = trough.ejecting or trough.counter.seen() > trough.count
            return may_have_it and trough.counter.touched and counter.moved_since(counter.switches[0])
        if self is not trough or self.counts_at_entrance:
            return arrived and any(map(counter.moved_since, counter.switches))
        if (
            target
            and target.counter.touched
            and not self._balls.on_playfield
            and counter.moved_since(counter.switches[0])
        ):
            return True  # no other ball can have been there
        if counter.timer.running or counter.is_rolling():
            return arrived and counter.entered and counter.moved_since(counter.switches[0])
        if self._balls.has_outhole:
            feeder = self._balls.feeder_of(self)
            return bool(feeder and counter.seen() == self.count and counter.touched and feeder.seems_gone())
        return bool(target and target.counter.touched and counter.has_taken_one_in())

    def _time_up(self) -> None:
        target, feeder, gone = self.target, self._balls.feeder_of(self), self.seems_gone()
        rolling = feeder or self.counter.timer.running or self.counter.is_rolling()
        moving = (target and target.counter.timer.running) if gone else rolling
        if moving and self._waits < _MOST_WAITS:
            self._waits += 1
            self.flight.start(_WAIT_MS)
        elif gone:
            self.confirm(False)
        elif target and target.count >= target.room:
            self._stop_ejecting()  # until there is room again
            self.reconcile()
        elif self._failures + 1 < _TRIES:
            self._failures += 1
            self._take_in()
            self._fire()
        else:
            self._parts.bus.fault("eject_failed", self.name)
            self.give_up()

    def give_up(self) -> None:
        self._stop_ejecting()
        self.broken = True
        self._balls.gave_up(self)

    def confirm(self, arrived: bool) -> None:
        """`arrived` is whether the next device has seen the ball."""
        self.flight.stop()
        self._stop_ejecting()
        self.just_ejected = True
        self.count -= 1
        if not arrived:
            self._balls.left(self, True)
        self._parts.bus.post(self.name, "ejected")
        if not self.counter.timer.running:
            self.counter.timer.start(1)

    def reconcile(self) -> None:
        if self.flight.running or self._balls.paused or self.counter.timer.running:
            return
        may_lose = False
        if not self.counter.is_rolling():
            may_lose = self.counter.check(self.just_ejected, self.count)
            self.just_ejected = False
        self._take_in()
        # A ball cannot leave a trough by itself. There a switch that opens is a bad one, or its ball was a phantom.
        while self.is_short() and (may_lose or self._balls.excess > 0):
            self.lose()
        self._balls.pump()

    def _take_in(self) -> None:
        while self.counter.seen() > self.count and not self.counter.is_rolling():
            self._balls.arrived(self)
        self.counter.entered = self.counter.entered and (self.counter.is_rolling() or self.counter.is_jammed())

    def lose(self) -> None:
        """A ball has gone with no eject of its own."""
        self.count -= 1
        self.locked = min(self.locked, self.count)
        self.held = min(self.held, self.count - self.locked)
        self.broken = False
        self._balls.left(self, False)
