"""What diverters, magnets, up-posts, servos and motors share: who decides where each goes, and when it must stop.

The first of these that names a position is obeyed: a ball device's claim, a trial (a ball search or a coil test), the
rules' wish, and the place of rest. While the coils are off it obeys none, and afterwards a claim is remembered,
and so is a wish in a ball that goes on, unless it was to hold the ball.
"""

from backbox.coils.supply import POWER_UP_MS
from backbox.core.bus import Timer
from backbox.core.call_depth import require_room
from backbox.core.device import Device
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from backbox.parts import Parts

    class MechanismRow(TypedDict):
        name: str
        positions: list[str]
        rest: str
        search_ms: int  # how long a ball search keeps it at each position; 0 if moving it would let a locked ball out
        search_delay_ms: int  # so that they do not all start at once


BUSY = "it is moving, or has only just stopped"
_LOOK_MS = const(50)


class Mechanism(Device):
    """A kind gives it `_go` and `_stop`, and sets `_arrived` once it is at its `_goal`."""

    CATCHES = False  # whether it holds a ball

    @boot_only
    def __init__(self, parts: "Parts", row: "MechanismRow") -> None:
        self._parts = parts
        self.name, self._positions, self._rest = row["name"], row["positions"], row["rest"]
        self._search_ms, self._search_delay_ms = row["search_ms"], row["search_delay_ms"]
        self._claimed: str | None = None
        self._trial: str | None = None
        self._wish: str | None = None
        self._goal: str | None = None  # None while it is stopped, wherever that has left it
        self._arrived = False
        self._searched = False  # whether its last move was a ball search's, which no rule should score
        self._halted = True
        self._powered_ms = 0
        self._tour: list[str] = []  # the positions that a ball search has yet to try
        self._tour_timer = Timer(parts.bus, self._next_trial)
        self._power_timer = Timer(parts.bus, self._look_for_power)

    def _go(self) -> None:
        """Sets off for `_goal`."""
        raise NotImplementedError

    def _stop(self) -> None:
        """Takes its power away at once, with no timer."""
        raise NotImplementedError

    @property
    def position(self) -> "str | None":
        return self._goal if self._arrived else None

    def describe(self, state: "dict[str, Any]") -> None:
        state["positions"][self.name] = self.position

    def claim(self, position: "str | None") -> None:
        """For a ball device's route: puts it there and keeps it there, whatever the rules want, until None."""
        if position != self._claimed:
            self._claimed = position and self._known(position)
            self._end_trial()
            self._claim_changed()

    def _claim_changed(self) -> None:
        self._follow()

    def ball_started(self, _kept: "dict[str, Any]") -> None:
        self._end_trial()
        self._follow()

    def ball_ended(self, _kept: "dict[str, Any]") -> None:
        self._wish = None
        self._end_trial()
        self._follow()

    def halt(self) -> None:
        self._halted = True
        self._goal, self._arrived, game = None, False, self._parts.game
        if self.CATCHES or not (game and game.play.in_ball):  # a game that only waits goes on as it was
            self._wish = None
        self._end_trial()
        self._stop()
        self.resume()

    def pause(self) -> None:
        self.halt()

    def resume(self) -> None:
        self._powered_ms = 0
        self._power_timer.start(_LOOK_MS)

    def _look_for_power(self) -> None:
        reflex = self._parts.reflex
        self._powered_ms = 0 if reflex.is_blocked() else self._powered_ms + _LOOK_MS
        if self._powered_ms > POWER_UP_MS:
            self._halted = False
            self._follow()
        elif not reflex.is_shut_down():
            self._power_timer.start(_LOOK_MS)

    def search(self) -> None:
        is_moving = self._goal and not self._arrived
        if self._search_ms and not (is_moving or self._halted or self._claimed or self._tour_timer.running):
            self._tour = [position for position in self._positions if position != self._goal]
            self._tour_timer.start(self._search_delay_ms)

    def _next_trial(self) -> None:
        self._trial = self._tour.pop(0) if self._tour else None
        self._searched = True
        if self._trial:
            self._tour_timer.start(self._search_ms)
        self._follow()

    def _end_trial(self) -> None:
        self._trial, self._tour, self._searched = None, [], False
        self._tour_timer.stop()

    def test(self, coil: "int | None") -> str:
        """The coil test, of one of its `tested_coils` or of itself. Returns why it cannot be done, or ""."""
        if self._claimed:
            return "a ball device is using it"
        return BUSY if self._halted or self._tour_timer.running else self._test(coil)

    def _test(self, coil: "int | None") -> str:
        raise NotImplementedError

    def _known(self, position: str) -> str:
        if position not in self._positions:
            raise ValueError("%s has no position %r, only %s" % (self.name, position, ", ".join(self._positions)))
        return position

    def _takes_orders(self) -> bool:
        require_room()
        return self._parts.scoring and not self._halted

    def _ask(self, position: "str | None") -> None:
        require_room()
        self._wish = position
        self._end_trial()
        self._follow()

    def _choice(self) -> str:
        return self._claimed or self._trial or self._wish or self._rest

    def _follow(self) -> None:
        goal = self._choice()
        if goal != self._goal and not self._halted:
            self._goal, self._arrived = goal, False
            self._go()

    def _arrive(self) -> None:
        self._arrived = True
        if not self._searched:
            self._post("arrived")

    def _post(self, event: str) -> None:
        if not self._parts.reflex.is_shut_down():
            self._parts.bus.post(self.name, event)
