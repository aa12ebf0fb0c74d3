"""Balls that a coil test or a hand has moved are counted where they are, and a bad lane switch costs one ball."""

import pytest

from backbox.game import coil_test
from backbox_host import Cabinet
from backbox_host.machine.reader import machine_path
from support.hand_played import HandPlayed, game_file


def modern(*active):
    cabinet = Cabinet(machine_path("modern"), active=["trough_entry", "winch_bottom", "drill_left", *active])
    cabinet.advance(4000)
    return cabinet


def pulse(cabinet, coil):
    answer = coil_test.test_coil(cabinet._machine, cabinet._machine.coils.names.index(coil))
    cabinet._run.wake()
    return answer


def counts(cabinet):
    return {device.name: device.count for device in cabinet._machine.balls.devices if device.count}


def start(cabinet):
    cabinet._machine.game.till.add_credit()
    cabinet.hit("start_button")


def test_a_ball_that_a_test_pulse_serves_is_counted_in_the_lane_and_played():
    cabinet = modern()
    assert pulse(cabinet, "trough_eject") == ""
    cabinet.advance(100)
    cabinet.release("trough_entry")
    cabinet.press("shooter_lane")
    cabinet.advance(5000)
    assert counts(cabinet) == {"trough": 4, "shooter": 1}
    assert pulse(cabinet, "trough_eject") == "shooter has no room for the ball: empty it first"
    start(cabinet)
    cabinet.advance(20_000)
    assert (cabinet.ball, len(cabinet.on_times("trough_eject")), cabinet.faults) == (1, 1, [])


def test_a_test_pulse_that_moves_no_ball_is_not_repeated():
    cabinet = modern()
    pulse(cabinet, "trough_eject")
    cabinet.advance(20_000)
    assert (counts(cabinet), len(cabinet.on_times("trough_eject")), cabinet.faults) == ({"trough": 5}, 1, [])


def test_a_stuck_lane_switch_is_named_and_one_ball_is_served():
    cabinet = modern("shooter_lane")
    start(cabinet)
    cabinet.advance(100)
    cabinet.release("trough_entry")
    cabinet.advance(14_000)
    assert (len(cabinet.on_times("trough_eject")), cabinet.faults) == (1, [("stuck_closed", "shooter_lane")])


@pytest.mark.parametrize("carried_ms", [100, 10_000])
def test_a_ball_moved_by_hand_with_the_door_open_is_counted_where_it_is(carried_ms):
    table = HandPlayed()
    table.press("door")
    table.release("t3")
    table.advance(carried_ms)
    table.press("lane")
    table.advance(1000)
    table.release("door")
    table.advance(10_000)
    assert (counts(table), table._machine.balls.on_playfield, table.faults) == ({"trough": 2, "shooter": 1}, 0, [])


def test_a_failed_eject_names_the_switch_that_may_be_stuck():
    table = HandPlayed()
    table.start()
    table.play_a_ball()
    table.press("hole")
    table.advance(10_000)
    fault = table._machine.bus.faults[0]
    assert (fault.code, fault.device, fault.detail) == ("eject_failed", "saucer", "Or a bad switch: hole")


def blind_lane():
    """A trough that counts at its entrance and is not full, so that only the lane's switch can confirm a serve."""
    trough = ('switches = ["t1", "t2", "t3"], jam_switch = "jam"', 'entrance_switch = "t3", capacity = 4')
    table = HandPlayed(game_file(trough, extra="balls = 3"), home=0)
    table.start()
    return table


def test_a_ball_on_a_dead_lane_switch_is_launched_and_no_other_is_served():
    table = blind_lane()
    table.advance(4000)
    assert table.pulses("launch") == [20]
    table.hit("target")
    table.advance(10_000)
    assert (len(table.pulses("serve")), table._machine.balls.on_playfield, table.score) == (1, 1, 100)


def test_a_serve_that_nothing_confirms_is_tried_again_more_slowly():
    table = blind_lane()
    table.advance(45_000)
    assert [round(start / 1000) for start, _ in table.on_times("serve")] == [1, 9, 21, 44]


def test_a_trough_switch_that_is_stuck_under_the_last_ball_is_named_and_not_kicked_again():
    table = HandPlayed(game_file(extra="balls = 2"), home=2)
    table.start()
    table.play_a_ball()
    table.advance(3000)
    table._machine.balls.want(2)
    table._run.wake()
    table.advance(300)
    table.press("lane")
    table.advance(2000)
    assert (len(table.pulses("serve")), table._machine.balls.trough.count) == (2, 0)
    assert table.faults == [("stuck_closed", "t1")]


def test_a_hit_while_a_served_ball_is_on_its_way_says_nothing_of_the_lane_switch():
    table = blind_lane()
    table.advance(500)
    table.hit("target")
    table.press("lane")
    table.advance(1000)
    assert (counts(table), table._machine.balls.on_playfield, table.faults) == ({"trough": 2, "shooter": 1}, 0, [])
