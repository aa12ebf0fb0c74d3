"""A run's dot-matrix display: the game's own slots, drawn by the display board's own code."""

from collections import deque
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

from backbox.dmd.scene import Scene
from backbox.dmd.slots import COUNT

Frame = list[list[tuple[int, int, int]]]

_COLUMNS = 128
_MOST_CHANGES = 500


class DotMatrix:
    """It notes when each slot changes, and draws only when it is looked at. `art` gives the art file's bytes."""

    def __init__(self, machine: Any, art: Callable[[], bytes], now_ms: Callable[[], int]) -> None:
        self._dmd, self._screen, self._art, self._now_ms = machine.dmd, machine.screen, art, now_ms
        self._scene: Scene | None = None
        self._changes: deque[tuple[int, bytes, int]] = deque()
        self._older: dict[int, tuple[int, bytes, int]] = {}  # of which only each slot's last is kept

    def follow(self) -> None:
        """For after each poll of the machine, so that an animation starts when its slide went up."""
        if self._screen.changed:
            self._note_changes()

    def _note_changes(self) -> None:
        dmd, self._screen.changed = self._dmd, False
        for slot in range(COUNT):
            dmd.update(slot)
            if dmd.due[slot]:
                dmd.due[slot] = 0
                self._changes.append((slot, dmd.slots[slot], self._now_ms()))
        while len(self._changes) > _MOST_CHANGES:
            oldest = self._changes.popleft()
            self._older[oldest[0]] = oldest

    def dots(self) -> Sequence[int]:
        """Each 0xRGB, row by row. The next look draws in the same array."""
        self._note_changes()
        self._scene = scene = self._scene or Scene(BytesIO(self._art()))
        changes = [*sorted(self._older.values(), key=lambda change: change[2]), *self._changes]
        self._older.clear()
        self._changes.clear()
        for slot, data, time_ms in changes:
            scene.put(slot, data, time_ms)
        scene.draw(self._now_ms())
        return scene.dots

    def frame(self) -> Frame:
        """32 rows of 128 (r, g, b), each from 0 to 255."""
        colours = [(17 * (dot >> 8 & 15), 17 * (dot >> 4 & 15), 17 * (dot & 15)) for dot in self.dots()]
        return [colours[at : at + _COLUMNS] for at in range(0, len(colours), _COLUMNS)]
