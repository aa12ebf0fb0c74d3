"""A motor that runs until the switch of a position closes: between two ends, or round and round as a cam."""

from backbox.core.bus import Timer
from backbox.loading import boot_only
from backbox.mechanisms.mechanism import BUSY, Mechanism
from backbox.reflex.header import scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.mechanisms.mechanism import MechanismRow
    from backbox.parts import Parts

    class Row(MechanismRow):
        coil: int
        reverse_coil: int | None
        switches: list[int]  # for each position
        timeout_ms: int


_SPIN_DOWN_MS = const(100)  # between stopping and starting again, either way
_OVERLAP_SCANS = const(2000)
_JOG_MS = const(500)
_MOST_FAILURES = const(3)


class Motor(Mechanism):
    """Its coils are reserved, so nothing else can run it. A way is 1 for forwards, -1 for backwards, or 0."""

    EVENTS = ("arrived", "failed")

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row)
        self._switches, self._timeout_ms = row["switches"], row["timeout_ms"]
        self.tested_coils = self._coils = [coil for coil in (row["coil"], row["reverse_coil"]) if coil is not None]
        self._way = self._failures = 0
        self._place: int | None = None  # twice the number of the position that it is at, or odd between two
        self._has_moved = False  # whether it has reached any switch since its time-out began
        self._timeout = Timer(parts.bus, self._time_out)
        self._resting = Timer(parts.bus, self._steer)
        self._jog = Timer(parts.bus, self._stop)
        for switch in self._switches:
            parts.switches.on_edges(switch, self._switch_changed)
        for coil in self._coils:
            parts.coils.reserved[coil] = self
        parts.holds.watchers.append(self._lost)
        parts.bus.on("machine", "fault_cleared", self._forgive)

    def move(self, position: str) -> None:
        self._known(position)
        if self._takes_orders():
            self._ask(position)

    def search(self) -> None:
        if not self._failures:
            super().search()

    def _next_trial(self) -> None:
        """A ball search waits at each position from when it gets there."""
        if self._trial and self._goal and not self._arrived:
            self._tour_timer.start(self._search_ms)
        else:
            super()._next_trial()

    def _go(self) -> None:
        """Changing its mind gives a stalled motor no more time."""
        self._jog.stop()
        if self._has_moved and self._timeout.running:
            self._start_timeout()
        if self._way and self._goal and self._is_closed(self._positions.index(self._goal)):
            self._cut()  # it has only just set off from there, and may yet coast off the switch
        else:
            self._steer()

    def _stop(self) -> None:
        self._cut()
        self._timeout.stop()
        self._jog.stop()

    def _steer(self) -> None:
        if not self._goal or self._arrived:
            return
        target = self._positions.index(self._goal)
        if self._is_closed(target):
            if not self._way and self._place not in (None, 2 * target):
                self._doubt_others(self._switches[target])
            self._stop()
            self._place, self._failures = 2 * target, 0
            self._arrive()
            return
        way = self._way_to(target)
        if way != self._way:
            self._cut()
        if self._failures >= _MOST_FAILURES or self._is_at_end(way):
            self._time_out()
        elif not (self._way or self._resting.running):
            self._run(way)

    def _way_to(self, target: int) -> int:
        """One that does not know where it is goes backwards to find out, unless it is bound for the far end."""
        last = len(self._switches) - 1
        if len(self._coils) == 1 or target == last:
            return 1
        closed = [at for at in range(last + 1) if self._is_closed(at)]
        if closed and (self._place is None or not self._way):
            self._place = 2 * closed[0]
        return 1 if self._place is not None and self._place < 2 * target else -1

    def _is_closed(self, position: int) -> bool:
        return bool(self._parts.switches.active[self._switches[position]])

    def _is_at_end(self, way: int) -> bool:
        return len(self._coils) == 2 and self._is_closed(-1 if way > 0 else 0)

    def _run(self, way: int) -> None:
        parts = self._parts
        if any(parts.reflex.is_driven(coil) for coil in self._coils):  # the main loop is behind the reflex
            self._resting.start(_SPIN_DOWN_MS)
            return
        if not self._timeout.running:
            self._start_timeout()
        if parts.holds.start(self._coils[way < 0], None, self):
            self._way = way
        else:
            self._fail()

    def _start_timeout(self) -> None:
        self._has_moved = False
        self._timeout.start(self._timeout_ms)

    def _cut(self) -> None:
        if self._way:
            self._parts.holds.stop(self._coils[self._way < 0], self)
            self._way = 0
            self._resting.start(_SPIN_DOWN_MS)

    def _switch_changed(self, switch: int) -> None:
        at = self._switches.index(switch)
        if self._is_closed(at):
            self._doubt_others(switch)
            self._has_moved = self._has_moved or self._place is None or abs(self._place - 2 * at) > 1
            self._place = 2 * at
            if self._jog.running:
                self._stop()
            self._steer()
        elif self._place == 2 * at:
            self._place = 2 * at + self._way if self._way else None

    def _doubt_others(self, closed: int) -> None:
        """It cannot be in two places. If it is running, the switch that never opened is wrong."""
        switches = self._parts.switches
        for other in self._switches:
            since = scans_between(switches.changed_at[other], self._parts.bus.now)
            if other != closed and switches.active[other] and since > _OVERLAP_SCANS:
                self._parts.bus.fault("stuck_closed", switches.names[other if self._way else closed])

    def _time_out(self) -> None:
        self._fail("motor_timeout")

    def _lost(self, coil: int) -> None:
        if self._way and coil in self._coils:
            self._fail()

    def _fail(self, fault: str = "") -> None:
        """It waits for a new order, and first rests for as long as it may have been stalled."""
        ran = self._timeout.running or self._way
        goal = self._goal and self._parts.switches.names[self._switches[self._positions.index(self._goal)]]
        self._stop()
        self._wish = self._goal = None
        self._end_trial()
        if ran:
            self._failures += 1
            self._resting.start(self._timeout_ms)
        if fault:
            self._parts.bus.fault(fault, self.name, 1, "Or a bad switch: " + goal if goal else "")
        self._post("failed")

    def _forgive(self) -> None:
        if not any(fault.device == self.name for fault in self._parts.bus.faults):
            self._failures = 0

    def _test(self, coil: "int | None") -> str:
        """A jog, which ends at the next switch. It stays there until the next ball."""
        way = 1 if coil == self._coils[0] else -1
        if self._way or self._resting.running:
            return BUSY
        if self._is_at_end(way):
            return "it is at that end already"
        self._wish = self._goal = None
        self._arrived, self._failures = False, 0
        self._jog.start(min(_JOG_MS, self._timeout_ms // 2))
        self._run(way)
        return ""


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Motor]":
    return [Motor(parts, row) for row in rows]
