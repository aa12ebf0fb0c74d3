"""JSON a few words at a time. After long play the heap may have no block large enough for a whole text."""

import json

from backbox.loading import keep_reserve
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_TIGHT = (",", ":")
_ROW = const(16)


def _is_small(value: "Any") -> bool:
    if isinstance(value, (list, tuple)):
        return not value or (len(value) <= _ROW and isinstance(value[0], (int, str)) and _is_small(value[-1]))
    return not hasattr(value, "items")


def pieces(value: "Any") -> "Iterator[str]":
    """Anything that has `items()` is written as a dict, so its pairs can be made one at a time."""
    if _is_small(value):
        yield json.dumps(value, separators=_TIGHT)
        return
    is_dict = hasattr(value, "items")
    yield "{" if is_dict else "["
    head = ""
    if not is_dict and isinstance(value[0], int):  # numbers go a row at a time, which is much quicker
        for at in range(0, len(value), _ROW):
            yield head + json.dumps(value[at : at + _ROW], separators=_TIGHT)[1:-1]
            head = ","
        value = ()
    for each in value.items() if is_dict else value:
        keep_reserve()
        if is_dict:
            head, each = head + json.dumps(each[0]) + ":", each[1]
        if _is_small(each):
            yield head + json.dumps(each, separators=_TIGHT)
        else:
            yield head
            yield from pieces(each)
        head = ","
    yield "}" if is_dict else "]"
