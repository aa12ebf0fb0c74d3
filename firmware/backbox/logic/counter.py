"""Counts events, up or down, and is complete at a goal."""

from backbox.logic.block import now
from backbox.logic.goal import Goal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Unpack

    from backbox.core.play_timer import PlayTimer
    from backbox.game.api import Rules
    from backbox.game.modes import Mode
    from backbox.logic.block import Number
    from backbox.logic.goal import Options


class Counter(Goal):
    KIND = "counter"
    _goal: "Number | None" = None
    _start: "Number" = 0
    _step = 1
    _down = False
    _window_ms = 0
    _window: "PlayTimer | None" = None

    def __init__(
        self,
        game: "Rules",
        mode: "Mode",
        name: str,
        goal: "Number | None" = None,
        start: "Number" = 0,
        step: int = 1,
        down: bool = False,
        window_ms: int = 0,
        **options: "Unpack[Options]",
    ) -> None:
        self._set(_goal=goal, _start=start, _step=abs(step), _down=down, _window_ms=window_ms)
        Goal.__init__(self, game, mode, name, **options)

    def _first_value(self) -> int:
        return now(self._start)

    def _usual_hit_events(self) -> "Sequence[str]":
        return "counter_%s_hit" % self.name, "logicblock_%s_hit" % self.name

    def count(self) -> None:
        progress = self._progress
        if not (progress and progress.enabled) or (self._window and self._window.running):
            return
        sign = -1 if self._down else 1
        goal = None if self._goal is None else now(self._goal)
        progress.value = count = progress.value + sign * self._step
        if goal is None:
            self._post_hit(count=count)
        else:
            self._post_hit(count=count, hits=sign * (count - now(self._start)), remaining=sign * (goal - count))
            if sign * (goal - count) <= 0:
                self.complete()
        if self._window_ms:
            self._window = self._window or self._new_timer(bool)
            self._window.start(self._window_ms)

    def add(self, amount: int) -> None:
        if self.enabled:
            self.jump(self.value + amount)

    def subtract(self, amount: int) -> None:
        self.add(-amount)

    def jump(self, value: int) -> None:
        if self._progress and self._progress.enabled:
            self._progress.value = value
            self._updated()
            if self._goal is not None and (value <= now(self._goal) if self._down else value >= now(self._goal)):
                self.complete()
