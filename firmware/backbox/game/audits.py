"""Counts what happens in games, for the operator. `audit_list` says what each count is."""

from backbox.core.bus import Timer
from backbox.loading import boot_only, load
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.play import Play
    from backbox.game.saver import Saver
    from backbox.parts import Parts
    from backbox.tables import GameRow

_SECOND_MS = const(1000)


class Audits:
    """A game's time is added as it ends, with its balls and players, so that a power cut spoils no average."""

    @boot_only
    def __init__(self, parts: "Parts", saver: "Saver", play: "Play", row: "GameRow") -> None:
        self._parts, self._saver, self._play = parts, saver, play
        self.slots = len(row["coin_switches"])
        self.outlanes = [parts.switches.names[switch] for switch in row["outlanes"]]
        self._seconds = self._balls = 0
        self._timer = Timer(parts.bus, self._tick)
        for event in "started player_added ball_started ball_saved extra_ball multiball_started tilt slam".split():  # noqa: SIM905
            parts.bus.on("game", event, lambda event=event, audits=self: audits.count(event))  # type: ignore[misc]
        parts.bus.on("game", "ended", self._ended)
        if self.outlanes:
            load("backbox.game.outlanes").Outlanes(parts, self, row["outlanes"])

    def count(self, audit: str) -> None:
        self._saver.soon()
        self._saver.saved.count(audit)
        if audit == "ball_started":
            self._balls += 1
            self._timer.start(_SECOND_MS // 2)  # so that a ball's time is rounded to the nearest second

    def _tick(self) -> None:
        if self._play.in_ball:
            self._timer.start(_SECOND_MS)
            self._seconds += not self._parts.bus.wait.running

    def _ended(self) -> None:
        players = min(self._balls, len(self._play.players))
        self._saver.soon()
        for name, more in (("played_s", self._seconds), ("timed_balls", self._balls), ("timed_games", players)):
            self._saver.saved.count(name, more)
        self._seconds = self._balls = 0
