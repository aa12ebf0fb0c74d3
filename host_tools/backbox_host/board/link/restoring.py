"""Cuts saved data into parts that a board can take one at a time, with no large block of its heap."""

import json
from collections.abc import Iterator
from typing import Any

from backbox_host.board.link.channel import Message
from backbox_host.common.errors import InputError

_PART_LETTERS = 400
_MOST_LETTERS = 680  # with the rest of a request, it fits in a frame


def _letters(value: Any) -> int:
    return len(json.dumps(value, separators=(",", ":")))


def with_wear_listed(data: dict[str, Any], switches: list[str]) -> dict[str, Any]:
    """The records of the board's own switches go as a list, so that it need not hold all their names once more."""
    if not (others := dict(data.get("wear", {}))):
        return data
    return data | {"records": [others.pop(name, 0) for name in switches], "wear": others}


def in_parts(whole: dict[str, Any] | list[Any], path: tuple[str | int, ...] = ()) -> Iterator[Message]:
    """Each part's `data` is to be added to the dict or list at its `path`. A long member is sent empty, then filled."""
    groups: list[dict[Any, Any]] = [{}]
    long = {}
    for key, value in whole.items() if isinstance(whole, dict) else enumerate(whole):
        if isinstance(value, dict | list) and _letters(value) > _PART_LETTERS:
            long[key], value = value, type(value)()
        if groups[-1] and _letters(groups[-1] | {key: value}) > _PART_LETTERS:
            groups.append({})
        groups[-1][key] = value
    for group in groups:
        part = {"path": path, "data": group if isinstance(whole, dict) else list(group.values())}
        if _letters(part) > _MOST_LETTERS:
            name = ".".join(map(str, (*path, *group)))
            raise InputError(f"The backup's {name:.60} is too long for a board. Shorten it, or take it out.")
        yield part
    for key, value in long.items():
        yield from in_parts(value, (*path, key))
