"""Lets the rules write on one segment display, over the score or whatever else it would show."""

from backbox.core.bus import Timer
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.game.api import Rules
    from backbox.game.modes import Mode

_ROLES = ("status", "player_1", "player_2", "player_3", "player_4")
_BLINK_DARK = const(512)


class _Text:
    def __init__(self, key: "tuple[object, str]", text: "str | Callable[[], object]", priority: int) -> None:
        self.key, self.text, self.priority = key, text, priority
        self.timer: Timer | None = None
        self.flash: str | None = None


class _Displays:
    """One for the machine. It stands between the displays' own texts and whoever reads them."""

    def __init__(self, game: "Rules", segments: "Any") -> None:
        self._game, self._segments, self._below = game, segments, segments.texts
        self.texts: list[list[_Text]] = [[] for _ in segments._players]  # each from the lowest up
        self.flashes = [""] * len(self.texts)
        segments.texts, segments.written = self._texts, self

    def _texts(self) -> "list[str]":
        """A message, a menu, a test and a tilt all come before the rules' texts."""
        parts, segments = self._game.parts, self._segments
        shown: list[str] = self._below()
        if parts.game.menu or segments._tested or parts.screen._message or parts.screen.cover:
            return shown
        if parts.reflex.is_shut_down() or (self._game.ball and self._game.play.tilted):
            return shown
        for at, texts in enumerate(self.texts):
            if texts:
                top, width = texts[-1], segments._widths[at]
                flash = self.flashes[at] if top.flash is None else top.flash
                text = (" " * width + self._words(top, texts).upper())[-width:]
                segments.is_moving = segments.is_moving or bool(flash) or callable(top.text)
                shown[at] = _darkened(text, flash) if parts.bus.now & _BLINK_DARK else text
        return shown

    def _words(self, top: _Text, texts: "list[_Text]") -> str:
        """A text that fails is a `rule_error`, and is taken away."""
        text = top.text
        if isinstance(text, str):
            return text
        words: list[str] = []
        self._game.run(lambda: words.append(str(text()).replace(",", "")), self)
        if not words:
            texts.remove(top)
        return "".join(words)


def _darkened(text: str, flash: str) -> str:
    mask = "F" * len(text) if flash == "all" else (" " * len(text) + flash)[-len(text) :]
    return "".join(" " if mark == "F" else letter for letter, mark in zip(text, mask))


class SegmentText:
    """A mode's texts on the display that `shows` this role. They go when the mode stops."""

    def __init__(self, game: "Rules", mode: "Mode", shows: str) -> None:
        segments: Any = game.parts.segments
        if not (segments and shows in _ROLES and _ROLES.index(shows) in list(segments._players)):
            raise ValueError("no segment display shows %r" % (shows,))
        self._game, self._mode = game, mode
        self._at = list(segments._players).index(_ROLES.index(shows))
        self._displays: _Displays = getattr(segments, "written", None) or _Displays(game, segments)
        mode.at_stop(self._clear)

    def show(
        self,
        text: "str | Callable[[], object]",
        ms: int = 0,
        priority: int = 0,
        key: str = "",
        flash: "str | None" = None,
    ) -> None:
        """It replaces this mode's text with the same `key`. The highest priority is seen, and then the latest."""
        if not self._mode.running:
            return
        self.remove(key)
        new, texts = _Text((self, key), text, self._mode.priority + priority), self._displays.texts[self._at]
        new.flash = flash
        if ms:
            new.timer = Timer(self._game.parts.bus, lambda: self.remove(key))
            new.timer.start(ms)
        texts.insert(len([each for each in texts if each.priority <= new.priority]), new)

    def flash(self, which: str = "all") -> None:
        """Give "all", or "" for none, or a mask with an F for each digit that flashes, counted from the right."""
        self._displays.flashes[self._at] = which
        for text in self._displays.texts[self._at][-1:]:
            text.flash = None
        self._game.parts.screen.changed = True

    def remove(self, key: str = "") -> None:
        texts = self._displays.texts[self._at]
        for text in [each for each in texts if each.key == (self, key)]:
            texts.remove(text)
            if text.timer:
                text.timer.stop()
        self._game.parts.screen.changed = True

    def _clear(self) -> None:
        for text in list(self._displays.texts[self._at]):
            if text.key[0] is self:
                self.remove(text.key[1])
