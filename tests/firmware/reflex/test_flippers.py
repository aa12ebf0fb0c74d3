import pytest

from backbox_host import Cabinet
from support.sample_machines import bench, lengths

SIDES = [("left", "left_power"), ("right", "right_coil")]  # an open EOS on two windings, a closed one on one


def kicks(cabinet, coil):
    return [round(length) for length in lengths(cabinet.on_times(coil)) if length > 0.5]


def flip(cabinet, side, hold_ms=60, rest_ms=60):
    cabinet.press(f"{side}_button")
    cabinet.advance(25.5)
    cabinet.press(f"{side}_eos")
    cabinet.advance(hold_ms - 25.5)
    cabinet.release(f"{side}_button")
    cabinet.advance(10)
    cabinet.release(f"{side}_eos")
    cabinet.advance(rest_ms - 10)


def test_a_gpio_button_kicks_before_the_next_scan(cabinet):
    cabinet.advance(0.1)
    cabinet.press("left_button")
    cabinet.advance(0.05)
    assert cabinet.is_on("left_power")
    assert cabinet.is_on("left_hold")


def test_a_glitch_that_the_sampler_never_confirms_lets_go_by_itself(cabinet):
    cabinet.hit("left_button", 0.1)
    assert lengths(cabinet.on_times("left_power")) == [2.48]
    assert (cabinet.is_on("left_hold"), cabinet.hits("left_button")) == (False, 0)


def test_a_bouncing_button_gives_one_kick(cabinet):
    for at, gap_ms in enumerate((0.2, 0.9, 0.3, 1.5, 0.2, 1.1, 80, 4.5, 0.2)):
        (cabinet.release if at % 2 else cabinet.press)("left_button")
        cabinet.advance(gap_ms)
    cabinet.release("left_button")
    cabinet.advance(50)
    assert kicks(cabinet, "left_power") == [40]


@pytest.mark.parametrize(("side", "coil"), SIDES)
def test_the_eos_ends_the_kick(cabinet, side, coil):
    flip(cabinet, side)
    assert (kicks(cabinet, coil), cabinet.faults) == ([26], [])


@pytest.mark.parametrize(("side", "coil"), SIDES)
@pytest.mark.parametrize(("stuck_active", "code"), [(False, "eos_missing"), (True, "stuck_closed")])
def test_an_eos_stuck_either_way_leaves_a_timed_kick(side, coil, stuck_active, code):
    cabinet = Cabinet("bench", active=[f"{side}_eos"] * stuck_active)
    for _ in range(4):
        cabinet.hit(f"{side}_button", 100)
    assert (kicks(cabinet, coil), cabinet.faults) == ([40] * 4, [(code, f"{side}_eos")])


def test_a_flipper_with_no_eos_has_a_timed_kick_and_no_fault():
    cabinet = Cabinet(bench((', eos = "left_eos"', "")))
    for _ in range(5):
        cabinet.hit("left_button", 100)
    assert (kicks(cabinet, "left_power"), cabinet.faults) == ([40] * 5, [])


@pytest.mark.parametrize(("side", "coil"), SIDES)
def test_rekicks_are_bounded(cabinet, side, coil):
    cabinet.press(f"{side}_button")
    for _ in range(20):
        cabinet.advance(20)
        cabinet.hit(f"{side}_eos", 200)
    assert (len(kicks(cabinet, coil)), cabinet.faults) == (4, [("knocked_down", side)])


@pytest.mark.parametrize("phase_ms", [n / 2 for n in range(10)])
def test_disabling_at_any_phase_of_a_hold_ends_low(cabinet, phase_ms):
    cabinet.press("right_button")
    cabinet.advance(100 + phase_ms)
    cabinet._machine.set_live(False)
    cabinet._run.wake()
    disabled_ms = cabinet.now_ms
    cabinet.advance(100)
    assert cabinet.on_times("right_coil")[-1][1] <= disabled_ms + 0.5


def test_a_press_during_the_rest_time_waits_for_it(cabinet):
    cabinet.press("left_button")
    cabinet.advance(10)
    cabinet.release("left_button")
    cabinet.advance(5)
    cabinet.hit("left_button", 100)
    (_, first_end), (second_start, _) = cabinet.on_times("left_power")
    assert second_start - first_end == 10


def test_flippers_can_share_a_button_or_be_staged():
    shared = Cabinet(bench(('button = "right_button"', 'button = "left_button"')))
    shared.hit("left_button", 100)
    assert shared.on_times("left_power")[0] == shared.on_times("right_coil")[0]
    staged = Cabinet("bench")
    staged.press("left_button")
    staged.advance(60)
    staged.hit("right_button", 60)
    assert (staged.is_on("left_hold"), kicks(staged, "right_coil")) == (True, [40])


@pytest.mark.parametrize(("side", "coil"), SIDES)
def test_six_flips_a_second_for_a_minute_are_never_refused(cabinet, side, coil):
    for _ in range(360):
        flip(cabinet, side, 80, 86.5)
    assert (kicks(cabinet, coil), cabinet.faults) == ([26] * 360, [])


def test_hammering_with_a_broken_eos_runs_out_of_heat_budget_and_recovers(cabinet):
    for _ in range(400):
        cabinet.hit("left_button", 45)
    assert ("overheated", "left_power") in cabinet.faults
    assert sum(lengths(cabinet.on_times("left_power"))) == pytest.approx(4000 + 0.1 * 30_000, abs=50)
    cabinet.advance(1000)
    cabinet.press("left_button")
    cabinet.advance(1)
    assert cabinet.is_on("left_power")


def test_a_bat_that_falls_when_the_power_is_cut_has_a_shorted_driver(cabinet):
    cabinet.hit("left_eos", 330)
    cabinet.advance(1000)
    cabinet.hit("right_button")
    cabinet.hit("sling_switch")
    assert cabinet.faults == [("shorted_driver", "left")]
    assert cabinet.on_times("right_coil") == cabinet.on_times("sling_coil") == []


def test_a_held_flipper_is_never_suspected(cabinet):
    flip(cabinet, "left", 10_000)
    flip(cabinet, "right", 10_000)
    assert (len(cabinet.on_times("left_hold")), cabinet.faults) == (1, [])
