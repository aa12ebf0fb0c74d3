"""The pages between games."""

from backbox.dmd import slots
from backbox.dmd.canvas import HEIGHT, WIDTH
from backbox.dmd.fonts import MEDIUM, SMALL, DrawnFont
from backbox.dmd.items import Box
from backbox.dmd.pages.layout import (
    BOTTOM,
    FROM_HUGE,
    FROM_MEDIUM,
    ONLY_SMALL,
    common_font,
    ends,
    four_lines,
    headline,
)
from backbox.dmd.state import WARNING
from backbox.dmd.text import GLOSSY, LEFT, RIGHT, Text, abridged, grouped
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.dmd.items import Item
    from backbox.dmd.state import State

# A cup and a ball.
_EMBLEMS = (
    DrawnFont(
        b"""
C               B
...#########... .....#####.....
############### ...#########...
#..#########..# ..###..######..
#..#########..# .###..########.
.#.#########.#. .##..#########.
..###########.. ###.###########
....#######.... ###############
.....#####..... ###############
......###...... ############.##
......###...... .##########.##.
.....#####..... .#########.###.
...#########... ..#####...###..
...#########... ...#########...
............... .....#####.....
""",
        1,
    ),
)

# The columns of a table of scores.
_HEADING_WIDTH = const(25)
_RANK_X = const(29)
_NAME_X = const(35)
_SCORE_X = const(56)


def title(state: "State", step: int) -> "list[Item]":
    _, name, warning, prompt, credits = state.fields(slots.PAGE, 5)[:5]
    items = headline(name, state.score_colour, 0, 0, WIDTH, 17 if warning else BOTTOM - 2)
    if warning:
        items.append(Text(warning, ONLY_SMALL, WARNING, 0, 18, WIDTH))
    items.append(Box(0, BOTTOM - 2, WIDTH, 1, state.faint))
    return items + ends(prompt, state.accent if step else state.text_colour, credits, state.quiet, BOTTOM)


def _table(
    state: "State", emblem: "tuple[str, int]", heading: "tuple[str, str]", rows: "list[tuple[str, str, str]]"
) -> "list[Item]":
    """Each row is a rank, a name and a score. The best score is the brightest."""
    items: list[Item] = [
        Text(emblem[0], _EMBLEMS, emblem[1] | GLOSSY, 0, 2, _HEADING_WIDTH),
        Text(heading[0], ONLY_SMALL, state.accent, 0, 18, _HEADING_WIDTH),
        Text(heading[1], ONLY_SMALL, state.accent, 0, 25, _HEADING_WIDTH),
        Box(_HEADING_WIDTH + 1, 0, 1, HEIGHT, state.faint),
    ]
    room, best = WIDTH - _SCORE_X, max([(len(row[2]), row[2]) for row in rows] + [(0, "")])[1]
    font = common_font([grouped(best)], FROM_MEDIUM, room)
    for at, (rank, name, score) in enumerate(rows):
        y = (2 * at + 1) * HEIGHT // (2 * len(rows)) - MEDIUM.height // 2
        colour = state.score_colour if score == best else state.quiet
        items += [
            Text(rank, ONLY_SMALL, state.accent, _RANK_X, y + 1, _NAME_X - _RANK_X, LEFT),
            Text(name, FROM_MEDIUM, state.text_colour, _NAME_X, y, _SCORE_X - _NAME_X - 2, LEFT),
            Text(abridged(score, font, room), (font,), colour, _SCORE_X, y + (font is SMALL), room, RIGHT),
        ]
    return items


def _score_rows(state: "State") -> "list[tuple[str, str, str]]":
    if state.field(slots.PAGE) == slots.LAST_SCORES:
        return [("", "P%d" % number, score) for number, score in state.scores()]
    fields = state.fields(slots.PAGE)
    return [(str(at // 2), fields[at - 1], fields[at]) for at in range(2, min(9, len(fields)), 2)]


def last_scores(state: "State", step: int) -> "list[Item]":
    rows = _score_rows(state)
    if len(rows) != 1:
        return _table(state, ("B", 0xAAC), ("LAST", "GAME"), rows)
    return [
        Text(grouped(rows[0][2]), FROM_HUGE, state.score_colour | GLOSSY, 0, 4, WIDTH),
        Box(0, BOTTOM - 2, WIDTH, 1, state.faint),
    ] + ends("LAST GAME", state.accent, state.credits(in_words=True), state.quiet, BOTTOM)


def high_scores(state: "State", step: int) -> "list[Item]":
    return _table(state, ("C", state.score_colour), ("HIGH", "SCORES"), _score_rows(state))


def under_modes(state: "State", lines: "list[str]") -> "list[Item]":
    """Where no mode has written a line, there is the page's own."""
    if state.field(slots.PAGE) == slots.TITLE:
        own = state.fields(slots.PAGE, 5)[1:]
    else:
        own = ["%s %s  %s" % (rank, name, grouped(score)) for rank, name, score in _score_rows(state)] + [""] * 4
    return four_lines(state, [lines[at] or own[at] for at in range(4)])
