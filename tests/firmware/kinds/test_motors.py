"""A motor stops at its switches and in time, and never runs both ways."""

import random
from itertools import pairwise

import pytest

from support.mechanised import Mechanised

CAM = ('reverse_coil = "lower_it"\n', "")
TIMEOUT = [("motor_timeout", "hoist")]


@pytest.fixture
def table():
    return Mechanised().in_play()


def travel(table, left, reached):
    table.advance(200)
    table.release(left)
    table.advance(500)
    table.press(reached)
    table.advance(5)


def test_it_passes_one_switch_and_stops_at_the_right_one(table):
    table["hoist"].move("top")
    travel(table, "low", "mid")
    assert (table.coils_on(), table["hoist"].position) == ({"raise_it"}, None)
    travel(table, "mid", "high")
    assert (table.coils_on(), table["hoist"].position) == (set(), "top")
    table["hoist"].move("middle")
    travel(table, "high", "mid")
    table.advance(30_000)
    assert (len(table.pulses("lower_it")), table.coils_on(), table["hoist"].position) == (1, set(), "middle")
    assert (table.heard("hoist"), table.faults) == (["arrived"] * 3, [])


def test_a_cam_goes_on_round_and_does_not_chase_a_switch_that_it_coasts_past():
    table = Mechanised(CAM, at=["high"])
    travel(table, "high", "low")
    table.release("low")
    table.advance(5000)
    assert (len(table.pulses("raise_it")), table.coils_on(), table["hoist"].position) == (1, set(), "bottom")


def test_one_that_is_lost_at_power_on_backs_up_to_a_switch_and_then_finds_its_rest():
    table = Mechanised(('rest = "bottom"', 'rest = "middle"'), at=[])
    assert table.coils_on() == {"lower_it"}
    table.press("low")
    table.advance(5)
    assert table.coils_on() == set()
    travel(table, "low", "mid")
    assert (table["hoist"].position, len(table.pulses("raise_it"))) == ("middle", 1)


def test_a_stall_ends_at_the_time_out_and_it_rests_for_as_long(table):
    table["hoist"].move("top")
    table.advance(4100)
    assert (table.pulses("raise_it"), table.faults, table.heard("hoist")[1:]) == ([4000], TIMEOUT, ["failed"])
    table["hoist"].move("top")
    table.advance(5000)
    (_, stopped), (started, _) = table.on_times("raise_it")
    assert started - stopped == 4000


def test_rules_that_keep_changing_their_minds_give_a_stall_no_more_time(table):
    for turn in range(9):
        table["hoist"].move(("top", "middle")[turn % 2])
        table.advance(500)
    assert (table.pulses("raise_it"), table.faults) == ([4000], TIMEOUT)


def test_after_three_failures_it_stays_off_until_the_fault_is_cleared(table):
    for _ in range(5):
        table["hoist"].move("top")
        table.advance(9000)
    assert table.pulses("raise_it") == [4000] * 3
    table.clear(*TIMEOUT[0])
    table["hoist"].move("top")
    table.advance(5)
    assert table.coils_on() == {"raise_it"}


def test_it_never_runs_into_an_end_whose_switch_is_active(table):
    table.press("high")
    table.advance(50)
    table["hoist"].move("middle")
    table.advance(9000)
    faults = [("stuck_closed", "high"), *TIMEOUT]
    assert (table.pulses("raise_it"), table.pulses("lower_it"), table.faults) == ([], [], faults)


def test_it_fails_when_the_gate_ends_its_hold():
    hot = ('"chain:12", hold_duty = 1, continuous = true', '"chain:12", hold_duty = 1, ohms = 2, winding_g = 20')
    table = Mechanised(hot).in_play()
    table["hoist"].move("top")
    table.advance(9000)
    assert (table.faults, table.heard("hoist")[1:]) == ([("overheated", "raise_it")], ["failed"])


def test_its_switches_do_not_put_off_a_ball_search():
    table = Mechanised(game="ball_search_s = 10").in_play()
    for _ in range(11):
        table.hit("mid", 970)
    assert "machine.ball_search" in table.events


def test_the_coil_test_is_a_jog_that_heeds_the_switches():
    table = Mechanised()
    assert table.try_coil("lower_it") == "it is at that end already"
    assert table.try_coil("raise_it") == ""
    table.release("low")
    table.advance(100)
    assert "moving" in table.try_coil("lower_it")
    table.advance(9000)
    assert table.try_coil("raise_it") == ""
    table.advance(200)
    table.press("mid")
    table.advance(9000)
    assert (table.pulses("raise_it"), table.pulses("lower_it")) == ([500, pytest.approx(200, abs=2)], [])
    table.start()
    table.advance(500)
    assert (table.coils_on() - {"serve"}, table.faults) == ({"lower_it"}, [])


@pytest.mark.parametrize("seed", range(10))
def test_nothing_runs_it_both_ways_or_reverses_it_without_a_pause(table, seed):
    rng, places = random.Random(seed), ("bottom", "middle", "top")
    actions = [
        lambda: table["hoist"].move(rng.choice(places)),
        lambda: table["hoist"].claim(rng.choice((*places, None, None, None))),
        lambda: table["hoist"].search(),
        lambda: table.hit(rng.choice(("low", "mid", "high")), rng.choice((2, 50, 400))),
        lambda: table.hit("door", 10) if rng.random() < 0.2 else None,
        lambda: table.try_coil(rng.choice(("raise_it", "lower_it"))),
    ]
    table.release("low")
    for _ in range(400):
        rng.choice(actions)()
        table.advance(rng.choice((0, 0, 1, 30, 300)))
    runs = sorted(table.on_times("raise_it") + table.on_times("lower_it"))
    assert min(len(table.pulses(coil)) for coil in ("raise_it", "lower_it")) > 3
    assert min(later[0] - earlier[1] for earlier, later in pairwise(runs)) >= 99
