"""The pages of a game, from its first ball to the entry of initials."""

from backbox.dmd import slots
from backbox.dmd.canvas import HEIGHT, WIDTH
from backbox.dmd.fonts import SMALL
from backbox.dmd.items import Box, dimmed
from backbox.dmd.pages.layout import (
    BOTTOM,
    FROM_HUGE,
    FROM_LARGE,
    GAP,
    MIDDLE,
    MIDDLE_HEIGHT,
    ONLY_SMALL,
    border,
    common_font,
    ends,
    stacked,
)
from backbox.dmd.state import GOOD, WARNING, whole
from backbox.dmd.text import GLOSSY, LEFT, RIGHT, Text, abridged, grouped, width_in
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.dmd.items import Item
    from backbox.dmd.state import State

COUNT_STEPS = const(16)  # in which the bonus counts up, and the match's number spins
_LABEL = const(7)  # the width of a player's number before a score
_LETTER = const(4)  # of the P before that
_CELL = const(13)  # the width of an initial


def _ball(state: "State") -> str:
    return "BALL %d" % state.ball() if state.ball() else ""


def _status(state: "State") -> "list[Item]":
    if len(state.scores()) < 2:
        return _ball_and_credits(state)
    player = Text("PLAYER %d" % state.player(), ONLY_SMALL, state.score_colour, 0, BOTTOM, WIDTH, LEFT)
    x = player.width + 2 * GAP
    return [player] + ends(_ball(state), state.accent, state.credits(in_words=True), state.quiet, BOTTOM, x, WIDTH - x)


def _waiting(state: "State", y: int) -> "list[Item]":
    """The scores of the players who are not up, in a row."""
    up = state.player()
    scores = state.scores()
    others = [row for row in scores if row[0] != up] if len(scores) > 1 else []
    room = WIDTH + GAP - len(others) * (_LABEL + GAP)
    if sum([width_in(SMALL, grouped(score)) for _, score in others]) > room:
        room //= len(others)
    texts = [Text(abridged(score, SMALL, room), ONLY_SMALL, state.quiet, 0, y, room) for _, score in others]
    spare, x = WIDTH - sum([_LABEL + text.width for text in texts]), 0
    form, label = "%d", _LABEL
    if spare >= len(texts) * (_LETTER + GAP):  # "2 0" alone reads as twenty
        form, label, spare = "P%d", _LABEL + _LETTER, spare - len(texts) * _LETTER
    items: list[Item] = []
    for at, text in enumerate(texts):
        left = x + spare * at // max(1, len(texts) - 1)
        text.x, x = left + label, x + label + text.width
        items += [Text(form % others[at][0], ONLY_SMALL, state.accent, left, y, label, LEFT), text]
    return items


def _small_score(state: "State", y: int) -> "list[Item]":
    """For when something else has the middle."""
    label = "PLAYER %d" % state.player()
    score = abridged(state.score(), SMALL, WIDTH - GAP - width_in(SMALL, label))
    return ends(label, state.accent, score, state.score_colour, y)


def _around_the_score(state: "State") -> "list[Item]":
    return (_waiting(state, 0) or [Box(0, BOTTOM - 2, WIDTH, 1, state.faint)]) + _status(state)


def _ball_and_credits(state: "State") -> "list[Item]":
    return ends(_ball(state), state.accent, state.credits(in_words=True), state.quiet, BOTTOM)


def _player_and_ball(state: "State") -> "list[Item]":
    return ends("PLAYER %d" % state.player(), state.accent, _ball(state), state.accent, 0)


def _waiting_below(state: "State") -> "list[Item]":
    return _waiting(state, BOTTOM)


def play(state: "State", step: int) -> "list[Item]":
    if state.field(slots.MESSAGE):
        return _small_score(state, 0) + state.kept(_ball_and_credits)
    y = MIDDLE if len(state.scores()) > 1 else 4
    score = Text(grouped(state.score()), FROM_HUGE, state.score_colour | GLOSSY, 0, y, WIDTH)
    return [score] + state.kept(_around_the_score)


def under_modes(state: "State", lines: "list[str]") -> "list[Item]":
    """Where no mode has written a line, there is the game's own: the player and ball, the score, the other scores."""
    items: list[Item] = []
    top, bottom = 0, HEIGHT
    if not lines[0]:
        top = SMALL.height
        items += _small_score(state, 0) if lines[1] else state.kept(_player_and_ball)
    if not lines[3] and len(state.scores()) > 1:
        bottom = BOTTOM
        items += state.kept(_waiting_below)
    second = (lines[1], state.text_colour) if lines[1] else (grouped(state.score()), state.score_colour)
    rows = [(lines[0], state.accent), second, (lines[2], state.text_colour), (lines[3], state.text_colour)]
    return items + stacked([(text.strip(" "), colour) for text, colour in rows], top, bottom, 1)


def bonus(state: "State", step: int) -> "list[Item]":
    _, points, multiplier = state.fields(slots.PAGE, 3)[:3]
    total = whole(points) * whole(multiplier)
    counted = total if step == COUNT_STEPS else total * step // COUNT_STEPS // 10 * 10
    sum_ = "%s X %s" % (grouped(points), multiplier) if whole(multiplier) > 1 else ""
    font = common_font([grouped(str(total))], FROM_HUGE, WIDTH)  # so that it keeps one size as it counts
    y = MIDDLE + (MIDDLE_HEIGHT - font.height) // 2
    count = Text(grouped(str(counted)), (font,), state.accent | GLOSSY, 0, y, WIDTH)
    return ends("BONUS", state.text_colour, sum_, state.text_colour, 0) + [count] + _small_score(state, BOTTOM)


def tilt(state: "State", step: int) -> "list[Item]":
    bright, dark = WARNING, dimmed(WARNING, 6)
    items: list[Item] = [Text("TILT", FROM_HUGE, WARNING | GLOSSY, 0, 4, WIDTH)]
    for at in range(4):
        colour, height = dark if (at + step) % 2 else bright, 4 + 4 * at
        items += [Box(x, 12 - height // 2, 4, height, colour) for x in (6 + 8 * at, WIDTH - 10 - 8 * at)]
    return items + _small_score(state, BOTTOM)


def match(state: "State", step: int) -> "list[Item]":
    _, number, won = state.fields(slots.PAGE, 3)[:3]
    has_won = step == COUNT_STEPS and won == "1"
    shown = number if step == COUNT_STEPS else "%d0" % ((whole(number) // 10 + 3 * (COUNT_STEPS - step)) % 10)
    items = border(88, 0, 33, 23, GOOD if has_won else state.faint)
    items.append(Text("MATCH", FROM_HUGE, state.accent | GLOSSY, 0, 4, 84))
    items.append(Text(shown, FROM_HUGE, (GOOD if has_won else state.score_colour) | GLOSSY, 90, 4, 29))
    scores = state.scores()
    for at, (player, score) in enumerate(scores):
        digits, x = ("0" + score)[-2:], (2 * at + 1) * WIDTH // (2 * len(scores)) - 10
        colour = GOOD if has_won and digits[0] == number[:1] else state.quiet
        items.append(Text("P%d" % player, ONLY_SMALL, state.accent, x, BOTTOM, 10, LEFT))
        items.append(Text(digits, ONLY_SMALL, colour, x + 10, BOTTOM, 9, RIGHT))
    return items


def initials(state: "State", step: int) -> "list[Item]":
    _, player, score, taken, offered, place = state.fields(slots.PAGE, 6)[:6]
    items = ends("HIGH SCORE #" + place, state.accent, "PLAYER " + player, state.accent, 0)
    left = WIDTH - 3 * _CELL
    items.append(Text(grouped(score), FROM_LARGE, state.score_colour | GLOSSY, 0, MIDDLE + 2, left - GAP, LEFT))
    for at in range(3):
        x, is_next = left + at * _CELL + 2, at == len(taken)
        colour = state.text_colour if is_next else state.score_colour
        items.append(Text((taken + offered)[at : at + 1], FROM_LARGE, colour | GLOSSY, x, MIDDLE + 1, _CELL - 2))
        items.append(Box(x, BOTTOM - 5, _CELL - 2, 2, state.text_colour if is_next and not step else state.faint))
    if message := state.field(slots.MESSAGE).strip(" "):  # a banner would hide the letters
        return items + [Text(message, ONLY_SMALL, state.text_colour, 0, BOTTOM, WIDTH)]
    return items + ends("FLIPPERS: PICK", state.quiet, "START: ENTER", state.quiet, BOTTOM)
