"""`check` and `flash` know the heap before a board does. tests/chip/test_heap.py holds the estimate to the chip."""

import json

import pytest

from backbox_host.cli import main
from backbox_host.flashing.heap import estimate_heap
from heap_machines import padded_demo


@pytest.fixture
def machine_file(tmp_path):
    def write(*size):
        padded_demo(tmp_path, *size)
        return str(tmp_path / "machine.toml")

    return write


def test_check_gives_each_chips_free_heap(capsys):
    assert main(["check", "demo", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (75 <= result["heap_free_kb"]["pico"] < 100 < result["heap_free_kb"]["pico2"], result["warnings"]) == (
        True,
        [],
    )


def test_a_tight_machine_is_warned_of_and_flashed(machine_file, tmp_path, capsys):
    sizes = ((100, 40, 200, steps) for steps in range(4, 20))  # each step takes under 5 kB more
    size = next(size for size in sizes if estimate_heap(padded_demo(tmp_path, *size)).complaint("pico"))
    assert main(["flash", "--machine", machine_file(*size), "--to-dir", str(tmp_path / "out")]) == 0
    assert "Memory is tight on a Pico" in capsys.readouterr().err


def test_a_game_that_cannot_load_is_refused_for_a_pico_but_not_for_a_pico_2(machine_file, tmp_path, capsys):
    path, out = machine_file(100, 40, 250, 24), tmp_path / "out"
    assert (main(["check", path]), main(["flash", "--machine", path, "--to-dir", str(out)]), out.exists()) == (
        0,
        2,
        False,
    )
    said = capsys.readouterr().err
    assert (said.count("A Pico 2 would hold it."), said.count("The largest parts: rules")) == (2, 2)
    assert main(["flash", "--machine", path, "--to-dir", str(out), "--chip", "pico2"]) == 0
