"""Keeps as many balls in play as are `wanted`. Each device names the one that it ejects to, as in:

    outhole -> trough -> plunger -> playfield <-> saucers and locks

It posts `machine.stalled` when it has no ball to serve.
"""

from backbox.balls.ball_sightings import BallSightings
from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.balls.ball_device import BallDevice
    from backbox.parts import Parts
    from backbox.tables import BallsRow, Compiled

_WAIT_MS = const(500)  # for fingers to leave the switches after a pause
_MOST_WAITS = const(20)


class Balls(BallSightings):
    @boot_only
    def __init__(self, parts: "Parts", table: "Compiled", row: "BallsRow") -> None:
        super().__init__(parts, table, row)
        self._waits = 0
        self._settling = Timer(parts.bus, self._carry_on)
        parts.bus.on("machine", "fault_cleared", self._believe_the_file)
        self.keep_locks = False

    @property
    def usable(self) -> int:
        return self.known - sum(device.count for device in self.holders if device.broken)

    def recount(self) -> None:
        """Believes the switches, and gives broken devices another chance. For power-on, and between games."""
        if self.paused:
            return
        for device in self.devices:
            if not (device.ejecting or device.counter.timer.running or device.counter.is_jammed()):
                device.counter.check(False, device.count)
                device.count = device.counter.seen()
                device.broken = False
        trough = self.trough
        if trough.counts_at_entrance and not (trough.ejecting or trough.counter.timer.running):
            trough.counter.set_count(max(trough.count, trough.count + self.stated - self.known))  # it cannot see them
            trough.count = trough.counter.seen()
        self.on_playfield = max(0, self.on_playfield - max(0, self.excess))
        self.installed = max(self.stated, min(self.installed, self.known))
        if self.excess > 0:
            self.doubt_excess()
        self.pump()

    def want(self, balls: int) -> None:
        self.wanted = min(balls, max(1, self.usable))
        self.pump()

    def ball_started(self, _kept: "dict[str, Any]") -> None:
        self.free_serves = 0

    def ball_ended(self, _kept: "dict[str, Any]") -> None:
        self.left_over = True
        self.release_held()

    def pause(self) -> None:
        self.paused = True
        self._settling.stop()
        self.searcher.restart()

    def resume(self) -> None:
        if self.paused:
            self._waits = 0
            self._settling.start(_WAIT_MS)
        else:
            self.recount()
            self.accept_excess()

    def _carry_on(self) -> None:
        self._waits += 1
        if self._waits < _MOST_WAITS and sum(device.counter.seen() for device in self.devices) > self.installed:
            self._settling.start(_WAIT_MS)
            return
        self.paused, known = False, self.known
        for device in self.devices:
            device.pause()
        self.recount()
        # A ball that was being served as the game was put aside has gone into play.
        self.on_playfield += max(0, min(known - self.known, self.wanted - self.live))

    def _believe_the_file(self) -> None:
        if not any(fault.code == "too_many_balls" for fault in self._parts.bus.faults):
            self.installed = self.stated
            self.recount()

    def lock(self, device: "BallDevice") -> bool:
        """Keeps a ball that has just entered, if there is another to serve. A virtual lock counts it regardless."""
        at_home = sum(each.count for each in self.devices if each.kind in ("trough", "outhole"))
        spare = at_home - self.trough.ejecting - max(0, self.wanted - self.live)
        may_lock = self.keep_locks and self._parts.scoring
        stays = counts = may_lock and not device.ejecting and device.count > device.locked and spare > 0
        if device.player_locks:
            counts = may_lock and device.player_locks.add()
            stays = stays and counts and device.locked < min(device.player_locks.count, device.room - 1)
        if stays:
            device.locked += 1
            device.held = min(device.held, device.count - device.locked)
            self.pump()
        if counts:
            self._parts.bus.post(device.name, "locked")
        return counts

    def release_locks(self, devices: "list[BallDevice] | None" = None) -> None:
        for device in self.holders if devices is None else devices:
            device.locked = 0
            if device.player_locks:
                device.player_locks.count = 0

    def release_held(self) -> None:
        for device in self.holders:
            device.held = 0
        self.pump()

    def pump(self) -> None:
        """Starts whatever ejects are called for, once the events so far have been heard. It is safe at any time."""
        self._parts.bus.later(self._pump)

    def _pump(self) -> None:
        if self.paused:
            return
        trough, plunger, lane = self.trough, self.plunger, self._lane
        at_home = trough.count
        for device in self.devices:
            if device.kind == "outhole" and device is not trough:
                at_home += device.count * (not device.broken)
                self._eject(device)
        for device in self.holders:
            if device.locked and not at_home and self.live < self.wanted:
                device.locked -= 1
            is_leaving = device.counter.timer.running and device.is_short()
            if device.count > device.locked + device.held and not (device.hold.running or is_leaving):
                self._eject(device)
        is_in_doubt = self._doubted is trough and self._doubt.running and self.excess > 0
        is_counting = trough.counter.timer.running or trough.counter.is_rolling()
        is_held_up = trough.hold.running or (plunger and plunger.hold.running)
        if self.live < self.wanted and not (is_in_doubt or is_counting or is_held_up):
            self._eject(trough)
        if plunger and lane and lane.should_launch():
            self._eject(plunger)
        is_out = self.live == (lane.stranded() if lane else 0) and not (is_in_doubt or is_counting)
        if self.wanted and is_out and not any(d.is_busy() for d in self.devices):
            self._parts.bus.post("machine", "stalled")

    def _eject(self, device: "BallDevice") -> None:
        """Waits for room at the far end. Only a trough may take a ball in while it sends one out."""
        target = device.target
        if device.ejecting or device.broken or not device.count:
            return
        if device is not self.trough and any(each.ejecting for each in self.devices if each.target is device):
            return
        if target and target.count >= target.room:
            if target.broken and device in self.holders:
                device.give_up()
            elif target.locked == target.count and not target.ejecting:
                target.locked -= 1
                target.hold.start(1)
            return
        if target and any(each.ejecting for each in self.devices if each.target is target):
            return
        if not target or target is self.trough or not (target.ejecting or target.counter.timer.running):
            device.eject()

    def gave_up(self, device: "BallDevice") -> None:
        if device in self.holders:
            device.locked = device.held = 0
            self._parts.bus.post("machine", "lost")
        self.want(self.wanted)

    def mark_balls_lost(self) -> None:
        super().mark_balls_lost()
        self.want(self.wanted)
