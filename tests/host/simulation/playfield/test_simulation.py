"""The demo table, with the firmware in the loop."""

import io
import json

import pymunk
import pytest

from backbox_host import InputError, replay
from backbox_host.cli import main
from backbox_host.machine.reader import load_machine, machine_path, parse_machine
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.simulation import STEP_US, Simulation
from backbox_host.traces import TraceWriter
from support.sample_machines import demo_whitewood

WHITEWOOD = demo_whitewood()


def played(seed, faults=(), seconds=60):
    text = io.StringIO()
    simulation = Simulation(WHITEWOOD, seed, 99, faults, TraceWriter(text))
    simulation.advance(seconds * 1_000_000)
    return simulation.finish(), text.getvalue()


def unattended(position, velocity=(0, 0), machine=WHITEWOOD, faults=()):
    simulation = Simulation(machine, games=0, faults=faults)
    simulation.advance(10_000)
    return simulation, simulation.world.stage.add_ball(9, position, velocity)


def test_one_seed_gives_one_run():
    assert played(1) == played(1) != played(2)


@pytest.mark.parametrize("faults", [[], [Fault("noisy", "lane_f"), Fault("worn", "left_button")]])
@pytest.mark.parametrize("seed", [1, 2])
def test_the_trace_replays_to_the_same_coil_edges_and_score(tmp_path, seed, faults):
    report, trace = played(seed, faults)
    (tmp_path / "t.csv").write_text(trace)
    again = replay(tmp_path / "t.csv", WHITEWOOD)
    assert report["games"][0]["scores"][0] > 1000
    for key in ("coils", "games", "switches", "spinners", "faults"):
        assert again[key] == report[key]


@pytest.mark.slow
def test_an_hour_of_play_reaches_everything_and_loses_no_ball_through_a_wall():
    simulation = Simulation(WHITEWOOD, seed=3, games=10_000)
    stage, table = simulation.world.stage, WHITEWOOD.table
    openings = {tuple(map(tuple, part.points)) for part in (*table.gates, *table.drop_targets)}
    solid = pymunk.Space()  # a ball's centre never so much as touches one of these
    for shape in stage.space.shapes:
        is_wall = isinstance(shape, pymunk.Segment) and shape.body is stage.space.static_body
        if is_wall and (tuple(shape.a), tuple(shape.b)) not in openings:
            solid.add(pymunk.Segment(solid.static_body, shape.a, shape.b, 0.5))
    anything = pymunk.ShapeFilter()
    for _ in range(3_600_000):
        simulation.advance(STEP_US)
        for ball in stage.balls:
            assert not solid.segment_query_first((ball.last_x, ball.last_y), (ball.x, ball.y), 0, anything)
    report = simulation.finish()
    assert (report["escapes"], report["faults"]) == (0, [])
    assert 60 < report["drains"] < 300
    in_the_cabinet = {"start_button", "coin_slot", "tilt_bob", "slam_switch", "coin_door", "service_button"}
    assert {name for name, row in report["switches"].items() if row["hits"] <= 10} == in_the_cabinet


def test_a_ball_can_be_cradled_on_either_flipper_and_is_let_go_with_the_button():
    for side, x in (("left", 171), ("right", 307)):
        simulation = Simulation(WHITEWOOD, games=0)
        simulation.advance(10_000)
        simulation.world.stage.set_switch(f"{side}_button", True)
        simulation.advance(200_000)
        ball = simulation.world.stage.add_ball(9, (x, 880))
        simulation.advance(5_000_000)
        assert ball.body.velocity.length < 5
        assert f"{side}_eos" in simulation.world.stage.active
        simulation.world.stage.set_switch(f"{side}_button", False)
        simulation.advance(3_000_000)
        assert simulation.world.drains == 1


def test_a_bumper_kicks_only_because_its_coil_fires():
    speeds = []
    for faults in ([], [Fault("dead", "lower_bumper")]):
        simulation, ball = unattended((257, 400), (0, -400), faults=faults)
        simulation.advance(45_000)  # before it reaches the next bumper
        speeds.append(ball.body.velocity.y)
    assert speeds[0] > 900
    assert speeds[1] < 250


def test_a_gate_lets_a_ball_through_one_way_only():
    for start, velocity in (((70, 112), (1000, -1000)), ((112, 70), (-1000, 1000))):
        simulation, ball = unattended(start, velocity)
        simulation.advance(50_000)
        assert ball.x > ball.y  # on the arch's side


def test_the_command_writes_a_trace_and_a_page(tmp_path, capsys):
    status = main(["sim", "--seconds", "8", "--json", "--trace", f"{tmp_path}/t.csv", "--html", f"{tmp_path}/p.html"])
    report = json.loads(capsys.readouterr().out)
    assert (status, report["simulated_s"]) == (0, 8)
    assert replay(tmp_path / "t.csv", "demo")["coils"] == report["coils"]
    assert "Night Flight" in (tmp_path / "p.html").read_text()


def test_a_tables_parts_must_be_on_it():
    text = machine_path("demo").read_text().replace("at = [203, 262]", "at = [903, 262]")
    line = text[: text.index("[903")].count("\n") + 1
    with pytest.raises(InputError, match=rf":{line}: table.bumpers.1: \[903, 262\] is off the table"):
        parse_machine(text, machine_path("demo"))


@pytest.mark.parametrize("machine", ["modern", "bench"])
def test_leaving_out_the_steps_with_nothing_due_changes_nothing(machine):
    def run(call_us):
        text, faults = io.StringIO(), [Fault("shorted_driver", next(iter(load_machine(machine).coils)), 14.0004)]
        simulation = Simulation(load_machine(machine), faults=faults, trace=TraceWriter(text))
        for _ in range(15_000_000 // call_us):
            simulation.advance(call_us)
        return simulation.finish(), text.getvalue()

    report, trace = run(STEP_US)
    assert report["edges"] > 50
    assert run(5_000_000) == (report, trace)
