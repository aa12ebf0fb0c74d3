"""The match at the end of a game. It is loaded only for that moment."""

from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.game.api import Rules
    from backbox.game.settings import Settings

_MATCH_MS = const(3000)


def draw(rules: "Rules", settings: "Settings", give: "Callable[[str], object]") -> None:
    """The match is on the tens of a score. The number is drawn to suit whether this game is to win."""
    goes_on = any(player.extra_balls for player in rules.play.players)
    tens = [player.points // 10 % 10 for player in rules.play.players if not player.is_owed_a_ball]
    if tens and rules.play.match is None and not (goes_on or settings["tournament"]):
        wins = rules.random(100) < settings["match_percent"]
        numbers = [number for number in range(10) if (number in tens) == wins]
        number = numbers[rules.random(len(numbers))]
        rules.play.match = 10 * number
        for _ in range(tens.count(number)):
            rules.credit()
            give("match")
        rules.message("MATCH %d0" % number, _MATCH_MS)
