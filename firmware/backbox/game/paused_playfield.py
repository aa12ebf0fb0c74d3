"""Keeps a game's playfield as it is, and still, while the service menu is open."""

from backbox.reflex import kickers
from backbox.reflex.flippers import ENABLED, FLIPPER_WORDS
from backbox.reflex.header import FLIPPERS, FLIPPERS_END, KICKERS, KICKERS_END

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PausedPlayfield:
    def __init__(self, parts: "Any") -> None:
        self._parts, self._lights, m = parts, parts.lights.exchange(), parts.reflex.memory
        words = list(range(m[FLIPPERS] + ENABLED, m[FLIPPERS_END], FLIPPER_WORDS))
        words += range(m[KICKERS] + kickers.ENABLED, m[KICKERS_END], kickers.ROW_WORDS)
        self._enabled = [word for word in words if m[word]]
        for word in self._enabled:
            parts.reflex.store(word, 0)
        for device in parts.devices:
            device.pause()

    def resume(self) -> None:
        parts = self._parts
        parts.lights.exchange(self._lights)
        for word in self._enabled:
            parts.reflex.store(word, int(parts.game.play.in_ball))
        for device in parts.devices:
            device.resume()
        parts.balls.searcher.restart()  # the menu's time was no quiet in play
