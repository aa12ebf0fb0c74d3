"""Replay scores, and the match at the end of a game."""

from backbox.devices.bus import Timer
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.api import Rules
    from backbox.game.saved import Saved
    from backbox.tables import GameRow

_LOOK_MS = const(500)
_MATCH_MS = const(3000)
_KEY = "."  # in what a player keeps; no device can have this name


class FreeGames:
    @boot_only
    def __init__(self, rules: "Rules", saved: "Saved", row: "GameRow") -> None:
        self._saved = saved
        self._rules, self._replay_scores, self._match_percent = (
            rules,
            sorted(row["replay_scores"]),
            row["match_percent"],
        )
        bus = rules.parts.bus
        self._look = Timer(bus, self._give_replays)
        bus.on("game", "started", self._give_replays)
        bus.on("game", "ending", lambda: rules.play.then(self._end))

    def _give(self, event: str) -> None:
        rules = self._rules
        rules.credit()
        rules.knock()
        self._saved.count(event)
        rules.parts.bus.post("game", event)

    def _give_replays(self) -> None:
        play = self._rules.play
        if play.ball and self._replay_scores:
            self._look.start(_LOOK_MS)
            for player in play.players:
                earned = len([score for score in self._replay_scores if player.points >= score])
                while player.lit.get(_KEY, 0) < earned:
                    player.lit[_KEY] = player.lit.get(_KEY, 0) + 1
                    self._give("replay")
                    self._rules.message("REPLAY")

    def _end(self) -> None:
        """The match is on the tens of a score. The number is drawn to suit whether this game is to win."""
        self._give_replays()
        rules = self._rules
        if self._match_percent:
            tens = [player.points // 10 % 10 for player in rules.play.players]
            wins = rules.random(100) < self._match_percent
            numbers = [number for number in range(10) if (number in tens) == wins]
            number = numbers[rules.random(len(numbers))]
            rules.play.match = 10 * number
            for _ in range(tens.count(number)):
                self._give("match")
            rules.message("MATCH %d0" % number, _MATCH_MS)
