"""A shot that is made by passing several switches in order, such as an orbit. Several balls can be on their way."""

from backbox.logic.block import Block
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from backbox.core.play_timer import PlayTimer
    from backbox.game.api import Rules
    from backbox.game.modes import Mode


_MOST_ATTEMPTS = 32  # with no timeout, those that are never finished would fill the heap


class _Attempt:
    made = 1  # steps
    timer: "PlayTimer | None" = None


class SequenceShot(Block):
    KIND = "sequence shot"
    _timeout_ms = 0
    _one_at_a_time = False
    _ignoring: "PlayTimer | None" = None
    _began: "int | None" = None  # the scan at which the newest attempt did

    def __init__(
        self,
        game: "Rules",
        mode: "Mode",
        name: str,
        steps: "Sequence[str]",
        timeout_ms: int = 0,
        one_at_a_time: bool = False,
    ) -> None:
        """`steps` are any words, which `step` is then given."""
        if not steps:
            raise ValueError("the sequence shot %r has no steps" % name)
        self._steps = steps
        self._attempts: list[_Attempt] = []
        self._set(_timeout_ms=timeout_ms, _one_at_a_time=one_at_a_time)
        Block.__init__(self, game, mode, name)

    def _unload(self) -> None:
        self.cancel()
        if self._ignoring:
            self._ignoring.stop()

    def step(self, step: str) -> None:
        """It moves on the attempt that has come furthest, and may also begin another."""
        best = None
        for attempt in self._attempts:
            if self._steps[attempt.made] == step and (best is None or attempt.made >= best.made):
                best = attempt
        if best:
            self._attempts.remove(best)
            best.made += 1
            if best.made < len(self._steps):
                self._attempts.append(best)
            else:
                if best.timer:
                    best.timer.stop()
                self._complete()
        is_ignored = (self._ignoring and self._ignoring.running) or (self._one_at_a_time and self._attempts)
        if step == self._steps[0] and not is_ignored:
            if len(self._steps) == 1:
                self._complete()
            else:
                self._begin()

    def _begin(self) -> None:
        attempt, self._began = _Attempt(), self._game.parts.bus.now
        self._attempts.append(attempt)
        if len(self._attempts) > _MOST_ATTEMPTS:
            self._attempts.pop(0)
        if self._timeout_ms:
            attempt.timer = self._new_timer(lambda: self._time_out(attempt))
            attempt.timer.start(self._timeout_ms)

    def _time_out(self, attempt: _Attempt) -> None:
        if attempt in self._attempts:
            self._attempts.remove(attempt)
        if self._mode.running:
            self._game.post(self.name + "_timeout")

    def _complete(self) -> None:
        scans = 0 if self._began is None else (self._game.parts.bus.now - self._began) & CLOCK_MASK
        self._game.post(self.name + "_hit", elapsed=scans / (1000 * SCANS_PER_MS))

    def cancel(self, unless_next: "str | None" = None) -> None:
        """With `unless_next`, the attempts that wait for that step go on, and the others still post `timeout`."""
        for attempt in self._attempts:
            if attempt.timer and unless_next is None:
                attempt.timer.stop()
        self._attempts = [attempt for attempt in self._attempts if self._steps[attempt.made] == unless_next]

    def ignore_starts(self, ms: int) -> None:
        self._ignoring = self._ignoring or self._new_timer(bool)
        self._ignoring.extend(ms)
