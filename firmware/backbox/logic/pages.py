"""A mode's words on the two lines below the score. Texts come and go by name, and long ones are turned like pages."""

from backbox.core.bus import Timer
from backbox.core.screen import COLUMNS, grouped
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.game.api import Rules
    from backbox.game.modes import Mode

    Text = str | Callable[[dict[str, Any]], str]

_BRIEFLY_MS = const(4000)
_TURN_MS = const(1500)


def shown(value: object) -> str:
    """A number gets its commas."""
    return grouped(value) if type(value) is int else "" if value is None else str(value)


def _wrapped(text: str) -> "list[str]":
    lines = []
    for given in text.split("\n"):
        line = ""
        for word in given.split():
            if line and len(line) + 1 + len(word) > COLUMNS:
                lines.append(line)
                line = ""
            line += " " + word if line else word
        lines += [line] if line else []
    return lines


class _Page:
    def __init__(self, name: str, text: "Text", event: "dict[str, Any]", covers: bool, timer: "Timer | None") -> None:
        self.name, self.text, self.event, self.covers, self.timer = name, text, event, covers, timer


class Pages:
    """It takes the mode's `page`. A text may be a function, which is given the values of the event that showed it."""

    def __init__(self, game: "Rules", mode: "Mode") -> None:
        self._game, self._mode = game, mode
        self._pages: list[_Page] = []  # the latest last
        self._turning: Timer | None = None  # made at the first text, since many modes never run
        self._turns = 0

    def show(self, name: str, text: "Text", ms: int = 0) -> None:
        """It covers the texts that were shown before it, for `ms` or until the mode stops."""
        self._put(name, text, ms, True)

    def add(self, name: str, text: "Text", ms: int = 0) -> None:
        """It comes after whatever is shown."""
        self._put(name, text, ms, False)

    def remove(self, name: str) -> None:
        for page in self._pages:
            if page.name == name and page.timer:
                page.timer.stop()
        self._pages = [page for page in self._pages if page.name != name]
        self._game.parts.screen.changed = True

    def _put(self, name: str, text: "Text", ms: int, covers: bool) -> None:
        game, timer = self._game, None
        if not self._mode.running:
            return
        if not self._turning:
            self._turning = Timer(game.parts.bus, self._turn)
            self._mode.page(self._lines)
            self._mode.at_stop(self._clear)
        if not ms and (game.parts.segments or not game.ball):  # it would hide scores, or the price of a game
            ms = _BRIEFLY_MS
        self.remove(name)
        if ms:
            timer = Timer(game.parts.bus, lambda: self.remove(name))
            timer.start(ms)
        self._pages.append(_Page(name, text, game.event, covers, timer))
        self._turns = 0
        self._turning.start(_TURN_MS)

    def _clear(self) -> None:
        for page in self._pages:
            self.remove(page.name)

    def _turn(self) -> None:
        self._turns += 1
        if self._pages and self._turning:
            self._turning.start(_TURN_MS)

    def _lines(self) -> "list[str | None]":
        """Those with a time have the display to themselves."""
        pages = [page for page in self._pages if page.timer] or self._pages
        lines: list[str] = []
        for page in [page for page in pages if page.covers][-1:] + [page for page in pages if not page.covers]:
            lines += _wrapped(self._words(page))
        first = 2 * (self._turns % ((len(lines) + 1) // 2 or 1))
        return [None, None] + lines[first : first + 2]

    def _words(self, page: _Page) -> str:
        """A text that fails is a `rule_error`, but its mode goes on."""
        text = page.text
        words: list[str] = []
        if isinstance(text, str):
            return text
        self._game.run(lambda: words.append(str(text(page.event))), self)
        if not words:
            self.remove(page.name)
        return "".join(words)
