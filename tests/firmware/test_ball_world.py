"""Whole games in random machines, judged by a world that shares no code with the firmware."""

import pytest

from backbox_host.mpf.importer import import_machine
from ball_world.games import play, play_seed
from real_data import real


def batches(quick, slow, size=50):
    """The slow seeds follow on from the quick ones."""
    return [
        pytest.param(range(first, first + size), id=f"from_{first}", marks=[pytest.mark.slow] * (first >= quick))
        for first in range(0, quick + slow, size)
    ]


def failures(seeds, **options):
    """To see one: `python -m ball_world SEED -v`, from `tests/`."""
    return {seed: failure for seed in seeds if (failure := play_seed(seed, **options).failure)}


@pytest.mark.parametrize("seeds", batches(quick=100, slow=750))
def test_every_game_is_played_right(seeds):
    assert failures(seeds) == {}


@pytest.mark.parametrize("seeds", batches(quick=50, slow=250))
def test_a_dead_or_stuck_switch_is_named_and_hangs_no_game(seeds):
    """A few games end before there is evidence enough: docs/balls.md has their share."""
    kinds = [kind for kind, _ in failures(seeds, defects=True).values()]
    assert [kind for kind in kinds if not kind.startswith("no fault, though")] == []
    assert len(kinds) <= 4


@pytest.mark.parametrize("name", ["demo-man", "greek-gods", "trogdor"])
def test_a_real_machine_plays_whole_games(name):
    machine = import_machine(real(f"configs/{name}")).machine
    assert {seed: failure for seed in range(3) if (failure := play(machine, seed).failure)} == {}


def test_a_seed_plays_the_same_game_again():
    assert play_seed(1, verbose=True) == play_seed(1, verbose=True)
