from dataclasses import replace

import pytest

from backbox_host import InputError, replay
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.injection import parse_fault
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.playfield.tableless.world import TablelessWorld
from backbox_host.traces import TraceWriter

REELS = load_machine("reels")
ONE_BALL = replace(REELS, game=replace(REELS.game, max_players=1, balls_per_game=1))


def world_of(seed, *faults):
    return TablelessWorld(REELS, Contacts(REELS, seed), seed, [parse_fault(fault, REELS) for fault in faults])


def stroke(world, ms=30):
    """Gives player 1's last digit as the pulse ends, and once the reel has come to rest."""
    start_us = world.stage.now_us
    world.step(start_us, 0)
    world.coil_changed(start_us, "p1_10_step", True)
    world.coil_changed(start_us + ms * 1000, "p1_10_step", False)
    digits = []
    for time_us in (start_us + ms * 1000, start_us + 120_000):
        world.step(time_us, 0)
        digits.append(int(world.kinds["reels"].digits()["score_1"][-1]))
    return digits


def test_the_seed_says_where_they_start():
    assert (
        world_of(1).kinds["reels"].digits()
        == world_of(1).kinds["reels"].digits()
        != world_of(2).kinds["reels"].digits()
    )


def test_a_reel_turns_once_after_each_pulse_and_closes_its_switch_at_zero():
    world = world_of(1)
    others = world.kinds["reels"].digits()["score_1"][:3]
    for _ in range(10):
        before, after = stroke(world)
        assert after == (before + 1) % 10
        assert ("p1_10_zero" in world.stage.active) == (after == 0)
    assert world.kinds["reels"].digits()["score_1"][:3] == others


@pytest.mark.parametrize(
    ("faults", "ms", "least", "most"),
    [((), 8, 0, 0), (["stuck_reel:p1_10_step"], 30, 0, 0), (["weak_coil:p1_10_step"], 30, 30, 70)],
)
def test_a_short_pulse_a_stuck_reel_and_a_weak_coil_miss_steps(faults, ms, least, most):
    world = world_of(1, *faults)
    assert least <= sum(len(set(stroke(world, ms))) - 1 for _ in range(100)) <= most


@pytest.mark.parametrize("fault", ["stuck_reel:p1_100_step", "stuck_reel:p1_100_step@6", "weak_coil:p1_100_step"])
def test_the_firmware_names_a_bad_reel_and_the_game_ends(fault):
    simulation = Simulation(ONE_BALL, 1, faults=[parse_fault(fault, REELS)])
    for _ in simulation.play(300):
        pass
    shown, report = simulation.frame().reels["score_1"], simulation.finish()
    assert report["finished"]
    assert [(fault["code"], fault["device"]) for fault in report["faults"]] == [("reel_stuck", "p1_100_step")]
    right = f"{report['games'][0]['scores'][0] // 10:04}"
    assert (shown[:2], shown[3]) == (right[:2], right[3])


def test_only_a_reel_can_be_stuck():
    with pytest.raises(InputError, match="'knocker' is not a reel's coil"):
        parse_fault("stuck_reel:knocker", REELS)


@pytest.mark.parametrize("faults", [[], ["stuck_reel:p1_100_step"]])
def test_a_reel_that_is_stepping_as_a_run_ends_is_not_blamed(faults, tmp_path):
    """Nor does the run's last second add to a real fault's count."""
    for end_ms in range(1500, 4500, 370):
        with (path := tmp_path / "run.csv").open("w") as text:
            simulation = Simulation(REELS, 1, 1, [parse_fault(fault, REELS) for fault in faults], TraceWriter(text))
            simulation.advance(1000 * end_ms)
            before = simulation.run.faults()
            assert simulation.finish()["faults"] == before == replay_after(text, path)
    assert [fault["device"] for fault in before] == [fault.partition(":")[2] for fault in faults]


def replay_after(text, path):
    text.flush()
    return replay(path, REELS)["faults"]


def test_a_healthy_reel_is_not_blamed_when_a_game_is_cut_short():
    simulation = Simulation(REELS, 1, faults=[parse_fault("stuck_reel:p1_100_step", REELS)])
    simulation.advance(60_000_000)
    assert [fault["device"] for fault in simulation.finish()["faults"]] == ["p1_100_step"]
