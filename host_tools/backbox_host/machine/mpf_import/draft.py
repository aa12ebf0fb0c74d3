"""The machine file as it grows. It takes a device only if the whole still passes `backbox check`."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from backbox_host.common.errors import InputError
from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import Entry, UnfitError

__all__ = ["Draft", "Row", "UnfitError"]

Row = dict[str, Any]

_NAME_CHARS = 48


class Draft:
    """`limits` has the most members of each section. `check` raises InputError for a document with a mistake."""

    def __init__(self, limits: dict[str, int], check: Callable[[dict[str, Any]], object]) -> None:
        self._limits, self._check = limits, check
        self.sections: dict[str, dict[str, Row]] = {section: {} for section in limits}
        self.game: Row = {}
        self.has_dmd = False
        self.has_matrix_board = False
        self.slides: dict[str, Row] = {}
        self.unfinished: list[str] = []  # what was left out although play needs it
        self.origins: dict[str, Entry] = {}  # by new name
        self.comments: dict[str, str] = {}
        self._new_names: dict[tuple[str, str], str] = {}

    def _require_fit(self, document: dict[str, Any]) -> None:
        try:
            self._check(document)
        except InputError as error:
            mistake = str(error).split("\n")[0].split(": ", 2)[-1]
            raise UnfitError(mistake.partition(". ")[0].rstrip(".") + ".") from None

    def document(self) -> dict[str, Any]:
        return {name: table for name, table in (self.sections | {"game": self.game}).items() if table}

    def find(self, section: str, old_name: str) -> str | None:
        """The new name. Version 4 ignores case."""
        return self._new_names.get((section, old_name)) or self._new_names.get((section, old_name.lower()))

    def need(self, section: str, old_name: str) -> str:
        if name := self.find(section, old_name):
            return name
        raise UnfitError(
            f"{shown(old_name)} is not among the imported {section}." if old_name else f"it names no {section}."
        )

    def free_name(self, wanted: str) -> str:
        letters = (char for char in unicodedata.normalize("NFKD", wanted) if not unicodedata.combining(char))
        name = stem = re.sub(r"[^A-Za-z0-9_-]|^-", "_", "".join(letters)[:_NAME_CHARS]) or "_"
        count = 1
        while name in self.origins or name in ("machine", "game"):
            count += 1
            name = f"{stem[: _NAME_CHARS - 5]}_{count}"
        return name

    def require_room(self, section: str) -> None:
        if len(self.sections[section]) >= self._limits[section]:
            raise UnfitError(f"a machine has at most {self._limits[section]} {section}.")

    def put(self, section: str, entry: Entry, row: Row, wanted: str = "") -> str:
        self.require_room(section)
        name = self.free_name(wanted or entry.name)
        if name != entry.name and not wanted:
            log = " A log's lines for it will not replay." if section == "switches" else ""
            entry.note("changed", f"it is now {name}, since its name is taken or has a form that Backbox lacks.{log}")
        self.sections[section][name] = row
        self.origins[name] = entry
        self._new_names[section, entry.name] = name
        self._new_names.setdefault((section, entry.name.lower()), name)
        return name

    def add(self, section: str, entry: Entry, row: Row, coils: dict[str, Row] | None = None, wanted: str = "") -> str:
        """`coils` are the rows that the device needs its coils to have."""
        self.require_room(section)
        row = {key: value for key, value in row.items() if value is not None}
        trial = self.document() | {"coils": self.sections["coils"] | (coils or {})}
        trial[section] = self.sections[section] | {self.free_name(wanted or entry.name): row}
        self._require_fit(trial)
        self.sections["coils"] |= coils or {}
        return self.put(section, entry, row, wanted)

    def change(self, section: str, name: str, keys: Row) -> None:
        rows = self.sections[section]
        self._require_fit(self.document() | {section: rows | {name: rows[name] | keys}})
        rows[name] |= keys

    def add_to_game(self, keys: Row) -> None:
        self._require_fit(self.document() | {"game": self.game | keys})
        self.game |= keys

    def claim(self, kind: str, *switches: str | None) -> None:
        """The first claim on a switch sets its kind."""
        for name in filter(None, switches):
            self.sections["switches"][name].setdefault("kind", kind)

    def tagged(self, tag: str) -> list[str]:
        return [name for name in self.sections["switches"] if tag.lower() in self.origins[name].tags]
