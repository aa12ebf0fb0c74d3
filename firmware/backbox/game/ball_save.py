"""Gives a ball that drains too soon back."""

from backbox.core.lights import BLINK, OFF, ON
from backbox.core.play_timer import PlayTimer
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts

_GRACE_MS = const(2000)  # after the light has gone out, for a ball that was on its way to the trough by then


class BallSave:
    """The ball's own save and those of the rules run side by side, so neither cuts the other short."""

    others: "tuple[Any, ...]" = ()  # the machine file's ball saves and multiballs, which are asked first

    @boot_only
    def __init__(self, parts: "Parts", light: "int | None") -> None:
        self._parts = parts
        self._light = light
        self._waiting_s = 0
        self._extra_ball = False
        self._one, self._many = PlayTimer(parts.bus, bool), PlayTimer(parts.bus, bool)
        self._lit = PlayTimer(parts.bus, self._show)
        parts.bus.on("machine", "launched", self.launched)

    def arm(self, seconds: int) -> None:
        """One save, whose time starts when the ball first hits something."""
        self._waiting_s = seconds
        self._show()

    def start(self, seconds: int) -> None:
        """Any number of saves, from now."""
        self._run(self._many, seconds)

    def use(self) -> bool:
        for other in self.others:
            if other.use():
                return True
        if self._many.running:
            self.launched()
            return True
        saved = self._one.running or self._waiting_s > 0
        self.cancel()
        return saved

    def cancel(self) -> None:
        self._waiting_s = 0
        for timer in (self._one, self._many, self._lit):
            timer.stop()
        self._show()

    def show_extra_ball(self, lit: bool) -> None:
        self._extra_ball = lit
        self._show()

    def launched(self) -> None:
        """Starts the time of the ball's own save, if that is still waiting."""
        seconds, self._waiting_s = self._waiting_s, 0
        self._run(self._one, seconds)

    def _run(self, timer: PlayTimer, seconds: int) -> None:
        if seconds > 0:
            timer.extend(1000 * seconds + _GRACE_MS)
            self._lit.extend(1000 * seconds)
            self._show()

    def _show(self) -> None:
        if self._light is not None:
            saving = self._waiting_s or self._lit.running
            self._parts.lights.set(self._light, BLINK if saving else ON if self._extra_ball else OFF)
