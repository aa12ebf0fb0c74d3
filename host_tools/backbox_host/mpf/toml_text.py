"""Writes the draft as a machine file for people to read."""

import json
import re
from typing import Any

from backbox_host.machine.mpf_import.draft import Draft
from backbox_host.machine.mpf_import.notes import Note, listing, plain

_MAX_NOTE_BYTES = 500_000  # half of what a machine file may have
_FIRST_KEYS = ("input", "output", "kind")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def _field(key: str, value: Any) -> str:
    return hex(value) if key == "address" else _value(value)


def machine_text(name: str, version: int, draft: Draft, notes: list[Note]) -> str:
    lines = [
        f"# Imported from an MPF config of version {version}. What did not carry over is listed at the end.",
        "# Inputs, outputs and lights are newly assigned: wire to them, or change them. MPF's numbers are beside them.",
        "",
        "format = 1",
        f"name = {_value(plain(name, 80))}",
    ]
    if draft.unfinished:
        lines += ["unfinished = [", *(f"    {_value(plain(what))}," for what in draft.unfinished[:200]), "]"]
    if draft.has_matrix_board:
        lines += ["", "[board]", "matrix_board = true  # without this line, a matrix that is wired by hand"]
    for section, rows in draft.sections.items():
        if rows:
            lines += ["", f"[{section}]"]
        width = max(map(len, rows), default=0)
        for key, row in rows.items():
            order = sorted(row, key=lambda field: field not in _FIRST_KEYS)
            fields = ", ".join(f"{field} = {_field(field, row[field])}" for field in order)
            comment = f"  # {plain(draft.comments[key], 120)}" if key in draft.comments else ""
            lines.append(f"{key:{width}} = {{ {fields} }}{comment}")
    if draft.game:
        game = dict(draft.game)
        for title, table in (("game", game), ("game.pricing", game.pop("pricing", None))):
            if table:
                lines += ["", f"[{title}]", *(f"{key} = {_value(value)}" for key, value in table.items())]
    if draft.has_dmd:
        lines += ["", "[dmd]"]
    for title, slide in draft.slides.items():
        lines += ["", f"[slides.{title}]", *(f"{key} = {_value(slide[key])}" for key in slide if key != "widgets")]
        lines += ["widgets = [", *(f"    {_value(widget)}," for widget in slide["widgets"]), "]"]
    size = 0
    for line in listing(notes):
        if (size := size + len(line.encode()) + 3) > _MAX_NOTE_BYTES:
            lines.append("# The list is too long for this file. `backbox import-mpf` prints all of it.")
            break
        lines.append(f"# {line}" if line else "")
    return "\n".join(lines) + "\n"
