"""The coils that the rules hold, each for a time, and on behalf of a mode or a handler."""

from backbox.core.bus import Timer
from backbox.game.player import whole
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.api import Rules

_LONGEST_HOLD_MS = const(30_000)


class RuleHolds:
    def __init__(self, rules: "Rules") -> None:
        self._rules = rules
        self._timers: dict[int, Timer] = {}
        self._owners: dict[int, object] = {}
        rules.parts.bus.on("game", "ball_ended", self._let_all_go)

    def hold(self, coil: int, ms: int) -> None:
        rules, holds = self._rules, self._rules.parts.holds
        if not 0 <= whole(ms) <= _LONGEST_HOLD_MS:
            raise ValueError("a hold lasts 0 to %d ms, not %d" % (_LONGEST_HOLD_MS, ms))
        if coil not in self._timers:
            self._timers[coil] = Timer(rules.parts.bus, lambda: holds.stop(coil))
        if ms and rules.play.in_ball:
            holds.start(coil)
            self._timers[coil].start(ms)
            self._owners[coil] = rules.parts.bus.owner
        else:
            self._release(coil)

    def _release(self, coil: int) -> None:
        timer = self._timers[coil]
        if timer.running:
            timer.stop()
            timer.action()

    def _let_all_go(self) -> None:
        for coil in self._timers:
            self._release(coil)

    def let_go(self, owner: object) -> None:
        for coil, its_owner in self._owners.items():
            if its_owner is owner:
                self._release(coil)


build = RuleHolds
