"""Light shows: steps of colours that lie on top of the lights. Like effects, they follow the clock, with no timer.

A show is read from flash one step at a time. `game/show_steps.py` writes its words:

    the scans in a round, the number of lights, the words in its longest step
    for each light, its span (two words)
    for each step:  the scan at which it ends, the scans of its fade, its number of words, and for each change
                    slot >> 5 << 24 | the old colour,  (slot & 31) << 24 | the new colour

The file starts with the place of its index, in 8 hex digits. The index comes last, with `key:place ` for each show,
in sorted order.
"""

from array import array
from binascii import crc32, unhexlify
from io import BytesIO

from backbox.core.lights import TOPMOST
from backbox.reflex.header import CLOCK_MASK
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.core.bus import Bus
    from backbox.core.lights import Lights

FILE_NAME = const("shows.bin")
HEAD_WORDS = const(3)  # of a show, and of a step
_FULL = const(256)
_ENTRY_BYTES = const(18)
_ENTRIES_A_READ = const(32)


@micropython.viper
def _mix(spans: object, step: object, level: int):
    s = ptr32(spans)
    c = ptr32(step)
    at = HEAD_WORDS
    while at < c[2]:
        old = c[at]
        new = c[at + 1]
        outer = (old & 0xFF00FF) * (_FULL - level) + (new & 0xFF00FF) * level  # red and blue at once
        green = (old & 0xFF00) * (_FULL - level) + (new & 0xFF00) * level
        s[(old >> 24 << 5 | new >> 24) << 1 | 1] = outer >> 8 & 0xFF00FF | green >> 8 & 0xFF00
        at += 2


def key_of(show: "Any") -> bytes:
    """Of a name or of steps. It is the same on the host and the board, whose dicts differ in order."""
    key = 0
    for step in ((0, {show: 0}),) if isinstance(show, str) else show:
        key = crc32(repr((step[0], sorted(step[1].items()), step[2:])).encode(), key)
    return ("%08x:" % key).encode()


def _read(file: "Any", count: int) -> "Any":
    words = array("I", range(count))
    file.readinto(words)
    return words


def _look_up(file: "Any", key: bytes) -> int:
    """A show's place, or 0. The whole index would be slow to read, and need too large a block."""
    file.seek(0)
    first = int(file.read(8), 16)
    low, high = 0, (file.seek(0, 2) - first) // _ENTRY_BYTES
    while high - low > _ENTRIES_A_READ:
        middle = (low + high) // 2
        file.seek(first + _ENTRY_BYTES * middle)
        low, high = (low, middle) if key < file.read(len(key)) else (middle, high)
    file.seek(first + _ENTRY_BYTES * low)
    entries = file.read(_ENTRY_BYTES * _ENTRIES_A_READ)
    at = entries.find(key)
    return int(entries[at + 9 : at + 17], 16) if at >= 0 else 0


class _Playing:
    """All that a show needs while it plays. It allocates nothing once it is made."""

    def __init__(self, file: "Any", place: int, now: int, times: int) -> None:
        file.seek(place)
        self._scans, count, longest = _read(file, HEAD_WORDS)
        self._spans: list[int] = _read(file, 2 * count)
        self._step = _read(file, longest)
        self._first = place + 4 * (HEAD_WORDS + 2 * count)
        self._file, self._start, self._rounds_left, self._for_ever = file, now, times, times == 0
        self._at = self._began = self._level = 0

    def spans_at(self, now: int) -> "list[int] | None":
        age, step = (now - self._start) & CLOCK_MASK, self._step
        if age >= self._scans:
            self._rounds_left = max(0, self._rounds_left - age // self._scans)
            age %= self._scans
            self._start = (now - age) & CLOCK_MASK
            self._at = 0
        if self._rounds_left <= 0 and not self._for_ever:
            return None
        if not self._at:
            self._at, self._level, step[0] = self._first, _FULL, 0
        while True:
            into = age - self._began
            level = _FULL if age >= step[0] or into >= step[1] else into * _FULL // step[1]
            if level != self._level:
                self._level = level
                _mix(self._spans, step, level)
            if age < step[0]:
                return self._spans
            self._began, self._level = step[0], -1
            self._file.seek(self._at)
            self._file.readinto(step)
            self._at += 4 * step[2]


class Show:
    """`place` is where it lies in the file, or else its own words."""

    priority = TOPMOST
    outlasts_ball = False

    def __init__(self, shows: "Shows", place: "int | bytes") -> None:
        self._shows, self.place = shows, place

    def play(self, times: int = 1) -> None:
        """Starts from the first step. 0 times is for ever."""
        shows, place = self._shows, self.place
        if isinstance(place, int):
            file = shows.file = shows.file or shows.open()
        else:
            file, place = BytesIO(place), 0
        shows.lights.cover(self, _Playing(file, place, shows.bus.now, times), self.priority)

    def stop(self) -> None:
        self._shows.lights.cover(self, None)


class Shows:
    """A machine's stored shows. An open file takes 1 kB, so it is kept only from the first play."""

    def __init__(self, bus: "Bus", lights: "Lights") -> None:
        self.bus, self.lights = bus, lights
        self.file: Any = None
        lights.shows = self
        bus.on("game", "ball_ended", self._stop)

    def open(self) -> "Any":
        stored = self.lights.stored
        return open(FILE_NAME, "rb") if stored is None else BytesIO(unhexlify(stored))

    def find(self, show: "Any") -> "Show | None":
        """By its name or its steps."""
        try:
            if self.file:
                place = _look_up(self.file, key_of(show))
            else:
                with self.open() as file:
                    place = _look_up(file, key_of(show))
        except (OSError, ValueError):  # the machine has none stored
            return None
        return Show(self, place) if place else None

    def _stop(self) -> None:
        for show, _, _ in self.lights.covers:
            if isinstance(show, Show) and not show.outlasts_ball:
                show.stop()
