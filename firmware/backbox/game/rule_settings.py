"""A setting of the rules' own, which the service menu shows beside the game's."""

from backbox.game.player import whole
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.settings import Settings

_MOST_STEPS = const(100)  # the menu goes up by one at each press


class Setting:
    def __init__(self, settings: "Settings", name: str, default: int, least: int, most: int) -> None:
        if not isinstance(name, str) or name in [row[0] for row in settings.rows]:
            raise ValueError("a setting cannot be called %r" % (name,))
        if not 0 <= whole(least) <= whole(default) <= whole(most) <= least + _MOST_STEPS:
            raise ValueError("a setting needs 0 <= least <= default <= most, in at most %d steps" % _MOST_STEPS)
        self._settings, self._name = settings, name
        settings.add(name, default, least, most)
        settings.of_the_rules += 1

    @property
    def value(self) -> int:
        return self._settings[self._name]
