"""A place that holds balls: trough, outhole, plunger, saucer or lock.

An eject is confirmed by the ball arriving at the next device, or by its still being gone when the time is up. One
that falls back or jams is tried again, harder.
"""

from backbox.devices.ball_count import BallCount
from backbox.devices.bus import Timer
from backbox.devices.device import Device
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from backbox.devices.parts import Parts
    from backbox.tables import BallDeviceRow

    class Owner(Protocol):
        """Whoever keeps the count of all the balls."""

        paused: bool

        def pump(self) -> None: ...
        def arrived(self, device: "BallDevice") -> None: ...
        def left(self, device: "BallDevice") -> None: ...
        def gave_up(self, device: "BallDevice") -> None: ...


_TRIES = const(6)
_CONFIRM_MS = const(1000)
_SLOW_CONFIRM_MS = const(2500)  # to reach another device and settle there, or to roll back down the shooter lane


class BallDevice(Device):
    EVENTS = ("entered", "locked", "ejected")

    @boot_only
    def __init__(self, parts: "Parts", table: "BallDeviceRow", balls: "Owner") -> None:
        self._parts = parts
        self._balls = balls
        self.name, self.kind, self.coil, self.manual = table["name"], table["kind"], table["coil"], table["manual"]
        self.hold_ms, self.points = table["hold_ms"], table["points"]
        self.target: BallDevice | None = None  # where it ejects to; None is the playfield
        self.count = 0  # a ball that is on its way out counts until it is confirmed
        self.locked = 0
        self.ejecting = False
        self.broken = False  # its last eject was given up
        self.counter = BallCount(parts, table, self._reconcile)
        self.flight = Timer(parts.bus, self._time_up)
        self.hold = Timer(parts.bus, balls.pump)
        self._failures = 0
        self._just_ejected = False

    def pause(self) -> None:
        for timer in (self.flight, self.hold, self.counter.timer):
            timer.stop()
        self.ejecting = False

    def eject(self) -> None:
        if self.count and not self.ejecting and not self.broken and self.coil is not None:
            self.ejecting = True
            self._failures = 0
            self._fire()

    def _fire(self) -> None:
        coil = self.coil or 0
        self._parts.supply.pulse(coil, self._parts.coils.retry_ms(coil, self._failures), self._fired)

    def _fired(self) -> None:
        self.ejecting = self.count > 0
        if self.ejecting:
            self.flight.start(_SLOW_CONFIRM_MS if self.target or self.kind == "plunger" else _CONFIRM_MS)

    def is_short(self) -> bool:
        return self.counter.seen() < self.count

    def has_left(self) -> bool:
        return self.flight.running and self.is_short()

    def _time_up(self) -> None:
        if self.is_short():
            self.confirm(False)
            return
        self._failures += 1
        if self._failures < _TRIES:
            self._fire()
        else:
            self.ejecting, self.broken = False, True
            self._parts.bus.fault("eject_failed", self.name)
            self._balls.gave_up(self)

    def confirm(self, arrived: bool) -> None:
        """`arrived` is whether the next device has seen the ball."""
        self.flight.stop()
        self.ejecting = False
        self._just_ejected = arrived
        self.count -= 1
        if not arrived:
            self._balls.left(self)
        self._parts.bus.post(self.name, "ejected")
        if not self.counter.timer.running:
            self.counter.timer.start(1)

    def _reconcile(self) -> None:
        if self.flight.running or self._balls.paused:
            return
        self.counter.check(self._just_ejected, self.count)
        self._just_ejected = False
        while self.counter.seen() > self.count:
            self.count += 1
            self._balls.arrived(self)
        # A ball cannot leave a trough by itself, so there a switch that opens is a bad switch.
        while self.is_short() and self.kind != "trough":
            self.count -= 1
            self.locked = min(self.locked, self.count)
            self._balls.left(self)
            self.broken = False
        self._balls.pump()
