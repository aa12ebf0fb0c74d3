import pytest

from backbox_host.board.flashing.heap_fit import Fit
from backbox_host.common.errors import BackboxError
from support.hand_played import game_file


def fit(folder, depth):
    (folder / "deep.py").write_text(
        f"def down(n):\n    return n and down(n - 1)\ndef setup(game):\n    down({depth})\n"
    )
    return Fit(game_file(extra='rules = "deep.py"', path=folder / "machine.toml"))


@pytest.mark.parametrize(("depth", "pico", "pico2"), [(20, True, True), (60, False, True), (200, False, False)])
def test_a_setup_fits_only_a_chip_whose_stack_holds_it(tmp_path, depth, pico, pico2):
    assert fit(tmp_path, depth).fits == {"pico": pico, "pico2": pico2}


def test_the_refusal_names_the_function(tmp_path):
    with pytest.raises(BackboxError, match=r"`setup` nests 62 calls, and that holds 28\. Use a loop .* `down`"):
        fit(tmp_path, 60).require("pico")
