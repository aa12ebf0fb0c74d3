"""Lets the rules write on one segment display, over the score or whatever else it would show."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.game.api import Rules
    from backbox.game.modes import Mode


class SegmentText:
    """A mode's texts on the display that `shows` this role. They go when the mode stops."""

    def __init__(self, game: "Rules", mode: "Mode", shows: str) -> None:
        self._game, self._mode, self._shows = game, mode, shows
        self._written: Any = game.extra("segment_texts")
        self._written.require(shows)

    def show(
        self,
        text: "str | Callable[[], object]",
        ms: int = 0,
        priority: int = 0,
        key: str = "",
        flash: "str | None" = None,
    ) -> None:
        """It replaces this mode's text with the same `key`. The highest priority is seen, and then the latest."""
        self.remove(key)
        self._written.add(self._shows, self._mode, key, text, ms, priority, flash)

    def flash(self, which: str = "all") -> None:
        """Give "all", or "" for none, or a mask with an F for each digit that flashes, counted from the right."""
        self._written.flashes[self._shows] = which
        for text in self._written.texts[self._shows][-1:]:
            text.flash = None
        self._game.parts.screen.changed = True

    def remove(self, key: str = "") -> None:
        self._written.remove(self._shows, self._mode, key)
