"""A machine's settings as an operator sees and changes them, in the service menu or over the link."""

from backbox.core.screen import grouped
from backbox.game.setting_table import TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_CHOICES = {"switch": ("OFF", "ON"), "award": ("CREDIT", "EXTRA BALL")}


def _described(name: str) -> "list[str]":
    """How a setting is shown, and its words. It makes few objects, since each is slow on a full heap."""
    number = name[-1] if name[-1].isdigit() else ""
    at = TABLE.find("\n%s " % (name[:-1] if number else name)) + 1
    return (TABLE[at : TABLE.find("\n", at)] + (number and " " + number)).split(" ", 4)[3:]


def listed(game: "Any") -> "list[tuple[str, int, int, int]]":
    """With prices, the number of coins means nothing."""
    return [row for row in game.settings.rows if not (game.settings.price_step and row[0] == "coins_per_credit")]


def rows(game: "Any", start: int = 0) -> "Iterator[tuple[str, str, str, int, int, int, int]]":
    """Each one's name, words, how it is shown, least and greatest value, value in the machine file, and step."""
    settings, each = game.settings, listed(game)
    for at in range(start, len(each)):
        name, least, most, default = each[at]
        if at < len(each) - settings.of_the_rules:
            shown, words = _described(name)
        else:
            shown, words = "number", name[:1].upper() + name[1:].replace("_", " ")
        yield name, words, shown, least, most, default, settings.price_step if shown == "money" else 1


def text(game: "Any", shown: str, value: int) -> str:
    if shown in _CHOICES:
        return _CHOICES[shown][value]
    if shown == "money":
        return str(game.till.money(value))
    if not value and shown != "number":
        return "OFF"
    return grouped(value) + {"seconds": " s", "percent": "%"}.get(shown, "")


def change(game: "Any", name: str, value: object) -> str:
    """None puts back the machine file's value. Returns why it was not changed, or nothing."""
    names = [row[0] for row in listed(game)]
    if name not in names:
        return "there is no setting %s" % name
    _, _, _, least, most, default, step = next(rows(game, names.index(name)))
    value = default if value is None else value
    if not (type(value) is int and least <= value <= most):
        return "%s must be a whole number from %d to %d" % (name, least, most)
    if value % step and value != default:
        return "%s goes in steps of %d" % (name, step)
    game.saver.soon()
    game.saved.data["settings"][name] = value
    if value == default:
        del game.saved.data["settings"][name]  # so that it follows the machine file again
    game.settings_changed()
    return ""
