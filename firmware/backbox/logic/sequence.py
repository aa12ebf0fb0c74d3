"""Steps that are to be made in order."""

from backbox.logic.goal import Goal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Unpack

    from backbox.game.api import Rules
    from backbox.game.modes import Mode
    from backbox.logic.goal import Options


class Sequence(Goal):
    KIND = "sequence"

    def __init__(self, game: "Rules", mode: "Mode", name: str, steps: int, **options: "Unpack[Options]") -> None:
        self._steps = steps
        Goal.__init__(self, game, mode, name, **options)

    def hit(self, step: int) -> None:
        """Steps count from 0. Any but the next is ignored."""
        progress = self._progress
        if progress and progress.enabled and step == progress.value:
            progress.value += 1
            self._post_hit(step=progress.value)
            if progress.value >= self._steps:
                self.complete()
