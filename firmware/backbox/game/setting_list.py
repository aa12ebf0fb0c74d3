"""A machine's settings as an operator sees and changes them, in the service menu or over the link."""

from backbox.devices.screen import grouped
from backbox.loading import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_CHOICES = {"switch": ("OFF", "ON"), "award": ("CREDIT", "EXTRA BALL")}


def rows(game: "Any") -> "Iterator[tuple[str, str, str, int, int, int, int]]":
    """Each one's name, words, how it is shown, least and greatest value, value in the machine file, and step."""
    settings, table = game.settings, load("backbox.game.setting_table")
    built_in = len(settings.rows) - settings.of_the_rules
    for defined, _, _, shown, words in table.definitions():
        for name, least, most, default in settings.rows[:built_in]:
            if table.is_of(name, defined) and not (name == "coins_per_credit" and settings.price_step):
                label = words if name == defined else words + " " + name[-1]
                yield name, label, shown, least, most, default, settings.price_step if shown == "money" else 1
    for name, least, most, default in settings.rows[built_in:]:
        yield name, name[:1].upper() + name[1:].replace("_", " "), "number", least, most, default, 1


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
    for row in rows(game):
        if row[0] == name:
            value = row[5] if value is None else value
            if not (type(value) is int and row[3] <= value <= row[4]):
                return "%s must be a whole number from %d to %d" % (name, row[3], row[4])
            if value % row[6] and value != row[5]:
                return "%s goes in steps of %d" % (name, row[6])
            game.saver.soon()
            game.settings[name] = value
            game.settings.show(game)
            return ""
    return "there is no setting %s" % name
