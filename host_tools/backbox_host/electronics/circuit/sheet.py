"""A schemdraw drawing on which everything is placed by coordinates: x to the right, y down, half an inch a unit."""

# Many of schemdraw's constructors have no annotations.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

import schemdraw
from schemdraw import elements as elm

Point = tuple[float, float]
Pin = tuple[int, str, str]  # number, name, and what it goes to
Align = Literal["left", "center", "right"]

_LINE = 0.42
_PIN_PITCH = 0.55
_POINTS_A_UNIT = 36
_MARGIN = 0.5
# In ems, and no less than in DejaVu Sans, the widest of the fonts that "sans-serif" commonly gives.
_LETTER_WIDTHS = dict.fromkeys(" ',./:;Iijl", 0.34) | dict.fromkeys("()-frt", 0.42) | dict.fromkeys("%@MWmw", 1.0)


def _width(words: str, size: float = 11) -> float:
    ems = sum(_LETTER_WIDTHS.get(letter, 0.64 if letter.islower() or letter.isdigit() else 0.84) for letter in words)
    return ems * size / _POINTS_A_UNIT


def _wrapped(note: str, width: float) -> list[str]:
    lines: list[str] = []
    for word in note.split():
        if lines and _width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Sheet:
    def __init__(self, title: str, width: float, height: float, notes: Sequence[str] = ()) -> None:
        """The notes go below `height`. The sheet grows sideways to hold every label."""
        self._drawing = schemdraw.Drawing(canvas="svg", show=False, fontsize=11, font="sans-serif", lw=1.3)
        self._left, self._right, self._height, self._notes = 0.0, width, height, notes
        self.text((_MARGIN, 0.7), title, size=16)

    def svg(self) -> str:
        """Finishes the sheet, with its notes and its frame."""
        y = self._height
        for note in self._notes:
            for line in _wrapped(note, self._right - 2 * _MARGIN):
                self.text((_MARGIN, y), line)
                y += _LINE
            y += _LINE / 4
        self.text((_MARGIN, y + 0.5), "Backbox reference circuit. Simulated in part, and never built.", size=9)
        self._put(elm.Rect((self._left, 0), (self._right, -y - 1), fill="white", lw=0.5).zorder(0), (0, 0))
        self._drawing.elements.insert(0, self._drawing.elements.pop())  # or its white would cover the boxes
        return self._drawing.get_imagedata("svg").decode() + "\n"

    def _put(self, element: elm.Element, at: Point) -> None:
        self._drawing.add(element.at((at[0], -at[1])).theta(0))

    def text(self, at: Point, words: object, align: Align = "left", size: float = 11) -> None:
        """Its lines are centred on `at`, vertically."""
        lines = str(words).splitlines()
        for row, line in enumerate(lines):
            width = _width(line, size)
            left = at[0] - width * {"left": 0, "center": 0.5, "right": 1}[align]
            self._left, self._right = min(self._left, left - _MARGIN / 2), max(self._right, left + width + _MARGIN / 2)
            # Placed by its baseline, on which all SVG renderers agree.
            label = elm.Label().label(line, loc="center", halign=align, valign="base", fontsize=size, ofst=(0, 0))
            self._put(label, (at[0] - 0.1, at[1] + size / 80 + _LINE * (row - (len(lines) - 1) / 2)))

    def wire(self, *points: Point) -> None:
        for start, end in pairwise(points):
            self.part(elm.Line(), start, end)

    def dots(self, *points: Point) -> None:
        for point in points:
            self._put(elm.Dot(), point)

    def part(self, element: elm.Element2Term, start: Point, end: Point, label: object = "") -> None:
        """A diode's anode is at `start`. The label goes above a level part, and to the right of an upright one."""
        self._drawing.add(element.endpoints((start[0], -start[1]), (end[0], -end[1])))
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if start[1] == end[1]:
            self.text((x, y - 0.65 - _LINE / 2 * str(label).count("\n")), label, "center")
        else:
            self.text((x + 0.45, y), label)

    def to_ground(self, element: elm.Element2Term, at: Point, label: object, ground: str = "") -> None:
        self.dots(at)
        self.part(element, at, (at[0], at[1] + 2), label)
        self.ground((at[0], at[1] + 2), ground)

    def to_rail(self, element: elm.Element2Term, at: Point, label: object, rail: str) -> None:
        self.dots(at)
        self.part(element, at, (at[0], at[1] - 2), label)
        self.rail((at[0], at[1] - 2), rail)

    def ground(self, at: Point, label: str = "") -> None:
        self._put(elm.Ground(), at)
        self.text((at[0] + 0.45, at[1] + 0.5), label)

    def rail(self, at: Point, name: str) -> None:
        self._put(elm.Vdd(), at)
        self.text((at[0], at[1] - 0.75), name, "center")

    def port(self, at: Point, name: str, side: Literal["left", "right"]) -> None:
        """A wire's end, which joins whatever has this name."""
        self._put(elm.Dot(open=True), at)
        self.text((at[0] + (0.25 if side == "right" else -0.25), at[1]), name, "left" if side == "right" else "right")

    def mosfet(self, drain: Point, label: object) -> tuple[Point, Point]:
        """Returns the gate, which is to the left, and the source, which is below."""
        fet = elm.NFet(bulk=False).reverse()
        self._put(fet, drain)
        self.text((drain[0] + 0.3, drain[1] + 0.75), label)
        gate, source = fet.absanchors["gate"], fet.absanchors["source"]
        return (gate[0], -gate[1]), (source[0], -source[1])

    def p_mosfet(self, source: Point, label: object) -> tuple[Point, Point]:
        """Returns the gate, which is to the left, and the drain, which is below."""
        fet = elm.PFet(bulk=False).reverse()
        self._put(fet, source)
        self.text((source[0] + 0.3, source[1] + 0.75), label)
        gate, drain = fet.absanchors["gate"], fet.absanchors["drain"]
        return (gate[0], -gate[1]), (drain[0], -drain[1])

    def pnp(self, emitter: Point, label: object) -> tuple[Point, Point]:
        """Returns the base, which is to the left, and the collector, which is below."""
        transistor = elm.BjtPnp().anchor("emitter")
        self._put(transistor, emitter)
        self.text((emitter[0] + 0.3, emitter[1] + 0.7), label)
        base, collector = transistor.absanchors["base"], transistor.absanchors["collector"]
        return (base[0], -base[1]), (collector[0], -collector[1])

    def box(self, at: Point, width: float, height: float, label: object = "") -> None:
        self._put(elm.Rect((0, 0), (width, -height)), at)
        self.text((at[0] + width / 2, at[1] + height / 2), label, "center")

    def chip(self, at: Point, title: object, left: Sequence[Pin], right: Sequence[Pin], width: float = 3.4) -> None:
        x, top = at
        self.box(at, width, _PIN_PITCH * (max(len(left), len(right)) + 1))
        self.text((x + width / 2, top - 0.35), title, "center", 12)
        sides: tuple[tuple[Sequence[Pin], float, int], ...] = ((left, x, -1), (right, x + width, 1))
        for pins, edge, out in sides:
            for row, (number, name, goes_to) in enumerate(pins, 1):
                y = top + _PIN_PITCH * row
                self.wire((edge, y), (edge + out * 0.8, y))
                self.text((edge + out * 0.4, y - 0.18), number, "center", 8)
                self.text((edge - out * 0.15, y), name, "right" if out > 0 else "left", 10)
                if goes_to:
                    self.port((edge + out * 0.8, y), goes_to, "right" if out > 0 else "left")


def named(port: str, name: str | None) -> str:
    return f"{port} {name}" if name else port


def room_for(names: Iterable[str]) -> float:
    """The width that the longest of these adds to a pin's label."""
    return 0.22 * max((len(name) + 1 for name in names), default=0)
