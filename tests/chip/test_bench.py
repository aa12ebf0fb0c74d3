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


def measured(part, chip_name, capsys):
    """The keys of the missed targets, and the edges handled each second. Both are without the part's prefix."""
    require_image(chip_name)
    status = main(["bench", "--only", part, "--chip", chip_name, "--quick", "--json"])
    prefix = {"pico": "", "pico2": "pico2_"}[chip_name] + part + "_"
    figures = {key.removeprefix(prefix): row for key, row in json.loads(capsys.readouterr().out)["figures"].items()}
    missed = {key for key, figure in figures.items() if not figure["met"]}
    assert (status, {figure["chip"] for figure in figures.values()}) == (bool(missed), {chip_name})
    return missed, figures["rush_rate"]["value"]


# A Pico 2 misses its 2,500 edges a second in both games, as docs/verification.md says. Neither may get worse unnoticed.


def test_the_demo_meets_its_other_targets_in_a_game(chip_name, capsys):
    missed, rate = measured("game", chip_name, capsys)
    assert missed <= {"pico": set(), "pico2": {"rush_backlog"}}[chip_name]
    assert rate >= {"pico": 1000, "pico2": 1900}[chip_name]


def test_an_imported_game_keeps_its_pace(capsys):
    assert measured("imported", "pico2", capsys)[1] >= 600
