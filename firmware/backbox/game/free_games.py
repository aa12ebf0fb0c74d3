"""What a player may get for nothing, but not in a tournament: replays, the match, and another player's locked balls."""

from backbox.core.bus import Timer
from backbox.loading import boot_only, load
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.balls.balls import Balls
    from backbox.game.api import Rules
    from backbox.game.saved import Saved
    from backbox.game.settings import Settings

_LOOK_MS = const(500)
_KEY = const(".")  # in what a player keeps; no device can have this name


class FreeGames:
    @boot_only
    def __init__(self, rules: "Rules", balls: "Balls", saved: "Saved", settings: "Settings") -> None:
        self._rules, self._balls, self._saved, self._settings = rules, balls, saved, settings
        self._levels = [row[0] for row in settings.rows if row[0][:-1] == "replay_"]
        bus = rules.parts.bus
        self._look = Timer(bus, self._give_replays)
        bus.on("game", "started", self._give_replays)
        bus.on("game", "ball_ended", self._empty_shared_locks)
        bus.on("game", "ending", lambda: rules.play.then(self._end))

    def _empty_shared_locks(self) -> None:
        play, balls = self._rules.play, self._balls
        if self._settings["tournament"] and len(play.players) > 1 and not play.player.extra_balls:
            balls.release_locks([each for each in balls.holders if not each.player_locks])
            balls.pump()

    def _give(self, event: str) -> None:
        self._rules.knock()
        self._saved.count(event)
        self._rules.parts.bus.post("game", event)

    def _give_replays(self) -> None:
        rules, settings = self._rules, self._settings
        if rules.play.ball:
            self._look.start(_LOOK_MS)
            for player in rules.play.players:
                earned = 0
                for level in self._levels:
                    earned += 0 < settings[level] <= player.points
                while player.lit.get(_KEY, 0) < earned and not settings["tournament"]:
                    player.lit[_KEY] = player.lit.get(_KEY, 0) + 1
                    if not settings["replay_extra_ball"]:
                        rules.credit()
                    elif rules.play.may_have_extra_ball(player):
                        rules.play.extra_ball(player)
                    else:
                        continue
                    self._give("replay")
                    rules.message("REPLAY")

    def _end(self) -> None:
        self._give_replays()
        if self._settings["match_percent"]:
            load("backbox.game.match").draw(self._rules, self._settings, self._give)
