"""The table on a millimetre grid, with its traps marked: a drawing to lay it out by."""

from collections.abc import Iterator, Sequence

from backbox_host.common.markup import escape, short, tag, through
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.pictures import backdrop
from backbox_host.simulation.pictures.table import table_of, table_svg
from backbox_host.simulation.playfield.sizes import BALL_RADIUS
from backbox_host.simulation.playfield.traps import Trap

_MARGIN = 56
_FINE, _BOLD = 10, 50
_INK, _ALARM = "#1c2230", "#e00028"


def plan_svg(machine: MachineFile, traps: Sequence[Trap]) -> str:
    """The traps are numbered from 1, in their order."""
    table = table_of(machine)
    width, height = table.width + 2 * _MARGIN, table.height + backdrop.APRON + 2 * _MARGIN
    count = f"{len(traps) or 'No'} trap{'s' * (len(traps) != 1)}"
    caption = f"Millimetres, with a line every {_FINE}. {count}."
    return tag(
        "svg",
        tag("title", escape(machine.name)),
        tag("rect", x=-_MARGIN, y=-_MARGIN, width=width, height=height, fill="#fff"),
        tag("g", table_svg(machine), transform=f"translate({short(-backdrop.RAIL)} {short(-backdrop.RAIL)})"),
        *_grid(table),
        *(_mark(number, trap) for number, trap in enumerate(traps, 1)),
        _text(caption, table.width / 2, table.height + backdrop.APRON + _MARGIN - 18, _INK),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(short, (-_MARGIN, -_MARGIN, width, height))),
        width=f"{short(width)}mm",
        height=f"{short(height)}mm",
        role="img",
    )


def _text(text: str, x: float, y: float, fill: str, size: float = 12) -> str:
    return tag(
        "text",
        escape(text),
        x=x,
        y=y + 0.35 * size,
        fill=fill,
        font_size=size,
        font_family="sans-serif",
        text_anchor="middle",
    )


def _grid(table: Layout) -> Iterator[str]:
    for step, opacity in ((_FINE, 0.16), (_BOLD, 0.45)):
        lines = [through([(x, 0), (x, table.height)]) for x in range(0, int(table.width) + 1, step)]
        lines += [through([(0, y), (table.width, y)]) for y in range(0, int(table.height) + 1, step)]
        yield tag(
            "path",
            d="".join(lines),
            stroke="#fff",
            stroke_width=0.6,
            opacity=opacity,
            data_grid=step,
            pointer_events="none",
        )
    for x in range(0, int(table.width) + 1, _BOLD):
        yield _text(str(x), x, -backdrop.RAIL - 12, _INK)
    for y in range(0, int(table.height) + 1, _BOLD):
        for side in (-backdrop.RAIL - 19, table.width + backdrop.RAIL + 19):
            yield _text(str(y), side, y, _INK)


def _mark(number: int, trap: Trap) -> str:
    x, y = trap.at
    return tag(
        "g",
        tag("title", escape(f"Trap {number}: {trap}")),
        tag("circle", cx=x, cy=y, r=BALL_RADIUS + 6, fill="none", stroke=_ALARM, stroke_width=2.5),
        tag("circle", cx=x, cy=y, r=BALL_RADIUS, fill=_ALARM, stroke="#fff", stroke_width=1.5),
        _text(str(number), x, y, "#fff", 16),
        data_trap=number,
    )
