"""Light shows: steps of colours that lie on top of the lights. Like effects, they follow the clock, with no timer."""

from backbox.devices.lights import TOPMOST, checked_colour
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS
from backbox.viper import micropython, ptr32, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.bus import Bus
    from backbox.devices.lights import Lights


@micropython.viper
def _apply(spans: object, changes: object, at: int, stop: int):
    s = ptr32(spans)
    c = ptr32(changes)
    while at < stop:
        s[c[at]] = c[at + 1]
        at += 2


class Show:
    """Each step is (ms, {light: colour}). A light starts each round dark, and keeps a colour until it gets another.

    Where the lights of one show overlap, the shorter lies on top.
    """

    priority = TOPMOST

    def __init__(self, bus: "Bus", lights: "Lights", steps: "list[tuple[int, dict[int, int]]]") -> None:
        if not steps or min(ms for ms, _ in steps) < 1:
            raise ValueError("a show needs steps, each of 1 ms or more")
        self._bus = bus
        self._lights = lights
        named = {light: lights.span(light) for _, colours in steps for light in colours}
        order = sorted(named, key=lambda light: ((named[light] & 0xFFFF) - (named[light] >> 16), light))
        self._spans = words(2 * len(order))
        slots = {}
        for at, light in enumerate(order):
            self._spans[2 * at] = named[light]
            slots[light] = 2 * at + 1
        # Changes are pairs of words: a place in `_spans`, and its new colour. The first step sets every light.
        self._changes = words(2 * (len(order) + sum(len(colours) for _, colours in steps[1:])))
        self._ends: list[tuple[int, int]] = []  # of each step: in scans, and in `_changes`
        scans = at = 0
        for ms, colours in steps:
            for light in colours if self._ends else order:
                self._changes[at] = slots[light]
                self._changes[at + 1] = checked_colour(colours.get(light, 0))
                at += 2
            scans += ms * SCANS_PER_MS
            self._ends.append((scans, at))
        self._start = self._step = self._applied = self._rounds_left = 0
        self._for_ever = False

    def play(self, times: int = 1) -> None:
        """Starts from the first step. 0 times is for ever."""
        self._start, self._rounds_left, self._for_ever = self._bus.now, times, times == 0
        self._step = self._applied = 0
        self._lights.cover(self, self, self.priority)

    def stop(self) -> None:
        self._lights.cover(self, None)

    def spans_at(self, now: int) -> "list[int] | None":
        ends = self._ends
        age, round_scans = (now - self._start) & CLOCK_MASK, ends[-1][0]
        if age >= round_scans:
            self._rounds_left = max(0, self._rounds_left - age // round_scans)
            age %= round_scans
            self._start = (now - age) & CLOCK_MASK
            self._step = self._applied = 0
        if self._rounds_left <= 0 and not self._for_ever:
            return None
        while age >= ends[self._step][0]:
            self._step += 1
        _apply(self._spans, self._changes, self._applied, ends[self._step][1])
        self._applied = ends[self._step][1]
        return self._spans
