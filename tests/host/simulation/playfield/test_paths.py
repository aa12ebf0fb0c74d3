"""Ramps, wireforms and subways, and the diverters on them."""

import math

import pytest

from backbox_host.simulation.playfield.injection import Fault
from support.bare_table import BareTable


def up_the_left_ramp(table, speed, number=9):
    table.shoot((117, 464), (-0.251 * speed, -0.968 * speed), number)


@pytest.mark.parametrize("speed", [1100, 8000])
def test_a_fast_ball_climbs_a_ramp_and_comes_down_the_inlane(speed):
    table = BareTable()
    up_the_left_ramp(table, speed)
    table.run(100)
    assert (table.stage.balls, table.stage.levels) == ([], {9: 1})
    table.run(2500)
    assert table.closures[:2] == ["left_ramp", "left_inlane"]
    assert table.stage.levels == {}


def test_a_slow_ball_rolls_back_out_of_the_mouth():
    table = BareTable()
    up_the_left_ramp(table, 900)
    table.run(150)
    assert table.stage.levels == {9: 1}
    table.run(200)
    (ball,) = table.stage.balls
    assert ball.y > 445
    assert ball.body.velocity.y > 800
    assert table.closures == []


def test_a_ball_on_a_path_cannot_overtake_and_each_is_seen():
    table = BareTable()
    up_the_left_ramp(table, 1300, 8)
    table.run(100)
    up_the_left_ramp(table, 4000, 9)
    table.run(200)
    assert table.stage.parked[8][1] > table.stage.parked[9][1] + 27  # the first is further down the return
    assert table.closures.count("left_ramp") == 2


def test_a_latching_diverter_stays_where_its_last_pulse_put_it():
    table = BareTable()
    for coil, end in (("points_on", "wagon_1"), ("points_off", "left_inlane")):
        table.pulse(coil)
        table.run(500)
        table.closures.clear()
        up_the_left_ramp(table, 3000, len(coil))
        table.run(2000)
        assert {"wagon_1", "left_inlane"} & set(table.closures) == {end}


@pytest.mark.parametrize(
    ("held_ms", "faults", "end"),
    [(3000, [], "vault_entry"), (100, [], "cage_switch"), (3000, [Fault("weak_coil", "chute_coil")], "cage_switch")],
)
def test_a_saucer_ejects_along_a_subway_to_where_a_held_diverter_sends_it(held_ms, faults, end):
    table = BareTable(faults=faults)
    table.shoot((125, 290))
    table.run(1000)
    table.hold("chute_coil")
    table.pulse("office_eject")
    table.run(held_ms)
    table.let_go("chute_coil")
    table.run(2000)
    assert table.closures == ["office_switch", end]


def test_a_ball_falls_into_a_subways_hole_and_moves_smoothly_along_it():
    table = BareTable()
    table.shoot((287, 400))
    table.run(100)
    assert table.stage.levels == {9: -1}
    while table.stage.levels == {9: -1}:
        before = table.stage.parked[9]
        table.run(1)
        assert math.dist(before, table.stage.parked[9]) < 2
    assert table.state("cage") == "1 ball"
