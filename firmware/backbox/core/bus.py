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
_SHORT_CHAIN = const(16)  # too short to be worth a look
_NO_CAUSE = ("", "", None, None, 0)


class Timer:
    """Calls `action` once, some time after each `start`. Starting it again moves the time.

    The running ones are linked in order, in a ring with their bus, since a list would allocate as it changed. A
    stopped one points straight at the bus. A fifth attribute for that would cost each timer 16 bytes. It has no
    property, since on a board one makes every store to an attribute search the class first.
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

    def start(self, ms: float) -> None:
        if self.running:
            self.stop()
        before = bus = self.next
        scans = int(ms * SCANS_PER_MS)
        if not 0 < scans < CLOCK_MASK >> 2:
            scans = CLOCK_MASK >> 2 if scans > 0 else 1
        now, after = bus.now, bus.next
        self.due = (now + scans) & CLOCK_MASK
        self.running = True
        while after is not bus and (after.due - now) & CLOCK_MASK <= scans:
            before, after = after, after.next
        before.next, self.next = self, after
        if before is bus:
            bus.next_due = self.due

    def ms_left(self) -> int:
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

    is_unclaimed = False  # it was only listed, and its count of 1 stands for the next report

    def __init__(self, code: str, device: str, scan: int, count: int, detail: str) -> None:
        self.detail = detail
        self.code = code
        self.device = device
        self.scan = scan
        self.count = count


class Bus:
    longest_chain = 256  # of events that have handlers, all from one cause
    show_life: "Handler" = bool  # for long work that is not stuck: see board/drivers/long_pass.py

    @boot_only
    def __init__(self, now: int) -> None:
        self.now = now
        self.running = False  # unlike the timers in its ring
        self.newest_first = False  # whether the events that a handler posts go ahead of those that were waiting
        self.owner: object = None  # of the rules' handler that is running: its mode, or else itself
        self.priority = 0  # of that handler
        self.next_due = (now + FAR) & CLOCK_MASK  # no timer is due before this
        self.next: Any = self  # the first timer, if there is one
        self.faults: list[Fault] = []
        self.faults_raised = 0  # those that have been cleared too
        self.observer: Callable[[str, str], object] | None = None  # hears every event
        self._handlers: dict[str, dict[str, tuple[Handler, ...]]] = {}  # by event, and then by device
        self.listening: Any = self._handlers.get  # on a board, looking a method up is slow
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
            self.tell()

    def post(self, device: str, event: str, values: "Values" = None) -> None:
        """Its frame is small enough to need no heap, and so is that of `tell`."""
        if device not in self.listening(event, ()):
            if self.observer:
                self.observer(device, event)
            return
        posted = self.hearing  # which is this one's cause
        if posted and device != "machine":
            self._chain_length += 1
            if (self._chain_length > _SHORT_CHAIN or device == "game") and self._is_endless(device, event):
                return
        if self.observer:
            self.observer(device, event)
        posted = device, event, posted, values, posted[4] + 1 if posted else 0
        if self._overtaken:
            self._queue.insert(-self._overtaken, posted)
        else:
            self._queue.append(posted)
        if not posted[2]:
            self.tell()

    def tell(self, handlers: "tuple[Any, ...]" = (), switch: int = 0) -> None:
        """Gives a switch's edge to its handlers, if there is one, and then hears all the events that wait.

        It has no `finally`, which would put each call's frame on the heap. See `abandon`.
        """
        self.hearing = _NO_CAUSE
        for handler in handlers:
            handler(switch)
        while self._queue or self._later:
            self.blocked, self._overtaken = None, 0
            if self._queue:
                self.hearing = self._queue.pop(0)
                if self.newest_first:
                    self._overtaken = len(self._queue)
                for handler in self._handlers[self.hearing[1]][self.hearing[0]]:
                    handler()
            else:
                self.hearing, self._chain_length = _NO_CAUSE, 0
                self._later.pop(0)()
        self.hearing = self.blocked = None
        self._chain_length = 0

    def later(self, action: "Handler", first: bool = False) -> None:
        """Calls `action` once every event so far, and all that those cause, has been heard."""
        self._later.insert(0 if first else len(self._later), action)
        if not self.hearing:
            self.tell()

    def _is_endless(self, device: str, event: str) -> bool:
        """If so, it raises the fault."""
        cause: Any = self.hearing
        depth, repeats = cause[4], 0
        while cause and device == "game":
            repeats += cause[0] == device and cause[1] == event
            cause = cause[2]
        if depth >= _DEEPEST_CHAIN or repeats >= _MOST_REPEATS or self._chain_length > self.longest_chain:
            self.fault("endless_chain", device, 1, "%s.%s" % (device, event))
            return True
        return False

    def abandon(self) -> None:
        """Forgets the events that an exception has left unheard."""
        self.hearing, self._queue, self._later, self._overtaken = None, [], [], 0

    def fault(self, code: str, device: str, count: int = 1, detail: str = "") -> None:
        """A `count` of 0 only makes sure that it is listed."""
        for fault in self.faults:
            if fault.code == code and fault.device == device:
                fault.count += count
                if count and fault.is_unclaimed:
                    fault.count, fault.is_unclaimed = fault.count - 1, False
                return
        self.faults.append(fault := Fault(code, device, self.now, count or 1, detail))
        if not count:
            fault.is_unclaimed = True
        self.faults_raised += 1
        self.post("machine", "fault")

    def run_timer(self) -> None:
        """Moves the time on to `next_due`, and runs the first timer, if there is one."""
        self.now, timer = self.next_due, self.next
        self.next = after = timer.next
        self.next_due = after.due if after.running else (self.now + FAR) & CLOCK_MASK
        if timer.running:
            timer.next, timer.running = self, False
            self.hearing = _NO_CAUSE
            timer.action()
            self.tell()
