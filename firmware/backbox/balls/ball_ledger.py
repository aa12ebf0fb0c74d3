"""Knows where every ball is: in a device, or on the playfield.

It posts `machine.drained` for a ball in play that has come home, `machine.lost` for one that a search did not find, and
`machine.launched` at a ball's first real hit.
"""

from backbox.balls.ball_device import BallDevice
from backbox.balls.ball_search import BallSearch
from backbox.core.bus import Timer
from backbox.core.device import Device
from backbox.loading import boot_only
from backbox.reflex.header import SCANS_PER_MS
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.balls.ball_lane import Lane
    from backbox.balls.ball_outhole import OutholeFeed
    from backbox.parts import Parts
    from backbox.tables import BallDeviceRow, BallsRow, Compiled

_PHANTOM_MS = const(3000)  # a ball too many is believed once it has lasted this long
_FREE_SERVES = const(3)
_BY_HAND_MS = const(5000)  # after the door has shut, for what a hand moved to settle
_HOMES = ("trough", "outhole")


class BallLedger(Device):
    """A served ball that no switch has seen is `_unseen`: it may be waiting in the lane."""

    _lent: "BallDevice | None" = None  # it has a ball that a hand seems to have taken from the trough
    _vanished = False  # from the shooter lane, while no ball was being played
    _owed = False  # a ball has drained, and a ball too many passes for it

    @boot_only
    def __init__(self, parts: "Parts", table: "Compiled", row: "BallsRow") -> None:
        self._parts = parts
        self.devices = [self._build(each) for each in table["ball_devices"]]
        for device, each in zip(self.devices, table["ball_devices"]):
            device.target = None if each["to"] is None else self.devices[each["to"]]
        kinds = {device.kind: device for device in self.devices}
        self.plunger, self.trough = kinds.get("plunger"), kinds.get("trough") or kinds["outhole"]
        self.feed: OutholeFeed | None = None
        if kinds.get("outhole", self.trough) is not self.trough:
            from backbox.balls import ball_outhole

            self.feed = ball_outhole.OutholeFeed(kinds["outhole"], self)
        self._lane: Lane | None = None
        if self.plunger:
            from backbox.balls import ball_lane

            self._lane = ball_lane.Lane(parts, self, self.plunger, row["launch_button"])
        self.holders = [device for device in self.devices if device.kind in ("saucer", "lock")]
        self.installed = self.stated = row["installed"]
        self.on_playfield = self.wanted = self._unseen = self.free_serves = 0
        self.paused = self.auto_launch = self.untried = self._played = False
        self.left_over = False  # that ball may be stuck, and not waiting
        self._hit_in_flight = False  # the playfield has been hit before the serve was confirmed
        self._doubted: BallDevice | None = None  # where the last ball too many turned up
        self._doubt = Timer(parts.bus, self.accept_excess)
        self._door_shut = Timer(parts.bus, bool)
        parts.switches.on(table["door_switch"], False, lambda _: self._door_shut.start(_BY_HAND_MS))
        self.searcher = BallSearch(parts, row["search_s"], table["flippers"], self)
        for button in [each["button"] for each in table["flippers"]] + [
            table["game"] and table["game"]["start_button"]
        ]:
            parts.switches.on(button, True, self.searcher.pressed)

    @boot_only
    def _build(self, row: "BallDeviceRow") -> BallDevice:
        if row["is_elaborate"]:
            from backbox.balls.ball_ejects import RoutedBallDevice

            device: BallDevice = RoutedBallDevice(self._parts, row, self)
        else:
            device = BallDevice(self._parts, row, self)
        if row["player_locks"]:
            from backbox.balls.player_locks import PlayerLocks

            device.player_locks = PlayerLocks(device.name, row["player_locks"])
            self._parts.devices.append(device.player_locks)
        return device

    if TYPE_CHECKING:

        def pump(self) -> None: ...
        def lock(self, device: BallDevice) -> bool: ...
        def gave_up(self, device: BallDevice) -> None: ...

    @property
    def known(self) -> int:
        return self.on_playfield + sum(device.count for device in self.devices)

    @property
    def excess(self) -> int:
        return self.known - self.installed

    @property
    def live(self) -> int:
        """The balls in play, and those on their way into it."""
        held = sum(device.count - device.locked for device in self.holders if not device.broken)
        return self.on_playfield + held + self.trough.ejecting + (self.plunger.count if self.plunger else 0)

    @property
    def playfield_clear(self) -> bool:
        """But for a ball that waits to be plunged."""
        plunger = self.plunger
        return self.live == (plunger.count * (not plunger.ejecting) if plunger else min(self.untried, self._unseen))

    def by_hand(self) -> bool:
        """Whether someone may be moving balls from place to place."""
        return self._parts.door_is_open() or self._door_shut.running

    def may_be_waiting(self) -> bool:
        """Whether each ball on the playfield may be in a shooter lane, where no switch sees it."""
        plunger = self.plunger
        is_blind = not plunger or plunger.count or (plunger.manual and (plunger.counter.misses > 0 or self._vanished))
        return self.on_playfield <= (self._unseen if is_blind else 0)

    def may_wait_for_ever(self) -> bool:
        """Only where no lane switch, and no fault in the trough, gives cause to doubt that it was served."""
        return self.untried and not (self.plunger or self.trough.counter.blamed)

    def should_be_heard(self) -> bool:
        """In a multiball with no lane switch, one ball's hits cannot be told from another's."""
        is_fresh = self.may_wait_for_ever() and not self.left_over
        in_doubt = self.on_playfield and not (is_fresh or (self.plunger and self.plunger.count))
        return bool(in_doubt) or not self.may_be_waiting()

    def feeder_of(self, device: BallDevice) -> "BallDevice | None":
        for source in self.devices:
            if source.target is device and source.is_sending():
                return source
        return None

    def _launched(self) -> None:
        self.auto_launch = True
        self._parts.bus.post("machine", "launched")

    def left(self, device: BallDevice, ejected: bool) -> None:
        target = device.target
        if self.excess >= 0 and device is self._doubted and not (ejected and device is self.trough):
            if self._owed:
                self._drained()
            return  # it was a phantom
        if device is self._lent:
            self._lent = None
            if self._parts.door_is_open() or (self.by_hand() and not ejected):  # it may have been a finger
                self.trough.count += 1
                self.trough.counter.set_count(self.trough.count)
                return
        if ejected and self.feed and device.kind == "outhole":
            self.feed.left()
            return
        self.on_playfield += 1
        self.searcher.restart()
        if device is self.trough and (not self._hit_in_flight if ejected else not self.by_hand()):
            self._unseen += 1
            self.untried, self.left_over = ejected, self.live > 1
        elif device is self.plunger and not (ejected or self.wanted or self.by_hand()):
            self._unseen += 1  # with no player there, it may be the switch that has gone
            self._vanished = True
        self._hit_in_flight = self._hit_in_flight and device is not self.trough
        if ejected and target and not target.counter.touched:
            target.counter.missed_a_ball()

    def arrived(self, device: BallDevice) -> None:
        source, self._vanished = self.feeder_of(device), False
        is_sure = not self.on_playfield or device is self.trough
        if source and (is_sure or (device.counter.touched and source.seems_gone(True))):
            device.count += 1
            if self.feed and source.kind == "outhole":
                self.feed.arrived()
            source.confirm(True)
            self._hit_in_flight = self._hit_in_flight and source is not self.trough
            self._played = self._played and device is not self.plunger
            if source in self.holders:
                self._entered(device, True)
            elif device in self.holders:
                device.hold.start(device.hold_ms)
            return
        uncounted = 0  # balls that lie in a saucer or a lock, and so cannot be the one that has come home
        for source in self.holders if device.kind in _HOMES else ():
            uncounted += max(0, source.counter.seen() - source.count)
        for source in self.holders + self.devices:
            had_time = source.scans_since_kick() > device.counter.settle_ms * SCANS_PER_MS or not source.flight.running
            others = uncounted + self._unseen * (source in self.holders and not (source.target or self.wanted))
            if self.on_playfield <= others and source.kind != "outhole" and had_time and source.has_left():
                source.confirm(False)  # it was quicker than its confirmation
        if self.by_hand() and not self.on_playfield and self.excess >= 0:
            self._take_back(device)
        device.count += 1
        if not self.on_playfield and self._played and device is not self.plunger and self._blame(self.plunger):
            self.on_playfield = 1
        was_in_play = self.on_playfield > uncounted
        fell_back = device is self.trough and device.fell_back()
        was_untried = self.untried and not (self.trough.target or self.left_over)
        self.left_over = self.left_over or self.on_playfield > 1  # there is no knowing which of them this is
        self._played = self._played and not was_in_play
        self.on_playfield -= was_in_play
        self._unseen = min(self._unseen, self.on_playfield)
        self.untried = self.untried and self._unseen > 0
        if self.excess > 0:
            if not (was_in_play and self._doubt.running):
                self._owed |= self._doubt.running and self._doubts_a_drain()
                self._doubted = device.target if fell_back else device
            self.doubt_excess()
            if device in self.holders and not self.trough.ejecting:
                device.hold.start(_PHANTOM_MS + 1)  # it earns nothing, and a kick might send a locked ball out
                return
        self.searcher.heard()
        self.searcher.restart()
        if device in self.holders and self.wanted and not self.auto_launch:
            self._launched()
        if fell_back:
            was_in_play = False  # so some other ball was taken for the one that was served
        if was_untried and device.kind in _HOMES and self.free_serves < _FREE_SERVES:
            self.free_serves += 1  # it hit nothing, so it was a weak serve
            was_in_play = False
        self._entered(device, was_in_play)

    def _take_back(self, device: BallDevice) -> None:
        """A hand has put a ball down. It took it from a device that is short, or else from one that cannot tell."""
        for source in self.devices:
            if source.is_short():
                source.lose()
                return
        if self.trough.counts_at_entrance and self.trough.count:
            self.trough.lose()
            self._lent = device if device is not self.trough else None

    def _entered(self, device: BallDevice, was_in_play: bool) -> None:
        if device in self.holders:
            device.hold.start(device.hold_ms)
            self._parts.score(device.points)
        if device.player_locks:
            device.player_locks.ball_is_new = self._parts.scoring
        self._parts.bus.post(device.name, "entered")
        self._parts.bus.later(lambda: self._after_entering(device, was_in_play))

    def _after_entering(self, device: "BallDevice", was_in_play: bool) -> None:
        if device.kind == "lock":
            self.lock(device)
        elif was_in_play and device.kind in _HOMES:
            self._drained()

    def _drained(self) -> None:
        for device in self.holders:
            while device.just_ejected and device.is_short():
                device.lose()  # a locked ball went too, and is still in play
        self._owed = self.excess > 0 and self.live >= self.wanted > 0
        if self.live < self.wanted:
            self._parts.bus.post("machine", "drained")

    def _blame(self, device: "BallDevice | None") -> bool:
        """With a ball too many, the likeliest to be none is one that no kick could move, and then the lane's."""
        if not (device and device.count and self.excess > 0 and (holding := device.counter.holding())):
            return False
        other = self._doubted if self._doubted is not device and not (device.broken or self._played) else None
        device.counter.blame("stuck_closed", holding[-1], other.counter.holding()[-1:] if other else [])
        device.counter.set_count(0)
        device.pause()
        device.count, device.broken = device.counter.seen(), False
        device.locked = device.held = 0
        return True

    def _doubts_a_drain(self) -> bool:
        return self._doubted is not None and self._doubted.kind in _HOMES

    def doubt_excess(self) -> None:
        self._doubt.start(_PHANTOM_MS)

    def accept_excess(self) -> None:
        trough = self.trough
        suspect, waits = self.plunger, self.by_hand()
        for device in self.devices:
            waits = waits or device.has_left() or (device.ejecting and device is not trough)  # its kick will tell
            suspect = device if device.broken and device is not trough else suspect
        if self.excess > 0 and waits:
            self._doubt.start(_PHANTOM_MS // 8)
            return
        may_have_drained, self._owed = self._owed or self._doubts_a_drain(), False
        phantoms = min(self.on_playfield, self.excess)
        if phantoms > 0 or self._blame(suspect):  # the doubted ball is real, then, and some other is not
            self.on_playfield -= max(0, phantoms)
            if may_have_drained:
                self._drained()
        if self.excess > 0 and trough.counts_at_entrance:
            if trough.counter.holding():  # it says that it is full, so this or some other switch is wrong
                self._name_excess()
            trough.count = max(0, trough.count - self.excess)  # a ball was counted twice
            trough.counter.set_count(trough.count)
        if self.excess > 0:
            self.installed = self.known
            self._name_excess()
        self.pump()

    def _name_excess(self) -> None:
        holding: list[int] = []
        for device in self.devices:
            holding += device.counter.holding()[-1:]
        self.trough.counter.fault("too_many_balls", self.trough.name, holding)

    def name_missing(self) -> None:
        """A ball on a dead switch is missing too. It would be on the first free one of some device."""
        free: list[int] = []
        for device in self.devices if self.known else [self.trough]:
            free += device.counter.first_free()
        self.trough.counter.fault("ball_missing", "machine", free)

    def stop_waiting(self) -> None:
        """The served ball is not in the lane after all, or someone would have plunged it."""
        if self.untried and not self.plunger:
            self._unseen, self.untried = 0, False
            self.searcher.restart()

    def mark_balls_lost(self) -> None:
        """The search is over, and the balls on the playfield are not coming back."""
        for device in self.holders:
            if (target := device.target) and target.locked + target.held >= target.room:
                target.locked -= not target.held  # one may have been sent there as it filled, and be behind the others
                target.held = 0
                self.pump()
                return
        self.name_missing()
        waiting = self._unseen * (not (self.wanted or self.plunger) and self._unseen < self.on_playfield)
        self._unseen, self.untried = waiting, False
        while self.on_playfield > waiting:  # between games, nobody plunges a ball that is in the lane
            self.on_playfield -= 1
            self._parts.bus.post("machine", "lost")
