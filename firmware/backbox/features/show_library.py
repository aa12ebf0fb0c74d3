"""Reads the shows that are played by name. Each is under "+NAME" in the file of core/shows.py:

    its number of steps, of lights, the words in its longest step, the bytes of its parameters
    the place of each step, from the show's own
    its parameters' defaults, in JSON
    for each step:  its ms (0 to hold), the words of its changes (see light_layer.py), the bytes of its cues, and those

The cues are a JSON list of all that needs a name: lights with parameters, events, coils, sounds and other shows.

Under "+" are the number of lights and groups, two zeros, and the checksum of each one's name. A search of the names
themselves takes 10 ms, and a ball may start with fifty shows.
"""

import json
from array import array
from binascii import crc32

from backbox.core.shows import Shows
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.parts import Parts

    Head = tuple[int, int, dict[str, Any], list[Any] | None]  # its place, number of steps, defaults, and kept steps

# A short show with parameters is played by many lights at once, so the first few of those are kept in RAM.
_MOST_KEPT = const(8)
_MOST_KEPT_STEPS = const(4)
_MOST_KEPT_WORDS = const(48)  # in a step
_NO_DEFAULTS: "dict[str, Any]" = {}


def checksum(name: str) -> bytes:
    return int(crc32(name.encode())).to_bytes(4, "little")


class Library(Shows):
    """`named` makes what `game.show` gives for a show that has no plain form."""

    def __init__(self, parts: "Parts", named: "Callable[[Parts, str], Any]") -> None:
        super().__init__(parts.bus, parts.lights)
        self.parts, self._named = parts, named
        self._heads: dict[str, Head] = {}
        self._kept = 0
        self._words = array("I", range(4))
        self._checksums: bytes | None = None

    def find(self, show: "Any") -> "Any":
        return super().find(show) or (self._named(self.parts, show) if isinstance(show, str) else None)

    def _place_of(self, name: str) -> "Any":
        found = super().find("+%s" % (name,))
        return found and found.place

    def _read(self, place: int, count: int) -> "Any":
        """The next `count` words, in a buffer that all shows share. The file is left just after them."""
        self.file = self.file or self.open()
        if len(self._words) < count:
            self._words = array("I", range(count))
        self.file.seek(place)
        self.file.readinto(memoryview(self._words)[:count])
        return self._words

    def head(self, name: str) -> "Head":
        if name in self._heads:
            return self._heads[name]
        place = name and self._place_of(name)
        if not place:
            raise ValueError("there is no show %r" % (name,))
        steps, _, longest, size = self._read(place, 4)[:4]
        self.file.seek(place + 16 + 4 * steps)
        head: Head = place, steps, json.loads(self.file.read(size)) if size else _NO_DEFAULTS, None
        if size and steps <= _MOST_KEPT_STEPS and longest <= _MOST_KEPT_WORDS and self._kept < _MOST_KEPT:
            self._kept += 1
            kept = []
            for number in range(1, steps + 1):
                ms, changes, count, cues = self.step(head, number)
                kept.append((ms, changes[:count], count, cues))
            head = place, steps, head[2], kept
        self._heads[name] = head
        return head

    def step(self, head: "Head", number: int) -> "Any":
        """Its ms, its changes, how many words of those count, and its cues. The changes last until the next call."""
        if head[3]:
            return head[3][number - 1]
        place = head[0] + self._read(head[0] + 12 + 4 * number, 1)[0]
        words = self._read(place, 3)
        ms, count, size = words[0], words[1], words[2]
        if count:
            words = self._read(place + 12, count)
        return ms, words, count, json.loads(self.file.read(size)) if size else ()

    def lights_called(self, names: "Any") -> "list[int]":
        """Of a light's or a group's name, or of a list of those. The empty name is no light."""
        found: list[int] = []
        for name in names if isinstance(names, (list, tuple)) else (names,):
            if name != "":
                found.extend(self.lights.members(self._number_of(name)))
        return found

    def _number_of(self, name: "Any") -> int:
        if self._checksums is None:
            place = self._place_of("")
            count = self._read(place, 3)[0] if place else 0
            self._checksums = self.file.read(4 * count) if count else b""
        if isinstance(name, str):
            wanted = checksum(name)
            at = self._checksums.find(wanted)
            if at % 4 == 0 and self._checksums.find(wanted, at + 1) < 0:
                return at // 4
            if name in self.lights.names:
                return self.lights.names.index(name)
        raise ValueError("there is no light %r" % (name,))
