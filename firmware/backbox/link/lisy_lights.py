"""MPF's lights. Channel 3N is the red of LED N, then green and blue; lamp N is light N of the machine file."""

from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS
from backbox.viper import const, micropython, ptr32, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.machine import Machine


# A channel:  | the scan that its fade began | its length in units of 8 scans << 16 | from << 8 | to |
_LONGEST_UNITS = const(0x3FFF)


@micropython.viper
def _blend(channels: object, spans: object, first: int, end: int, now: int):
    """Writes the colours of LEDs `first` to `end` into their spans."""
    c = ptr32(channels)
    s = ptr32(spans)
    for led in range(first, end):
        colour = 0
        for at in range(6 * led, 6 * led + 6, 2):
            fade = c[at + 1]
            level = fade & 0xFF
            if fade >> 16:
                passed = ((now - c[at]) & CLOCK_MASK) >> 3
                if passed >= fade >> 16:
                    c[at + 1] = level
                else:
                    level = (level * passed + (fade >> 8 & 0xFF) * ((fade >> 16) - passed)) // (fade >> 16)
            colour = colour << 8 | level
        s[2 * led + 1] = colour


def _fade_ms(high: int, low: int) -> int:
    """MPF sends the time divided by 255 as its high byte, so 255 ms arrives as 511."""
    ms = high << 8 | low
    return ms if ms // 255 == high else max(0, ms - 256)


class LisyLights:
    @boot_only
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._leds = machine.lights.led_count
        self._channels = words(6 * self._leds)
        self._spans = words(2 * self._leds)
        for led in range(self._leds):
            self._spans[2 * led] = (led + 1) << 16 | led
        machine.lights.cover(self, self)

    def spans_at(self, now: int) -> "list[int]":
        _blend(self._channels, self._spans, 0, self._leds, now)
        return self._spans

    def reset(self) -> None:
        for channel in range(3 * self._leds):
            self._channels[2 * channel + 1] = 0

    def lamp(self, light: int, on: bool) -> None:
        lights = self._machine.lights
        if light < len(lights.names):
            span, colour = lights.span(light), lights.spans[2 * light + 1] if on else 0
            for channel in range(3 * (span & 0xFFFF), 3 * (span >> 16)):
                self._channels[2 * channel + 1] = colour >> 16 - 8 * (channel % 3) & 0xFF

    def fade(self, command: bytearray) -> None:
        """`command` is the code, the first channel (2 bytes), the time (2), a count, and the levels."""
        first, now = command[1] << 8 | command[2], self._machine.bus.now
        end = min(first + command[5], 3 * self._leds)
        units = min(_fade_ms(command[3], command[4]) * SCANS_PER_MS >> 3, _LONGEST_UNITS)
        if first < end:
            _blend(self._channels, self._spans, first // 3, (end + 2) // 3, now)
        for channel in range(first, end):
            level_now = self._spans[2 * (channel // 3) + 1] >> 16 - 8 * (channel % 3) & 0xFF
            self._channels[2 * channel] = now
            self._channels[2 * channel + 1] = units << 16 | level_now << 8 | command[6 + channel - first]
