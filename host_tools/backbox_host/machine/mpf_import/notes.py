"""What an import could not carry over as it was."""

from typing import Literal, NamedTuple

Effect = Literal["widened", "narrowed", "changed", "left_out"]

HEADINGS: dict[Effect, str] = {
    "widened": "A coil may do more than under MPF. Check these before you switch coil power on:",
    "narrowed": "A coil may do less than under MPF:",
    "changed": "Changed or assumed:",
    "left_out": "Left out:",
}


class Note(NamedTuple):
    effect: Effect
    item: str
    text: str
    place: str


def plain(text: str, longest: int = 300) -> str:
    """One line that is safe in a comment and on a terminal."""
    line = "".join(char if char.isprintable() else "?" for char in text[:longest])
    return line if len(text) <= longest else line[:-3] + "..."


def some_of(names: list[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")


class Notes:
    def __init__(self) -> None:
        self._notes: dict[Note, None] = {}

    def add(self, effect: Effect, item: str, text: str, place: str = "") -> None:
        self._notes[Note(effect, plain(item, 100), plain(text), plain(place, 100))] = None

    def in_order(self) -> list[Note]:
        return [note for effect in HEADINGS for note in self._notes if note.effect == effect]


def listing(notes: list[Note]) -> list[str]:
    lines = []
    for effect, heading in HEADINGS.items():
        if group := [note for note in notes if note.effect == effect]:
            lines += ["", heading]
            lines += [f"  {note.item}: {note.text}" + (f" ({note.place})" if note.place else "") for note in group]
    return lines
