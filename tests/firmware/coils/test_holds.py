"""Holds end in time, and none is lost in silence."""

import pytest

from backbox_host import Cabinet, replay
from support.hand_played import HandPlayed, game_file
from support.sample_machines import CASES, bench, lengths

COILS = CASES / "coils"


def codes(result):
    return [(fault["code"], fault["device"]) for fault in result["faults"]]


@pytest.fixture
def playing(tmp_path):
    """A ball in play, with rules whose `a.hit` and `b.hit` run the given code."""

    def play(on_a, on_b="None", magnet=""):
        (tmp_path / "r.py").write_text(
            f'def setup(game):\n game.on("a.hit", lambda: {on_a})\n game.on("b.hit", lambda: {on_b})\n'
        )
        changes = ("hold_duty = 1 }", f"hold_duty = 1{magnet} }}")
        table = HandPlayed(game_file(changes, extra='rules = "r.py"\nball_search_s = 120', path=tmp_path / "m.toml"))
        table.start()
        table.play_a_ball()
        return table

    return play


def test_a_renewed_hold_ends_after_30_s_and_rests_for_as_long():
    result = replay(COILS / "magnet.csv", COILS / "magnet.toml")
    first, second, *_ = result["coils"]["magnet"]["on"]
    assert (lengths([first, second]), codes(result)) == ([30_000] * 2, [("held_too_long", "magnet")])
    assert 30_000 <= second[0] - first[1] <= 31_500


@pytest.mark.parametrize(
    ("magnet", "held_ms", "faults"),
    [
        (", continuous = true", 41_000, 0),
        (", max_hold_s = 25", 25_000, 1),
        (", continuous = true, max_hold_s = 35", 35_000, 1),
    ],
)
def test_the_file_can_set_the_limit(playing, magnet, held_ms, faults):
    table = playing('game.hold("magnet", 2000)', magnet=magnet)
    for _ in range(40):
        table.hit("a")
        table.advance(950)
    table.advance(2000)
    assert (table.pulses("magnet"), len(table.faults)) == ([held_ms], faults)


def test_a_hold_of_exactly_30_s_is_no_fault_and_a_second_of_rest_allows_another(playing):
    table = playing('game.hold("magnet", 30_000)')
    for _ in range(2):
        table.hit("a")
        table.advance(30_960)
    assert (table.pulses("magnet"), table.faults) == ([30_000] * 2, [])


def test_letting_go_for_an_instant_begins_no_new_hold(playing):
    table = playing('(game.hold("magnet", 0), game.hold("magnet", 2000))')
    for _ in range(50):
        table.hit("a")
        table.advance(950)
    assert (sum(table.pulses("magnet")) <= 30_000, table.faults) == (True, [("held_too_long", "magnet")])


@pytest.mark.parametrize(
    "both", ['(game.pulse("magnet"), game.hold("magnet", 500))', '(game.hold("magnet", 500), game.pulse("magnet"))']
)
def test_a_pulse_and_a_hold_together_hold(playing, both):
    table = playing(both)
    table.hit("a", 1000)
    assert table.pulses("magnet") == [500]


def test_a_later_pulse_leaves_the_hold(playing):
    table = playing('game.hold("magnet", 500)', 'game.pulse("magnet")')
    table.hit("a")
    table.hit("b", 1000)
    assert table.pulses("magnet") == [500]


def test_a_hold_during_the_rest_after_a_pulse_waits_for_it(playing):
    table = playing('game.pulse("magnet")', 'game.hold("magnet", 500)', ", rest_ms = 100")
    table.hit("a")
    table.hit("b", 1000)
    pulse, hold = table.on_times("magnet")
    assert (100 <= hold[0] - pulse[1] <= 106, hold[1] - pulse[0]) == (True, 550)


def test_a_hold_that_the_door_interrupted_stays_off_until_it_is_asked_for_again(playing):
    table = playing('game.hold("magnet", 5000)')
    table.hit("a")
    table.hit("door", 500)
    table.advance(500)
    assert not table.is_on("magnet")
    table.hit("a")
    assert table.is_on("magnet")


@pytest.mark.parametrize(("door_ms", "holds"), [(1000, 1), (6000, 0)])
def test_a_hold_asked_for_behind_an_open_door_waits_for_as_long_as_it_is_wanted(playing, door_ms, holds):
    table = playing("None")
    table.hit("target")
    table.press("door")
    table.advance(20)
    table._machine.game.rules.hold("magnet", 5000)
    table._run.wake()
    table.advance(door_ms)
    table.release("door")
    table.advance(150)
    assert table.pulses("magnet") == []
    table.advance(5000)
    assert len(table.pulses("magnet")) == holds


@pytest.mark.parametrize("limit", ["", ", max_hold_s = 35"])
def test_a_continuous_coil_comes_back_after_the_door(playing, limit):
    table = playing('game.hold("magnet", 5000)', magnet=", continuous = true" + limit)
    table.hit("a")
    table.hit("door", 500)
    table.advance(500)
    assert (table.is_on("magnet"), len(table.pulses("magnet"))) == (True, 2)


def test_a_loop_of_holds_does_not_fill_the_ring(playing):
    table = playing('[game.hold("magnet", 100) for _ in range(500)]')
    table.hit("a", 200)
    assert (table.pulses("magnet"), table.faults) == ([100], [])


def test_a_stuck_button_drops_its_flipper_after_three_minutes():
    result = replay(COILS / "stuck-button.csv", COILS / "single-wound.toml")
    assert (result["coils"]["c"]["on"][-1][1], codes(result)) == (
        pytest.approx(181_000, abs=5),
        [("stuck_closed", "b")],
    )


def test_the_three_minutes_are_a_setting_and_a_new_press_works():
    cabinet = Cabinet(bench((', eos = "left_eos"', ", max_hold_s = 10")))
    cabinet.hit("left_button", 60_000)
    cabinet.hit("left_button", 1000)
    assert lengths(cabinet.on_times("left_hold")) == pytest.approx([10_000, 1000], abs=5)
    assert (len(cabinet.on_times("left_power")), cabinet.faults) == (2, [("stuck_closed", "left_button")])
