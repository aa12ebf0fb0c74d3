import json
from dataclasses import replace

import pytest

from backbox_host import InputError, replay
from backbox_host.board.live.event_follower import Follower
from backbox_host.cli import main
from backbox_host.machine.reader import load_machine
from backbox_host.machine.starter import write_starter
from backbox_host.simulation.playfield.simulation import Simulation
from support.lockstep import board_on


def names(events):
    return [event["name"] for event in events]


def test_sim_and_replay_list_the_same_events(tmp_path, capsys):
    trace = str(tmp_path / "run.csv")
    assert main(["sim", "--seconds", "8", "--trace", trace, "--events", "--json"]) == 0
    events = json.loads(capsys.readouterr().out)["events"]
    assert names(events).index("coin_slot.hit") < names(events).index("game.ball_started")
    assert events == sorted(events, key=lambda event: event["time_ms"])
    assert replay(trace, "demo", events=True)["events"] == events
    assert "events" not in replay(trace, "demo")
    assert main(["replay", trace, "--machine", "demo", "--events"]) == 0
    time_ms = events[names(events).index("game.ball_started")]["time_ms"]
    assert f"{time_ms / 1000:.3f} s  game.ball_started\n" in capsys.readouterr().out


def test_an_event_is_dated_at_its_contact_even_after_the_clock_has_wrapped(tmp_path):
    week_ms = 7 * 24 * 3_600_000
    (trace := tmp_path / "late.csv").write_text(f"time_ms,switch,state\n{week_ms},lane_a,closed\n")
    events = replay(trace, "bench", events=True)["events"]
    assert events[names(events).index("lane_a.hit")]["time_ms"] == pytest.approx(week_ms, abs=1)


@pytest.mark.parametrize("has_rules", [True, False])
def test_a_follower_hears_what_the_board_does_or_says_why_not(tmp_path, has_rules):
    machine = load_machine(write_starter(tmp_path)[0])
    simulation = Simulation(machine, games=0)
    simulation.advance(2_000_000)
    simulation.run.keep_events()
    board, told = board_on(simulation), []
    follower = Follower(board, machine if has_rules else None, None, told.append)
    for switch in (None, "start_button", None, "lane_a", "lane_b", "lane_c"):
        if switch:
            simulation.world.stage.tap_switch(switch, 50)
        simulation.advance(1_000_000)
        follower.take(board.edges(), board.now_us)
    real = names(simulation.run.events)
    assert "frenzy.started" in real
    assert names(follower.events) == [name for name in real if has_rules or name != "frenzy.started"]
    assert any("does not send its rules" in text for text in told) != has_rules
    board.dropped = 1
    follower.take([], board.now_us)
    follower.take([], board.now_us)
    assert sum("Edges were lost" in text for text in told) == 1


def test_a_follower_owns_up_to_a_game_that_was_on_and_refuses_another_machine():
    simulation, told = Simulation(demo := load_machine("demo")), []
    simulation.advance(3_000_000)
    board = board_on(simulation)
    Follower(board, demo, None, told.append)
    assert "A game was on" in told[-1]
    with pytest.raises(InputError, match="Give --machine the file that was flashed"):
        Follower(board, replace(demo, switches=dict(reversed(demo.switches.items()))), None, told.append)
