"""Knows where every ball is: in a device, or on the playfield.

It posts `machine.drained` for a ball in play that has come home, `machine.lost` for one that a search did not find, and
`machine.launched` at a ball's first real hit.
"""

from backbox.devices.ball_device import BallDevice
from backbox.devices.ball_search import BallSearch
from backbox.devices.bus import Timer
from backbox.devices.device import Device
from backbox.loading import boot_only
from backbox.reflex.header import SCANS_PER_MS, scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.parts import Parts
    from backbox.tables import BallDeviceRow, BallsRow, Compiled

_PHANTOM_MS = const(3000)  # a ball too many is believed once it has lasted this long
_ROLL_BACK_MS = const(2500)
_FREE_SERVES = const(3)
_HOMES = ("trough", "outhole")


class BallLedger(Device):
    """A served ball that no switch has seen is `_unseen`: it may be waiting in the lane."""

    @boot_only
    def __init__(self, parts: "Parts", table: "Compiled", row: "BallsRow") -> None:
        self._parts = parts
        self.devices = [self._build(each) for each in table["ball_devices"]]
        for device, each in zip(self.devices, table["ball_devices"]):
            device.target = None if each["to"] is None else self.devices[each["to"]]
        kinds = {device.kind: device for device in self.devices}
        self.plunger, self.trough = kinds.get("plunger"), kinds.get("trough") or kinds["outhole"]
        self.has_outhole = kinds.get("outhole", self.trough) is not self.trough
        self.holders = [device for device in self.devices if device.kind in ("saucer", "lock")]
        self.installed = self.stated = row["installed"]
        self.on_playfield = self.wanted = self._unseen = self.free_serves = 0
        self.paused = self.auto_launch = self.untried = self._played = False
        self.left_over = False  # that ball may be stuck, and not waiting
        self._hit_in_flight = False  # the playfield has been hit before the serve was confirmed
        self._doubted: BallDevice | None = None  # where the last ball too many turned up
        self._doubt = Timer(parts.bus, self.accept_excess)
        self.searcher = BallSearch(parts, row["search_s"], table["flippers"], self)

    @boot_only
    def _build(self, row: "BallDeviceRow") -> BallDevice:
        if row["is_elaborate"]:
            from backbox.devices.ball_ejects import ElaborateDevice

            device: BallDevice = ElaborateDevice(self._parts, row, self)
        else:
            device = BallDevice(self._parts, row, self)
        if row["player_locks"]:
            from backbox.devices.player_locks import PlayerLocks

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

    def may_be_waiting(self) -> bool:
        """Whether each ball on the playfield may be in a shooter lane, where no switch sees it."""
        plunger = self.plunger
        is_blind = not plunger or plunger.count or (plunger.manual and plunger.counter.misses > 0)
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
            return  # it was a phantom
        if ejected and target is self.trough and device.kind == "outhole":
            if target.counter.touched and not (target.ejecting or target.counter.timer.running):
                self.left(target, False)  # it came, and yet there are no more, so the trough's last kick moved two
            else:
                target.count += 1  # it can have gone nowhere else
                target.counter.believe(max(target.count, target.counter.seen()))
            return
        self.on_playfield += 1
        self.searcher.restart()
        if self.plunger and self.trough.counts_at_entrance and device not in self.holders:
            # A ball that rolled back would pass for the next one served.
            gone = scans_between(self._parts.switches.changed_at[self.plunger.counter.switches[0]], self._parts.bus.now)
            self.plunger.hold.start(_ROLL_BACK_MS - gone // SCANS_PER_MS)
        if device is self.trough and not (ejected and self._hit_in_flight):
            self._unseen += 1
            self.untried, self.left_over = ejected, self.live > 1
        self._hit_in_flight = self._hit_in_flight and device is not self.trough
        if ejected and target and not target.counter.touched:
            target.counter.missed_a_ball()

    def arrived(self, device: BallDevice) -> None:
        source = self.feeder_of(device)
        is_sure = not self.on_playfield or device is self.trough
        if source and (is_sure or (device.counter.touched and source.seems_gone(True))):
            device.count += 1
            source.confirm(True)
            self._hit_in_flight = self._hit_in_flight and source is not self.trough
            self._played = self._played and device is not self.plunger
            if source in self.holders:
                self._entered(device, True)
            elif device in self.holders:
                device.hold.start(device.hold_ms)
            return
        for source in self.devices:
            had_time = source.scans_since_kick() > device.counter.settle_ms * SCANS_PER_MS or not source.flight.running
            if not self.on_playfield and source.kind != "outhole" and had_time and source.has_left():
                source.confirm(False)  # it was quicker than its confirmation
        device.count += 1
        if not self.on_playfield and self._played and device is not self.plunger and self._blame_the_lane():
            self.on_playfield = 1
        was_in_play = self.on_playfield > 0
        was_untried = self.untried and not (self.trough.target or self.left_over)
        self.left_over = self.left_over or self.on_playfield > 1  # there is no knowing which of them this is
        self._played = self._played and not was_in_play
        self.on_playfield -= was_in_play
        self._unseen = min(self._unseen, self.on_playfield)
        self.untried = self.untried and self._unseen > 0
        if self.excess > 0:
            self.doubt_excess()
            self._doubted = device
            if device in self.holders and not self.trough.ejecting:
                device.hold.start(_PHANTOM_MS + 1)  # it earns nothing, and a kick might send a locked ball out
                return
        self.searcher.heard()
        self.searcher.restart()
        if device in self.holders and self.wanted and not self.auto_launch:
            self._launched()
        if device is self.trough and self.plunger and self.plunger.count and device.fell_back():
            was_in_play = False  # so the ball in the lane is an earlier one, which rolled back
        if was_untried and device.kind in _HOMES and self.free_serves < _FREE_SERVES:
            self.free_serves += 1  # it hit nothing, so it was a weak serve
            was_in_play = False
        self._entered(device, was_in_play)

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
        if self.live < self.wanted:
            self._parts.bus.post("machine", "drained")

    def _blame_the_lane(self) -> bool:
        """With a ball too many, the one that the lane seems to hold is the likeliest to be none."""
        plunger = self.plunger
        if not (plunger and plunger.count and self.excess > 0 and plunger.counter.seen()):
            return False
        plunger.counter.blame("stuck_closed", plunger.counter.switches[0])
        plunger.pause()
        plunger.count, plunger.broken = 0, False
        return True

    def doubt_excess(self) -> None:
        self._doubt.start(_PHANTOM_MS)

    def accept_excess(self) -> None:
        trough = self.trough
        if self.excess > 0 and any(device.has_left() for device in self.devices):
            self._doubt.start(_PHANTOM_MS // 8)
            return
        phantoms = min(self.on_playfield, self.excess)
        if phantoms > 0 or self._blame_the_lane():  # the doubted ball is real, then, and some other is not
            self.on_playfield -= max(0, phantoms)
            if self._doubted and self._doubted.kind in _HOMES:
                self._drained()
        if self.excess > 0 and trough.counts_at_entrance:
            trough.count = max(0, trough.count - self.excess)  # a ball was counted twice
            trough.counter.believe(trough.count)
        if self.excess > 0:
            self.installed = self.known
            self._parts.bus.fault("too_many_balls", trough.name)
        self.pump()

    def write_off(self) -> None:
        """The search is over, and the balls on the playfield are not coming back."""
        self._parts.bus.fault("ball_missing", "machine")
        self._unseen, self.untried = 0, False
        while self.on_playfield:
            self.on_playfield -= 1
            self._parts.bus.post("machine", "lost")
