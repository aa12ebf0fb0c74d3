"""Reads YAML as tables, lists and text. No scalar is converted, so switch number 010 stays as it was typed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from backbox_host.common.errors import InputError, located
from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.config import YamlMap

MAX_VALUES = 300_000
_MAX_DEPTH = 40
_CHARS_A_VALUE = 20  # long text counts as many values, or an alias of it would be free
_PARSE_ERRORS = (YAMLError, ValueError, AssertionError, OverflowError)
_NOTHING = ("", "~", "null", "none")
_ODD_SPACE = re.compile(
    "[\u00a0\u2000-\u200a\u202f\u3000]"
)  # text from a web page has these; YAML reads them as letters


def odd_space_lines(text: str) -> list[int]:
    """The lines on which `parse_yaml` reads a no-break space as a plain one, but for comments."""
    return [at for at, line in enumerate(text.split("\n"), 1) if _ODD_SPACE.search(line.partition("#")[0])]


def parse_yaml(text: str, path: Path, label: str) -> tuple[YamlMap, int]:
    """The file's sections, and its size in values with every alias expanded. `label` names it in `places`."""
    # MPF's parser takes a tab anywhere but in an indent; the pure Python one takes none.
    lines = [re.sub(r"^[ \t]+(?=#|$)", "", line) for line in _ODD_SPACE.sub(" ", text).split("\n")]
    lines = [line if line.lstrip(" ").startswith("\t") else line.replace("\t", " ") for line in lines]
    text = "\n".join(lines)
    with suppress(*_PARSE_ERRORS):  # the parser in C is much faster, but takes less, and says less of why
        return _parsed(text, path, label, pure=False)
    try:
        return _parsed(text, path, label, pure=True)
    except _PARSE_ERRORS as error:
        mark = getattr(error, "problem_mark", None)
        line = min(mark.line if mark else text.count("\n", 0, getattr(error, "position", 0)), len(lines) - 1)
        what = getattr(error, "problem", None) or getattr(error, "reason", "it cannot be read")
        remedy = (
            "Indent with spaces, not tabs." if "\t" in lines[line] else "Check the indent, colons and quotes there."
        )
        raise InputError(located(path, line + 1, f"not valid YAML ({what}). {remedy}")) from None


def _parsed(text: str, path: Path, label: str, pure: bool) -> tuple[YamlMap, int]:
    builder = _Builder(YAML(typ="safe", pure=pure).parse(text), path, label)
    return builder.document(), builder.size


class _Builder:
    def __init__(self, stream: Iterator[Any], path: Path, label: str) -> None:
        self._stream, self._path, self._label = stream, path, label
        self._anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0

    def document(self) -> YamlMap:
        found = YamlMap()
        for event in self._stream:
            if isinstance(event, events.NodeEvent) and (value := self._value(event, 0)) is not None:
                if found:
                    raise self._error(event, "a second YAML document starts here. Remove the --- above it.")
                if not isinstance(value, YamlMap):
                    raise self._error(event, "this is no MPF config. It should have sections, such as `switches:`.")
                found = value
        return found

    def _error(self, event: Any, text: str) -> InputError:
        return InputError(located(self._path, event.start_mark.line + 1, text))

    def _grow(self, event: Any, values: int) -> None:
        self.size += values
        if self.size > MAX_VALUES:
            raise self._error(event, f"with its aliases the file has over {MAX_VALUES:,} values. Remove some.")

    def _value(self, event: Any, depth: int) -> Any:
        if depth > _MAX_DEPTH:
            raise self._error(event, f"this is nested over {_MAX_DEPTH} deep. Remove it.")
        value: Any
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(event, f"the alias {shown(event.anchor)} has no finished anchor above it. Add one.")
            value, size = self._anchors[event.anchor]
            self._grow(event, size)
            return value
        before = self.size
        self._grow(event, 1 + len(getattr(event, "value", "")) // _CHARS_A_VALUE)
        if isinstance(event, events.ScalarEvent):
            value = None if event.value.lower() in _NOTHING else event.value
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._members()]
        else:
            value = self._table(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self.size - before
        return value

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self._stream), events.CollectionEndEvent):
            yield event

    def _table(self, depth: int) -> YamlMap:
        table = YamlMap()
        bases: list[Any] = []
        for event in self._members():
            key = self._value(event, depth)
            key = getattr(event, "value", key)
            if not isinstance(key, str):
                raise self._error(event, "a key must be plain text. Put it in quotes.")
            value = self._value(next(self._stream), depth)
            if key == "<<":
                bases += value if isinstance(value, list) else [value]
            elif key in table:
                raise self._error(event, f"{shown(key)} is at {table.places[key]} too. Remove or rename one.")
            else:
                table.put(key, value, f"{self._label}:{event.start_mark.line + 1}")
        for base in bases:
            for key in base if isinstance(base, YamlMap) else ():
                if key not in table:
                    table.put(key, base[key], base.places[key])
        return table
