"""Points that are added a digit at a time, each with a stroke of its chime, as in an electromechanical machine."""

from backbox.logic.block import Block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ScoreQueue(Block):
    """Its name is that of the player's variable. The end of a ball waits until it is empty.

    `chimes` ends with the coil for the ones. A digit that has none is added at once.
    """

    KIND = "score queue"

    def __init__(self, game: "Any", mode: "Any", name: str, chimes: "tuple[str, ...]", stroke_ms: int = 200) -> None:
        Block.__init__(self, game, mode, name)
        self._flow, self._chimes, self._stroke_ms = mode.flow, chimes, stroke_ms
        self._waiting: list[int] = []
        self._is_busy = False
        self._release: Any = None
        self._timer = self._new_timer(self._step)
        self._hear("rules.ball_ending", self._hold_the_ball_s_end)

    def add(self, points: int) -> None:
        if self._flow.in_game and points > 0:
            self._waiting.append(points)
            if not self._is_busy:
                self._is_busy = True
                self._flow.soon(self._step)

    def _hold_the_ball_s_end(self) -> None:
        if self._is_busy:
            self._release = self._flow.wait()

    def _step(self) -> None:
        waiting = self._waiting
        while waiting and self._flow.in_game:
            digits = len(str(waiting[0]))
            points = 10 ** (digits - 1)
            waiting[0] -= points
            if not waiting[0]:
                waiting.pop(0)
            self._flow.player.add(self.name, points)
            if digits <= len(self._chimes) and self._chimes[-digits]:
                self._timer.start(self._stroke_ms)
                self._game.pulse(self._chimes[-digits])
                return
        waiting.clear()
        release, self._release, self._is_busy = self._release, None, False
        if release:
            release()
