"""Reads a machine file into the model, and reports all of its mistakes at once."""

import re
import tomllib
from dataclasses import MISSING, fields, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from backbox_host.common import bundle, disk_cache
from backbox_host.common.errors import InputError, located
from backbox_host.common.text_files import read_text
from backbox_host.machine.checks import check_machine
from backbox_host.machine.dmd.checks import check_slides, with_art_files
from backbox_host.machine.keys.values import KeyPath, Mistake, shown, suggest
from backbox_host.machine.model import LIMITS, MachineFile
from backbox_host.machine.toml_lines import Places
from backbox_host.machine.warnings import machine_warnings

_MAX_BYTES = 1_000_000
_MOST_SHOWN = 100
_LONG_SHOW_CHARS = 2000
MOST_ROWS = 1000
NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_-]{0,47}")
RESERVED = ("machine", "game")  # the firmware's own events are posted under these


def machine_path(name: str | Path) -> Path:
    """A bundled machine's file for its bare name, and any other name as a path."""
    bundled = bundle.MACHINES / f"{name}.toml"
    return bundled if isinstance(name, str) and name.isalpha() and bundled.is_file() else Path(name)


def load_machine(name: str | Path) -> MachineFile:
    path = machine_path(name)
    return parse_machine(read_text(path, _MAX_BYTES), path)


def file_warnings(name: str | Path, machine: MachineFile | None = None) -> list[str]:
    """The warnings of a machine file that loads, each with its line. Give `machine` if it is loaded already."""
    return located_in(name, list(machine_warnings(machine or load_machine(name))))


def located_in(name: str | Path, notes: list[Mistake]) -> list[str]:
    """Each of `notes` about a machine file, with its line."""
    path = machine_path(name)
    return _located(notes, path, read_text(path, _MAX_BYTES)) if notes else []


def _located(mistakes: list[Mistake], path: str | Path, text: str) -> list[str]:
    places = Places(text)
    mistakes.sort(key=lambda mistake: places.line(mistake[0]))
    lines = [located(path, places.line(key), f"{'.'.join(key)}: {what}") for key, what in mistakes[:_MOST_SHOWN]]
    if len(mistakes) > _MOST_SHOWN:
        lines.append(f"... and {len(mistakes) - _MOST_SHOWN} more.")
    return lines


def in_mode(machine: MachineFile, mode: str | None) -> MachineFile:
    """The machine with a `--mode` put over its own."""
    machine = replace(machine, mode=mode or machine.mode)
    for _, what in check_machine(machine):
        raise InputError(f"{machine.name}: {what}")
    return machine


def parse_machine(text: str, path: str | Path = "machine.toml") -> MachineFile:
    return machine_from_document(_parse_toml(text, path), path, text)


def machine_from_document(document: dict[str, Any], path: str | Path, text: str = "") -> MachineFile:
    """`text` is where the lines of mistakes are looked up."""
    reader = _Reader(_with_show_files(document, Path(path).parent))
    machine: MachineFile = reader.read_table(MachineFile, reader.document, ())
    mistakes = reader.mistakes + list(check_machine(machine))
    if machine.game and machine.game.rules:
        rules = Path(path).parent / machine.game.rules
        machine = replace(machine, game=replace(machine.game, rules=str(rules)))
        if not rules.is_file():
            mistakes.append((("game", "rules"), f"there is no file {rules}. Name it from the machine file's folder."))
    machine = with_art_files(_with_files(machine, Path(path).parent, mistakes), Path(path).parent)
    mistakes += check_slides(machine, mistakes)
    if not (mistakes or machine.switches or machine.coils):
        raise InputError(located(path, 1, "the machine has no switches and no coils. Add a [switches] table."))
    if not mistakes:
        return machine
    if later_format := [mistake for mistake in mistakes if mistake[0] == ("format",)]:
        mistakes = later_format  # its other keys would only be noise
    raise InputError("\n".join(_located(mistakes, path, text)))


def _with_show_files(document: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Gives each show that has a `file`, and no steps, the keys of that file."""
    if not isinstance(shows := document.get("shows"), dict):
        return document
    filled = dict(shows)
    for name, row in shows.items():
        if isinstance(row, dict) and isinstance(row.get("file"), str) and "steps" not in row:
            path = folder / row["file"]
            filled[name] = _show_keys(read_text(path, _MAX_BYTES), path) | row | {"file": str(path)}
    return document | {"shows": filled}


@lru_cache(maxsize=LIMITS["shows"])
def _shared_toml(text: str) -> dict[str, Any]:
    """Nothing may change what it returns."""
    if len(text) < _LONG_SHOW_CHARS:
        return tomllib.loads(text)
    return disk_cache.cached_value(("toml", text), lambda: tomllib.loads(text))


def _show_keys(text: str, path: Path) -> dict[str, Any]:
    """One command may load a machine several times, and its shows are most of the text."""
    try:
        return _shared_toml(text)
    except (RecursionError, ValueError):
        return _parse_toml(text, path)  # which says what is wrong


def _with_files(machine: MachineFile, folder: Path, mistakes: list[Mistake]) -> MachineFile:
    sections: dict[str, Any] = {}
    for section, name, device in machine.every_device():
        sections.setdefault(section, {})[name], found = device.with_files(folder)
        mistakes += [((section, name, *key), what) for key, what in found]
    return replace(machine, **sections)


def _parse_toml(text: str, path: str | Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        what, _, where = str(error).partition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", where)) else text.rstrip().count("\n") + 1
        if re.search("[\u2018\u2019\u201c\u201d]", text.split("\n")[line - 1]):
            remedy = 'Replace the curly quotes with straight ones (").'
        elif "\u00a0" in text.split("\n")[line - 1]:
            remedy = "The line has a no-break space, as text copied from a web page does: type its spaces again."
        elif text.split("\n")[line - 1].lstrip().startswith("```"):
            remedy = "That line is the edge of an example, as Markdown marks it. Remove it."
        elif re.search("overwrite|twice|Duplicate", what):
            remedy = "A name or key is given twice: remove or rename one."
        else:
            remedy = "Check the quotes, commas and brackets there."
        raise InputError(located(path, line, f"not valid TOML ({what}). {remedy}")) from None
    except (RecursionError, ValueError):
        raise InputError(located(path, None, "a value is far too long or too deeply nested. Remove it.")) from None


class _Reader:
    """A wrong value is reported and left at its default, so that the checks across devices still run.

    A device that lacks a key it needs is left out of the model, but other devices may still name it.
    """

    def __init__(self, document: dict[str, Any]) -> None:
        self.document = document
        self.mistakes: list[Mistake] = []
        self._sections_by_name: dict[str, str] = {}

    def read_table(self, model: type, given: object, path: KeyPath) -> Any:
        known = {field.name: field for field in fields(model)}
        if not isinstance(given, dict):
            self.mistakes.append((path, f"{shown(given)} will not do. Use a table: {{ {next(iter(known))} = ... }}."))
            return None
        values = {}
        misspelt = ""
        for key, value in given.items():
            if key not in known:
                misspelt += (remedy := suggest(key, known))
                self.mistakes.append(((*path, key), f"unknown key. {remedy}"))
            elif (read := self._read_value(known[key].metadata, value, (*path, key))) is not None:
                values[key] = read
        needed = [name for name, f in known.items() if f.default is MISSING and f.default_factory is MISSING]
        for key in needed:
            if key not in given and f"'{key}'" not in misspelt:
                self.mistakes.append((path, f"'{key}' is missing. Add it."))
        return model(**values) if all(key in values for key in needed) else None

    def _read_value(self, rule: Any, value: Any, path: KeyPath) -> Any:
        if "table" in rule:
            return self.read_table(rule["table"], value, path)
        if "section" in rule:
            return self._read_section(rule["section"], value, path)
        if "rows" in rule:
            return self._read_rows(rule["rows"], value, path)
        try:
            value = rule["parse"](value)
        except ValueError as error:
            self.mistakes.append((path, str(error)))
            return None
        if "refers_to" in rule:
            self._check_names(rule["refers_to"], value if isinstance(value, tuple) else (value,), path)
        return value

    def _check_names(self, section: str, names: tuple[str, ...], path: KeyPath) -> None:
        members = self.document.get(section)
        members = members if isinstance(members, dict) else {}
        groups = self.document.get("light_groups") if section == "lights" else None
        for name in names:
            if name not in members and len(members) <= LIMITS[section]:
                if isinstance(groups, dict) and name in groups:
                    continue
                self.mistakes.append((path, f"[{section}] has no {shown(name)}. {suggest(name, members)}"))

    def _read_rows(self, model: type, given: object, path: KeyPath) -> tuple[Any, ...] | None:
        if not isinstance(given, list) or len(given) > MOST_ROWS:
            self.mistakes.append((path, f"write it as a list of up to {MOST_ROWS} tables: [{{ ... }}, {{ ... }}]."))
            return None
        read = (self.read_table(model, row, (*path, str(number))) for number, row in enumerate(given, 1))
        return tuple(row for row in read if row is not None)

    def _read_section(self, model: type, given: object, path: KeyPath) -> dict[str, Any] | None:
        section = path[-1]
        if not isinstance(given, dict):
            self.mistakes.append((path, f"write it as a [{section}] table, with one name to a line."))
            return None
        if len(given) > LIMITS[section]:
            self.mistakes.append((path, f"{len(given)} are too many. Keep to {LIMITS[section]}."))
            return None
        members = {}
        for name, value in given.items():
            if not NAME.fullmatch(name) or name in RESERVED:
                remedy = "Use up to 48 letters, digits, '_' and '-', and neither 'machine' nor 'game'."
                self.mistakes.append(((*path, name), f"not a usable name. {remedy}"))
            elif section != "slides" and (first := self._sections_by_name.setdefault(name, section)) != section:
                self.mistakes.append(((*path, name), f"[{first}] has this name too. Rename one."))
            if (member := self.read_table(model, value, (*path, name))) is not None:
                members[name] = member
        return members
