"""What a hit on the playfield says about where the balls are, and whether a ball did it at all."""

from backbox.balls.ball_ledger import BallLedger
from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.balls.ball_device import BallDevice
    from backbox.parts import Parts
    from backbox.tables import BallsRow, Compiled

_SAME_BALL_SCANS = const(40)


class BallSightings(BallLedger):
    @boot_only
    def __init__(self, parts: "Parts", table: "Compiled", row: "BallsRow") -> None:
        super().__init__(parts, table, row)
        self._believed_at = parts.bus.now - _SAME_BALL_SCANS
        for switch in row["playfield_switches"]:
            parts.switches.on_playfield[switch] = 1
        parts.switches.playfield_hit = self._playfield_hit

    def _playfield_hit(self, _: int) -> bool:
        """Returns whether a ball did it. A coil can shake a switch shut."""
        if self.auto_launch and self.on_playfield and not (self._unseen or self.searcher.round):
            self.searcher.heard()  # the usual case, which has to be quick
            if self._lane and self.plunger and self.plunger.flight.running:
                self._lane.heard()
            return True
        if (self._parts.bus.now - self._believed_at) & CLOCK_MASK < _SAME_BALL_SCANS:
            return True  # as from a spinner that is still turning
        if is_real := self._judge():
            self._believed_at = self._parts.bus.now
        return is_real

    def _judge(self) -> bool:
        shaking, flipped = self._parts.supply.shaking.running, self.searcher.has_just_flipped()
        leaving = [device for device in self.devices if not device.target and self._may_have_left(device)]
        if self.searcher.round and shaking:
            self.searcher.in_doubt = True
            return False
        if self.on_playfield == self._unseen and not [device for device in leaving if device is not self.trough]:
            if shaking:
                return self._kick_moved_nothing()
            if flipped:
                return bool(self.on_playfield or leaving or self.trough.ejecting)  # it may be a ball, but is no proof
        self._ball_heard(shaking, bool(leaving))
        return True

    def _may_have_left(self, device: "BallDevice") -> bool:
        has_moved = device.flight.running and device.counter.moved_since(device.counter.switches[0])
        return has_moved or device.has_left() or device.is_short()

    def _kick_moved_nothing(self) -> bool:
        """Then the trough says nothing of where the ball is, as when a test of the rules hits switches by hand."""
        trough = self.trough
        if not trough.flight.running or trough.counts_at_entrance or self._parts.reflex.is_driven(trough.coil or 0):
            return False
        return not any(map(trough.counter.moved_since, trough.counter.switches))

    def _ball_heard(self, shaking: bool, leaving: bool) -> None:
        plunger, trough = self.plunger, self.trough
        self.searcher.heard()
        self._played = self._played or not (self.on_playfield or leaving or shaking)
        if self._lane:
            self._lane.heard()
        if not (shaking or self.on_playfield) and self.live < 2:  # or it may be a ball from a saucer or a lock
            lane = trough.target
            is_overdue = trough.counts_at_entrance and trough.scans_since_kick() > trough.eject_ms * SCANS_PER_MS
            unseen = is_overdue and lane is not None and not lane.counter.touched  # by a dead switch
            self._hit_in_flight = trough.flight.running and (not lane or lane.counter.touched or unseen)
            has_left = trough.has_left() if lane else self._may_have_left(trough) and trough.flight.running
            if self._hit_in_flight and (has_left or unseen) and not (lane and lane.counter.seen()):
                trough.confirm(False)  # it was plunged at once
            elif self.live == 0 and trough.is_short() and not trough.counter.timer.running:
                trough.lose()  # its drain was a phantom
        if shaking:
            return
        self.untried = False
        if not (any(device.has_left() for device in self.holders) or (plunger and plunger.count)):
            self._unseen = max(0, min(self._unseen, self.on_playfield - 1))
        if self.wanted and not self.auto_launch and (self.on_playfield or leaving or self._hit_in_flight):
            self._launched()
