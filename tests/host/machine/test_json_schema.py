"""The schema takes what `check` takes. The jsonschema library judges that if it is installed, or else `fits`."""

import json
import re
import tomllib
from dataclasses import dataclass, field, fields
from importlib.util import find_spec
from pathlib import Path

import pytest

from backbox_host import InputError
from backbox_host.cli import main
from backbox_host.common import bundle
from backbox_host.machine import json_schema, starter
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import parse_machine

SCHEMA = json_schema.machine_schema()
FILES = [*bundle.MACHINES.glob("*.toml"), Path(starter.__file__).parent / "template" / "machine.toml"]
MANUAL = [
    code
    for page in (Path(__file__).parents[3] / "docs").rglob("*.md")
    if page.name != "add-a-device.md"  # its machine has a kind that the reader is to add
    for code in re.findall(r"```toml\n(.*?)```", page.read_text(), re.S)
]
TYPES = {
    "object": [dict],
    "array": [list],
    "string": [str],
    "boolean": [bool],
    "integer": [int],
    "number": [int, float],
}
NOTES = ("$schema", "title", "description", "default", "examples")
# Each keyword: the type that it is about, and its test of the value `v` against its own `w` in the schema `s`.
KEYWORDS = {
    "type": (object, lambda v, w, s: type(v) in TYPES[w]),
    "enum": (object, lambda v, w, s: v in w),
    "anyOf": (object, lambda v, w, s: any(fits(v, each) for each in w)),
    "not": (object, lambda v, w, s: not fits(v, w)),
    "minimum": (int | float, lambda v, w, s: v >= w),
    "maximum": (int | float, lambda v, w, s: v <= w),
    "maxLength": (str, lambda v, w, s: len(v) <= w),
    "pattern": (str, lambda v, w, s: re.search(w, v)),
    "minItems": (list, lambda v, w, s: len(v) >= w),
    "maxItems": (list, lambda v, w, s: len(v) <= w),
    "uniqueItems": (list, lambda v, w, s: len(set(map(repr, v))) == len(v)),
    "items": (list, lambda v, w, s: all(fits(each, w) for each in v)),
    "minProperties": (dict, lambda v, w, s: len(v) >= w),
    "maxProperties": (dict, lambda v, w, s: len(v) <= w),
    "required": (dict, lambda v, w, s: set(w) <= set(v)),
    "propertyNames": (dict, lambda v, w, s: all(fits(key, w) for key in v)),
    "properties": (dict, lambda v, w, s: all(fits(v[key], w[key]) for key in v if key in w)),
    "additionalProperties": (dict, lambda v, w, s: all(fits(v[k], w) for k in v if k not in s.get("properties", ()))),
}


def fits(value, schema):
    """A keyword that it does not know is an error, so that none is passed over."""
    if isinstance(schema, bool):
        return schema
    tests = [(*KEYWORDS[word], wanted) for word, wanted in schema.items() if word not in NOTES]
    return all(test(value, wanted, schema) for kind, test, wanted in tests if isinstance(value, kind))


def is_valid(value, schema=SCHEMA):
    if not find_spec("jsonschema"):
        return fits(value, schema)
    from jsonschema import Draft7Validator

    return Draft7Validator(schema).is_valid(value)


def rules_of(model):
    for key in fields(model):
        if inner := key.metadata.get("table") or key.metadata.get("section") or key.metadata.get("rows"):
            yield from rules_of(inner)
        else:
            yield key


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_bundled_machine_is_valid(path):
    assert is_valid(tomllib.loads(path.read_text()))


def as_a_machine(code):
    """A block that says "under [SECTION]" holds only lines of that section, so they are put into the demo's."""
    if not (fragment := re.match(r"# .*, under \[(\w+)\]\n", code)):
        return tomllib.loads(code)
    demo = tomllib.loads((bundle.MACHINES / "demo.toml").read_text())
    return demo | {fragment[1]: demo.get(fragment[1], {}) | tomllib.loads(code)}


def test_the_manuals_machines_are_valid():
    assert len(MANUAL) > 5
    assert [code for code in MANUAL if not is_valid(as_a_machine(code))] == []


@pytest.mark.parametrize(
    "wrong",
    [
        'switches.a = { input = "gpio:2", kinds = "button" }',
        'switches.a = { input = "gpio:2", kind = "buton" }',
        'switches.a = { input = "pin 2" }',
        'switches.a = { kind = "button" }',
        'switches.game = { input = "gpio:2" }',
        'coils.a = { output = "gpio:2", pulse_ms = 256 }',
        'lights.a = { led = 0, colour = "#12345" }',
        "table.plunger.at = [1, 2, 3]",
        'servos.a = { output = "gpio:2", rest = "up", positions = { up = 2 } }',
    ],
)
def test_it_refuses_what_check_does(wrong):
    sound = 'switches.sound = { input = "gpio:9" }\n'
    assert is_valid(tomllib.loads(sound))
    assert not is_valid(tomllib.loads(sound + wrong))
    with pytest.raises(InputError):
        parse_machine(sound + wrong)


def test_no_key_is_stricter_than_its_check():
    values = [
        True,
        "a",
        "red",
        "#AbCdEf",
        " GPIO : 2",
        "matrix:1,2",
        "x" * 80,
        ["a"],
        [1, 2],
        [[0, 1], [2, 3]],
        {"a": "b"},
    ]
    values += [-360, 0, 0.5, 1, 12, 255, 3000, 100_000_000]
    taken = 0
    for key in rules_of(MachineFile):
        for value in values:
            try:
                key.metadata["parse"](value)
            except ValueError:
                continue
            taken += 1
            assert is_valid(value, key.metadata.get("schema", {})), (key.name, value)
    assert taken > 500


def test_a_rule_with_no_schema_takes_anything():
    @dataclass
    class Novel:
        odd: int = field(default=3, metadata={"parse": int})

    assert json_schema._table(Novel)["properties"] == {"odd": {"default": 3}}


def test_the_command_prints_it_with_defaults_as_a_file_spells_them(capsys):
    assert main(["schema"]) == 0
    keys = json.loads(capsys.readouterr().out)["properties"]
    assert list(keys) == [key.name for key in fields(MachineFile)]
    assert keys["lights"]["additionalProperties"]["properties"]["colour"]["default"] == "#ffffff"
