"""Counts the balls on a device's switches, once they have settled."""

from backbox.devices.bus import Timer
from backbox.loading import boot_only
from backbox.reflex.header import SCANS_PER_MS, scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.bus import Handler
    from backbox.devices.parts import Parts
    from backbox.tables import BallDeviceRow

SETTLE_MS = const(500)


class BallCount:
    """In a trough the balls queue from the eject end, so a gap among the active switches shows a bad one."""

    @boot_only
    def __init__(self, parts: "Parts", table: "BallDeviceRow", settled: "Handler") -> None:
        self._parts = parts
        self._switches: list[int] = table["switches"]
        self._jam: int | None = table["jam_switch"]
        self._queues = table["kind"] == "trough"
        self._stuck: int | None = None
        self._settled = settled
        self.timer = Timer(parts.bus, self._settle)
        for switch in self._switches + ([] if self._jam is None else [self._jam]):
            parts.switches.on_edges(switch, self._disturbed)

    def _disturbed(self, _: int) -> None:
        self.timer.start(SETTLE_MS)

    def seen(self) -> int:
        active = self._parts.switches.active
        full = [place for place, switch in enumerate(self._switches) if active[switch] and switch != self._stuck]
        count = full[-1] + 1 if full and self._queues else len(full)
        return count + (self._jam is not None and self._jam != self._stuck and active[self._jam])

    def check(self, just_ejected: bool, held: int) -> None:
        """Blames a switch that contradicts the others. `held` is how many balls the device is known to hold."""
        if not self._queues or self.timer.running:
            return
        switches, seen = self._parts.switches, self.seen()
        if self._jam is not None and switches.active[self._jam] and self._jam != self._stuck:
            if just_ejected and not self._moved(self._jam):
                self._blame_stuck(self._jam)
            return
        gaps = [switch for switch in self._switches[:seen] if not switches.active[switch]]
        top = self._switches[seen - 1]
        if just_ejected and seen > held and not self._moved(top):
            self._blame_stuck(top)  # a ball has gone, and this one never noticed
        elif gaps:
            self._parts.bus.fault("dead", switches.names[gaps[0]])
        elif (
            just_ejected
            and held < seen < len(self._switches)
            and self._stuck is None
            and not self._moved(self._switches[seen])
        ):
            self._parts.bus.fault("dead", switches.names[self._switches[seen]])  # a ball rolled down from there unseen

    def blame_active(self) -> bool:
        """Takes an active switch for a stuck one, if there is any."""
        for switch in self._switches:
            if self._parts.switches.active[switch]:
                self._blame_stuck(switch)
                return True
        return False

    def _moved(self, switch: int) -> bool:
        parts = self._parts
        return scans_between(parts.switches.changed_at[switch], parts.bus.now) < 6 * SETTLE_MS * SCANS_PER_MS

    def _blame_stuck(self, switch: int) -> None:
        self._stuck = switch
        self._parts.bus.fault("stuck_closed", self._parts.switches.names[switch])

    def _settle(self) -> None:
        switches = self._parts.switches
        if self._stuck is not None and not switches.active[self._stuck]:
            self._stuck = None
        self._settled()
