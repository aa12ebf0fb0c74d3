"""Prices the host's objects as MicroPython lays them out on a 32-bit chip."""

import math
import sys
from array import array
from collections.abc import Container, Iterable, Iterator
from io import BytesIO
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any

from backbox.core.shows import Show
from backbox.game.error_location import is_of_the_rules


def blocks(*sizes: float) -> int:
    return sum(16 * math.ceil(size / 16) for size in sizes)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


class Pricer:
    """Prices each object once. Text that is written in the code counts with the code."""

    def __init__(self, table: object, skip: Iterable[object] = ()) -> None:
        self._unpriced_texts = set(_texts(table))
        self._seen = {id(each): each for each in skip}
        self.modules: set[str] = set()
        self.show_bytes = self.longest_show = 0

    def price(self, *roots: object, stop: Iterable[object] = ()) -> int:
        stops, total, waiting = {id(each) for each in stop}, 0, list(roots)
        while waiting:
            if id(value := waiting.pop()) in self._seen or id(value) in stops:
                continue
            self._seen[id(value)] = value
            size, inside = self._open(value)
            if isinstance(value, Show):
                self.show_bytes += size
                if isinstance(value.place, bytes):  # it was made in `setup`, so a board finds it in flash
                    self.longest_show = max(self.longest_show, len(value.place))
                    self._seen[id(value.place)] = value.place
            total += size
            waiting += inside
        return total

    def _open(self, value: Any) -> tuple[int, Iterable[object]]:
        """Its own size, and what it holds."""
        match value:
            case str() if value in self._unpriced_texts:
                self._unpriced_texts.remove(value)
                return blocks(16, len(value) + 1), ()
            case ModuleType() if value.__name__ not in sys.modules:  # one of the rules' own
                return 0, [each for key, each in vars(value).items() if key != "__builtins__"]
            case int() if abs(value) >= 1 << 30:
                return 32, ()
            case str() | int() | None | type() | ModuleType() | BytesIO():
                return 0, ()
            case array():
                return blocks(16, value.itemsize * len(value)), ()
            case bytes() | bytearray():
                return blocks(16, len(value)), ()
            case tuple():
                return blocks(8 + 4 * len(value)), value
            case list() | set():
                return blocks(16, 4 * len(value)), value
            case dict():
                return blocks(16, 10 * len(value)), [*value, *value.values()]
            case MethodType():
                return 16, [value.__self__]
            case CellType():
                return 16, [value.cell_contents]
            case FunctionType():
                is_rules = is_of_the_rules(value.__code__.co_filename)
                own = [each for key, each in value.__globals__.items() if key != "__builtins__"] if is_rules else []
                cells = [cell for cell in value.__closure__ or () if _is_filled(cell)]
                return blocks(16, (12 + 4 * len(cells)) * bool(cells)), [*cells, *own, *(value.__defaults__ or ())]
        self.modules |= {each.__module__ for each in type(value).__mro__}
        fields = getattr(value, "__dict__", {})
        return blocks(16, 10 * len(fields)), fields.values()


def _is_filled(cell: CellType) -> bool:
    return cell != CellType()


def price_of_json(value: Any, names: Container[str] = ()) -> int:
    """Of what `json.loads` makes, in which each text is an object of its own unless it is among the board's `names`."""
    if isinstance(value, dict):
        return blocks(16, 10 * len(value)) + sum(price_of_json(each, names) for each in (*value, *value.values()))
    if isinstance(value, list):
        return blocks(16, 4 * max(4, len(value))) + sum(price_of_json(each, names) for each in value)
    return 0 if value in names else Pricer(value).price(value)


class _Everything:
    def __contains__(self, _: object) -> bool:
        return True


def price_of_copy(value: Any) -> int:
    """Of its dicts and lists alone."""
    return price_of_json(value, _Everything())
