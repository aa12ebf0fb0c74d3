"""Counts the balls on a device's switches, once they have settled."""

from backbox.devices.bus import Timer
from backbox.loading import boot_only
from backbox.reflex.header import scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.bus import Handler
    from backbox.devices.parts import Parts
    from backbox.tables import BallDeviceRow

_MOST_MISSES = const(2)
_CALM_MS = const(4000)  # no ball lingers on its way for this long
_BRUSH_SCANS = const(400)  # a ball that leaves a switch sooner has only brushed it
_LINGERING_SCANS = const(4000)


class BallCount:
    """In a trough the balls queue from the eject end, so a gap that lasts among the active switches shows a bad one."""

    @boot_only
    def __init__(self, parts: "Parts", row: "BallDeviceRow", settled: "Handler") -> None:
        self._parts = parts
        self.switches, self._jam, self.settle_ms = row["switches"], row["jam_switch"], row["settle_ms"]
        self._queues = row["kind"] == "trough"
        self.blamed: list[int] = []  # dead or stuck, until they move again
        self.touched = False  # by a ball, since whoever feeds the device last cleared this
        self.entered = False  # the same, since it was last counted
        self.misses = 0  # balls in a row that were sent here, and touched nothing
        self._first_touch = 0
        self.kicked_at = self.first_kicked_at = 0  # of the last eject, which may have taken several
        self.timer = Timer(parts.bus, settled)
        self._unsettled = Timer(parts.bus, settled)
        for switch in self.switches + [self._jam]:
            parts.switches.on_edges(switch, self._moved)

    def _moved(self, switch: int) -> None:
        if switch in self.blamed:
            self.blamed.remove(switch)
        active, now = self._parts.switches.active[switch], self._parts.bus.now
        if active and (switch == self.switches[-1] or not self._queues):
            self._first_touch = now if not self.touched else self._first_touch
            self.touched = self.entered = True
            self.misses = 0
        elif not (active or self._queues or self.seen()) and 0 <= scans_between(self._first_touch, now) < _BRUSH_SCANS:
            self.touched, self.misses = False, -1  # but the switch works
        self.timer.start(self.settle_ms)
        if self._queues:
            self._unsettled.start(_CALM_MS)

    def _holds(self, switch: "int | None") -> bool:
        return switch is not None and bool(self._parts.switches.active[switch]) and switch not in self.blamed

    def seen(self) -> int:
        count = unseen = 0
        for switch in self.switches:
            if self._holds(switch):
                count, unseen = count + unseen + 1, 0
            elif self._queues and switch in self.blamed:
                unseen += 1  # there is a ball on it if there is one behind it
        return count + self._holds(self._jam)

    def is_rolling(self) -> bool:
        """Whether a ball in a trough has yet to join the queue. One that never does was a phantom."""
        if not (self._queues and self._unsettled.running) or self._holds(self._jam):
            return False
        return any(map(self._holds, self.switches[self.seen() :]))

    def has_taken_one_in(self) -> bool:
        """Whether a ball that is not counted yet has rolled in over the far end, and down to the others."""
        way = self.switches[max(0, self.seen() - 1) :]
        return self.entered and len(self.switches) > 1 and self._queues and all(map(self._moved_lately, way))

    def moved_since(self, switch: int) -> bool:
        """Since the first kick of the last eject."""
        return scans_between(self.first_kicked_at, self._parts.switches.changed_at[switch]) > 0

    def _moved_lately(self, switch: int) -> bool:
        return scans_between(self.first_kicked_at, self._parts.switches.changed_at[switch]) > -_LINGERING_SCANS

    def is_jammed(self) -> bool:
        """A jammed ball can hold the others between their switches, so the count means nothing."""
        return self._holds(self._jam) and self.moved_since(self._jam or 0)

    def check(self, just_ejected: bool, held: int) -> bool:
        """Blames a switch that contradicts the others. Returns whether fewer than `held` means that balls have left."""
        if not self._queues:
            return True
        if self._holds(self._jam):
            if just_ejected and not self.moved_since(self._jam or 0):
                self.blame("stuck_closed", self._jam or 0)
            return False
        switches = self.switches
        top = max([0] + [at + 1 for at in range(len(switches)) if self._holds(switches[at])])
        fell_back = scans_between(self.kicked_at, self._parts.switches.changed_at[switches[0]]) > _BRUSH_SCANS
        fell_back = fell_back and self._holds(switches[0])
        if just_ejected and top > held and not fell_back and not self._moved_lately(switches[top - 1]):
            self.blame("stuck_closed", switches[top - 1])  # a ball has gone, and this one never noticed
        elif just_ejected and held < top < len(switches) and not (fell_back or self._moved_lately(switches[top])):
            self.blame("dead", switches[top])  # a ball rolled down from there unseen
        elif just_ejected and top < min(held, len(switches)):
            if self.moved_since(switches[top]):
                return True  # one kick moved several
            self.blame("dead", switches[top])  # a ball rolled down to there unseen
        elif not self._unsettled.running:
            for switch in switches[:top]:
                if not self._holds(switch):
                    self.blame("dead", switch)
        return False

    def blame(self, code: str, switch: int) -> None:
        if switch not in self.blamed:
            self.blamed.append(switch)
            self._parts.bus.fault(code, self._parts.switches.names[switch])

    def missed_a_ball(self) -> None:
        self.misses += 1
        if self.misses >= _MOST_MISSES:
            self._parts.bus.fault("dead", self._parts.switches.names[self.switches[0]])

    def believe(self, balls: int) -> None:
        """How many it holds by other evidence. Switches know better."""
