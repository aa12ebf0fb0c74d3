"""What the rules have written on single segment displays, over the score or whatever else those would show."""

from backbox.core.bus import Timer
from backbox.core.screen import shortened
from backbox.features.segment_cells import cells, width_of
from backbox.game.player import whole
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.api import Rules
    from backbox.game.modes import Mode

ROLES = ("status", "player_1", "player_2", "player_3", "player_4", "top_row", "bottom_row")
_BLINK_DARK = const(512)


class Text:
    """`flash` is "all", "", a mask with an F for each digit that flashes, or None for the display's own."""

    def __init__(self, mode: "Mode | None", key: object, text: "Any", priority: int, flash: "str | None") -> None:
        self.mode, self.key, self.text, self.flash = mode, key, text, flash
        self.priority = priority + (mode.priority if mode else 0)
        self.timer: Timer | None = None


class SegmentTexts:
    """It stands between the displays' own texts and whoever reads them."""

    def __init__(self, rules: "Rules") -> None:
        self._rules = rules
        parts: Any = rules.parts
        self._segments = parts.segments
        self._roles = [ROLES[player] for player in self._segments._players] if self._segments else []
        self.texts: dict[str, list[Text]] = {role: [] for role in self._roles}  # each from the lowest up
        self.flashes: dict[str, str] = {}
        if self._segments:
            self._below, self._segments.texts = self._segments.texts, self._texts

    def require(self, shows: str) -> None:
        if shows not in self._roles:
            raise ValueError("no segment display shows %r" % (shows,))

    def show(self, mode: "Mode | None", shows: str, text: "Any", ms: "int | None", priority: int, flash: bool) -> None:
        self.require(shows)
        ms, priority = ms if ms is None else max(0, whole(ms)), whole(priority)

        def put_up() -> None:
            self.remove(shows, mode, None)
            if ms != 0:
                self.add(shows, mode, None, text, ms or 0, priority, "all" if flash else "")

        if mode and self._rules.in_setup:
            mode.at_start(put_up)
        put_up()

    def add(
        self, shows: str, mode: "Mode | None", key: object, text: "Any", ms: int, priority: int, flash: "str | None"
    ) -> None:
        """With `ms` of 0 it stays."""
        if mode and not mode.running:
            return
        new = Text(mode, key, text, priority, flash)
        if ms:
            new.timer = Timer(self._rules.parts.bus, lambda: self.remove(shows, mode, key))
            new.timer.start(ms)
        texts = self.texts[shows]
        texts.insert(len([each for each in texts if each.priority <= new.priority]), new)
        self._rules.parts.screen.changed = True

    def remove(self, shows: str, mode: object, key: object) -> None:
        for text in self.texts[shows][:]:
            if text.mode is mode and text.key == key:
                self.texts[shows].remove(text)
                if text.timer:
                    text.timer.stop()
                self._rules.parts.screen.changed = True

    def let_go(self, owner: object) -> None:
        for shows, texts in self.texts.items():
            for text in texts[:]:
                if owner and (text is owner or text.mode is owner):
                    self.remove(shows, text.mode, text.key)

    def _texts(self) -> "list[str]":
        """A message, a menu, a test and a tilt all come before the rules' texts."""
        parts, segments = self._rules.parts, self._segments
        shown: list[str] = self._below()
        if parts.game.menu or segments._tested or parts.screen._message or parts.screen.cover:
            return shown
        if parts.reflex.is_shut_down() or (self._rules.ball and self._rules.play.tilted):
            return shown
        for at, shows in enumerate(self._roles):
            for top in self.texts[shows][-1:]:
                width, flash = segments._widths[at], self.flashes.get(shows, "") if top.flash is None else top.flash
                text = self._words(shows, top).upper()
                if width_of(text) > width:
                    text = shortened(text, width, "KM")
                digits = ([" "] * width + cells(text))[-width:]
                segments.is_moving = segments.is_moving or bool(flash) or callable(top.text)
                if flash and parts.bus.now & _BLINK_DARK:
                    mask = "F" * width if flash == "all" else (" " * width + flash)[-width:]
                    digits = [" " if mark == "F" else digit for digit, mark in zip(digits, mask)]
                shown[at] = "".join(digits)
        return shown

    def _words(self, shows: str, top: Text) -> str:
        """A text that fails is a `rule_error`, and is taken away."""
        if not callable(top.text):
            return str(top.text)
        words: list[str] = []
        self._rules.run(lambda: words.append(str(top.text())), top)
        if not words:
            self.remove(shows, top.mode, top.key)
        return "".join(words)


build = SegmentTexts
