from dataclasses import replace
from itertools import pairwise

import pytest

from backbox_host import Cabinet
from support.hand_played import HandPlayed, game_file


def started(machine=None, home=3):
    table = HandPlayed(machine, home)
    table.start()
    return table


def test_a_ball_that_falls_back_is_ejected_again_harder():
    table = started()
    table.release("t1")
    table.advance(250)
    table.press("t1")
    table.advance(5200)
    assert table.pulses("serve") == [20, 25, 30]
    table.play_a_ball()
    assert (table.ball, table.faults) == (1, [])


def test_a_jammed_ball_is_counted_and_cleared():
    table = started()
    table.release("t3")
    table.press("jam")
    table.advance(3000)
    table.release("jam")
    table.press("lane")
    table.advance(5000)
    assert (table.pulses("serve"), table.faults, table._machine.balls.known) == ([20, 25], [], 3)


def test_a_trough_that_cannot_eject_is_named_and_the_game_ends():
    table = started()
    table.advance(30_000)
    assert (len(table.pulses("serve")), table.ball) == (6, 0)
    assert table.faults == [("eject_failed", "trough"), ("no_ball", "trough")]


def test_a_weak_plunge_that_rolls_back_is_no_drain():
    table = started()
    table.serve()
    table.release("lane")
    table.advance(1500)
    table.press("lane")
    table.advance(60_000)
    assert (table.ball, table.pulses("serve"), table.pulses("launch"), table.faults) == (1, [20], [], [])


def test_an_automatic_plunger_waits_for_its_button():
    table = started(game_file(('coil = "launch"', 'coil = "launch", manual = false'), extra='launch_button = "out"'))
    table.serve()
    table.advance(5000)
    assert table.pulses("launch") == []
    table.hit("out")
    assert table.pulses("launch") == [20]


def test_a_saucer_scores_once_however_many_tries_its_eject_takes():
    table = started()
    table.play_a_ball()
    table.press("hole")
    table.advance(2500)
    table.release("hole")
    table.advance(3000)
    assert (table.pulses("pop_out"), table.score, table.events.count("saucer.ejected")) == ([20, 20], 150, 1)


def test_a_lock_keeps_a_ball_serves_another_and_is_emptied_after_the_game():
    table = started(game_file(('kind = "saucer"', 'kind = "lock"'), extra="balls_per_game = 1"))
    table.play_a_ball()
    table.press("hole")
    table.play_a_ball()
    assert (table.pulses("pop_out"), table.ball) == ([], 1)
    table.drain()
    table.advance(2200)
    assert (table.pulses("pop_out"), table.ball) == ([20], 0)


def test_an_outhole_kicks_on_to_the_trough_and_the_drain_counts_once():
    outhole = '[ball_devices]\nouthole = { kind = "outhole", switches = ["out"], coil = "out_coil" }'
    table = started(game_file(("[ball_devices]", outhole)))
    table.play_a_ball()
    table.press("out")
    table.advance(600)
    assert table.pulses("out_coil") == [10]
    table.release("out")
    table.drain()
    table.serve()
    assert (table.ball, table.events.count("machine.drained"), table.faults) == (2, 1, [])


def test_a_one_ball_machine_with_only_an_outhole():
    machine = game_file(
        ('kind = "trough", switches = ["t1", "t2", "t3"], jam_switch = "jam"', 'kind = "outhole", switches = ["t1"]'),
        ('shooter = { kind = "plunger", switches = ["lane"], coil = "launch" }', ""),
    )
    table = started(machine, home=1)
    for ball in (1, 2, 3):
        table.advance(2700 * (ball > 1))
        assert (table.ball, len(table.pulses("serve"))) == (ball, ball)
        table.release("t1")
        table.advance(1200)
        table.hit("target")
        table.advance(1000)
        table.press("t1")
    table.advance(3000)
    assert (table.ball, table.faults) == (0, [])


def test_ball_search_waits_for_a_held_flipper_and_then_replaces_the_ball():
    table = started()
    table.play_a_ball()
    table.hit("left", 60_000)
    assert table.pulses("sling_coil") == []
    table.advance(29_900)
    assert table.pulses("sling_coil") == [10] * 3
    assert table.on_times("launch")[0][0] - table.on_times("sling_coil")[0][0] == 150
    assert (table.faults, table.ball, len(table.pulses("serve")) > 1) == ([("ball_missing", "machine")], 1, True)


def test_a_missing_ball_is_searched_for_once_and_then_done_without():
    table = started(home=2)
    table.advance(5000)
    assert (table.ball, table.faults, table.pulses("sling_coil")) == (0, [("ball_missing", "machine")], [10])
    table.hit("start")
    table.play_a_ball()
    assert table.ball == 1


def test_one_ball_too_many_is_named_once_it_has_lasted():
    table = HandPlayed()
    table.press("jam")
    table.advance(3000)
    assert table.faults == []
    table.advance(1000)
    assert table.faults == [("too_many_balls", "trough")]


def test_big_pulses_take_turns_but_a_flipper_never_waits():
    table = started()
    table.play_a_ball()
    for coil in (5, 2, 5):
        table._machine.supply.pulse(coil)
    table._run.wake()
    pressed_ms = table.now_ms
    table.hit("left", 300)
    times = sorted(table.on_times("lift") + table.on_times("serve")[1:])
    assert [start - end for (_, end), (start, _) in pairwise(times)] == [50, 50]
    assert table.on_times("left_coil")[0][0] - pressed_ms < 0.1


def test_a_whitewood_with_a_trough_serves_a_ball_at_power_on():

    cabinet = Cabinet(replace(game_file(), game=None), active=["t1", "t2", "t3"])
    assert len(cabinet.on_times("serve")) == 1


def test_a_blip_of_the_shooter_lane_only_delays_the_serve():
    table = started()
    table.play_a_ball()
    table.drain()
    table.advance(1700)
    table.hit("lane")
    table.serve()
    assert (table.ball, table.faults) == (2, [])


def test_pressing_start_as_a_ball_drains_invents_no_ball():
    table = started()
    table.play_a_ball()
    table.hit("slam")
    table.press("t3")
    table.home = 3
    table.start()
    table.play_a_ball()
    assert (table.ball, table.faults) == (1, [])


def test_an_automatic_plunger_that_fails_ends_the_game():
    table = started(game_file(('coil = "launch"', 'coil = "launch", manual = false')))
    table.serve()
    table.advance(30_000)
    assert (table.ball, table.faults[0]) == (0, ("eject_failed", "shooter"))


def test_a_stuck_shooter_lane_is_named_and_the_drain_still_counts():
    table = started()
    table.serve()
    table.hit("target")
    table.drain()
    table.advance(2500)
    assert (table.ball, table.faults) == (2, [("stuck_closed", "lane")])


@pytest.mark.parametrize(("save_s", "ball"), [(8, 1), (0, 2)])
def test_a_launched_ball_that_hits_nothing_is_given_back_however_late_unless_ball_save_is_off(save_s, ball):
    table = HandPlayed(game_file(("ball_save_s = 0", f"ball_save_s = {save_s}")))
    table.start()
    table.serve()
    table.release("lane")
    table.advance(12_000)
    table.drain()
    table.advance(2500)
    assert table.ball == ball


def test_a_shaken_switch_does_not_launch_a_waiting_ball():
    table = started()
    table.serve()
    table.hit("spin")
    table.advance(3000)
    assert table.pulses("launch") == []


def test_a_stuck_button_holds_a_search_off_for_three_minutes_only():
    table = started()
    table.play_a_ball()
    table.press("left")
    table.advance(220_000)
    assert table.faults[:2] == [("stuck_closed", "left"), ("ball_missing", "machine")]


def test_a_passer_by_does_not_disturb_a_ball_that_waits_where_no_switch_sees_it():
    table = started(game_file(('shooter = { kind = "plunger", switches = ["lane"], coil = "launch" }', "")))
    table.release("t3")
    table.advance(200_000)
    table.hit("left")
    table.advance(200_000)
    table.hit("left")
    table.advance(30_000)
    table.hit("target")
    table.advance(5000)
    assert (len(table.pulses("serve")), table.pulses("sling_coil"), table.faults) == (1, [], [])


def test_a_player_who_has_had_no_ball_for_minutes_gets_a_search():
    table = started(game_file(('shooter = { kind = "plunger", switches = ["lane"], coil = "launch" }', "")))
    table.release("t3")
    table.advance(400_000)
    table.hit("left")
    table.advance(90_000)
    assert (table.faults[0], len(table.pulses("serve")) > 1) == (("ball_missing", "machine"), True)
