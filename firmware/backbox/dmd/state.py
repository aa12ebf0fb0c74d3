"""The slots as the pages read them, with the machine's colours."""

from backbox.dmd import slots
from backbox.dmd.items import dimmed
from backbox.dmd.text import is_number
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.dmd.items import Item

WARNING = const(0xF20)
GOOD = const(0x2F2)


def whole(text: str) -> int:
    """0 if it is no number."""
    return int(text) if is_number(text) else 0


class State:
    def __init__(self, colours: "dict[str, int]") -> None:
        self.score_colour = colours.get("score", 0xFA0)
        self.text_colour = colours.get("text", 0xFFF)
        self.accent = colours.get("accent", 0x0AF)
        self.faint = dimmed(self.accent, 7)  # for rules and frames
        self.quiet = dimmed(self.text_colour, 11)
        self._fields: list[list[str]] = [[] for _ in range(slots.COUNT)]
        self._player = 1
        self._kept: dict[object, list[Item]] = {}

    def kept(self, lay_out: "Callable[[State], list[Item]]") -> "list[Item]":
        """For what does not show the score of the player who is up. It is not laid out again at each hit."""
        if lay_out not in self._kept:
            self._kept[lay_out] = lay_out(self)
        return self._kept[lay_out]

    def put(self, slot: int, data: bytes) -> None:
        if not (slot == slots.SCORES + self._player - 1 and data and self._fields[slot]):
            self._kept.clear()
        try:
            self._fields[slot] = slots.fields(data)
        except UnicodeError:
            self._fields[slot] = slots.fields(bytes([byte if byte < 0x80 else ord("?") for byte in data]))
        if slot == slots.STATUS:
            self._player = min(4, max(1, whole(self.field(slot))))

    def fields(self, slot: int, least: int = 0) -> "list[str]":
        """A slot that was cut short is made up with empty fields."""
        fields = self._fields[slot]
        return fields if len(fields) >= least else fields + [""] * (least - len(fields))

    def field(self, slot: int, at: int = 0) -> str:
        fields = self._fields[slot]
        return fields[at] if at < len(fields) else ""

    def scores(self) -> "list[tuple[int, str]]":
        """Each player's number and score."""
        return [(at + 1, score) for at in range(4) if (score := self.field(slots.SCORES + at))]

    def player(self) -> int:
        return self._player

    def score(self) -> str:
        """Of the player who is up."""
        return self.field(slots.SCORES + self.player() - 1) or "0"

    def ball(self) -> int:
        return whole(self.field(slots.STATUS, 1))

    def credits(self, in_words: bool = False) -> str:
        return self.field(slots.STATUS, 3 if in_words else 2)
