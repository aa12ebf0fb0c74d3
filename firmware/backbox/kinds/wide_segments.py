"""Takes the place of kinds/segment_displays.py on a machine with a display that needs more than one HT16K33.

Two rows of 16 characters are laid out as in the late 1980s: players 1 and 2 above, and 3 and 4 below.
"""

from backbox.core.screen import grouped, shortened
from backbox.features.segment_cells import Chips, cells, width_of
from backbox.features.segment_scores import BLINK_DARK, SegmentDisplays
from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts

_TOP = const(5)  # as a display's `player`, and the bottom row is the next
_WIDTH = const(16)
_SCORE = const(7)  # digits that each of two scores on a row can count on
_TURN_SCANS = const(3000)  # two turns to an attract page
_BALL_TURN = const(0x1000)


def _number(score: int, digits: int) -> str:
    return grouped(score) if score and len(str(score)) <= digits else shortened("%02d" % score, digits)


def _ends(left: str, right: str) -> str:
    return left + " " * max(1, _WIDTH - width_of(left) - width_of(right)) + right


def _placed(line: str) -> str:
    """A line of the 20 by 4 display: in the middle, or at both ends if it was so there. It may still be too long."""
    left, _, right = line.strip().upper().partition("  ")
    left, right = [
        " ".join("".join(cells(word)) if "," in word else word for word in end.split()) for end in (left, right)
    ]
    text = (left + " " + right).strip()
    spare = _WIDTH - width_of(text)
    if spare < 0:
        return text
    return _ends(left, right) if right else " " * (spare // 2) + text + " " * (spare - spare // 2)


def _broken(lines: "Any") -> "list[str]":
    """Into rows that fit: between words where it can, and never in a number."""
    rows: list[str] = []
    for line in lines:
        if width_of(placed := _placed(line)) <= _WIDTH:
            rows += [placed] if placed.strip() else []
            continue
        row = ""
        for word in placed.split():
            digits = cells(word if width_of(word) <= _WIDTH else shortened(word, _WIDTH))
            for first in range(0, len(digits), _WIDTH):
                piece = "".join(digits[first : first + _WIDTH])
                if row and width_of(row + piece) > _WIDTH:
                    rows.append(_placed(row))
                    row = ""
                row += piece + " "
        rows.append(_placed(row))
    return rows


class WideSegments(SegmentDisplays):
    @boot_only
    def __init__(self, parts: "Parts", rows: "list[Any]") -> None:
        super().__init__(parts, rows)
        self.chips = Chips(self, rows)
        self._lines: Any = ()
        if _TOP in list(self._players):
            self._for_words = []

    def texts(self) -> "list[str]":
        if self._tested or _TOP not in list(self._players):
            return super().texts()
        screen, self.is_moving = self._parts.screen, False
        beside = screen.beside_the_scores()
        lines = screen.lines() if beside is None or not (self._parts.game.play.ball or any(beside)) else beside
        if lines != self._lines:
            self._lines, self._said_at = lines, self._parts.bus.now
        rows = self._page(lines) if beside is None else self._game(lines) if lines is beside else self._attract(lines)
        others = [" " * width for width in self._widths] if beside is None else self._scores()
        return [rows[role - _TOP] if role >= _TOP else others[at] for at, role in enumerate(self._players)]

    def _in_turn(self, rows: "list[str]", at_once: int) -> "list[str]":
        turns = (len(rows) + at_once - 1) // at_once
        if turns > 1:
            self.is_moving = True
            rows = rows[((self._parts.bus.now - self._said_at) & CLOCK_MASK) // _TURN_SCANS % turns * at_once :]
        return (rows + [" " * _WIDTH] * at_once)[:at_once]

    def _page(self, lines: "Any") -> "list[str]":
        """A menu, the initials, or why the machine has stopped."""
        screen, menu = self._parts.screen, self._parts.game.menu
        if screen.shutdown_reason and not screen._despite_shutdown:
            lines = lines[1:3]
        elif screen.cover or not menu:
            return self._in_turn(_broken(lines), 2)
        elif menu.IS_PLAY:
            typed = _ends("PLAYER %d" % menu._waiting[0][1], lines[3].strip())
            lines = screen._message or "ENTER INITIALS", typed
        elif lines[3].strip():
            lines = lines[1].strip() + " " + lines[2].strip(), lines[3]
        else:
            lines = lines[1].strip() or lines[0], lines[2]
        rows = [_placed(line) for line in lines]
        return [
            row if width_of(row) <= _WIDTH else self._scrolled(_placed(row.replace(",", "")), _WIDTH) for row in rows
        ]

    def _attract(self, lines: "Any") -> "list[str]":
        game = self._parts.game
        last = game.saved.data.get("last_scores")
        return self._score_rows(last, -1) if last and game._attract._turned == 1 else self._in_turn(_broken(lines), 2)  # type: ignore[attr-defined]

    def _game(self, lines: "Any") -> "list[str]":
        """Words take the row that the player who is up is not on. Only a long message takes both."""
        play, now = self._parts.game.play, self._parts.bus.now
        scores, up = play.scores(), play.player.number - 1 if play.ball else 0
        is_waiting = play.in_ball and play.player.points == self._points_at_start
        self.is_moving = self.is_moving or is_waiting
        rows, free = self._score_rows(scores, up if is_waiting and now & BLINK_DARK else -1), int(up < 2)
        said = _broken(lines) or _broken(["TILT"] if play.tilted and play.ball else ())
        if len(said) > 1 and (self._parts.screen._message or not play.ball):
            return self._in_turn(said, 2)
        if said:
            rows[free] = self._in_turn(said, 1)[0]
        elif len(scores) == 4 and is_waiting and now & _BALL_TURN:  # no corner is left for the ball
            rows[free] = _ends("PLAYER %d" % (up + 1), "BALL %d" % play.ball)
        return rows

    def _score_rows(self, scores: "list[int]", dark: int) -> "list[str]":
        """A score may take room that its neighbour does not need. Corners with no player have the credits and ball."""
        game, corners = self._parts.game, []
        ball = "BALL %d" % game.play.ball if game.play.ball else ""
        for at in range(4):
            if at < len(scores):
                beside = "%02d" % scores[at ^ 1] if at ^ 1 < len(scores) else ball if at == 2 else ""
                room = _WIDTH - 1 - max(_SCORE * (at & 1), len(beside))
                text = _number(scores[at], max(_SCORE, room))
                corners.append("" if at == dark else text if at & 1 else " " * (_SCORE - width_of(text)) + text)
            else:
                corners.append(("", "", game.till.text(), ball)[at])
        if len(scores) < 3 and len(corners[2]) + len(ball) >= _WIDTH:
            corners[2] = ""
        return [_ends(*corners[:2]), _ends(*corners[2:])]


@boot_only
def build(parts: "Parts", rows: "list[Any]") -> "list[WideSegments]":
    return [WideSegments(parts, rows)]
