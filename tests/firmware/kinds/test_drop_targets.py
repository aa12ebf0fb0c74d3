"""What a bank believes follows its switches, whatever moves them."""

import pytest

from backbox.game.walking import set_walking
from backbox_host.common.errors import InputError
from support.hand_played import HandPlayed, game_file, playing

BY_THE_RULES = ("target_points = 5", "reset_on = [], target_points = 5")
NEIGHBOUR = (
    ("[coils]", 'e1 = { input = "chain:20" }\ne2 = { input = "chain:21" }\n[coils]'),
    ("[lights]", 'other = { switches = ["e1", "e2"], coil = "lift", target_points = 7, points = 3000 }\n[lights]'),
)


def move(table, down=(), up=(), wait_ms=50):
    for switch in down:
        table.press(switch)
    for switch in up:
        table.release(switch)
    table.advance(wait_ms)


def completions(table, name="bank"):
    return table._machine.device(name).completions


def lift(table, *switches):
    """Raises them at the next pulse of the reset coil."""
    before = len(table.on_times("lift"))
    for _ in range(400):
        table.advance(20)
        if len(table.on_times("lift")) > before:
            return move(table, up=switches, wait_ms=20)
    raise AssertionError("the bank was not lifted")


def test_a_target_that_is_lifted_by_hand_must_be_hit_again():
    table = playing(game_file())
    move(table, ["d1"])
    move(table, up=["d1"])
    move(table, ["d2"])
    assert (table.lit("bank"), completions(table)) == ([False, True], 0)
    move(table, ["d1"])
    assert completions(table) == 1


def test_a_shared_coil_lifts_the_other_bank_which_scores_nothing_for_it():
    table = playing(game_file(*NEIGHBOUR))
    move(table, ["e1", "d1", "d2"])
    score = table.score
    lift(table, "d1", "d2")
    table.hit("e2")  # shaken
    move(table, up=["e1"], wait_ms=1500)
    assert (table.score, table.lit("other"), table.pulses("lift")) == (score, [False, False], [30])
    move(table, ["e2"])
    assert completions(table, "other") == 0
    move(table, ["e1"])
    assert table.score == score + 3014


def test_one_pulse_does_for_two_banks_and_both_keep_the_players_targets():
    table = playing(game_file(*NEIGHBOUR))
    move(table, ["e1", "d2"])
    table.press("t3")
    lift(table, "e1", "d2")
    table.advance(1500)
    assert (table.ball, table.pulses("lift")) == (2, [30])
    assert (table.lit("other"), table.lit("bank")) == ([True, False], [False, True])


def test_a_search_spares_a_coil_that_would_lift_another_banks_targets():
    table = playing(game_file(*NEIGHBOUR, extra="ball_search_s = 5"))
    move(table, ["e1"], wait_ms=9000)
    assert ("machine.ball_search" in table.events, table.pulses("lift")) == (True, [])


def test_a_bank_that_is_left_to_the_rules_stays_down_from_ball_to_ball():
    table = playing(game_file(BY_THE_RULES))
    move(table, ["d1", "d2"], wait_ms=2000)
    table.drain()
    table.play_a_ball()
    assert (table.ball, table.pulses("lift"), table.lit("bank"), completions(table)) == (2, [], [True, True], 1)
    table._machine.device("bank").reset()
    move(table, up=["d1", "d2"], wait_ms=1000)
    assert (table.pulses("lift"), table.lit("bank")) == ([30], [False, False])


def test_any_event_may_reset_a_bank():
    table = playing(game_file(("target_points = 5", 'reset_on = ["a.hit"], target_points = 5')))
    move(table, ["d1"])
    table.press("a")
    lift(table, "d1")
    assert table.lit("bank") == [False, False]


def behind_the_door(table, switches):
    move(table, ["door"])
    move(table, switches)
    move(table, up=["door"])


def in_a_walk(table, switches):
    set_walking(table._machine, True)
    move(table, switches)
    set_walking(table._machine, False)


@pytest.mark.parametrize("changes", [(), (BY_THE_RULES,)])
@pytest.mark.parametrize("unseen", [behind_the_door, in_a_walk])
def test_a_target_that_falls_while_nothing_scores_counts_but_never_completes(unseen, changes):
    table = playing(game_file(*changes))
    unseen(table, ["d1"])
    table.advance(1000)
    assert (table.score, table.lit("bank"), table.pulses("lift")) == (100, [True, False], [])
    unseen(table, ["d2"])
    lift(table, "d1", "d2")
    table.advance(1000)
    assert (table.score, table.lit("bank")) == (100, [False, False])
    move(table, ["d1", "d2"])
    assert completions(table) == 1


def test_a_pause_keeps_a_players_targets_and_puts_off_a_reset():
    table = playing(game_file())
    move(table, ["d1"])
    in_a_walk(table, [])
    table.advance(1000)
    assert (table.lit("bank"), table.pulses("lift")) == ([True, False], [])
    move(table, ["d2"])
    in_a_walk(table, [])
    lift(table, "d1", "d2")
    assert completions(table) == 1


@pytest.mark.parametrize(("up", "lit"), [(["d2"], [True, False]), (["d1", "d2"], [False, False])])
def test_targets_that_are_worked_in_the_service_menu_fire_nothing_and_are_taken_as_they_are_left(up, lit):
    table = playing(game_file())
    move(table, ["d1"])
    move(table, ["door"])
    table._machine.game.open_menu()
    move(table, ["d2"], wait_ms=1000)
    move(table, up=up)
    table._machine.game.close_menu()
    move(table, up=["door"], wait_ms=1500)
    assert (table.score, table.pulses("lift"), table.lit("bank")) == (105, [], lit)


def test_what_falls_in_a_tilt_is_not_to_the_players_credit():
    table = playing(game_file(extra="tilt_warnings = 0"))
    table.advance(5000)
    table.hit("bob")
    move(table, ["d1"])
    table.drain()
    table.advance(100)
    move(table, up=["d1"])
    table.play_a_ball()
    assert (table.ball, table.lit("bank")) == (2, [False, False])


def test_a_target_that_will_not_come_up_leaves_a_bank_that_can_be_completed():
    table = HandPlayed(active=["d1"])
    table.start()
    table.play_a_ball()
    table.advance(2000)
    move(table, ["d2"])
    assert (table.faults, completions(table)) == ([("reset_failed", "bank")], 1)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('coil = ["lift", "lfit"]', "Did you mean 'lift'"),
        ("coil = []", "a list of different names"),
        ('coil = "lift", reset_on = ["game.ball_strated"]', "Did you mean 'game.ball_started'"),
        ('coil = "lift", reset_on = "complete"', "a list of events"),
    ],
)
def test_a_mistake_is_named(keys, words):
    with pytest.raises(InputError, match=words):
        game_file(('coil = "lift"', keys))
