import ast

import pytest

from backbox_host.board.flashing.modules import imported_by, read_both_firmwares
from backbox_host.machine.rules_file import is_imported

ODD = b"import gc; from a.b import c as d, e  # f\nfrom g import (h,  # i)\n j)\nfrom k import l, \\\n m\n"


def test_imports_are_read_as_python_reads_them():
    for source in [ODD, ODD.replace(b"\n", b"\r\n"), *dict(read_both_firmwares()).values()]:
        rows = [node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)]
        names = {f"{row.module}.{each.name}" for row in rows for each in row.names}
        assert imported_by(source) == names | {row.module for row in rows}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (b"from backbox.logic.flow import Flow", True),
        (b"def setup(game):\n    import backbox.logic.flow", True),
        (b"from backbox.logic import (\n    counter,\n    flow,\n)", True),
        (b"from backbox.logic.counter import Counter  # not backbox.logic.flow", False),
        (b"# from backbox.logic.flow import Flow", False),
    ],
)
def test_rules_are_imported_ones_if_they_import_the_flow(source, expected):
    assert is_imported([b"", source]) is expected
