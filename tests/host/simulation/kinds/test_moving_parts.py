"""Magnets, up-posts, servos, motors and knock-down coils move by their outputs, and by nothing else."""

import math

import pytest

from backbox_host.simulation.playfield.injection import Fault
from support.bare_table import MODERN, BareTable

MAGNET = MODERN.table.magnets[0].at


def grabbed(speed):
    table = BareTable()
    table.hold("lodestone_coil")
    ball = table.shoot((460, 300), (0, speed))
    table.run(1000)
    return table, ball


def test_a_magnet_stops_a_ball_unless_it_is_very_fast_and_lets_it_go():
    missed = grabbed(6000)[1]
    assert math.dist((missed.x, missed.y), MAGNET) > 50
    table, ball = grabbed(1500)
    assert math.dist((ball.x, ball.y), MAGNET) < 2
    table.let_go("lodestone_coil")
    table.run(600)
    assert ball.y > MAGNET[1] + 80
    assert table.state("lodestone") == "off"


def test_a_magnet_flings_a_ball_up_the_table_with_the_machines_timing():
    table, ball = grabbed(1000)
    wiring = MODERN.magnets["lodestone"]
    table.let_go("lodestone_coil")
    table.run(wiring.fling_off_ms)
    table.pulse("lodestone_coil", wiring.fling_on_ms)
    table.run(400)
    assert ball.y < MAGNET[1] - 100


@pytest.mark.parametrize(("is_held", "passes"), [(True, False), (False, True)])
def test_an_up_post_stops_a_ball_only_while_it_is_held(is_held, passes):
    table = BareTable()
    table.hold("prop_coil")
    table.run(100)
    if not is_held:
        table.let_go("prop_coil")
    ball = table.shoot((257, 16), (-1500, 0))
    table.run(300)
    assert (ball.x < 100) == passes


def test_an_up_post_waits_for_a_ball_to_roll_off_it():
    table = BareTable()
    table.shoot((140, 52))
    table.hold("prop_coil")
    table.run(50)
    assert table.state("pit_prop") == "down"
    table.run(400)
    assert table.state("pit_prop") == "up"


def test_a_servo_follows_its_pulses_and_stays_put_without_them():
    table = BareTable()
    for pulse_us, position, gets_in in (
        (0, "shut", False),
        (2000, "open", True),
        (0, "open", True),
        (1000, "shut", False),
    ):
        table.world.kinds["servos"].pulse_us = {"blast_door": pulse_us}.get
        table.run(300)
        assert table.state("blast_door") == position
        ball = table.shoot((285, 480), (0, -2000), table.now_ms)
        table.run(100)
        assert (ball not in table.stage.balls) == gets_in


def test_a_servo_stalls_against_a_ball_that_cannot_move():
    table = BareTable(subways=(), diverters=())
    ball = table.shoot((296, 426))
    table.world.kinds["servos"].pulse_us = lambda _name: 2000
    table.run(500)
    assert table.state("blast_door") == "between"
    assert 262 + 13 < ball.x < 312 - 13


def test_a_cam_takes_its_target_out_and_back_past_its_switches():
    table = BareTable()
    table.hold("drill_relay")
    table.run(1500)
    table.let_go("drill_relay")
    for x, hits in ((203, 0), (240, 1)):
        table.shoot((x, 480), (0, -1500), x)
        table.run(100)
        assert table.closures.count("drill_target") == hits
    table.hold("drill_relay")
    table.run(3200)
    assert [name for name in table.closures if "drill" in name] == [
        "drill_right",
        "drill_target",
        "drill_left",
        "drill_right",
    ]


@pytest.mark.parametrize(("faults", "after_2_s"), [([], "top"), ([Fault("weak_coil", "winch_up")], "between")])
def test_a_reversing_motor_runs_between_its_stops(faults, after_2_s):
    table = BareTable(faults=faults)
    table.hold("winch_up")
    table.run(2000)
    assert table.state("winch") == after_2_s
    table.run(3000)
    table.let_go("winch_up")
    table.hold("winch_down")
    table.run(1600)
    assert table.closures == ["winch_top", "winch_bottom"]


def test_a_knock_down_coil_drops_its_own_target():
    table = BareTable()
    table.pulse("drop_3_coil")
    table.run(100)
    assert table.closures == ["drop_3"]
    table.pulse("drop_reset")
    assert "drop_3" not in table.stage.active
