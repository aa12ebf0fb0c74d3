"""Counts the drains by each outlane. A ball that a kickback returns does not drain, and is not counted."""

from backbox.core.bus import Timer
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.audits import Audits
    from backbox.parts import Parts

_TO_THE_TROUGH_MS = const(5000)


class Outlanes:
    def __init__(self, parts: "Parts", audits: "Audits", switches: "list[int]") -> None:
        self._parts, self._audits = parts, audits
        self._rolling: list[int] = []  # the outlane of each ball that is on its way
        self._timer = Timer(parts.bus, self._rolling.clear)
        for switch in switches:
            parts.switches.on(switch, True, self._hit)
        parts.bus.on("machine", "drained", self._drained)

    def _hit(self, switch: int) -> None:
        if self._parts.scoring:
            self._rolling.append(switch)
            del self._rolling[: -max(1, self._parts.game.rules.balls_in_play)]
            self._timer.start(_TO_THE_TROUGH_MS)

    def _drained(self) -> None:
        if self._rolling:
            self._audits.count("drains_" + self._parts.switches.names[self._rolling.pop(0)])
