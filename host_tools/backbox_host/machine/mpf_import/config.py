"""An MPF config as it was read: tables, lists and text."""

from pathlib import Path
from typing import Any, NamedTuple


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
    found = (word.strip() for item in items if isinstance(item, str) for word in item.split(","))
    return list(dict.fromkeys(filter(None, found)))
