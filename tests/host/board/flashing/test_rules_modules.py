"""Rules that span several files, and what a flash sends when they change."""

import sys

import pytest

from backbox_host import InputError
from backbox_host.board.flashing import board_files, flash, write_to_dir
from backbox_host.board.flashing.rules_check import require_working_rules
from backbox_host.machine.compiler import machine_files
from host.board.flashing.samples import read_tree
from support.hand_played import HandPlayed, game_file

RULES = "import ramps\ndef setup(game):\n    ramps.setup(game)\n    game.show([(5, {'lamp': 1})])\n"
RAMPS = """from counts import seen
def setup(game):
    seen.append(1)
    game.message("RUNS %d" % len(seen))
    game.on("game.coin", lambda: 1 // 0)
"""


@pytest.fixture
def machine(tmp_path):
    def make(**changed):
        for name, text in ({"mine": RULES, "ramps": RAMPS, "counts": "seen = []", "unused": "("} | changed).items():
            (tmp_path / f"{name}.py").write_text(text)
        return game_file(extra='rules = "mine.py"', path=tmp_path / "m.toml")

    return make


def test_each_run_has_its_own_modules_and_an_exception_names_its_file(machine):
    file = machine()
    for table in (HandPlayed(file), HandPlayed(file)):
        table.advance(10)
        assert "RUNS 1" in "".join(table.display)
        table.hit("coin")
        assert table.faults == [("rule_error", "ramps.py:5")]
    assert "ramps" not in sys.modules


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"counts": "\nseen = ["}, "counts.py:2: not valid Python"),
        ({"counts": "seen = []\nmatch seen:\n    case _: pass"}, "counts.py:2: .*MicroPython cannot compile"),
        ({"counts": "import os"}, "counts.py:1: ImportError: .* but not os"),
        ({"counts": "import time", "time": ""}, "counts.py:1: .* called time. Rename it"),
        ({"counts": "import mine"}, "counts.py:1: mine.py cannot be imported"),
        ({"counts": "from . import ramps"}, "counts.py:1: ImportError: the rules are no package"),
    ],
)
def test_a_mistake_in_a_module_is_found_before_a_flash(machine, changed, said):
    with pytest.raises(InputError, match=said):
        require_working_rules(machine(**changed))


@pytest.mark.usefixtures("firmware")
def test_a_flash_sends_only_the_rules_that_changed_and_removes_those_unused(machine, board, tmp_path):
    def sent(**changed):
        own = machine_files(machine(**changed))
        copied = flash(own, board.port, None, [].append).copied
        board.settle()
        write_to_dir(board_files(own, "pico"), tmp_path / "out")
        assert read_tree(board.chip.root) == read_tree(tmp_path / "out") == board_files(own, "pico")
        return copied

    assert {"rules.mpy", "rules.d/ramps.mpy", "rules.d/counts.mpy", "shows.bin"} < set(sent())
    assert sent(counts="seen = [0]") == ("rules.d/counts.mpy",)
    assert sent(counts="seen = [0]", mine=RULES.replace("(5,", "(6,")) == ("rules.mpy", "shows.bin")
    assert sent(mine="def setup(game): pass") == ("code.bin", "rules.mpy")  # it has fewer names
    assert not (board.chip.root / "rules.d").exists()
