"""What each LED shows. Effects are functions of the clock, so nothing is worked out until somebody looks."""

from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS
from backbox.viper import const, micropython, ptr32, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from backbox.core.bus import Bus
    from backbox.core.names import Names
    from backbox.tables import LightColumns

    class Cover(Protocol):
        """Something that overrides lights for a while."""

        def spans_at(self, now: int) -> "list[int] | None":
            """The spans to paint, or None once it is over."""


OFF = const(0)
ON = const(1)
BLINK = const(2)
FLASH = const(3)
CHASE = const(4)
RAINBOW = const(5)

TOPMOST = const(1_000_000)  # the priority of flashes, and of shows that belong to no mode

# An LED is one word:   effect << 24 | 0xRRGGBB
# A span is two words:  the LED after its last << 16 | its first LED,  0xRRGGBB
_RGB = const(0xFFFFFF)
_EFFECT = const(0x7000000)

# Every period is a power of two scans, so no effect jumps when the clock wraps.
_BLINK_DARK = const(512)
_FLASH_DARK = const(128)
_CHASE_SHIFT = const(7)
_RAINBOW_SHIFT = const(4)


@micropython.viper
def _paint(out: object, first: int, end: int, spans: object, at: int, stop: int, keep: int, add: int):
    """Paints spans[at:stop] with `colour & keep | add`, on an `out` that holds LEDs `first` to `end`."""
    o = ptr32(out)
    s = ptr32(spans)
    while at < stop:
        led = s[at] & 0xFFFF
        last = s[at] >> 16
        word = s[at + 1] & keep | add
        if led < first:
            led = first
        if last > end:
            last = end
        while led < last:
            o[led - first] = word
            led += 1
        at += 2


@micropython.viper
def _animate(out: object, first: int, end: int, leds: object, start: int, now: int):
    o = ptr32(out)
    words_in = ptr32(leds)
    led = first
    while led < end:
        colour = words_in[led - start]
        effect = colour >> 24
        colour &= _RGB
        if effect == RAINBOW:
            hue = (((now >> _RAINBOW_SHIFT) + (led << 3)) & 0xFF) * 3
            rising = hue & 0xFF
            if hue < 0x100:
                colour = (0xFF - rising) << 16 | rising << 8
            elif hue < 0x200:
                colour = (0xFF - rising) << 8 | rising
            else:
                colour = rising << 16 | 0xFF - rising
        elif effect == CHASE:
            if (led - (now >> _CHASE_SHIFT)) & 3:
                colour = 0
        elif effect == BLINK:
            if now & _BLINK_DARK:
                colour = 0
        elif effect == FLASH and now & _FLASH_DARK:
            colour = 0
        o[led - first] = colour
        led += 1


class _Flash:
    """A fast blink that starts lit, so that the shortest one is seen."""

    def __init__(self, spans: "list[int]", start: int, scans: int) -> None:
        self._colour = spans[1]
        self._start = start
        self._scans = scans
        self._spans = spans

    def spans_at(self, now: int) -> "list[int] | None":
        age = (now - self._start) & CLOCK_MASK
        self._spans[1] = 0 if age & _FLASH_DARK else self._colour
        return self._spans if age < self._scans else None


class Lights:
    """Where lights overlap, the last one set wins. Flashes and shows lie on top, the last one started uppermost."""

    shows: "Any" = None  # the `Shows`, once there is one
    idle = CHASE  # the effect between games
    in_attract: "tuple[Any, ...]" = ()  # the shows that play between games

    @boot_only
    def __init__(self, bus: "Bus", columns: "LightColumns") -> None:
        self._bus = bus
        self.names: Names = columns["name"]
        self.spans = words(2 * len(self.names))
        self.led_count = 0
        for light, first in enumerate(columns["led"]):
            end = first + columns["count"][light]
            self.spans[2 * light] = end << 16 | first
            self.spans[2 * light + 1] = columns["colour"][light]
            self.led_count = max(self.led_count, end)
        self._leds = words(self.led_count)
        self.has_layers = False  # which are covers whose colours have effects
        self.bare = False  # no cover shows, as in the service menu
        self._one_led = words(1)
        self.stored = columns.get("stored", "")  # the file of shows in hex, or None where it is in flash
        self.covers: list[tuple[object, Cover, float]] = []
        self.resting = tuple(map(tuple, columns.get("resting", ())))  # in half the heap of lists
        self.set_all(OFF)
        bus.hourly.append(lambda: self.render(self._one_led, 0, 0))  # ends the covers that nobody has looked at

    def exchange(self, leds: "list[int] | None" = None) -> "list[int]":
        """Gives all that has been set, and takes `leds` in its place, or else a copy."""
        before, self._leds = self._leds, self._leds[:] if leds is None else leds
        return before

    def set(self, light: int, effect: int = ON, colour: "int | None" = None) -> None:
        """A `colour` of None is the light's own."""
        self.span(light)
        self._set(2 * light, 2 * light + 2, effect, colour)

    def set_all(self, effect: int, colour: "int | None" = None) -> None:
        """But general illumination is lit, and lights on coils go dark."""
        self._set(0, len(self.spans), effect, colour)
        for light, its_own in self.resting:
            self.set(light, its_own)

    def flash(self, light: int, ms: int) -> None:
        """Blinks the light fast in its own colour for `ms`. Then it shows whatever was last set."""
        self.span(light)
        self.cover(light, _Flash(self.spans[2 * light : 2 * light + 2], self._bus.now, ms * SCANS_PER_MS))

    @boot_only
    def colour_now(self, light: int) -> int:
        """The 0xRRGGBB of the light's first LED."""
        first = self.span(light) & 0xFFFF
        self.render(self._one_led, first, first + 1)
        return self._one_led[0]

    def members(self, light: int) -> "Any":
        """The lights that a number stands for. See kinds/light_groups.py."""
        return (light,)

    def span(self, light: int) -> int:
        """The first word of a light's span. Viper checks no index, so every light from outside comes through here."""
        if not 0 <= 2 * light < len(self.spans):
            raise ValueError("there is no light %d" % light)
        return self.spans[2 * light]

    def cover(self, owner: object, cover: "Cover | None", priority: float = TOPMOST) -> None:
        """Replaces `owner`'s cover with one on top of all others of its priority or less, or with none."""
        covers, at = [], 0
        for row in self.covers:
            if row[0] != owner:
                covers.append(row)
                at += row[2] <= priority
        if cover:
            covers.insert(at, (owner, cover, priority))
        self.covers = covers

    def render(self, out: "list[int]", first: int, end: int) -> None:
        """Fills `out` with the 0xRRGGBB of LEDs `first` to `end`. It allocates nothing."""
        now, covers = self._bus.now, self.covers
        _animate(out, first, end, self._leds, 0, now)
        at = 0
        while at < len(covers) and not self.bare:
            spans = covers[at][1].spans_at(now)
            if spans is None:
                covers.pop(at)
            else:
                _paint(out, first, end, spans, 0, len(spans), _EFFECT | _RGB, 0)
                at += 1
        if self.has_layers:
            _animate(out, first, end, out, first, now)

    def _set(self, at: int, stop: int, effect: int, colour: "int | None") -> None:
        if not OFF <= effect <= RAINBOW:
            raise ValueError("there is no effect %d" % effect)
        keep, add = (_RGB, 0) if colour is None else (0, checked_colour(colour))
        if effect == OFF:
            keep = add = 0
        _paint(self._leds, 0, self.led_count, self.spans, at, stop, keep, effect << 24 | add)


def checked_colour(colour: int) -> int:
    if not 0 <= colour <= _RGB:
        raise ValueError("a colour is 0 to 0xFFFFFF, not %d" % colour)
    return colour
