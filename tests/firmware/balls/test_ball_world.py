"""Whole games in random machines, judged by a world that shares no code with the firmware."""

import pytest

from backbox_host.mpf.importer import import_machine
from support.ball_world.games import play, play_seed
from support.real_data import real

# Seeds that are known to fail. To see one: `python -m support.ball_world SEED -v`, from `tests/`.
FAILING = (4155, 12498, 23175, 106433, 200334, 202282, 203128, 204684, 206076, 208900)
FAILING_WITH_A_DEFECT = (
    285, 941, 2058, 2378, 110133, 110883, 111046, 111956, 112008, 112142, 112258, 112328, 112431, 113117, 113150,
    113173, 113698, 113707, 113832, 113937, 212061, 212065, 212285, 212807, 212866, 213594, 213973,
)  # fmt: skip
# Rare games that each need some part of the ball handling which the first few hundred do not.
RARE = (
    17274, 23661, 26828, 101987, 104760, 105442, 106242, 107711, 107960, 108002, 108784, 109874,
    202088, 202504, 202772, 206355, 207384, 208077,
)  # fmt: skip
RARE_WITH_A_DEFECT = (
    1840, 110093, 110317, 110380, 110618, 110656, 110668, 110908, 110911, 110934, 110987, 111134, 111185, 111243,
    111292, 111354, 111457, 111519, 111522, 111554, 111639, 111664, 111672, 111674, 111692, 111870, 111887, 111976,
    112034, 112200, 112214, 112522, 112523, 112583, 112642, 112673, 112912, 113042, 113255, 113291, 113292, 113372,
    113412, 113464, 113531, 113861, 113960, 113961, 111525,
)  # fmt: skip


def batches(quick, slow, failing, size=50):
    """The slow seeds follow on from the quick ones. Each one that fails is played alone, and must still fail."""
    known = pytest.mark.xfail(strict=True, raises=AssertionError, reason="docs/verification.md has what is left")
    return [pytest.param([seed], id=f"seed_{seed}", marks=known) for seed in failing] + [
        pytest.param(
            [seed for seed in range(first, first + size) if seed not in failing],
            id=f"from_{first}",
            marks=[pytest.mark.slow] * (first >= quick),
        )
        for first in range(0, quick + slow, size)
    ]


def failures(seeds, **options):
    return {seed: failure for seed in seeds if (failure := play_seed(seed, **options).failure)}


@pytest.mark.parametrize("seeds", batches(quick=100, slow=650, failing=FAILING))
def test_every_game_is_played_right(seeds):
    assert failures(seeds) == {}


@pytest.mark.parametrize("seeds", batches(quick=50, slow=250, failing=FAILING_WITH_A_DEFECT))
def test_a_dead_or_stuck_switch_is_named_and_hangs_no_game(seeds):
    assert failures(seeds, defects=True) == {}


@pytest.mark.parametrize("name", ["demo-man", "greek-gods", "trogdor"])
def test_a_real_machine_plays_whole_games(name):
    machine = import_machine(real(f"configs/{name}")).machine
    assert {seed: failure for seed in range(3) if (failure := play(machine, seed).failure)} == {}


def test_rare_games_are_played_right():
    assert failures(RARE) | failures(RARE_WITH_A_DEFECT, defects=True) == {}


def test_a_seed_plays_the_same_game_again():
    assert play_seed(1, verbose=True) == play_seed(1, verbose=True)
