"""These packages export every name of their modules, so a name that two define would silently change a board."""

import ast
from collections import Counter
from pathlib import Path

import pytest

from backbox_host.electronics.circuit import values
from backbox_host.electronics.pcb import catalogue, cells


def defined_in(path):
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


@pytest.mark.parametrize("package", [values, catalogue, cells])
def test_no_name_is_defined_twice(package):
    names = Counter(name for path in Path(package.__file__).parent.glob("*.py") for name in defined_in(path))
    assert len(names) > 10
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_no_value_is_given_two_different_parts():
    tables = catalogue.POWER_KINDS, catalogue.LOGIC_KINDS, catalogue.MATRIX_KINDS
    for value, kind in (each for table in tables for each in table.items()):
        ordered = catalogue.kind_of(value)
        assert (ordered.number, ordered.footprint) == (kind.number, kind.footprint), value
