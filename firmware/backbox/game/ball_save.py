"""Gives a ball that drains too soon back."""

from backbox.devices.bus import Timer
from backbox.devices.lights import BLINK, OFF, ON
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.parts import Parts

_GRACE_MS = const(2000)  # after the light has gone out, for a ball that was on its way to the trough by then
_EVERY_BALL = const(1000)


class BallSave:
    @boot_only
    def __init__(self, parts: "Parts", light: "int | None") -> None:
        self._parts = parts
        self._light = light
        self._saves = 0
        self._waiting_s = 0
        self._extra_ball = False
        self._timer = Timer(parts.bus, self._fade)
        self._grace = Timer(parts.bus, self.cancel)
        parts.bus.on("machine", "launched", self._launched)

    def arm(self, seconds: int) -> None:
        """One save, whose time starts when the ball first hits something."""
        self._saves, self._waiting_s = int(seconds > 0), seconds
        self._show()

    def start(self, seconds: int) -> None:
        """Any number of saves, from now."""
        self._saves, self._waiting_s = _EVERY_BALL, seconds
        self._launched()

    def use(self) -> bool:
        saved = self._saves > 0
        self._saves -= saved
        if not self._saves:
            self.cancel()
        return saved

    def cancel(self) -> None:
        self._saves = self._waiting_s = 0
        self._timer.stop()
        self._grace.stop()
        self._show()

    def show_extra_ball(self, lit: bool) -> None:
        self._extra_ball = lit
        self._show()

    def _launched(self) -> None:
        if self._waiting_s:
            self._grace.stop()
            self._timer.start(1000 * self._waiting_s)
            self._waiting_s = 0
            self._show()

    def _fade(self) -> None:
        self._grace.start(_GRACE_MS)
        self._show()

    def _show(self) -> None:
        if self._light is not None:
            saving = self._waiting_s or self._timer.running
            self._parts.lights.set(self._light, BLINK if saving else ON if self._extra_ball else OFF)
