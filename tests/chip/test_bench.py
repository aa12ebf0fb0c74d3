"""The benchmark on the emulated chip, whose figures do not depend on how fast this computer is."""

import json

import pytest

from backbox_host.cli import main
from backbox_host.emulator.bench import on_chip
from support.on_chip import require_image

pytestmark = pytest.mark.chip


def test_a_flip_is_quick_and_nothing_is_lost_or_allocated_on_the_largest_machine(chip_name):
    require_image(chip_name)
    results = on_chip.measure(chip_name, baseline=False, seconds=0.23)
    zeros = ["unanswered", "spins_uncounted", "storm_uncounted", "burst_uncounted", "overflow_unreported"]
    assert {key: results[key] for key in [*zeros, "idle_allocated_bytes"] if results[key]} == {}
    assert results["flips"] >= 18
    assert results["overflow_reported"] > 0
    assert (results["flip_median_us"] <= 20, results["flip_worst_us"] <= 30) == (True, True), results


# docs/verification.md says so. `bench` ends with status 1 for them, and neither may get worse unnoticed.
KNOWN_MISSES = {"pico": {"game_heap_free_kb": 52, "game_boot_ms": 2320}, "pico2": {}}


def test_the_demo_meets_its_targets_in_a_game(chip_name, capsys):
    require_image(chip_name)
    main(["bench", "--only", "game", "--chip", chip_name, "--quick", "--json"])
    figures = json.loads(capsys.readouterr().out)["figures"]
    assert figures[{"pico": "", "pico2": "pico2_"}[chip_name] + "game_flip_worst_us"]["chip"] == chip_name
    missed = {key: figure["value"] for key, figure in figures.items() if not figure["met"]}
    assert missed.keys() == KNOWN_MISSES[chip_name].keys(), missed
    assert missed == pytest.approx(KNOWN_MISSES[chip_name], rel=0.05)
