"""What pages and slides are made of. Each item has a rectangle of the frame, and paints itself there."""

from backbox.dmd.canvas import fill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.dmd.canvas import Frame


class Item:
    """`phase` is the part of its look that changes with time, such as the frame of an animation."""

    moves = False
    phase = 0

    def __init__(self, x: int, y: int, width: int, height: int) -> None:
        self.x, self.y, self.width, self.height = x, y, width, height

    def phase_at(self, age_ms: int) -> int:
        return 0

    def paint(self, frame: "Frame") -> None:
        raise NotImplementedError


class Box(Item):
    def __init__(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.x, self.y, self.width, self.height, self._colour = x, y, width, height, colour

    def paint(self, frame: "Frame") -> None:
        fill(frame, self.x, self.y, self.width, self.height, self._colour)


def advance(items: "list[Item]", age_ms: int) -> bool:
    """Brings the items to this age. Returns whether any looks different."""
    changed = False
    for item in items:
        if item.moves and (phase := item.phase_at(age_ms)) != item.phase:
            item.phase, changed = phase, True
    return changed


def dimmed(colour: int, sixteenths: int) -> int:
    return ((colour & 0xF0F) * sixteenths >> 4 & 0xF0F) | ((colour & 0x0F0) * sixteenths >> 4 & 0x0F0)
