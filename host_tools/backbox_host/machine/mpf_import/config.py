"""An MPF config as it was read: tables, lists and text."""

import re
from pathlib import Path
from typing import Any, NamedTuple

# A word goes on through a condition or a placeholder, and a number keeps its unit.
_SPACED_WORD = re.compile(r"(?:\s*\{[^{}]{0,1000}\}|\([^()]{0,1000}\)|(?<=[0-9]) (?:ms|s)(?!\S)|\S)+")
_BETWEEN_COMMAS = re.compile(r"(?:\{[^{}]{0,1000}\}|[^,])+")


class YamlMap(dict[str, Any]):
    def __init__(self) -> None:
        super().__init__()
        self.places: dict[str, str] = {}  # the `file:line` of each key

    def put(self, key: str, value: Any, place: str) -> None:
        self[key], self.places[key] = value, place


class Config(NamedTuple):
    path: Path
    version: int
    sections: YamlMap
    files: list[Path]


def words(value: Any) -> list[str]:
    """MPF takes a list, or text with commas."""
    items = value if isinstance(value, list) else [value]
    found = (word.strip() for item in items if isinstance(item, str) for word in _BETWEEN_COMMAS.findall(item))
    return list(dict.fromkeys(filter(None, found)))


def spaced_words(text: str) -> list[str]:
    """Up to version 5, spaces may stand for a list's commas."""
    return [word.strip() for word in _SPACED_WORD.findall(text)]
