"""A host's test of a light, a sound or the segment displays."""

from backbox.core.bus import Timer
from backbox.viper import const, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts

_LOOK_MS = const(20)
_UNKEPT_MS = const(2000)
_BLINK_DARK = const(512)


class OutputTest:
    """It is in `running` until it ends. `begin` returns why it cannot be done, or "".

    It looks for a game itself, since a handler could not be taken off the bus and would keep this module loaded.
    """

    def __init__(self, parts: "Parts", armed: Timer, running: "list[OutputTest]") -> None:
        self._parts, self._armed, self._running = parts, armed, running
        self._kept, self._timer = Timer(parts.bus, self.end), Timer(parts.bus, self._look)
        self._blinks = False

    def begin(self, of: str, at: int) -> str:
        parts = self._parts
        devices: dict[str, Any] = {"light": None, "sound": parts.sounds, "display": parts.segments}
        self._device = devices[of]
        self.what = of, at
        if not 0 <= at < len(parts.lights.names if of == "light" else self._device.test_names()):
            return "there is no such " + of
        resting = [row[0] for row in parts.lights.resting]
        self._blinks = of == "light" and at in resting
        if why := self._why_not():
            return why
        if self._device:
            self._device.test(at)
        else:
            self._cover(at, resting)
        self._effects = list(self._device.effects) if of == "sound" else []
        self._running.append(self)
        parts.screen.changed = True
        self.keep()
        self._look()
        return ""

    def _why_not(self) -> str:
        game = self._parts.game
        if self._parts.reflex.is_shut_down():
            return "the machine has shut down"
        if game and (game.play.ball or game.menu):
            return "a game is on, or a menu is open"
        return "coil tests are not armed" if self._blinks and not self._armed.running else ""

    def _cover(self, light: int, resting: "list[int]") -> None:
        """All others go dark, but for those in `resting`, which may be on coils."""
        lights = self._parts.lights
        shown = [at for at in range(len(lights.names)) if at not in resting] + [light]
        self._spans = words(2 * len(shown))
        for at, each in enumerate(shown):
            self._spans[2 * at] = lights.span(each)
        lights.cover(self, self)

    def spans_at(self, now: int) -> "list[int] | None":
        colour = self._parts.lights.spans[2 * self.what[1] + 1]
        self._spans[-1] = 0 if self._blinks and now & _BLINK_DARK else colour
        return None if self._blinks and not self._armed.running else self._spans

    def keep(self) -> None:
        self._kept.start(_UNKEPT_MS)

    def _look(self) -> None:
        self._timer.start(_LOOK_MS)
        if self._why_not():
            self.end()

    def end(self) -> None:
        """A game that has begun has ended the music itself, and its own sounds must go on."""
        parts, device = self._parts, self._device
        self._kept.stop()
        self._timer.stop()
        self._running.remove(self)
        parts.screen.changed = True
        if not device:
            parts.lights.cover(self, None)
        elif device is parts.sounds and parts.game.play.ball:
            for row in self._effects:
                if row in device.effects:
                    device.stop(row[0])
        else:
            device.test(-1)
