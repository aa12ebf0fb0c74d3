"""Steps that are to be made in any order."""

from backbox.logic.goal import Goal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Unpack

    from backbox.game.api import Rules
    from backbox.game.modes import Mode
    from backbox.logic.goal import Options


class Accrual(Goal):
    KIND = "accrual"

    def __init__(self, game: "Rules", mode: "Mode", name: str, steps: int, **options: "Unpack[Options]") -> None:
        self._steps = steps
        Goal.__init__(self, game, mode, name, **options)

    def _first_value(self) -> "list[bool]":
        return [False] * self._steps

    def hit(self, step: int) -> None:
        """Steps count from 0."""
        if self.enabled:
            if not self.value[step]:
                self.value[step] = True
                self._post_hit(step=step)
            if all(self.value):
                self.complete()

    def advance_random(self) -> None:
        left = [step for step, made in enumerate(self.value) if not made] if self.enabled else []
        if left:
            self.hit(left[self._game.random(len(left))])
