"""Turns the tilt switches into warnings and tilts."""

from backbox.core.bus import Timer
from backbox.game.flow import TILT_SWITCH
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.game.play import Play
    from backbox.game.settings import Settings
    from backbox.parts import Parts
    from backbox.tables import GameRow

_ECHO_MS = const(300)  # the bob swings, so hits this close are one
_SHAKING_MS = const(1000)  # but a bob that is still at it after this long is being shaken, or lies against its ring
_SWING_MS = const(1500)  # a bob that has been quiet for this long has stopped
_LONGEST_SWING_MS = const(15_000)
_TILTS_A_HIT = const(2)  # a switch that has never opened in all that time is stuck, and must not cost every ball


class Tilt:
    @boot_only
    def __init__(
        self, parts: "Parts", play: "Play", settings: "Settings", row: "GameRow", state: "Callable[[], int]"
    ) -> None:
        self._parts, self._play, self._settings, self._state = parts, play, settings, state
        self._warnings = self._patience = 0
        self._bobs, self._instant = row["tilt_switches"], row["instant_tilt_switches"]
        bus = parts.bus
        self._echo, self._swinging, self._new_ball = Timer(bus, bool), Timer(bus, bool), Timer(bus, bool)
        self._counted, self._timer = Timer(bus, bool), Timer(bus, self._look)
        bus.on("game", "ball_started", self._start)
        for switch in self._bobs + self._instant:
            parts.switches.on(switch, True, self._hit)

    def _start(self) -> None:
        self._warnings = 0
        self._timer.start(_SHAKING_MS)
        self._new_ball.start(_LONGEST_SWING_MS)

    def _hit(self, switch: int) -> None:
        is_echo, self._patience = self._echo.running and self._counted.running, _TILTS_A_HIT
        self._echo.start(_ECHO_MS)
        if self._parts.bus.wait.running:
            self._new_ball.start(_LONGEST_SWING_MS)
        if TILT_SWITCH[self._state()] != "x" or (self._swinging.running and self._new_ball.running):
            self._swinging.start(_SWING_MS)  # the last player's shove, or an attendant's, is not this one's
        elif switch in self._instant or not is_echo:
            self._count(switch)

    def _look(self) -> None:
        """For a switch that stays closed."""
        if self._play.in_ball:
            self._timer.start(_SHAKING_MS)
        if self._echo.running:
            return  # it has only just closed, so it is swinging
        for switch in self._instant + self._bobs:
            if self._parts.switches.active[switch] and self._patience and TILT_SWITCH[self._state()] == "x":
                self._count(switch)
                return

    def _count(self, switch: int) -> None:
        self._counted.start(_SHAKING_MS)
        self._timer.start(_SHAKING_MS)
        self._warnings += 1
        if switch in self._instant or self._warnings > self._settings["tilt_warnings"]:
            self._patience -= 1
            self._play.tilt()
        else:
            self._parts.screen.message("DANGER")
            self._parts.bus.post("game", "tilt_warning")
