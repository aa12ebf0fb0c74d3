"""Shaker motors. Each shake is a hold like any other, so it passes the gate, and is followed by a rest."""

from backbox.core.bus import Timer
from backbox.core.call_depth import require_room
from backbox.core.device import Device
from backbox.features.listening import listen
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts

_LEAST_REST_MS = const(100)


class Shaker(Device):
    HOLDS_NO_BALL = True

    @boot_only
    def __init__(self, parts: "Parts", row: "dict[str, Any]") -> None:
        self._parts, self.name = parts, row["name"]
        self._coil, self._ms, self._most_ms, self._rest = row["coil"], row["ms"], row["most_ms"], row["rest"]
        self._run_ms = 0  # from the start of this shake to its planned end
        self._running, self._resting = Timer(parts.bus, self._end), Timer(parts.bus, bool)
        parts.holds.watchers.append(self._taken_away)
        listen(parts, row["on"], self.shake, True)

    @property
    def is_shaking(self) -> bool:
        return self._running.running

    def shake(self, ms: "int | None" = None) -> bool:
        """False if it does not shake now: it is resting, or no ball is in play."""
        require_room()
        ms = self._ms if ms is None else ms
        if not (isinstance(ms, int) and ms > 0):
            raise ValueError("a shake lasts a whole number of ms above 0, not %r" % (ms,))
        if not self.is_shaking:
            if self._resting.running or not (self._parts.scoring and self._parts.holds.start(self._coil, None, self)):
                return False
            self._run_ms = 0
        left_ms = self._running.ms_left()
        more_ms = min(ms - left_ms, self._most_ms - self._run_ms)
        if more_ms > 0:
            self._run_ms += more_ms
            self._running.start(left_ms + more_ms)
        return True

    def stop(self) -> None:
        if self.is_shaking:
            self._run_ms -= self._running.ms_left()
            self._running.stop()
            self._end()

    def _end(self) -> None:
        self._parts.holds.stop(self._coil, self)
        self._resting.start(max(_LEAST_REST_MS, self._run_ms * self._rest))

    def _taken_away(self, coil: int) -> None:
        if coil == self._coil:
            self.stop()

    def ball_ended(self, _kept: "dict[str, Any]") -> None:
        self.stop()

    pause = halt = stop


@boot_only
def build(parts: "Parts", rows: "list[dict[str, Any]]") -> "list[Shaker]":
    return [Shaker(parts, row) for row in rows]
