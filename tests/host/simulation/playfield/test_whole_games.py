"""Whole games on the demo table. BACKBOX_GAMES=100 plays more of them."""

import os
import shutil
from collections import Counter

import pytest

from backbox_host import replay
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.injection import parse_fault
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.replaying import Source
from backbox_host.traces import TraceWriter, open_trace
from support import play_edges
from support.real_micropython import run_script

DEMO = load_machine("demo")


def play(seed, faults=(), trace=None):
    simulation, events = Simulation(DEMO, seed, 1, [parse_fault(text, DEMO) for text in faults], trace), Counter()
    simulation.run.machine.bus.observer = lambda device, event: events.update([f"{device}.{event}"])
    for _ in simulation.play(3600):
        pass
    return simulation, simulation.finish(), events


def test_games_finish_with_every_ball_home_and_replay_to_the_same_scores_on_both_pythons(tmp_path):
    shutil.copy(DEMO.game.rules, tmp_path / "rules.py")
    seen, players = Counter(), set()
    for seed in range(int(os.environ.get("BACKBOX_GAMES", 4))):
        with (tmp_path / "t.csv").open("w") as file:
            simulation, report, events = play(seed, trace=TraceWriter(file))
        balls, (game,) = simulation.run.machine.balls, report["games"]
        assert (report["finished"], report["faults"], report["escapes"]) == (True, [], 0), seed
        assert balls.known == 3
        assert balls.on_playfield == len(simulation.world.stage.balls) - balls.plunger.count, seed
        assert balls.trough.count == simulation.world.trough.count, seed
        again = replay(tmp_path / "t.csv", DEMO)
        assert (again["games"], again["coils"]) == ([game], report["coils"]), seed
        edges = list(Source(open_trace(tmp_path / "t.csv"), DEMO).edges())
        (result,) = run_script(play_edges.__file__, [{"table": compile_machine(DEMO), "edges": edges}], tmp_path)
        assert result["scores"] == game["scores"], seed
        seen += events
        players.add(len(game["scores"]))
    print(players, {event: count for event, count in seen.items() if event.startswith(("game", "machine"))})
    assert players == {1, 2, 3, 4}
    features = ["game.multiball_started", "game.tilt", "game.ball_saved", "game.extra_ball", "game.high_score"]
    features += ["hangar.locked", "tailwind.started", "runway.complete", "altitude.awarded"]
    assert [event for event in features if not seen[event]] == []


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ("dead:trough_1", [("dead", "trough_1")]),
        ("dead:trough_2@20", [("dead", "trough_2")]),
        ("dead:trough_3", [("ball_missing", "machine"), ("dead", "trough_3")]),
        ("dead:shooter_lane", [("dead", "shooter_lane")]),
        ("weak_coil:trough_eject", []),
        ("weak_coil:saucer_eject", []),
        ("stuck_ball:bumper_left", []),
        ("lost_ball:bumper_left", [("ball_missing", "machine")]),
    ],
)
def test_a_game_recovers_from_a_fault_or_names_it(fault, named):
    _, report, events = play(11, [fault])
    assert (report["finished"], [(row["code"], row["device"]) for row in report["faults"]]) == (True, named)
    assert events["game.ball_started"] >= 3
    assert events["machine.ball_search"] or "ball" not in fault


def test_progress_moves_within_a_game():
    simulation = Simulation(load_machine("demo"), 1, 1)
    assert any(0 < simulation.starter.progress < 1 for _ in simulation.play(120))
