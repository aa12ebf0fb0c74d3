"""The shows of modes, which play at their mode's priority and stop with it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.api import Rules
    from backbox.game.modes import Mode


class ModeShow:
    def __init__(self, mode: "Mode", show: "Any") -> None:
        self.mode, self._show = mode, show
        show.outlasts_ball = True  # it stops with its mode

    def play(self, times: int = 1) -> None:
        if self.mode.running:
            usual, self._show.priority = self._show.priority, self.mode.priority
            self._show.play(times)
            self._show.priority = usual

    def stop(self) -> None:
        self._show.stop()


class ModeShows:
    def __init__(self, _: "Rules") -> None:
        self._shows: list[ModeShow] = []

    def show(self, mode: "Mode", show: "Any") -> ModeShow:
        self._shows.append(ModeShow(mode, show))
        return self._shows[-1]

    def let_go(self, owner: object) -> None:
        for show in self._shows:
            if show.mode is owner:
                show.stop()


build = ModeShows
