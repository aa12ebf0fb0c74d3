"""Players who made the high scores enter their initials: the flipper buttons choose a letter, and start takes it."""

from backbox.core.play_timer import PlayTimer
from backbox.core.screen import centred, grouped
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.bus import Handler
    from backbox.core.screen import Lines
    from backbox.game.saver import Saver
    from backbox.parts import Parts

_PATIENCE_MS = const(20_000)


class Initials:
    """`waiting` has the place of each new high score, best first, with its player's number."""

    IS_PLAY = True
    LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 "

    def __init__(self, parts: "Parts", saver: "Saver", waiting: "list[tuple[int, int]]", done: "Handler") -> None:
        self._parts, self._saver, self._waiting = parts, saver, waiting
        self._table = saver.saved.data["high_scores"]
        self._done = done
        self._letter = 0
        self._typed = ""
        self._timer = PlayTimer(parts.bus, self._enter)

    def next_player(self) -> None:
        self._letter, self._typed = 0, ""
        if self._waiting:
            self._timer.start(_PATIENCE_MS)
            self._parts.screen.show(self._page)
            self._parts.bus.post("game", "high_score")
        else:
            self._timer.stop()
            self._done()

    def move(self, step: int) -> None:
        self._letter = (self._letter + step) % len(self.LETTERS)
        self._timer.start(_PATIENCE_MS)

    def select(self) -> None:
        self._typed += self.LETTERS[self._letter]
        place = self._waiting[0][0]
        self._table[place] = [(self._typed + "---")[:3], self._table[place][1]]
        self._saver.soon()
        self._timer.start(_PATIENCE_MS)
        if len(self._typed) == 3:
            self._enter()

    def finish(self) -> None:
        """Leaves every score that is waiting with what has been typed."""
        while self._timer.running:
            self._enter()

    def _enter(self) -> None:
        self._waiting.pop(0)
        self.next_player()

    def _page(self) -> "Lines":
        place, number = self._waiting[0]
        typed = (self._typed + "[" + self.LETTERS[self._letter] + "]__")[:5]
        return centred("HIGH SCORE PLAYER %d" % number), centred(grouped(self._table[place][1])), "", centred(typed)
