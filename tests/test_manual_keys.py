"""The manual's key tables list the keys that a machine file has, and their defaults."""

import re
import tomllib
from dataclasses import MISSING, fields
from pathlib import Path

import pytest

from backbox_host.machine.keys.dmd import Widget
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import LIMITS, MachineFile

DOCS = Path(__file__).parents[1] / "docs/reference"
MANUAL = "\n".join(page.read_text() for page in sorted(DOCS.glob("*.md")))


def inner_model(field):
    return next((field.metadata[key] for key in ("section", "table", "rows") if key in field.metadata), None)


MODELS = {"At the top": MachineFile}
MODELS |= {field.name: model for field in fields(MachineFile) if (model := inner_model(field))}
MODELS |= {f"table.{field.name}": model for field in fields(Layout) if (model := inner_model(field))}
MODELS["slides.widgets"] = Widget


def keys_in(cell):
    """Each `key` or `key = default`."""
    return dict(re.findall(r"`(\w+)(?: = ([^`]+))?`", cell))


def with_defaults(keys, cell):
    """A cell has a default for each key, or one for all. What follows a lone key's `;` is an exception."""
    each = re.split(r"[,;] ", cell) if len(keys) > 1 else [cell.partition(";")[0]]
    return dict(zip(keys, each if len(each) == len(keys) else [cell] * len(keys), strict=True))


def documented(manual):
    """The default that the manual gives for each key of each section, and the sections that have a Default column."""
    sections, with_column = {}, set()
    for heading, text in re.findall(r"^## (At the top|`\[.*)\n((?:(?!#).*\n)*)", manual, re.M):
        section = heading.strip("`[]")
        for table in re.findall(r"(?:^\|.*\n)+", text, re.M):
            head, _, *rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]
            for first, second, *_ in rows:
                if head[0] == "Part":
                    sections[f"{section}.{first.strip('`')}"] = keys_in(second)
                elif head[:2] == ["Key", "Default"]:
                    sections.setdefault(section, {}).update(with_defaults(keys_in(first), second))
                    with_column.add(section)
                elif head[0] == "Key":
                    sections.setdefault(section, {}).update(keys_in(first))
    return sections, with_column


def value_of(field, said):
    """None for words that are no value of this key."""
    try:
        return field.metadata["parse"](tomllib.loads(f"key = {said.strip('`')}")["key"])
    except tomllib.TOMLDecodeError:
        return value_of(field, f'"{said[1:-1]}"') if re.fullmatch(r"`\w+`", said) else None
    except ValueError:
        return None


def differences(manual):
    sections, with_column = documented(manual)
    yield from (f"{section} is stale" for section in sections.keys() - MODELS.keys())
    for section, model in MODELS.items():
        listed = sections.get(section, {})
        keys = {field.name: field for field in fields(model) if not inner_model(field)}
        yield from (f"{section}.{key} is stale" for key in listed.keys() - keys.keys())
        for key, field in keys.items():
            if key not in listed:
                yield f"{section}.{key} is not listed"
            elif not agrees(field, listed[key], section in with_column):
                yield f"{section}.{key} has the wrong default"


def agrees(field, said, says_needed):
    if field.default is MISSING:
        return said == ("needed" if says_needed else "")
    if field.default is None:  # it is absent, or worked out from other keys
        return said != "needed"
    return value_of(field, said) == field.default if said else not field.default


def test_the_manual_has_every_key_and_its_default():
    assert list(differences(MANUAL)) == []


def test_the_manual_has_every_sections_limit():
    listed = re.findall(r"`\[(\w+)\]` (\d+(?:,\d{3})?)", (DOCS / "machine-file.md").read_text())
    assert {section: int(most.replace(",", "")) for section, most in listed} == LIMITS


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("| `rekicks` | 3 |", "| `rekicks` | 4 |", ["flippers.rekicks has the wrong default"]),
        ("| `rekicks` | 3 |", "| `rekicks` | |", ["flippers.rekicks has the wrong default"]),
        ("| `rekicks` |", "| `kicks` |", ["flippers.kicks is stale", "flippers.rekicks is not listed"]),
        ("| `button` | needed |", "| `button` | |", ["flippers.button has the wrong default"]),
        ("| `eos` | |", "| `eos` | needed |", ["flippers.eos has the wrong default"]),
        ("| 3, 4 |", "| 3, 5 |", ["game.max_players has the wrong default"]),
        ("`once = false`", "`once = true`", ["awards.once has the wrong default"]),
        ("`radius = 28`", "`radius = 30`", ["table.bumpers.radius has the wrong default"]),
        ("| `posts` |", "| `pegs` | `at` |\n| `posts` |", ["table.pegs is stale"]),
    ],
)
def test_a_wrong_table_is_seen(old, new, found):
    assert list(differences(MANUAL.replace(old, new))) == found
