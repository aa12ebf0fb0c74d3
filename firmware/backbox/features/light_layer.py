"""A cover that shows only the lights that have been set on it, each fading at its own pace.

Each such light has a slot: a span (see core/lights.py), which is empty once the light is cleared, and five words:

    the light,  the colour that it fades from,  and to,  the scan at which the fade began,  the scans that it lasts

A change is two words:  the ms of its fade << 10 | the light,  a colour or OWN or CLEAR
"""

from array import array

from backbox.core.colours import COLOURS
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS
from backbox.viper import const, micropython, ptr32, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.core.bus import Bus
    from backbox.core.lights import Lights

OWN = const(0x1000000)
CLEAR = const(0x2000000)
LIGHT_BITS = const(10)
MOST_FADE_MS = const(600_000)
WORDS = {"on": OWN, "off": 0, "clear": CLEAR}

_LIGHT = const(0x3FF)
_SLOT_WORDS = const(5)
_FROM = const(1)
_TO = const(2)
_BEGAN = const(3)
_SCANS = const(4)
_FULL = const(256)
_NO_SLOT = const(0x400)
_slot_of = words(512)  # for each light, in the layer that is being changed


def colour_word(colour: "str | int") -> int:
    if isinstance(colour, str):
        if len(colour) == 7 and colour.rstrip("0123456789abcdefABCDEF") == "#":
            return int(colour[1:], 16)
        if colour in WORDS or colour in COLOURS:
            return WORDS[colour] if colour in WORDS else COLOURS[colour]
    elif isinstance(colour, int) and 0 <= colour < OWN:
        return colour
    raise ValueError("there is no colour %r" % (colour,))


@micropython.viper
def _find_slots(slots: object, size: int, slot_of: object, changes: object, end: int) -> int:
    """Notes each light's slot, with a new one for a changed light that has none. Returns the number of slots."""
    s = ptr32(slots)
    found = ptr32(slot_of)
    c = ptr32(changes)
    for each in range(0, end, 2):
        found[c[each] & _LIGHT] = _NO_SLOT
    for slot in range(size):
        found[s[slot * _SLOT_WORDS]] = slot
    for each in range(0, end, 2):
        if found[c[each] & _LIGHT] == _NO_SLOT:
            found[c[each] & _LIGHT] = size
            size += 1
    return size


@micropython.viper
def _apply(slots: object, spans: object, slot_of: object, own: object, changes: object, end: int, now: int):
    s = ptr32(slots)
    shown = ptr32(spans)
    found = ptr32(slot_of)
    o = ptr32(own)
    c = ptr32(changes)
    for at in range(0, end, 2):
        light = c[at] & _LIGHT
        slot = found[light]
        colour = c[at + 1]
        here = slot * _SLOT_WORDS
        shown[2 * slot] = o[2 * light]
        if colour == OWN:
            colour = o[2 * light + 1]
        elif colour == CLEAR:
            colour = 0
            shown[2 * slot] = 0
        s[here] = light
        s[here + _FROM] = shown[2 * slot + 1]
        s[here + _TO] = colour
        s[here + _BEGAN] = now
        s[here + _SCANS] = (c[at] >> LIGHT_BITS) * SCANS_PER_MS
        if s[here + _SCANS] == 0:
            shown[2 * slot + 1] = colour


@micropython.viper
def _fade(slots: object, spans: object, size: int, now: int) -> int:
    """Returns how many are still fading."""
    s = ptr32(slots)
    shown = ptr32(spans)
    fading = 0
    for slot in range(size):
        here = slot * _SLOT_WORDS
        age = (now - s[here + _BEGAN]) & CLOCK_MASK
        new = s[here + _TO]
        if age < s[here + _SCANS]:
            fading += 1
            level = age * _FULL // s[here + _SCANS]
            old = s[here + _FROM]
            outer = (old & 0xFF00FF) * (_FULL - level) + (new & 0xFF00FF) * level  # red and blue at once
            green = (old & 0xFF00) * (_FULL - level) + (new & 0xFF00) * level
            new = outer >> 8 & 0xFF00FF | green >> 8 & 0xFF00
        else:
            s[here + _SCANS] = 0
        shown[2 * slot + 1] = new
    return fading


class LightLayer:
    """It joins the covers when its first light is set. Where its lights overlap, the one first set is beneath."""

    def __init__(self, bus: "Bus", lights: "Lights", priority: float) -> None:
        self._bus, self._lights, self.priority = bus, lights, priority
        self._slots = self._spans = words(0)
        self._fading = 0

    def spans_at(self, now: int) -> "list[int]":
        if self._fading:
            self._fading = _fade(self._slots, self._spans, len(self._spans) // 2, now)
        return self._spans

    def set(self, lights: "list[int]", colour: int, fade_ms: int) -> None:
        if not (isinstance(fade_ms, int) and 0 <= fade_ms <= MOST_FADE_MS):
            raise ValueError("a fade lasts 0 to %d ms, not %r" % (MOST_FADE_MS, fade_ms))
        changes = array("I", range(2 * len(lights)))
        for at, light in enumerate(lights):
            changes[2 * at], changes[2 * at + 1] = fade_ms << LIGHT_BITS | light, colour
        self.apply(changes, len(changes))

    def apply(self, changes: "Any", end: int) -> None:
        """The changes are its first `end` words."""
        now, size = self._bus.now, len(self._spans) // 2
        self.spans_at(now)  # a fade starts from the colour that is showing
        more = _find_slots(self._slots, size, _slot_of, changes, end) - size
        if more:
            slots, spans = words(_SLOT_WORDS * (size + more)), words(2 * (size + more))  # adding would take twice that
            slots[: _SLOT_WORDS * size], spans[: 2 * size] = self._slots, self._spans
            self._slots, self._spans = slots, spans
            if not size:
                self._lights.cover(self, self, self.priority)
        _apply(self._slots, self._spans, _slot_of, self._lights.spans, changes, end, now)
        self._fading = 1

    def lit(self) -> "Any":
        """The set of its lights."""
        return {self._slots[slot * _SLOT_WORDS] for slot in range(len(self._spans) // 2) if self._spans[2 * slot]}

    def remove(self) -> None:
        if self._spans:
            self._lights.cover(self, None)
        self._slots = self._spans = words(0)
