"""Counts a bonus item by item, as MPF's bonus mode does, and then stops its mode."""

from backbox.core.play_timer import PlayTimer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from backbox.logic.staged_mode import StagedMode


class Bonus:
    """`round_to` rounds each item up, or down if it is negative. With `ends_itself` off, call `end`."""

    def __init__(
        self,
        mode: "StagedMode",
        step_ms: int = 2000,
        hurried_ms: int = 500,
        round_to: int = 0,
        ends_itself: bool = True,
        keep_multiplier: "Callable[[], object]" = bool,
    ) -> None:
        self._mode, self._game, self._player = mode, mode.flow.game, mode.flow.player
        self._step_ms, self._hurried_ms, self._round_to = step_ms, hurried_ms, round_to
        self._ends_itself, self._keep_multiplier = ends_itself, keep_multiplier
        self._items: list[Any] = []
        self._steps: Iterator[None] = iter(())
        self._is_hurried = False
        self._timer = PlayTimer(self._game.parts.bus, lambda: self._game.run(self._step, mode))
        mode.on("rules.mode_%s_started" % mode.title, lambda: self._game.when_quiet(self._begin))
        mode.at_stop(self._timer.stop)

    def item(
        self,
        name: str,
        points: "int | Callable[[], int]",
        each: str = "",
        reset: bool = False,
        event: str = "",
        skip_if_zero: bool = True,
        skip_if_negative: bool = False,
    ) -> None:
        """It pays `points` for `each`, a variable of the player's, which it may then `reset`."""
        self._items.append((name, points, each, reset, event, skip_if_zero, skip_if_negative))

    def _begin(self) -> None:
        if self._game.play.tilted or not self._mode.flow.in_game:
            for _, _, each, reset, _, _, _ in self._items:
                if reset:
                    self._game.player.vars[each] = 0
            self._mode.stop()
        else:
            self._is_hurried, self._steps = False, self._count()
            self._step()

    def _step(self) -> None:
        for _ in self._steps:
            self._timer.start(self._hurried_ms if self._is_hurried else self._step_ms)
            return

    def _count(self) -> "Iterator[None]":
        post, total = self._game.post, 0
        post("bonus_start")
        yield
        for name, points, each, reset, event, skip_if_zero, skip_if_negative in self._items:
            hits = self._player[each] if each else 1
            score = (points() if callable(points) else points) * hits
            if (skip_if_zero and not score) or (skip_if_negative and score < 0):
                continue
            if self._round_to:
                score += -score % self._round_to
            total += score
            post("bonus_entry", entry=name, text=name, score=score, bonus_score=total, hits=hits)
            if event:
                post(event, score=score, bonus_score=total, hits=hits)
            if reset:
                self._game.player.vars[each] = 0
            yield
        multiplier = self._game.player.vars.get("bonus_multiplier", 1)
        if multiplier != 1:
            self._tell("subtotal", "Subtotal", total)
            yield
            self._tell("multiplier", "Multiplier", multiplier)
            total *= multiplier
            yield
        self._player.add("score", total)
        self._tell("total", "Total Bonus", total)
        if self._ends_itself:
            yield
            self.end()

    def _tell(self, entry: str, text: str, score: int) -> None:
        """Before version 0.80 MPF had an event for each of these, as it had for each item."""
        self._game.post("bonus_entry", entry=entry, text=text, score=score)
        if any(item[4] for item in self._items):
            self._game.post("bonus_" + entry, score=score, multiplier=score)

    def hurry(self) -> None:
        self._is_hurried = True
        if self._timer.running:
            self._timer.stop()
            self._step()

    def end(self) -> None:
        self._timer.stop()
        if not self._keep_multiplier():
            self._player.set("bonus_multiplier", 1)
        self._mode.stop()
