"""A board's schematic: its parts in sections, with a net's name at each pin."""

import uuid
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import sexpdata

from backbox_host.electronics.pcb.design import NEVER_BUILT, REVISION, Board, Part

_GRID = 1.27
_LETTER = 1.25
_PAGE_WIDTH = 560
_FONT = "(font (size 1.27 1.27))"


class _Pin(NamedTuple):
    number: str
    x: float
    y: float  # down
    angle: int  # towards the body


def _children(node: list[Any], name: str) -> list[Any]:
    return [each for each in node if isinstance(each, list) and str(each[0]) == name]


@cache
def _symbol(folder: Path, name: str) -> list[Any]:
    """From KiCad's library, with the drawing of any symbol that it extends."""
    library, short = name.split(":")
    text = (folder / f"{library}.kicad_sym").read_text("utf-8")
    if (start := text.find(f'\n\t(symbol "{short}"\n')) < 0:
        raise SystemExit(f"KiCad's libraries have no symbol {name}")
    symbol: list[Any] = sexpdata.loads(text[start : text.index("\n\t)", start) + 3], nil=None, true=None)
    for _, parent in _children(symbol, "extends"):
        base = _symbol(folder, f"{library}:{parent}")
        shared = [each for each in base[2:] if str(each[0]) not in ("property", "symbol")]
        units = [[unit[0], short + unit[1].removeprefix(parent), *unit[2:]] for unit in _children(base, "symbol")]
        symbol = [*symbol[:2], *shared, *_children(symbol, "property"), *units]
    return [symbol[0], name, *symbol[2:]]


def _units(symbol: list[Any]) -> dict[int, list[_Pin]]:
    units: dict[int, list[_Pin]] = {}
    for unit in _children(symbol, "symbol"):
        number, style = map(int, unit[1].split("_")[-2:])
        for pin in _children(unit, "pin") if style < 2 else ():
            _, x, y, angle = _children(pin, "at")[0]
            units.setdefault(number or 1, []).append(_Pin(_children(pin, "number")[0][1], x, -y, angle))
    return units or {1: []}


def identity(*names: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, " ".join(map(str, names))))


def _snapped(length: float) -> float:
    return round(round(length / _GRID) * _GRID, 2)


class _Sheet:
    """Fills a column of sections from the left, row by row."""

    def __init__(self, board: Board) -> None:
        self._board, self._serials = board, count()
        self.items: list[str] = []
        self.x = self.y = self.bottom = 15.0

    def _add(self, head: str) -> None:
        self.items.append(f'({head} (uuid "{identity(self._board.name, next(self._serials))}"))')

    def begin(self, title: str) -> None:
        self.x, self.y = 15, self.bottom + 10
        self._add(f'text "{title}" (at 15 {self.y - 2:.2f} 0) (effects (font (size 2.5 2.5)) (justify left))')

    def place(self, part: Part, unit: int, pins: list[_Pin]) -> None:
        if lacking := [pin.number for pin in pins if not pin.number.isdigit() or int(pin.number) > len(part.nets)]:
            raise SystemExit(f"{part.reference} ({part.kind.symbol}) has no net for pin {', '.join(lacking)}")
        turn = 90 if pins and all(pin.angle % 180 for pin in pins) else 0  # so that its labels read across
        pins = [_Pin(pin.number, pin.y, -pin.x, (pin.angle + 90) % 360) for pin in pins] if turn else pins
        ends = [(-7.0, -3.0), (7.0, 3.0)]
        for pin in pins:
            length = 4 + _LETTER * len(part.nets[int(pin.number) - 1])
            dx, dy = {0: (-1, 0), 90: (0, 1), 180: (1, 0), 270: (0, -1)}[pin.angle]
            ends.append((pin.x + dx * length, pin.y + dy * length))
        xs, ys = zip(*ends, strict=True)
        if self.x + max(xs) - min(xs) > _PAGE_WIDTH:
            self.x, self.y = 15, self.bottom
        x, y, top = _snapped(self.x - min(xs)), _snapped(self.y + 10 - min(ys)), self.y + 3
        self.x, self.bottom = x + max(xs) + 5, max(self.bottom, y + max(ys) + 2)
        self.items.append(self._instance(part, unit, f"{x} {y} {turn}", x, top, turn))
        for pin in {(pin.x, pin.y): pin for pin in pins}.values():
            at, angle = f"{x + pin.x:.2f} {y + pin.y:.2f}", (pin.angle + 180) % 360
            if net := part.nets[int(pin.number) - 1]:
                side = "left" if angle < 180 else "right"
                self._add(f'global_label "{net}" (shape passive) (at {at} {angle}) (effects {_FONT} (justify {side}))')
            else:
                self._add(f"no_connect (at {at})")

    def _instance(self, part: Part, unit: int, at: str, x: float, top: float, turn: int) -> str:
        kind, name = part.kind, self._board.name
        fields = {"Reference": part.reference, "Value": part.name or kind.value, "Footprint": kind.footprint}
        properties = " ".join(
            f'(property "{key}" "{value}" (at {x} {top + 2.3 * row:.2f} {turn}) '
            f"(effects {_FONT}{' (hide yes)' * (row > 1)}))"
            for row, (key, value) in enumerate(fields.items())
        )
        path = f'(path "/{identity(name)}" (reference "{part.reference}") (unit {unit}))'
        return (
            f'(symbol (lib_id "{kind.symbol}") (at {at}) (unit {unit}) (in_bom {"yes" if kind.number else "no"}) '
            f'(on_board yes) (uuid "{identity(name, part.reference, unit)}") {properties} '
            f'(instances (project "{name}" {path})))'
        )


def schematic(board: Board, symbols: Path) -> str:
    sheet = _Sheet(board)
    for title in dict.fromkeys(part.section for part in board.parts):
        sheet.begin(title)
        for part in (part for part in board.parts if part.section == title):
            for unit, pins in sorted(_units(_symbol(symbols, part.kind.symbol)).items()):
                sheet.place(part, unit, pins)
    return "\n".join(_lines(board, symbols, sheet)) + "\n"


def _lines(board: Board, symbols: Path, sheet: _Sheet) -> Iterator[str]:
    yield f'(kicad_sch (version 20250114) (generator "backbox") (uuid "{identity(board.name)}")'
    yield f'(paper "User" {_PAGE_WIDTH + 20} {sheet.bottom + 50:.0f})'
    yield f'(title_block (title "Backbox {board.name} board") (rev "{REVISION}") (comment 1 "{NEVER_BUILT}"))'
    yield "(lib_symbols"
    yield from (sexpdata.dumps(_symbol(symbols, name)) for name in sorted({part.kind.symbol for part in board.parts}))
    yield ")"
    yield from sheet.items
    yield '(sheet_instances (path "/" (page "1"))))'
