"""Counts the balls on a device's switches, once they have settled."""

from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.reflex.header import scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.bus import Handler
    from backbox.parts import Parts
    from backbox.tables import BallDeviceRow

_MOST_MISSES = const(2)
_LATELY_SCANS = const(6000)
BRUSH_SCANS = const(400)  # a ball that leaves a switch sooner has only brushed it


class BallCount:
    """One ball for each active switch. `QueueCount` and `EntranceCount` know more of how the balls lie."""

    @boot_only
    def __init__(self, parts: "Parts", row: "BallDeviceRow", settled: "Handler") -> None:
        self._parts = parts
        self.switches, self._jam, self.settle_ms = row["switches"], row["jam_switch"], row["settle_ms"]
        self.blamed: list[int] = []  # dead or stuck, until they move again
        self.touched = False  # by a ball, since whoever feeds the device last cleared this
        self.entered = 0  # balls that have come in, since it was last counted
        self.misses = 0  # balls in a row that were sent here, and touched nothing
        self.first_touch = self._missed = 0
        self.kicked_at = self.first_kicked_at = 0  # of the last eject, which may have taken several
        self.timer = Timer(parts.bus, settled)
        self._unsettled = Timer(parts.bus, settled)
        for switch in self.switches + [self._jam]:
            parts.switches.on_edges(switch, self._edge)

    def _edge(self, switch: int) -> None:
        if switch in self.blamed:
            self.blamed.remove(switch)
        self.timer.start(self.settle_ms)
        self._moved(switch)

    def _moved(self, switch: int) -> None:
        now = self._parts.bus.now
        if self._parts.switches.active[switch]:
            if not self.touched:
                self.first_touch, self._missed = now, self.misses
            self._touch()
        elif not self.seen() and 0 <= scans_between(self.first_touch, now) < BRUSH_SCANS:
            self.touched = False
            self.misses = self._missed if self.switches[1:] else -1  # this switch works, if not one beyond it

    def _touch(self) -> None:
        self.touched, self.misses = True, 0
        self.entered += 1

    def counted(self) -> None:
        self.entered *= self.is_jammed()

    def _holds(self, switch: "int | None") -> bool:
        return switch is not None and bool(self._parts.switches.active[switch]) and switch not in self.blamed

    def holding(self) -> "list[int]":
        return list(filter(self._holds, self.switches + [self._jam]))  # type: ignore[arg-type]

    def first_free(self) -> "list[int]":
        """Where a ball would be hidden, if that switch were dead."""
        return [switch for switch in self.switches if not self._holds(switch)][:1]

    def seen(self) -> int:
        count = int(self._holds(self._jam))
        for switch in self.switches:
            count += self._holds(switch)
        return count

    def is_rolling(self) -> bool:
        return False

    def has_taken_one_in(self) -> bool:
        """Whether a ball that is not counted yet has rolled in over the far end, and down to the others."""
        return False

    def moved_since(self, switch: int) -> bool:
        """Since the first kick of the last eject."""
        return scans_between(self.first_kicked_at, self._parts.switches.changed_at[switch]) > 0

    def moved_lately(self, switch: int) -> bool:
        return scans_between(self._parts.switches.changed_at[switch], self._parts.bus.now) < _LATELY_SCANS

    def is_jammed(self) -> bool:
        """A jammed ball can hold the others between their switches, so the count means nothing."""
        return self._holds(self._jam) and self.moved_since(self._jam or 0)

    def is_stuck(self) -> bool:
        """Whether a switch that has given cause for doubt is all that says that a kick has failed. It is named."""
        return False

    def check(self, just_ejected: bool, held: int, in_sight: bool = False) -> bool:
        """Blames a switch that contradicts the others. Returns whether fewer than `held` means that balls have left."""
        return True

    def blame(self, code: str, switch: int, others: "list[int] | None" = None) -> None:
        if switch not in self.blamed:
            self.blamed.append(switch)
            self.fault(code, self._parts.switches.names[switch], others or [])

    def fault(self, code: str, device: str, switches: "list[int]") -> None:
        """A fault in any of `switches` would look just the same, so its detail names them."""
        names = ", ".join([self._parts.switches.names[switch] for switch in switches])
        self._parts.bus.fault(code, device, 1, names and "Or a bad switch: " + names)

    def missed_a_ball(self, again: bool = False) -> None:
        self.misses += 1 + again
        if self.misses >= _MOST_MISSES and not self.blamed:
            self.fault("dead", self._parts.switches.names[(self.first_free() + self.switches)[0]], [])

    def set_count(self, balls: int) -> None:
        """How many it holds by other evidence. Switches know better."""
