"""The service menu, and the notices that something is wrong."""

from backbox.dmd import slots
from backbox.dmd.canvas import HEIGHT, WIDTH, fill
from backbox.dmd.items import Box, Item
from backbox.dmd.pages.layout import (
    BOTTOM,
    FROM_LARGE,
    FROM_MEDIUM,
    GAP,
    MIDDLE,
    ONLY_SMALL,
    ends,
    four_lines,
    headline,
)
from backbox.dmd.state import GOOD, WARNING
from backbox.dmd.text import GLOSSY, LEFT, RIGHT, Text
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.dmd.canvas import Frame
    from backbox.dmd.state import State

_ARROW = const(6)  # the width that an arrow takes at each side
_WIDEST_GRID = const(52)


class Grid(Item):
    """A mark for each switch, as large as there is room for."""

    def __init__(self, state: "State") -> None:
        self._columns = columns = state.fields(slots.GRID)
        rows = max([len(column) for column in columns] + [1])
        self._across = max(1, min(4, _WIDEST_GRID // max(1, len(columns))))
        self._down = max(1, min(4, HEIGHT // rows))
        self._colours = {".": state.faint, "#": GOOD, "o": state.text_colour, "O": state.score_colour}
        height = min(HEIGHT, rows * self._down)
        super().__init__(0, (HEIGHT - height) // 2, min(WIDTH // 2, len(columns) * self._across), height)

    def paint(self, frame: "Frame") -> None:
        across, down = self._across, self._down
        width, height = max(1, across - 1), max(1, down - 1)
        for at, column in enumerate(self._columns[: self.width]):
            for row, mark in enumerate(column):
                if mark in self._colours:
                    fill(frame, at * across, self.y + row * down, width, height, self._colours[mark])


def _heading(state: "State", title: str, place: str, x: int) -> "list[Item]":
    rule = Box(x, MIDDLE - 1, WIDTH - x, 1, state.faint)
    return ends(title, state.accent, place, state.quiet, 0, x, WIDTH - x) + [rule]


def menu(state: "State", step: int) -> "list[Item]":
    _, title, place, above, name, value = [field.strip(" ") for field in state.fields(slots.PAGE, 6)[:6]]
    items = _heading(state, title, place, 0)
    if state.field(slots.MESSAGE):
        return items[:2] + [Text(name, ONLY_SMALL, state.text_colour, 0, BOTTOM, WIDTH)]
    fonts = FROM_MEDIUM if above or value else FROM_LARGE
    y = 15 if above and value else 19 if above else 11 if value else 14
    if above:
        items.append(Text(above, ONLY_SMALL, state.quiet, 0, y - 7, WIDTH))
    items.append(Text(name, fonts, state.text_colour, _ARROW, y, WIDTH - 2 * _ARROW))
    value_y = 24 if above else 22
    if value:
        items.append(Text(value, FROM_MEDIUM, state.score_colour, _ARROW, value_y, WIDTH - 2 * _ARROW))
    # The arrows are beside what the buttons change. The menu has no place while a value is being set.
    y = value_y if value and not place else y + (fonts[0].height - FROM_MEDIUM[0].height) // 2
    return items + [
        Text("<", FROM_MEDIUM, state.accent, 0, y, _ARROW, LEFT),
        Text(">", FROM_MEDIUM, state.accent, WIDTH - _ARROW, y, _ARROW, RIGHT),
    ]


def switches(state: "State", step: int) -> "list[Item]":
    _, title, place, name, position, hits = state.fields(slots.PAGE, 6)[:6]
    grid = Grid(state)
    x = grid.width + GAP // 2 if grid.width else 0
    hits = "1 HIT" if hits == "1" else hits + " HITS"
    colour = GOOD if position == "ACTIVE" else state.quiet
    return (
        [grid, Text(name, FROM_MEDIUM, state.text_colour, x, 12, WIDTH - x)]
        + _heading(state, title, place, x)
        + ends(position, colour, hits, state.score_colour, BOTTOM, x, WIDTH - x)
    )


def notice(state: "State", heading: str, detail: str, colour: int) -> "list[Item]":
    items: list[Item] = [
        Text(heading, FROM_LARGE, colour | GLOSSY, 0, 2, WIDTH),
        Box(0, 15, WIDTH, 1, state.faint),
    ]
    return items + headline(detail, state.text_colour, 0, 17, WIDTH, HEIGHT - 17, FROM_MEDIUM[0].height)


def out_of_order(state: "State", step: int) -> "list[Item]":
    return notice(state, "OUT OF ORDER", state.field(slots.PAGE, 1).strip(" "), WARNING)


def lines(state: "State", step: int) -> "list[Item]":
    return four_lines(state, state.fields(slots.PAGE, 5)[1:])
