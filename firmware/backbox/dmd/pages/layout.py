"""Arrangements that several pages share.

Most pages have three bands: small text at the top, something large from MIDDLE, and small text from BOTTOM.
"""

from backbox.dmd.canvas import HEIGHT, WIDTH
from backbox.dmd.fonts import HUGE, LARGE, MEDIUM, SMALL, up_to
from backbox.dmd.items import Box
from backbox.dmd.text import GLOSSY, LEFT, RIGHT, Text, fitted, halves, width_in
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from backbox.dmd.fonts import Font
    from backbox.dmd.items import Item
    from backbox.dmd.state import State

MIDDLE = const(7)
MIDDLE_HEIGHT = const(18)
BOTTOM = const(26)
GAP = const(4)

FROM_HUGE = (HUGE, LARGE, MEDIUM, SMALL)
FROM_LARGE = FROM_HUGE[1:]
FROM_MEDIUM = FROM_HUGE[2:]
ONLY_SMALL = FROM_HUGE[3:]


def ends(
    left: str, left_colour: int, right: str, right_colour: int, y: int, x: int = 0, room: int = WIDTH
) -> "list[Item]":
    """Small text at both ends of a row. If they do not both fit, the shorter one keeps up to half of it."""
    share = max((room - GAP) // 2, room - GAP - width_in(SMALL, left))
    last = Text(right, ONLY_SMALL, right_colour, x + room - share, y, share, RIGHT)
    return [Text(left, ONLY_SMALL, left_colour, x, y, last.x - x - (GAP if right else 0), LEFT), last]


def common_font(texts: "Sequence[str]", fonts: "Sequence[Font]", room: int) -> "Font":
    """The largest in which they all fit, or else the smallest."""
    return fonts[max([fonts.index(fitted(text, fonts, room)[0]) for text in texts])]


def headline(text: str, colour: int, x: int, y: int, room: int, height: int, most: int = HEIGHT) -> "list[Item]":
    """As large as it can be in a rectangle, in a font no taller than `most`, on one line or two."""
    fonts, lines = up_to(min(height, most)), [text]
    font, columns = fitted(text, fonts, room)
    two = halves(text)
    if two[1] and height >= 2 * SMALL.height:
        paired = common_font(two, up_to(min(height // 2, most)), room)
        if paired.height > font.height or font.width(columns) > room:
            font, lines = paired, list(two)
    y += (height - len(lines) * font.height + 1) // 2
    colour |= GLOSSY if font.height > MEDIUM.height else 0
    return [Text(line, up_to(font.height), colour, x, y + at * font.height, room) for at, line in enumerate(lines)]


def border(x: int, y: int, width: int, height: int, colour: int) -> "list[Item]":
    """With its corners rounded off."""
    return [
        Box(x + 1, y, width - 2, 1, colour),
        Box(x + 1, y + height - 1, width - 2, 1, colour),
        Box(x, y + 1, 1, height - 2, colour),
        Box(x + width - 1, y + 1, 1, height - 2, colour),
    ]


def banner(state: "State", text: str) -> "list[Item]":
    """A message, across the middle band."""
    rules: list[Item] = [Box(0, MIDDLE - 1, WIDTH, 1, state.accent), Box(0, BOTTOM - 2, WIDTH, 1, state.accent)]
    return rules + headline(text, state.text_colour, 0, MIDDLE + 1, WIDTH, MIDDLE_HEIGHT - 2)


def stacked(rows: "list[tuple[str, int]]", top: int, bottom: int, main: int) -> "list[Item]":
    """Lines, each with its colour, spread evenly from `top` to `bottom`. Row `main` is as large as the rest allow."""
    shown = [at for at, row in enumerate(rows) if row[0]]
    if main not in shown and shown:
        main = shown[0]
    usual = MEDIUM.height if len(shown) * MEDIUM.height <= bottom - top else SMALL.height
    if len(shown) == 2 and LARGE.height + SMALL.height <= bottom - top < LARGE.height + usual:
        usual = SMALL.height
    most = bottom - top - usual * (len(shown) - 1)
    lines = []
    for at in shown:
        text, colour = rows[at]
        font = fitted(text, up_to(most if at == main else usual), WIDTH)[0]
        lines.append(Text(text, (font,), colour | (GLOSSY if font.height > MEDIUM.height else 0), 0, 0, WIDTH))
    spare = bottom - top - sum([line.height for line in lines])
    for at, line in enumerate(lines):
        line.y = top + (spare * (at + 1) + 1) // (len(lines) + 1)
        top += line.height
    return list(lines)


def four_lines(state: "State", lines: "Sequence[str]") -> "list[Item]":
    colours = (state.accent, state.score_colour, state.text_colour, state.text_colour)
    return stacked([(lines[at].strip(" "), colours[at]) for at in range(4)], 0, HEIGHT, 1)
