"""Each audit, defined once, and a machine's figures for them: for the service menu and the link.

Clearing removes a count from the saved `audits`. One that is kept for life stays, and `cleared` has what it then was.
"""

from backbox.core.screen import grouped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# The name, how it is shown, how it is found, and what an operator calls it. The order is the menu's.
# It is found as a count that is kept for `life`, as a plain `count`, or as the sum or the quotient of two counts.
# A name that ends in `_` takes a slot's number or an outlane's name, as do its words.
_TABLE = """\
earnings money life Earnings
earnings_ money life Earnings, slot
coins number life Coins
coins_ number life Coins, slot
paid_games number life Paid games
free_games number life Free games
service_credits number life Service credits
games_played number started+player_added Games played
started number count Games started
player_added number count Players added
replay number count Replays
match number count Matches
extra_ball number count Extra balls
tilt number count Tilts
slam number count Slam tilts
ball_started number count Balls played
ball_saved number count Balls saved
multiball_started number count Multiballs
average_ball_s time played_s/timed_balls Average ball time
average_game_s time played_s/timed_games Average game time
played_s time count Time played
timed_balls hidden count -
timed_games hidden count -
drains_ number count Drains,"""


def definitions(slots: int, outlanes: "list[str]") -> "Iterator[tuple[str, str, str, str]]":
    for line in _TABLE.split("\n"):
        name, shown, found, words = line.split(" ", 3)
        if name[-1] != "_":
            yield name, shown, found, words
        else:
            for each in outlanes if name == "drains_" else map(str, range(1, slots + 1)):
                yield name + each, shown, found, words + " " + each.replace("_", " ")


def _built_in(game: "Any", others: "list[str]") -> "Iterator[tuple[str, str, str, int, int | None]]":
    """It takes their names out of `others`."""
    counts, cleared = game.saved.data["audits"], game.saved.data.get("cleared", {})
    for name, shown, found, words in definitions(game.audits.slots, game.audits.outlanes):
        value = counts.get(name, 0)
        if found in ("life", "count"):
            if name in others:
                others.remove(name)
        else:
            first, second = (counts.get(each, 0) for each in found.replace("+", "/").split("/"))
            value = first + second if "+" in found else second and (first + second // 2) // second
        if shown != "hidden" and (shown != "money" or game.settings.price_step or value):
            yield name, words, shown, max(0, value - cleared.get(name, 0)), value if found == "life" else None


def count(game: "Any") -> int:
    others = list(game.saved.data["audits"])
    return sum(1 for _ in _built_in(game, others)) + len(others)


def rows(game: "Any", start: int = 0) -> "Iterator[tuple[str, str, str, int, int | None]]":
    """Each one's name, words, how it is shown, figure since the last clearing, and figure for life if it has one."""
    counts = game.saved.data["audits"]
    others = list(counts)
    for row in _built_in(game, others):
        start -= 1
        if start < 0:
            yield row
    others.sort()
    for name in others[max(0, start) :]:
        yield name, name[:1].upper() + name[1:].replace("_", " "), "number", counts.get(name, 0), None


def text(game: "Any", shown: str, value: int) -> str:
    if shown == "money" and game.settings.price_step:
        return str(game.till.money(value))
    if shown != "time":
        return grouped(value)
    minutes = value // 60
    return ("%d:%02d" % divmod(minutes, 60) if minutes >= 60 else str(minutes)) + ":%02d" % (value % 60)


def clear(game: "Any") -> None:
    data = game.saved.data
    data["cleared"] = cleared = {row[0]: row[4] for row in _built_in(game, []) if row[4]}
    data["audits"] = dict(cleared)
