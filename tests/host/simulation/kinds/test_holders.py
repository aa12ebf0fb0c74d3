"""Locks, elevators, the outhole and a trough that counts at its entrance."""

import pytest

from support.bare_table import BareTable


@pytest.mark.parametrize(("held_ms", "left"), [(40, "2 balls"), (250, "1 ball"), (900, "0 balls")])
def test_balls_roll_out_of_a_lock_for_as_long_as_its_coil_is_held(held_ms, left):
    table = BareTable()
    table.send("wagons", 8, 9)
    table.run(3000)
    assert {"wagon_1", "wagon_2"} <= table.stage.active
    table.hold("wagon_brake")
    table.run(held_ms)
    table.let_go("wagon_brake")
    table.run(1000)
    assert table.state("wagons") == left


def test_each_ball_closes_an_entrance_switch_once_and_one_too_many_waits_outside():
    table = BareTable()
    table.send("vault", 7, 8, 9)
    table.run(2000)
    assert (table.closures, table.state("vault")) == (["vault_entry"] * 2, "2 balls")
    table.pulse("vault_eject", 10)  # too weak
    table.run(1000)
    assert (table.closures, table.stage.balls) == (["vault_entry"] * 2, [])
    table.pulse("vault_eject")
    table.run(600)
    assert (table.closures.count("vault_entry"), [ball.number for ball in table.stage.balls]) == (3, [7])


def test_an_elevator_carries_one_ball_up_and_takes_the_next_when_it_is_back():
    table = BareTable()
    table.send("cage", 8, 9)
    table.run(3000)
    table.hold("winch_up")
    table.run(750)
    assert table.stage.parked[8] == pytest.approx((378, 218), abs=1)
    table.run(1500)
    assert (table.state("cage"), [ball.number for ball in table.stage.balls]) == ("0 balls", [8])
    table.let_go("winch_up")
    table.hold("winch_down")
    table.run(1700)
    assert "cage_switch" in table.stage.active


def test_a_lock_with_no_coil_lets_go_by_its_route_or_by_itself():
    by_post = BareTable({"vault": {"coil": None, "route": {"pit_prop": "up"}}})
    by_itself = BareTable({"vault": {"coil": None, "mechanical": True}})
    for table in (by_post, by_itself):
        table.send("vault", 9)
        table.run(1500)
    assert (by_post.state("vault"), by_itself.state("vault")) == ("1 ball", "0 balls")
    by_post.hold("prop_coil")
    by_post.run(200)
    assert by_post.state("vault") == "0 balls"


def test_an_outhole_gets_its_ball_back_from_a_full_trough():
    table = BareTable(balls=6)
    assert table.stage.active >= {"outhole_switch", "trough_entry"}
    table.pulse("outhole_kick")
    table.run(1000)
    assert table.closures == ["outhole_switch"]
    table.pulse("trough_eject")
    table.run(1000)
    assert "trough_entry" not in table.stage.active
    table.pulse("outhole_kick")
    table.run(1000)
    assert table.closures[-1] == "trough_entry"
    assert "outhole_switch" not in table.stage.active


def test_a_lone_outhole_serves_to_the_plunger():
    table = BareTable(trough=None, balls=1)
    table.pulse("outhole_kick")
    table.run(1500)
    assert table.stage.active & {"outhole_switch", "shooter_lane"} == {"shooter_lane"}
