"""What the devices share: the time, timers, named events and faults.

`now` is the time of the event or timer being handled, not of the moment that the main loop got round to it. So a game
comes out the same however late the main loop runs.
"""

from backbox.reflex.header import CLOCK_MASK, FAR, SCANS_PER_MS, aged
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Handler = Callable[[], object]

_AGEING_MS = const(3_600_000)


class Timer:
    """Calls `action` once, some time after each `start`. Starting it again moves the time."""

    def __init__(self, bus: "Bus", action: "Handler") -> None:
        self._bus = bus
        self.action = action
        self.due = 0
        self.running = False
        self.next: Timer | None = None  # the bus keeps them linked in order, since a list would allocate as it changed

    def start(self, ms: int) -> None:
        self.stop()
        bus = self._bus
        scans = max(1, min(int(ms * SCANS_PER_MS), CLOCK_MASK >> 2))
        self.due = (bus.now + scans) & CLOCK_MASK
        self.running = True
        before, after = None, bus.first_timer
        while after and (after.due - bus.now) & CLOCK_MASK <= scans:
            before, after = after, after.next
        self.next = after
        if before:
            before.next = self
        else:
            bus.first_timer, bus.next_due = self, self.due

    def stop(self) -> None:
        if not self.running:
            return
        self.running = False
        bus = self._bus
        before = bus.first_timer
        if before is self:
            bus.first_timer = self.next
            bus.next_due = self.next.due if self.next else (bus.now + FAR) & CLOCK_MASK
        while before and before is not self:
            if before.next is self:
                before.next = self.next
            before = before.next


class Fault:
    """Something wrong with a device: first seen at `scan`, and `count` times in all."""

    def __init__(self, code: str, device: str, scan: int, count: int, detail: str) -> None:
        self.detail = detail
        self.code = code
        self.device = device
        self.scan = scan
        self.count = count


class Bus:
    def __init__(self, now: int) -> None:
        self.now = now
        self.next_due = (now + FAR) & CLOCK_MASK  # no timer is due before this
        self.first_timer: Timer | None = None
        self.faults: list[Fault] = []
        self.faults_raised = 0  # those that have been cleared too
        self.observer: Callable[[str, str], object] | None = None  # hears every event
        self._handlers: dict[str, list[tuple[str, Handler]]] = {}
        self.hourly: list[Handler] = []  # for whoever keeps a time for long: see `aged`
        self._ageing = Timer(self, self._age)
        self._ageing.start(_AGEING_MS)

    def _age(self) -> None:
        self._ageing.start(_AGEING_MS)
        for fault in self.faults:
            fault.scan = aged(fault.scan, self.now)
        for handler in self.hourly:
            handler()

    def on(self, device: str, event: str, handler: "Handler") -> None:
        self._handlers.setdefault(device, []).append((event, handler))

    def post(self, device: str, event: str) -> None:
        if self.observer:
            self.observer(device, event)
        for wanted, handler in self._handlers.get(device, ()):
            if wanted == event:
                handler()

    def fault(self, code: str, device: str, count: int = 1, detail: str = "") -> None:
        for fault in self.faults:
            if fault.code == code and fault.device == device:
                fault.count += count
                return
        self.faults.append(Fault(code, device, self.now, count, detail))
        self.faults_raised += 1
        self.post("machine", "fault")

    def advance(self, scan: int) -> None:
        """Moves the time on to `scan`, running each timer on the way at its own time."""
        while (self.next_due - self.now) & CLOCK_MASK <= (scan - self.now) & CLOCK_MASK:
            self.now = self.next_due
            timer = self.first_timer
            if timer:
                timer.stop()
                timer.action()
            else:
                self.next_due = (self.now + FAR) & CLOCK_MASK
        self.now = scan
