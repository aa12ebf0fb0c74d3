import pytest

from backbox_host.board.flashing.inlining import inlined
from backbox_host.common import bundle

SOURCE = b"""from backbox.reflex import events, header
from backbox.reflex.header import (
    CLOCK_MASK,
    scans_between,
)
from backbox.viper import const
_TWICE = const(2 * 3)  # \xc2\xb5s
def values(row):
    return "\xc2\xb5 CLOCK_MASK", CLOCK_MASK, header.NOW, events.ENTERED, _TWICE, row.CLOCK_MASK, scans_between(1, 3)
"""


def test_constants_become_their_values_and_nothing_else_changes():
    module, result = {}, inlined(SOURCE)
    exec(result, module)
    assert module["values"](type("Row", (), {"CLOCK_MASK": 9})) == ("\xb5 CLOCK_MASK", 0x3FFFFFFF, 0, 1, 6, 9, 2)
    assert ({"CLOCK_MASK", "_TWICE", "const"} & module.keys(), module["values"].__code__.co_firstlineno) == (set(), 8)


def test_a_local_is_no_constant_and_a_line_may_go_on_after_a_long_import():
    source = b"from backbox.reflex.header import (\n NOW,\n); a = NOW + 5\ndef f(NOW=NOW + 1): return NOW\n"
    exec(inlined(source), module := {})
    assert (module["a"], module["f"](), module["f"](7), module["f"].__code__.co_firstlineno) == (5, 1, 7, 4)


@pytest.mark.parametrize("owner", ["header", "events"])
def test_no_module_copies_a_shared_constant(owner):
    lines = (bundle.FIRMWARE_PACKAGE / "reflex" / f"{owner}.py").read_text().splitlines()
    copies = [f"\n_{line.partition(')')[0]})" for line in lines if "= const(" in line]
    texts = [
        path.read_text() for folder in ("reflex", "board") for path in (bundle.FIRMWARE_PACKAGE / folder).glob("*.py")
    ]
    assert (len(copies) > 10, [copy for copy in copies for text in texts if copy in text]) == (True, [])
