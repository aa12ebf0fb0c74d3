"""What the devices share: the time, timers, named events and faults.

`now` is the time of the event or timer being handled, not of the moment that the main loop got round to it. So a game
comes out the same however late the main loop runs.

No handler runs inside another, or inside a timer's action: an event waits until those before it have been heard. That
also keeps calls shallow, which leaves the stack to the rules.
"""

from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK, FAR, SCANS_PER_MS, aged
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Handler = Callable[[], object]
    Values = dict[str, Any] | None
    Posted = tuple[str, str, "Posted | None", Values, int]  # a device, its event, its cause, its values, its depth

_AGEING_MS = const(3_600_000)
_MOST_REPEATS = const(2)  # of one of the game's events among its own causes, since some of those give balls away
_DEEPEST_CHAIN = const(256)  # an endless one gets this deep long before it is slow enough to shut a board down
_NO_CAUSE = ("", "", None, None, 0)


class Timer:
    """Calls `action` once, some time after each `start`. Starting it again moves the time.

    The running ones are linked in order, in a ring with their bus, since a list would allocate as it changed. A
    stopped one points straight at the bus. A fifth attribute for that would cost each timer 16 bytes.
    """

    def __init__(self, bus: "Bus", action: "Handler") -> None:
        self.action = action
        self.due = 0
        self.running = False
        self.next: Any = bus

    def _bus(self) -> "Any":
        link = self.next
        while link.running:
            link = link.next
        return link

    def start(self, ms: int) -> None:
        self.stop()
        before = bus = self.next
        scans = max(1, min(int(ms * SCANS_PER_MS), CLOCK_MASK >> 2))
        self.due = (bus.now + scans) & CLOCK_MASK
        self.running = True
        after = bus.next
        while after is not bus and (after.due - bus.now) & CLOCK_MASK <= scans:
            before, after = after, after.next
        before.next, self.next = self, after
        if before is bus:
            bus.next_due = self.due

    @property
    def left_ms(self) -> int:
        return ((self.due - self._bus().now) & CLOCK_MASK) // SCANS_PER_MS if self.running else 0

    def extend(self, ms: int) -> None:
        """Starts it, unless it already has that long to run."""
        if not self.running or (self.due - self._bus().now) & CLOCK_MASK < ms * SCANS_PER_MS:
            self.start(ms)

    def stop(self) -> None:
        if not self.running:
            return
        bus = after = self.next
        while bus.running:  # as `_bus` does, with no call
            bus = bus.next
        before = bus
        while before.next is not self:
            before = before.next
        before.next, self.next = after, bus
        self.running = False
        if before is bus:
            bus.next_due = after.due if after.running else (bus.now + FAR) & CLOCK_MASK


class Fault:
    """Something wrong with a device: first seen at `scan`, and `count` times in all."""

    def __init__(self, code: str, device: str, scan: int, count: int, detail: str) -> None:
        self.detail = detail
        self.code = code
        self.device = device
        self.scan = scan
        self.count = count


class Bus:
    running = False  # unlike the timers in its ring
    newest_first = False  # whether the events that a handler posts go ahead of those that were waiting
    longest_chain = 256  # of events that have handlers, all from one cause

    @boot_only
    def __init__(self, now: int) -> None:
        self.now = now
        self.next_due = (now + FAR) & CLOCK_MASK  # no timer is due before this
        self.next: Any = self  # the first timer, if there is one
        self.faults: list[Fault] = []
        self.faults_raised = 0  # those that have been cleared too
        self.observer: Callable[[str, str], object] | None = None  # hears every event
        self._handlers: dict[str, dict[str, tuple[Handler, ...]]] = {}  # by event, and then by device
        self._queue: list[Posted] = []
        self._later: list[Handler] = []
        self.hearing: Posted | None = None
        self._chain_length = 0
        self._overtaken = 0  # so many events at the end of the queue stay behind any new one
        self.blocked: dict[str, int] | None = None  # for this event alone, below each priority
        self.hourly: list[Handler] = []  # for whoever keeps a time for long: see `aged`
        self.wait = Timer(self, bool)  # see `play_timer`
        self._ageing = Timer(self, self._age)
        self._ageing.start(_AGEING_MS)

    def _age(self) -> None:
        self._ageing.start(_AGEING_MS)
        for fault in self.faults:
            fault.scan = aged(fault.scan, self.now)
        for handler in self.hourly:
            handler()

    def on(self, device: str, event: str, handler: "Handler", order: "Any" = tuple) -> None:
        """`order` is given the event's handlers, with this one last, and returns them as they are to be heard."""
        handlers = self._handlers.setdefault(event, {})
        handlers[device] = order(handlers.get(device, ()) + (handler,))

    def mark(self) -> None:
        """Posts the event with no name, for its place in the queue. No observer hears it, and no chain counts it."""
        self._queue.insert(len(self._queue) - self._overtaken, _NO_CAUSE)
        if not self.hearing:
            self._hear_all()

    def post(self, device: str, event: str, values: "Values" = None) -> None:
        cause, is_heard = self.hearing, device in self._handlers.get(event, ())
        depth = cause[4] + 1 if cause else 0
        if depth and is_heard and device != "machine" and (depth > _DEEPEST_CHAIN or self._is_endless(device, event)):
            self.fault("endless_chain", device, 1, "%s.%s" % (device, event))
            return
        if self.observer:
            self.observer(device, event)
        if is_heard:
            self._queue.insert(len(self._queue) - self._overtaken, (device, event, cause, values, depth))
            if not cause:
                self._hear_all()

    def tell(self, handlers: "tuple[Callable[[int], object], ...]", switch: int) -> None:
        """Gives a switch's edge to its handlers, and then hears the events that they have posted."""
        self.hearing = _NO_CAUSE
        for handler in handlers:
            handler(switch)
        self._hear_all()

    def later(self, action: "Handler", first: bool = False) -> None:
        """Calls `action` once every event so far, and all that those cause, has been heard."""
        self._later.insert(0 if first else len(self._later), action)
        if not self.hearing:
            self._hear_all()

    def _is_endless(self, device: str, event: str) -> bool:
        cause, repeats = self.hearing, 0
        while cause and device == "game":
            repeats += cause[0] == device and cause[1] == event
            cause = cause[2]
        self._chain_length += 1
        return repeats >= _MOST_REPEATS or self._chain_length > self.longest_chain

    def _hear_all(self) -> None:
        """It has no `finally`, which would put each call's frame on the heap. See `abandon`."""
        while self._queue or self._later:
            self.blocked, self._overtaken = None, 0
            if self._queue:
                self.hearing = posted = self._queue.pop(0)
                if self.newest_first:
                    self._overtaken = len(self._queue)
                for handler in self._handlers[posted[1]][posted[0]]:
                    handler()
            else:
                self.hearing, self._chain_length = _NO_CAUSE, 0
                self._later.pop(0)()
        self.hearing = self.blocked = None
        self._chain_length = 0

    def abandon(self) -> None:
        """Forgets the events that an exception has left unheard."""
        self.hearing, self._queue, self._later, self._overtaken = None, [], [], 0

    def fault(self, code: str, device: str, count: int = 1, detail: str = "") -> None:
        """A `count` of 0 only makes sure that it is listed."""
        for fault in self.faults:
            if fault.code == code and fault.device == device:
                fault.count += count
                return
        self.faults.append(Fault(code, device, self.now, count or 1, detail))
        self.faults_raised += 1
        self.post("machine", "fault")

    def advance(self, scan: int) -> None:
        """Moves the time on to `scan`, running each timer on the way at its own time."""
        while (self.next_due - self.now) & CLOCK_MASK <= (scan - self.now) & CLOCK_MASK:
            self.now = self.next_due
            timer = self.next
            if timer.running:
                timer.stop()
                self.hearing = _NO_CAUSE
                timer.action()
                self._hear_all()
            else:
                self.next_due = (self.now + FAR) & CLOCK_MASK
        self.now = scan
