"""Text as segment displays take it: a comma is the point of the character before it, and needs no digit of its own."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def cells(text: str) -> "list[str]":
    """What each digit shows. A comma that has no character to go with is a full stop."""
    found: list[str] = []
    for character in text:
        if character == "," and found and len(found[-1]) == 1:
            found[-1] += ","
        else:
            found.append("." if character == "," else character)
    return found


def width_of(text: str) -> int:
    return len(cells(text)) if "," in text else len(text)


class Chips:
    """Stands in for the displays towards their driver, and cuts their texts into one for each HT16K33."""

    def __init__(self, displays: "Any", rows: "list[Any]") -> None:
        self._displays, self._sizes = displays, [(row["digits"], row["digits_per_chip"]) for row in rows]

    @property
    def is_moving(self) -> bool:
        return bool(self._displays.is_moving)

    def texts(self) -> "list[str]":
        pieces = []
        for text, (width, each) in zip(self._displays.texts(), self._sizes):
            digits = cells(text) if "," in text else text
            for first in range(0, width, each):
                pieces.append("".join(digits[first : first + each if first + each < width else None]))
        return pieces
