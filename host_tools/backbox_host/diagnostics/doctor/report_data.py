"""What the report draws, gathered in one pass over a trace, in memory that does not grow with it."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence

from backbox_host.board.live.bounce import SOUND_BOUNCE_US, Contact
from backbox_host.board.live.debouncer import Debouncer
from backbox_host.simulation.replaying import RUN_ON_US, Source

COLUMNS = 600
BOUNCE_BOUNDS_MS = (0.5, 1, 2, 3, 5, SOUND_BOUNCE_US / 1000, 10, 20)
CLOSURE_BOUNDS_MS = (2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000)


class Histogram:
    """Bin N counts the times up to bound N, and the last bin all the others."""

    def __init__(self, bounds_ms: Sequence[float]) -> None:
        self.bounds_ms = bounds_ms
        self.counts = [0] * (len(bounds_ms) + 1)
        self.longest_ms = 0.0

    def add(self, time_us: int) -> None:
        self.counts[bisect_left(self.bounds_ms, time_us / 1000)] += 1
        self.longest_ms = max(self.longest_ms, time_us / 1000)


class Window:
    """One switch's contact over a stretch of time, at a resolution of `COLUMNS`."""

    def __init__(self, start_us: int, end_us: int) -> None:
        self.start_us = start_us
        self.end_us = max(end_us, start_us + 1)
        self.closed_at_start = False
        self.closed_after: dict[int, bool] = {}  # for each column that has an edge
        self.edges = 0

    def column(self, time_us: int) -> int:
        return (time_us - self.start_us) * COLUMNS // (self.end_us - self.start_us)

    def add(self, time_us: int, closed: bool) -> None:
        if time_us < self.start_us or not time_us:
            self.closed_at_start = closed
        elif time_us <= self.end_us:
            self.closed_after[self.column(time_us)] = closed
            self.edges += 1


class SwitchTimes:
    def __init__(self, closed: bool) -> None:
        self.bounces = Histogram(BOUNCE_BOUNDS_MS)
        self.closures = Histogram(CLOSURE_BOUNDS_MS)
        self.hits = 0
        self.closed = closed
        self.is_debounced = False  # the trace gives it so, and its bounce is not known
        self._active_since_us = 0

    def change(self, time_us: int, active: bool) -> None:
        if not active and self._active_since_us:
            self.closures.add(time_us - self._active_since_us)
        self.hits += active and time_us > 0  # a level at the start is no hit
        self._active_since_us = time_us if active else 0


def gather(source: Source, windows: Mapping[str, Iterable[Window]]) -> dict[str, SwitchTimes]:
    """Each switch's times. It also fills in `windows`, which are by switch."""
    switches = source.machine.switches
    at_rest = [switch.normally_closed for switch in switches.values()]
    times = [SwitchTimes(closed) for closed in at_rest]
    watching = [list(windows.get(name, ())) for name in switches]
    for closed, own in zip(at_rest, watching, strict=True):
        for window in own:
            window.add(0, closed)
    debouncer, contacts = Debouncer(source.machine), [Contact(source.machine, name) for name in switches]

    def settle(edges: list[tuple[int, int, bool]], now_us: int) -> None:
        for change in debouncer.feed(edges, now_us):
            times[change.switch].change(change.time_us, change.active)

    time_us = 0
    for time_us, switch, on, debounced in source.edges():
        closed = on != (debounced and at_rest[switch])
        if debounced:
            times[switch].is_debounced = True
            times[switch].change(time_us, on)
        else:
            settle([(time_us, switch, on)], 0)
            for movement in contacts[switch].edge(time_us, on):
                times[switch].bounces.add(movement.bounce_us)
        if closed != times[switch].closed:
            times[switch].closed = closed
            for window in watching[switch]:
                window.add(time_us, closed)
    settle([], time_us + RUN_ON_US)
    for its_times, contact in zip(times, contacts, strict=True):
        for movement in contact.wait(time_us + RUN_ON_US):
            its_times.bounces.add(movement.bounce_us)
    return dict(zip(switches, times, strict=True))
