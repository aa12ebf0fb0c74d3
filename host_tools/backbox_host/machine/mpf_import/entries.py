"""Reads MPF's kinds of value, and remembers which keys nobody has read so that they can be listed."""

import re
from functools import cached_property
from typing import Any

from backbox_host.common.errors import InputError, located
from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.config import Config, YamlMap, spaced_words, words
from backbox_host.machine.mpf_import.notes import Effect, Notes, some_of

_MAX_DEVICES = 2000
_NO_EFFECT = frozenset(("label", "debug", "console_log", "file_log", "tags", "x", "y", "z", "_overwrite"))
_NUMBER = re.compile(r"\+?([0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+) *([a-z]*)")
_UNITS_MS = {"ms": 1, "msec": 1, "s": 1000, "sec": 1000, "m": 60_000}
_YES, _NO = ("true", "t", "yes", "y", "on", "enable", "1"), ("false", "f", "no", "n", "off", "disable", "0")
_TEMPLATE = re.compile(r"[({]? ?(settings|machine)\.(\w+) ?[)}]?")
_VARIABLES = {"settings": ("settings", "default"), "machine": ("machine_vars", "initial_value")}


class UnfitError(Exception):
    """Why a device cannot be carried over."""


class Entry:
    """One device, or one section of plain settings."""

    def __init__(self, source: "Source", item: str, name: str, value: Any, place: str) -> None:
        self.source, self.item, self.name, self.place = source, item, name, place
        self._values = {key.lower(): row for key, row in value.items()} if isinstance(value, YamlMap) else {}
        self.value = value
        self._read = set(_NO_EFFECT)
        self._parts: dict[str, Entry] = {}
        self.dropped = False
        self.tags = [tag for word in self.words("tags") for tag in word.lower().split()]

    def note(self, effect: Effect, text: str) -> None:
        self.source.notes.add(effect, self.item, text, self.place)

    def drop(self, why: str) -> None:
        self.dropped = True
        self.note("left_out", why)

    @property
    def is_virtual(self) -> bool:
        return self.text("platform").lower() in ("virtual", "smart_virtual")

    def require_real(self) -> None:
        if self.is_virtual:
            raise UnfitError("it is virtual.")

    def old_number(self) -> str:
        """For the comment beside its row."""
        number = self.text("number") or self.text("start_channel")
        return f"was {number[:60]}" if number else "had no single number"

    def get(self, key: str) -> Any:
        self._read.add(key)
        return self._values.get(key)

    def has(self, key: str) -> bool:
        return self._values.get(key) is not None

    def text(self, key: str) -> str:
        return value.strip() if isinstance(value := self.get(key), str) else ""

    def words(self, key: str) -> list[str]:
        self._read.add(key)
        return self.peek(key)

    def peek(self, key: str) -> list[str]:
        """As `words`, but the key still counts as unread."""
        value = self._values.get(key)
        if isinstance(value, str):
            return list(dict.fromkeys(word for item in words(value) for word in self.source.split_at_spaces(item)))
        return list(value) if isinstance(value, YamlMap) else words(value)

    def flag(self, key: str, default: bool = False) -> bool:
        word = self.text(key).lower()
        if word in _YES + _NO:
            return word in _YES
        return self.choice(key, *(("true", "false") if default else ("false", "true"))) == "true"

    def choice(self, key: str, usual: str, *others: str) -> str:
        """In lower case. A word that is none of them is reported, and `usual` stands in for it."""
        word = self.text(key).lower()
        if word and word not in (usual, *others, "none"):
            known = ", ".join((usual, *others))
            self.note("changed", f"{key}: {shown(self.text(key))} is none of {known}, so {usual} stands in for it.")
        return word if word in others else usual

    def part(self, key: str) -> "Entry":
        if key not in self._parts:
            self._parts[key] = Entry(self.source, f"{self.item}.{key}", self.name, self.get(key), self.place)
        return self._parts[key]

    def number(self, key: str, unit: str = "", unreadable: float | None = None) -> float | None:
        """None if it is not given. A time is returned in `unit`, which a bare number is taken to be in."""
        if self.get(key) is None:
            return None
        text = self.text(key)
        if template := _TEMPLATE.fullmatch(text):
            text = self.source.variable(template[1], template[2])
        found = _NUMBER.fullmatch(text.lower())
        if not found or (found[2] and not (unit and found[2] in _UNITS_MS)):
            used = "it is ignored" if unreadable is None else f"{unreadable:g} stands in for it"
            what = shown(self.text(key)) if self.text(key) else "its value"
            self.note("changed", f"{key}: {what} cannot be worked out as a number, so {used}. Set it yourself.")
            return unreadable
        if template:
            self.note("changed", f"{key} is fixed at {text}, the default of {template[0]}, whatever an operator set.")
        return float(found[1]) * (_UNITS_MS[found[2]] / _UNITS_MS[unit] if found[2] else 1)

    def whole(self, key: str, default: int, low: int, high: int, unit: str = "") -> int:
        value = self.number(key, unit)
        if value is None:
            return default
        if (kept := min(max(round(value), low), high)) != value:
            self.note("changed", f"{key} is {kept}, not {value:g}: Backbox takes a whole number from {low} to {high}.")
        return kept

    def unread(self) -> list[str]:
        keys = [key for key, value in self._values.items() if key not in self._read and value is not None]
        return keys + [f"{name}.{key}" for name, part in self._parts.items() for key in part.unread()]


class Source:
    def __init__(self, config: Config, notes: Notes) -> None:
        self.config, self.notes = config, notes
        self._keys = {key.lower(): key for key in config.sections}
        self._entries: dict[str, list[Entry]] = {}
        self.calls: list[tuple[Entry, str, str, list[str]]] = []  # for the rules: a key, its Python, and its events

    @cached_property
    def _names(self) -> set[str]:
        return {name for table in self.config.sections.values() if isinstance(table, YamlMap) for name in table}

    def split_at_spaces(self, item: str) -> list[str]:
        """Only in the versions that allow it, and never a name that has a space in it."""
        return [item] if self.config.version > 5 or item in self._names else spaced_words(item)

    def _section(self, section: str) -> tuple[Any, str]:
        key = self._keys.get(section, section)
        return self.config.sections.get(key), self.config.sections.places.get(key, "")

    def settings(self, section: str) -> Entry:
        if section not in self._entries:
            self._entries[section] = [Entry(self, section, section, *self._section(section))]
        return self._entries[section][0]

    def devices(self, section: str) -> list[Entry]:
        if section not in self._entries:
            table, place = self._section(section)
            if not isinstance(table, YamlMap):
                if table is not None:
                    self.notes.add("left_out", section, "it is not a table of names.", place)
                table = YamlMap()
            if len(table) > _MAX_DEVICES:
                what = f"{section} has over {_MAX_DEVICES:,} entries. Check that this is the right file."
                raise InputError(located(self.config.path.parent / place, None, what))
            names = [name for name in table if name != "_overwrite"]
            self._entries[section] = [Entry(self, f"{section}.{n}", n, table[n], table.places[n]) for n in names]
        return self._entries[section]

    def variable(self, scope: str, name: str) -> str:
        """The value at first power-on of an operator's setting or a machine variable."""
        section, key = _VARIABLES[scope]
        value = self._section(section)[0]
        for step in (name, key):
            value = value.get(step) if isinstance(value, YamlMap) else None
        return value.strip() if isinstance(value, str) else ""

    def note_the_unread(self) -> None:
        for entry, key, call, events in self.calls:
            entry.note("left_out", f"its {key}. Have the rules call {call} in place of {', '.join(events)}.")
        for section, entries in self._entries.items():
            alike: dict[str, list[Entry]] = {}
            for entry in entries:
                if not entry.dropped and (keys := entry.unread()):
                    alike.setdefault(", ".join(keys), []).append(entry)
            for listed, group in alike.items():
                if len(group) > 5:
                    self.notes.add("left_out", section, f"on {len(group)} of them: {listed}.", group[0].place)
                else:
                    for entry in group:
                        entry.note("left_out", f"it is imported without these keys: {listed}.")
        for section in self._keys:
            value, place = self._section(section)
            if section not in self._entries and value:
                names = list(value) if isinstance(value, YamlMap) else words(value)
                some = some_of(names)
                self.notes.add("left_out", section, f"the whole section{': ' if some else ''}{some}.", place)
