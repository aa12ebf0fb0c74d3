"""The service menu's settings. Start steps one that has few values, and opens any other. Enter opens them all."""

from backbox.core.bus import Timer
from backbox.loading import load
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.service_menu import ServiceMenu

_FEW = const(30)
_FIRST_REPEAT_MS = const(500)
_REPEAT_MS = const(100)
_FIRST_LEVEL = const(100_000)  # of a replay that neither the file nor a high score suggests one for


def build(menu: "ServiceMenu", title: str) -> None:
    _Settings(menu, title).open(0)


class _Settings:
    def __init__(self, menu: "ServiceMenu", title: str) -> None:
        self._menu, self._title, self._source = menu, title, load("backbox.game.setting_list")
        self._game: Any = menu.parts.game
        self._timer = Timer(menu.parts.bus, self._repeat)
        self._at = -1

    def open(self, at: int) -> None:
        self._timer.stop()
        self._menu.open(self._title, len(self._source.listed(self._game)), self._item, self._select)
        self._menu.at = at

    def _find(self, at: int) -> None:
        if at != self._at:
            self._at, self._row = at, next(self._source.rows(self._game, at))

    def _item(self, at: int) -> "tuple[str, str, str]":
        self._find(at)
        return self._lines(self._game.settings[self._row[0]])

    def _lines(self, value: int) -> "tuple[str, str, str]":
        return self._row[1], self._row[0], self._source.text(self._game, self._row[2], value)

    def _select(self, at: int) -> None:
        self._find(at)
        menu, (name, _, _, least, most, default, _) = self._menu, self._row
        self._value = self._first = self._game.settings[name]
        if most - least <= _FEW and not menu.four:
            self._adjust(1)
            self._source.change(self._game, name, self._value)
            return
        best = self._game.saved.data["high_scores"]
        self._first = self._first or default or (best[0][1] if best else _FIRST_LEVEL)
        self._switch, self._step = -1, 0
        self._buttons = menu.four + menu.buttons[:3]
        self._lowers = menu.buttons[2] is None and not menu.four  # start does, since a tap can only raise it
        title = "START LOWERS IT" if self._lowers else "CHANGE IT"
        menu.open(title, 1, lambda _: self._lines(self._value), self._keep, lambda: self.open(at))
        menu.adjust, menu.listener, menu.follow = self._moved, self._pressed, lambda _: self._timer.stop()

    def _keep(self, _: int) -> None:
        if self._lowers and self._switch == self._menu.buttons[0] and self._is_held():
            self._moved(-1)
        else:
            self._source.change(self._game, self._row[0], self._value)
            self.open(self._at)

    def _pressed(self, switch: int) -> None:
        """Only a button repeats, and no switch that a ball or a hand happens to be on."""
        self._switch = switch if switch in self._buttons else -1
        self._timer.stop()

    def _is_held(self) -> bool:
        return self._switch >= 0 and bool(self._menu.parts.switches.active[self._switch])

    def _moved(self, step: int) -> None:
        self._adjust(step)
        self._step = step
        if self._is_held():
            self._timer.start(_FIRST_REPEAT_MS)

    def _repeat(self) -> None:
        """A button that is held stops at the end of the range."""
        before = self._value
        self._adjust(self._step)
        if (self._value - before) * self._step > 0:
            self._timer.start(_REPEAT_MS)
        else:
            self._value = before
        self._menu.parts.screen.changed = True

    def _adjust(self, step: int) -> None:
        """It goes round at the ends. A score's steps suit its size, and it is off below a quarter of what it was."""
        _, _, shown, least, most, _, size = self._row
        value = self._value
        if shown == "score":
            digits = str(value - (step < 0))
            size = 10 ** max(0, len(digits) - 2) * (1 if digits[0] == "1" else 5)
        moved = (value // size + 1 if step > 0 else (value - 1) // size) * size
        if shown != "score":
            least += -least % size
            self._value = least if moved > most else most - most % size if moved < least else moved
        elif value:
            self._value = 0 if moved < self._first // 4 else min(moved, most)
        elif step > 0:
            self._value = min(self._first, most)
