"""The order in which handlers hear an event, and the modes that block its scoring.

It is loaded only by rules that give a mode a priority, or that wait for an event. It costs an event no time: a handler
is put in its place as it is added, and the blocking modes are noted only when one starts or stops.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.game.api import Rules
    from backbox.game.modes import Mode


class Priorities:
    def __init__(self, rules: "Rules") -> None:
        self._rules, rules.priorities = rules, self
        self._priorities: dict[object, int] = {}  # by handler, except for those of 0
        self._blocking: list[Mode] = []  # those that were running when the event that is being heard began
        rules.parts.bus.on("", "", self._note_blocking)  # see `Bus.mark`

    def _note_blocking(self) -> None:
        self._blocking = [mode for mode in self._rules.modes if mode.blocks and mode.running]

    def blocks(self, owner: "Mode") -> bool:
        """A mode that stops with the ball does not block `game.ball_ended`, just as it does not hear it."""
        for mode in self._blocking:
            if mode.priority > owner.priority and (self._rules.play.in_ball or mode.lasts != "ball"):
                return True
        return False

    def order(self, handler: "Any", priority: int) -> "Callable[[Any], Any]":
        """For `on`. It moves the rules' lower handlers behind this one. The firmware's own are never overtaken."""
        if priority:
            self._priorities[handler] = priority

        def is_lower(other: "Any") -> bool:
            is_of_the_rules = getattr(other, "__name__", "") == handler.__name__  # all are the `hear` of `listen`
            return is_of_the_rules and self._priorities.get(other, 0) < priority

        def in_order(handlers: "Any") -> "Any":
            lower = [other for other in handlers if is_lower(other)]
            return tuple([other for other in handlers if other not in lower] + lower)

        return in_order

    def let_go(self, _owner: object) -> None:
        pass


build = Priorities
