"""The order in which handlers and waiting sequences hear an event, and what is blocked for the lower ones.

It is loaded only by rules that give a priority, block, or wait for an event. It costs an event no time: a handler
is put in its place as it is added, and the blocking modes are noted only when one starts or stops.
"""

from backbox.game.modes import Mode
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.core.bus import Handler
    from backbox.game.api import Rules
    from backbox.game.sequences import Sequence

_ABOVE_ALL = const(0x3FFFFFFF)  # a priority
_LONGEST_CHAIN = const(1000)  # newest first, few events wait at once, so a chain takes little heap


class Priorities:
    def __init__(self, rules: "Rules") -> None:
        self._rules, rules.priorities = rules, self
        self._priorities: dict[object, int] = {}  # by handler, except for those of 0
        self._blocking: list[Mode] = []  # those that were running when the event that is being heard began
        self._heard: list[tuple[str, int]] = []  # each event that is waited for, once at each priority, for good
        self._quiet_at = self._quiet_calls = 0  # a moment, and how many actions `when_quiet` was given in it
        rules.parts.bus.on("", "", self._note_blocking)  # see `Bus.mark`

    def _note_blocking(self) -> None:
        self._blocking = [mode for mode in self._rules.modes if mode.blocks and mode.running]

    def hear_newest_first(self) -> None:
        bus = self._rules.parts.bus
        bus.newest_first, bus.longest_chain = True, _LONGEST_CHAIN

    def when_quiet(self, action: "Handler") -> None:
        rules, bus = self._rules, self._rules.parts.bus
        self._quiet_at, self._quiet_calls = bus.now, 1 + self._quiet_calls * (self._quiet_at == bus.now)
        if self._quiet_calls > bus.longest_chain:
            bus.fault("endless_chain", "rules", 1, "when_quiet")
        else:
            bus.later(lambda: rules.run(action, action), True)

    def block(self, what: str) -> None:
        bus = self._rules.parts.bus
        if not bus.hearing:
            raise RuntimeError("only a handler can block, and only the event that it is hearing")
        bus.blocked = bus.blocked or {}
        bus.blocked.setdefault(what, bus.priority)  # the first to hear it is the highest

    def is_blocked(self, what: str) -> bool:
        bus = self._rules.parts.bus
        if bus.blocked and what in bus.blocked and bus.blocked[what] > bus.priority:
            return True
        return what in ("score", "bonus") and isinstance(bus.owner, Mode) and self._is_under_a_blocker(bus.owner)

    def _is_under_a_blocker(self, owner: Mode) -> bool:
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

    def wake_at(self, event: str, sequences: "list[Sequence]") -> None:
        """For the sequence that is running, which is about to wait for `event`. `sequences` stays up to date."""
        self._sequences = sequences
        self._listen(event, _ABOVE_ALL)
        self._listen(event, self._rules.sequence.priority)

    def _listen(self, event: str, priority: int) -> None:
        if (event, priority) not in self._heard:
            self._rules.listen(event, lambda: self._wake(event, priority), None, priority)
            self._heard.append((event, priority))

    def _wake(self, event: str, priority: int) -> None:
        """Those that wait are noted ahead of every handler, so that none is woken by the event that started it."""
        for sequence in [each for each in self._sequences if each.event == event]:
            if priority == _ABOVE_ALL:
                sequence.is_due = True
            elif sequence.event == event and sequence.is_due and sequence.priority == priority:
                sequence.resume(True)

    def let_go(self, _owner: object) -> None:
        pass


build = Priorities
