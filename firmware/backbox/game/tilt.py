"""Turns the tilt switches into warnings and tilts."""

from backbox.devices.bus import Timer
from backbox.game.flow import TILT_SWITCH
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.devices.parts import Parts
    from backbox.game.play import Play
    from backbox.game.settings import Settings
    from backbox.tables import GameRow

_ECHO_MS = const(300)  # the bob swings, so hits this close are one
_SHAKING_MS = const(1000)  # but a bob that is still at it after this long is being shaken, or lies against its ring
_SWING_MS = const(1500)  # a bob that has been quiet for this long has stopped
_LONGEST_SWING_MS = const(15_000)


class Tilt:
    @boot_only
    def __init__(
        self, parts: "Parts", play: "Play", settings: "Settings", row: "GameRow", state: "Callable[[], int]"
    ) -> None:
        self._parts, self._play, self._settings, self._state = parts, play, settings, state
        self._warnings = self._switch = 0
        bus = parts.bus
        self._echo, self._swinging, self._new_ball = Timer(bus, bool), Timer(bus, bool), Timer(bus, bool)
        self._timer = Timer(bus, self._look)
        bus.on("game", "ball_started", self._start)
        for switch in row["tilt_switches"]:
            parts.switches.on(switch, True, self._hit)
        for switch in row["instant_tilt_switches"]:
            parts.switches.on(switch, True, lambda _: play.tilt() if TILT_SWITCH[state()] == "x" else None)

    def _start(self) -> None:
        self._warnings = 0
        self._timer.stop()
        self._new_ball.start(_LONGEST_SWING_MS)

    def _hit(self, switch: int) -> None:
        is_echo, self._switch = self._echo.running and self._timer.running, switch
        self._echo.start(_ECHO_MS)
        if self._parts.bus.wait.running:
            self._new_ball.start(_LONGEST_SWING_MS)
        if TILT_SWITCH[self._state()] != "x" or (self._swinging.running and self._new_ball.running):
            self._swinging.start(_SWING_MS)  # the last player's shove, or an attendant's, is not this one's
        elif not is_echo:
            self._warn()

    def _look(self) -> None:
        if self._parts.switches.active[self._switch] and TILT_SWITCH[self._state()] == "x":
            self._warn()

    def _warn(self) -> None:
        self._timer.start(_SHAKING_MS)
        self._warnings += 1
        if self._warnings > self._settings["tilt_warnings"]:
            self._play.tilt()
        else:
            self._parts.screen.message("DANGER")
            self._parts.bus.post("game", "tilt_warning")
