"""What each segment display says, worked out only when somebody looks.

Scores have a display each. A message is spread over those of the players who are not up, or over all if it must be.
A menu has one line on each. A number that is too long is shortened, and whatever is still too long scrolls.
"""

from backbox.core.device import Device
from backbox.core.screen import short, shortened
from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from backbox.parts import Parts

    class Row(TypedDict):
        player: int  # 0 on the one for credits, ball and match, and 5 and 6 on two rows
        digits: int


_SCROLL_SCANS = const(600)
_SCROLL_WAITS = const(2)  # at each end
BLINK_DARK = const(512)
_HIGH_SCORE_TURN = const(0x2000)
_PART_TURN = const(0x800)
_UNITS = const("KM")  # on seven segments, a B would pass for a 6
_MENU_DIGITS = const(9)  # a menu scrolls a count, since an operator needs all of it


def _wrapped(text: str, widths: "list[int]") -> "list[str] | None":
    """Breaks it between words where it can, and never in a number. None if it does not fit."""
    pieces = []
    for width in widths:
        cut = text.rfind(" ", 0, width + 1) if len(text) > width else -1
        if cut < 0 and len(text) > width and text[width - 1].isdigit():
            return None
        cut = width if cut < 0 else cut
        pieces.append(text[:cut])
        text = text[cut:].strip()
    return None if text else pieces


def _tidy(lines: "Any", width: int) -> "list[str]":
    return [" ".join(shortened(line.replace(",", ""), width, _UNITS).upper().split()) for line in lines if line.strip()]


class SegmentDisplays(Device):
    TEST = "DISPLAY TEST"

    @boot_only
    def __init__(self, parts: "Parts", rows: "list[Row]") -> None:
        self._parts = parts
        self._players, self._widths = bytes(row["player"] for row in rows), bytes(row["digits"] for row in rows)
        self._for_words = [at for _, at in sorted((row["player"], at) for at, row in enumerate(rows) if row["player"])]
        self._said: list[str] = []
        self._said_at = self._points_at_start = 0
        self._tested = ""
        self.is_moving = False  # so that it will soon be different, although the screen has not changed
        parts.segments = self

    def ball_started(self, _kept: "dict[str, Any]") -> None:
        self._points_at_start = self._parts.tally.points

    def texts(self) -> "list[str]":
        """One for each display, with a character for each digit. A comma, or a last `.`, is the point before it."""
        screen, self.is_moving = self._parts.screen, False
        if self._tested:
            return [self._tested * width for width in self._widths]
        beside = screen.beside_the_scores()
        said = _tidy(screen.lines(), _MENU_DIGITS) if beside is None else _tidy(beside, max(self._widths))
        if not said and self._parts.game.play.tilted and self._parts.game.play.ball:
            said = ["TILT"]
        if said != self._said:
            self._said, self._said_at = said, self._parts.bus.now
        texts = [""] * len(self._widths) if beside is None else self._scores()
        if said and self._for_words:
            for at, text in self._menu(said) if beside is None else self._message(" ".join(said)):
                texts[at] = self._scrolled(text, self._widths[at])
        return [text + " " * (self._widths[at] - len(text)) for at, text in enumerate(texts)]

    def _menu(self, lines: "list[str]") -> "Any":
        """With too few displays, the last has all the lines that are left."""
        last = len(self._for_words) - 1
        return zip(self._for_words, lines[:last] + [" ".join(lines[last:])])

    def _message(self, text: str) -> "Any":
        play = self._parts.game.play
        free = [at for at in self._for_words if not play.ball or self._players[at] != play.player.number]
        for displays in (free, self._for_words):
            if pieces := _wrapped(text, [self._widths[at] for at in displays]):
                return [row for row in zip(displays, pieces) if row[1]]
        return [((free or self._for_words)[0], text)]

    def _scrolled(self, text: str, width: int) -> str:
        hidden = len(text) - width
        if hidden <= 0:
            return text
        self.is_moving = True
        step = ((self._parts.bus.now - self._said_at) & CLOCK_MASK) // _SCROLL_SCANS % (hidden + 2 * _SCROLL_WAITS + 1)
        first = min(hidden, max(0, step - _SCROLL_WAITS))
        return text[first : first + width]

    def _scores(self) -> "list[str]":
        """Between games they take turns with the high score. Whoever is up blinks until their ball scores."""
        game, now = self._parts.game, self._parts.bus.now
        play, best = game.play, game.saved.data["high_scores"]
        scores = ["%02d" % score for score in play.scores()] + [""] * 6
        if best and not play.ball and now & _HIGH_SCORE_TURN and not self._said:
            scores = ["%02d" % best[0][1]] * 6
        if play.in_ball and play.player.points == self._points_at_start:
            self.is_moving = True
            if now & BLINK_DARK:
                scores[play.player.number - 1] = ""
        return [
            (" " * width + short(scores[player - 1], width, _UNITS))[-width:] if player else self._status(width)
            for player, width in zip(self._players, self._widths)
        ]

    def _status(self, width: int) -> str:
        """Credits on the left, and the ball or the match on the right. The point says that there is a fault.

        Between games, a part credit takes turns with them.
        """
        game = self._parts.game
        if not game.play.ball and (part := game.till.part()):
            self.is_moving = True
            if self._parts.bus.now & _PART_TURN:
                return self._scrolled(part, width)
        right = (
            "%2d" % game.play.ball if game.play.ball else "  " if game.play.match is None else "%02d" % game.play.match
        )
        return "%2d%s%s%s" % (game.saved.data["credits"], " " * (width - 4), right, "." * bool(self._parts.bus.faults))

    def describe(self, state: "dict[str, Any]") -> None:
        state["segments"] = self.texts()

    def test_names(self) -> "list[str]":
        return ["ALL SEGMENTS"] + ["ALL %d" % digit for digit in range(10)]

    def test_state(self, at: int) -> str:
        return "START: show"

    def test(self, at: int) -> None:
        self._tested = "" if at < 0 else "#0123456789"[at]
