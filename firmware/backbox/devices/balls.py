"""Knows where every ball is, and keeps as many in play as are `wanted`.

    outhole -> trough -> plunger -> playfield <-> saucers and locks

It posts `machine.drained` for a ball in play that has come home, `machine.lost` for one that a search did not find, and
`machine.stalled` when it has no ball to serve.
"""

from backbox.devices.ball_count import SETTLE_MS
from backbox.devices.ball_device import BallDevice
from backbox.devices.ball_search import BallSearch
from backbox.devices.bus import Timer
from backbox.devices.device import Device
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.parts import Parts
    from backbox.tables import BallsRow, Compiled

_MOST_WAITS = const(20)  # for fingers to leave the switches after a pause


class Balls(Device):
    SEARCH_TURN = 1

    @boot_only
    def __init__(self, parts: "Parts", table: "Compiled", row: "BallsRow") -> None:
        self._parts = parts
        self.devices = [BallDevice(parts, each, self) for each in table["ball_devices"]]
        self._outhole, self.plunger = self._first("outhole"), self._first("plunger")
        trough = self._first("trough") or self._outhole
        assert trough
        self.trough = trough
        trough.target = self.plunger
        if self._outhole and self._outhole is not trough:
            self._outhole.target = trough
        self.holders = [device for device in self.devices if device.kind in ("saucer", "lock")]
        self.installed = self._stated = row["installed"]
        self.on_playfield = 0
        self._wanted = self._waits = 0
        self.paused = False
        self._settling = Timer(parts.bus, self._carry_on)
        parts.bus.on("machine", "fault_cleared", self._believe_the_file)
        self.auto_launch = False
        self.keep_locks = False
        self.search = BallSearch(parts, row["search_s"], table["flippers"], self)
        self._has_launch_button = row["launch_button"] is not None
        parts.switches.on(row["launch_button"], True, self._launch)
        for switch in row["playfield_switches"]:
            parts.switches.on_playfield[switch] = 1
        parts.switches.playfield_hit = self._playfield_hit

    @boot_only
    def _first(self, kind: str) -> "BallDevice | None":
        return next(iter([device for device in self.devices if device.kind == kind] + [None]))

    @property
    def wanted(self) -> int:
        return self._wanted

    @property
    def known(self) -> int:
        return self.on_playfield + sum(device.count for device in self.devices)

    @property
    def usable(self) -> int:
        return self.known - sum(device.count for device in self.holders if device.broken)

    @property
    def live(self) -> int:
        """The balls in play, and those on their way into it."""
        held = sum(device.count - device.locked for device in self.holders if not device.broken)
        return self.on_playfield + held + self.trough.ejecting + (self.plunger.count if self.plunger else 0)

    @property
    def playfield_clear(self) -> bool:
        waiting = self.plunger.count if self.plunger and not self.plunger.ejecting else 0
        return self.live == waiting

    def recount(self) -> None:
        """Believes the switches, and gives broken devices another chance. For power-on, and between games."""
        if self.paused:
            return
        for device in self.devices:
            if not (device.ejecting or device.counter.timer.running):
                device.counter.check(False, device.count)
                device.count = device.counter.seen()
                device.broken = False
        self.on_playfield = min(self.on_playfield, max(0, self.installed - self.known + self.on_playfield))
        self._check_total()
        self.pump()

    def want(self, balls: int) -> None:
        self._wanted = min(balls, max(1, self.usable))
        self.pump()

    def want_fewer(self, balls: int) -> None:
        """Starts nothing, since the balls that are too many only have to drain."""
        self._wanted = balls

    def pause(self) -> None:
        self.paused = True
        self._settling.stop()
        self.search.restart()

    def resume(self) -> None:
        if self.paused:
            self._waits = 0
            self._settling.start(SETTLE_MS)
        else:
            self.recount()

    def _carry_on(self) -> None:
        self._waits += 1
        if self._waits < _MOST_WAITS and sum(device.counter.seen() for device in self.devices) > self.installed:
            self._settling.start(SETTLE_MS)
            return
        self.paused = False
        for device in self.devices:
            device.pause()
        self.recount()

    def _believe_the_file(self) -> None:
        if not any(fault.code == "too_many_balls" for fault in self._parts.bus.faults):
            self.installed = self._stated
            self.recount()

    def search_coils(self) -> "list[int]":
        empty = [device for device in self.devices if not device.count and device is not self.trough]
        return [device.coil for device in empty if device.coil is not None]

    def lock(self, device: BallDevice) -> bool:
        """Keeps a ball that has just entered, if there is another to serve in its place."""
        spare = self.trough.count - self.trough.ejecting - max(0, self.wanted - self.live)
        if not self.keep_locks or device.ejecting or device.count <= device.locked or spare < 1:
            return False
        device.locked += 1
        self.pump()
        self._parts.bus.post(device.name, "locked")
        return True

    def release_locks(self) -> None:
        for device in self.holders:
            device.locked = 0

    def pump(self) -> None:
        """Starts whatever ejects are called for. It is safe to call at any time."""
        if self.paused:
            return
        trough, plunger = self.trough, self.plunger
        if self._outhole and self._outhole is not trough:
            self._outhole.eject()
        for device in self.holders:
            if self.live < self.wanted and device.locked and not trough.count:
                device.locked -= 1
            if device.count > device.locked and not device.hold.running:
                device.eject()
        if self.live < self.wanted and not (plunger and (plunger.count or plunger.counter.timer.running)):
            trough.eject()
        if plunger and self.wanted and (self.auto_launch or not (plunger.manual or self._has_launch_button)):
            plunger.eject()
        if self.wanted and not self.live and not any(d.ejecting or d.counter.timer.running for d in self.devices):
            self._parts.bus.post("machine", "stalled")

    def _launch(self, _: int) -> None:
        if self.plunger and self.wanted:
            self.plunger.eject()

    def _playfield_hit(self, switch: int) -> None:
        if self.search.heard(switch):
            if self.plunger and self.plunger.flight.running and self.plunger.has_left():
                self.plunger.confirm(False)
            if self.auto_launch or not self._wanted:
                return
            if self.on_playfield or switch < 0 or (self.plunger or self.trough).is_short():  # or it was only shaken
                self.auto_launch = True
                self._parts.bus.post("machine", "launched")

    def left(self, device: BallDevice) -> None:
        if device.target is self.trough:
            self.trough.count += 1  # it can have gone nowhere else
        else:
            self.on_playfield += 1
            self.search.restart()

    def arrived(self, device: BallDevice) -> None:
        for source in self.devices:
            if source.target is device and source.flight.running:
                source.confirm(True)
                return
        if device is self.trough and self._outhole and self._outhole is not device:
            self._check_total()
            return
        for source in self.devices:
            if not self.on_playfield and source.target is not self.trough and source.has_left():
                source.confirm(False)  # it was quicker than its confirmation
        plunger = self.plunger
        is_one_too_many = not self.on_playfield and self.known > self.installed
        if is_one_too_many and plunger and plunger.count and plunger is not device and plunger.counter.blame_active():
            plunger.count, plunger.broken = 0, False  # the ball that it seemed to hold is this one
            self.on_playfield = 1
        was_in_play = self.on_playfield > 0
        self.on_playfield -= was_in_play
        self._check_total()
        self.search.restart()
        if device in self.holders:
            self._playfield_hit(-1)
            device.hold.start(device.hold_ms)
            self._parts.score(device.points)
        self._parts.bus.post(device.name, "entered")
        if device.kind == "lock":
            self.lock(device)
        elif was_in_play and device.kind in ("trough", "outhole") and self.live < self.wanted:
            self._parts.bus.post("machine", "drained")

    def _check_total(self) -> None:
        if self.known > self.installed:
            self.installed = self.known
            self._parts.bus.fault("too_many_balls", self.trough.name)

    def gave_up(self, device: BallDevice) -> None:
        if device in self.holders:
            device.locked = 0
            self._parts.bus.post("machine", "lost")
        elif device is self.plunger and not device.manual and not self.on_playfield:
            self._parts.bus.post("machine", "stalled")
        self.want(self.wanted)

    def write_off(self) -> None:
        """The search is over, and the balls on the playfield are not coming back."""
        self._parts.bus.fault("ball_missing", "machine")
        while self.on_playfield:
            self.on_playfield -= 1
            self._parts.bus.post("machine", "lost")
        self.want(self.wanted)
