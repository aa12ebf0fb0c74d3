"""Turns the game's slots into a frame of dots."""

from array import array

from backbox.dmd.art import Art

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Scene:
    """`dots` is 32 rows of 128 colours, each 0xRGB. It is always the same array."""

    def __init__(self, art: "Any") -> None:
        self.art = Art(art)
        self.dots = array("H", bytes(8192))
        self._slots: dict[int, bytes] = {}
        self._changed = True

    def put(self, slot: int, data: bytes, now_ms: int) -> None:
        self._slots[slot] = bytes(data)
        self._changed = True

    def draw(self, now_ms: int) -> bool:
        """Returns whether `dots` may have changed."""
        changed, self._changed = self._changed, False
        return changed
