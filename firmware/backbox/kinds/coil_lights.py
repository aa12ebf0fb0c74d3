"""Lights on coil outputs, which pass the gate: a flasher is pulsed as its light comes on, and a relay is held."""

from backbox.core.bus import Timer
from backbox.core.device import Device
from backbox.loading import boot_only
from backbox.viper import const, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts

_LOOK_MS = const(32)  # twice in each half of the fastest blink


class CoilLights(Device):
    """Theirs are the last of the LEDs."""

    HOLDS_NO_BALL = True

    @boot_only
    def __init__(self, parts: "Parts", coils: "list[int]") -> None:
        self._parts, self._coils = parts, bytes(coils)
        self._colours, self._lit = words(len(coils)), bytearray(len(coils))
        self._timer = Timer(parts.bus, self._look)
        self._timer.start(_LOOK_MS)

    def _look(self) -> None:
        lights = self._parts.lights
        self._timer.start(_LOOK_MS)
        lights.render(self._colours, lights.led_count - len(self._coils), lights.led_count)
        for at in range(len(self._coils)):
            if bool(self._colours[at]) != self._lit[at]:
                self._lit[at] ^= 1
                self._switch(self._coils[at], self._lit[at])

    def _switch(self, coil: int, on: int) -> None:
        """Like any light with no power, a flasher stays dark while the coils are off."""
        parts = self._parts
        if not parts.coils.continuous[coil]:
            if on:
                parts.coils.pulse(coil)
        elif on:
            parts.holds.start(coil, None, self)
        else:
            parts.holds.stop(coil, self)


@boot_only
def build(parts: "Parts", rows: "list[dict[str, int]]") -> "list[CoilLights]":
    return [CoilLights(parts, [row["coil"] for row in rows])]
