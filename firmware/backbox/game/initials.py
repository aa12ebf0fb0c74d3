"""Players who made the high scores enter their initials: the flipper buttons choose a letter, and start takes it."""

from backbox.devices.bus import Timer
from backbox.devices.screen import centred, grouped
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.devices.bus import Handler
    from backbox.devices.parts import Parts
    from backbox.devices.screen import Lines

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 "
_PLACES = const(4)
_PATIENCE_MS = const(20_000)


class Initials:
    """`table` is the list of [initials, score], best first."""

    def __init__(self, parts: "Parts", table: "list[list[Any]]", scores: "list[int]", done: "Handler") -> None:
        self._parts = parts
        self._table = table
        self._waiting = sorted([(-score, number) for number, score in enumerate(scores, 1)])
        self._done = done
        self._letter = 0
        self._typed = ""
        self._timer = Timer(parts.bus, self._enter)

    def next_player(self) -> None:
        self._letter, self._typed = 0, ""
        to_beat = self._table[_PLACES - 1][1] if len(self._table) >= _PLACES else 0
        if self._waiting and -self._waiting[0][0] > to_beat:
            self._timer.start(_PATIENCE_MS)
            self._parts.screen.show(self._page)
            self._parts.bus.post("game", "high_score")
        else:
            self._timer.stop()
            self._done()

    def move(self, step: int) -> None:
        self._letter = (self._letter + step) % len(_LETTERS)
        self._timer.start(_PATIENCE_MS)

    def select(self) -> None:
        self._typed += _LETTERS[self._letter]
        self._timer.start(_PATIENCE_MS)
        if len(self._typed) == 3:
            self._enter()

    def finish(self) -> None:
        """Enters every score that is waiting, with what has been typed."""
        while self._timer.running:
            self._enter()

    def _enter(self) -> None:
        score = -self._waiting.pop(0)[0]
        place = len([row for row in self._table if row[1] >= score])
        self._table.insert(place, [(self._typed + "---")[:3], score])
        del self._table[_PLACES:]
        self.next_player()

    def _page(self) -> "Lines":
        score, number = self._waiting[0]
        typed = (self._typed + "[" + _LETTERS[self._letter] + "]__")[:5]
        return centred("HIGH SCORE PLAYER %d" % number), centred(grouped(-score)), "", centred(typed)
