"""Failures that builders have reported, as traces on the bench machine."""

import pytest

from backbox_host import replay
from support.real_data import real
from support.sample_machines import CASES, bench, chained_bench, lengths, matrix_bench


@pytest.fixture(params=[bench, chained_bench, matrix_bench])
def case(request):
    return lambda name: replay(CASES / f"{name}.csv", request.param())


def on(result, coil):
    return result["coils"][coil]["on"]


def faults(result):
    return [(fault["code"], fault["device"]) for fault in result["faults"]]


def test_a_bouncing_rollover_counts_each_ball_once(case):
    result = case("bouncing-rollover")
    assert (result["switches"]["lane_a"]["hits"], result["games"]) == (5, [{"scores": [500]}])


def test_a_fast_ball_counts_and_spikes_do_not(case):
    result = case("fast-ball-and-spike")
    assert {name: row["hits"] for name, row in result["switches"].items() if row["hits"]} == {"lane_a": 1}
    assert not any(coil["on"] for coil in result["coils"].values())


def test_a_spinner_is_exact_while_flipping(case):
    result = case("spinner-while-flipping")
    assert result["spinners"]["orbit"]["spins"] == 200
    assert lengths(on(result, "left_power")) == pytest.approx([26.25] * 5, abs=0.3)


def test_a_stuck_sling_fires_once(case):
    result = case("stuck-sling")
    assert (lengths(on(result, "sling_coil")), faults(result)) == ([15], [("stuck_closed", "sling_switch")])


def test_a_machine_gunning_sling_is_locked_out_and_recovers(case):
    result = case("machine-gun-sling")
    assert (len(on(result, "sling_coil")), on(result, "sling_coil")[-1][0]) == (20, 30000.5)
    assert faults(result) == [("chatter", "sling_switch")]


def test_a_broken_eos_leaves_timed_kicks(case):
    result = case("broken-eos")
    assert lengths(on(result, "left_power")) == pytest.approx([40] * 6, abs=0.05)
    assert lengths(on(result, "left_hold")) == pytest.approx([2003] * 6, abs=1)
    assert faults(result) == [("eos_missing", "left_eos")]


def test_a_knocked_down_flipper_is_kicked_back_up(case):
    result = case("knocked-down")
    assert [start for start, _ in on(result, "left_power")] == pytest.approx([1000, 2003.5], abs=0.5)
    assert len(on(result, "left_hold")) == 1


def test_a_single_winding_holds_at_its_duty(case):
    kick, *hold = on(case("single-wound-hold"), "right_coil")
    assert kick == pytest.approx([1000, 1026.5], abs=0.5)
    assert sum(lengths(hold)) / (hold[-1][1] - kick[1]) == pytest.approx(0.1)
    assert 5995 < hold[-1][1] <= 6005


def test_letting_go_ends_the_kick(case):
    assert [end for _, end in on(case("tap-pass"), "left_power")] == [1015.5]


def test_nothing_fires_for_what_is_held_at_power_on(case):
    starts = {name: [start for start, _ in coil["on"]] for name, coil in case("held-at-power-on")["coils"].items()}
    pressed = pytest.approx([3000], abs=0.5)
    assert starts == {"left_power": pressed, "left_hold": pressed, "right_coil": [], "sling_coil": []}


def test_a_log_whose_clock_steps_back():
    result = replay(CASES / "clock-steps-back.log")
    assert result["switches"] == {"s_lane": {"hits": 3}}
    assert "taken from the trace" in result["warnings"][0]
    assert "clock-steps-back.log:5:" in result["warnings"][1]


@pytest.mark.parametrize(
    "log", ["greek-gods-two-games.log", "haunted-house-bad-outhole.log", "brooks-and-dunn-old-format.log"]
)
def test_a_real_log_replays_to_the_count_of_its_lines(log):
    path = real(f"logs/{log}")
    text = path.read_text()
    switches = replay(path)["switches"]
    assert len(switches) > 5
    for name, row in switches.items():
        assert row["hits"] == text.count(f"'{name}' active") + text.count(f"switch: {name}, State:1"), name
