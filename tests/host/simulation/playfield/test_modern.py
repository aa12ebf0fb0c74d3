"""Whole games on the modern table. BACKBOX_GAMES=100 plays more of them in the slow tier."""

import math
import os
import shutil
import statistics
from collections import Counter

import pymunk
import pytest

from backbox.core.colours import COLOURS
from backbox_host import replay
from backbox_host.cli import main
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.shapes import Shape
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.playfield.sizes import BALL_RADIUS
from backbox_host.simulation.playfield.world import World
from backbox_host.simulation.replaying import Source
from backbox_host.traces import TraceWriter, open_trace
from support import play_edges
from support.real_micropython import run_script

MODERN = load_machine("modern")
MECHANISMS = ["points.on", "chute.on", "lodestone.flung", "pit_prop.up", "blast_door.arrived", "drill.arrived"]
MECHANISMS += ["winch.arrived", "cage.ejected", "office.ejected", "wagons.locked", "vault.locked", "rescue.fired"]
FEATURES = ["middle_lane.made", "switchback.complete", "lode.collected", "lode.expired", "modes stacked"]
FEATURES += ["runaway.started", "gold_rush.started", "bonus due"]
TIMED_MODES = {"cave_in", "prospect"}


def play_and_replay(seed, folder):
    """Checks one game, and gives its events and how many seconds each ball lasted."""
    events, times_s = Counter(), []

    def heard(device, event):
        events[f"{device}.{event}"] += 1
        if event == "started" and device in TIMED_MODES:
            running = {mode.name for mode in simulation.run.machine.game.rules.modes if mode.running}
            events["modes stacked"] += running >= TIMED_MODES
        if event == "ball_ended":
            events["bonus due"] += simulation.run.machine.game.play.player.bonus > 0
        if event in ("ball_started", "ball_ended"):
            times_s.append(simulation.now_us / 1e6)

    with (folder / "t.csv").open("w") as file:
        simulation = Simulation(MODERN, seed, 1, trace=TraceWriter(file))
        simulation.run.machine.bus.observer = heard
        for _ in simulation.play(3600):
            pass
        report = simulation.finish()
    assert (report["finished"], report["faults"], report["escapes"]) == (True, [], 0), seed
    assert not events["machine.ball_search"], seed
    assert simulation.run.machine.balls.known == 5, seed
    assert not any(player.bonus for player in simulation.run.machine.game.play.players), "it was not counted down"
    again = replay(folder / "t.csv", MODERN)
    assert (again["games"], again["coils"], again["faults"]) == (report["games"], report["coils"], []), seed
    return events, [end - start for start, end in zip(times_s[::2], times_s[1::2], strict=True)]


def test_a_game_works_every_mechanism_and_replays_to_the_same_scores(tmp_path):
    events, _ = play_and_replay(1, tmp_path)
    assert [event for event in MECHANISMS if not events[event]] == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("BACKBOX_GAMES", 2))))
def test_a_game_replays_to_the_same_scores_on_micropython(seed, tmp_path):
    play_and_replay(seed, tmp_path)
    shutil.copy(MODERN.game.rules, tmp_path / "rules.py")
    edges = list(Source(open_trace(tmp_path / "t.csv"), MODERN).edges())
    given = {"table": compile_machine(MODERN), "edges": edges, "keep_log": False}
    (result,) = run_script(play_edges.__file__, [given], tmp_path)
    assert [{"scores": result["scores"]}] == replay(tmp_path / "t.csv", MODERN)["games"]
    assert result["faults"] == []


@pytest.mark.slow
def test_games_reach_every_shot_and_feature(tmp_path):
    games = int(os.environ.get("BACKBOX_GAMES", 5))
    played = [play_and_replay(seed, tmp_path) for seed in range(games)]
    events, balls_s = sum((events for events, _ in played), Counter()), [s for _, each in played for s in each]
    print(len(balls_s), "balls; tenths:", [round(s) for s in statistics.quantiles(balls_s, n=10)])
    print("In three balls:", {event: round(3 * count / len(balls_s), 2) for event, count in sorted(events.items())})
    assert 20 < statistics.median(balls_s) < 70
    shots = [f"{name}.hit" for name in MODERN.switches if name not in ("coin_door", "service_button")]
    assert [event for event in (*shots, *MECHANISMS) if events[event] < games] == []
    for seed in range(games, 25):  # a player's third deposit comes in only a few games
        if not all(events[event] for event in FEATURES):
            events += play_and_replay(seed, tmp_path)[0]
    assert [event for event in FEATURES if not events[event]] == []


@pytest.mark.slow
def test_a_ball_that_is_put_down_anywhere_comes_to_rest_only_in_a_device():
    world = World(MODERN, MODERN.table, Contacts(MODERN, 1, ()), 1, ())
    stage = world.stage
    sealed = [wall.points for wall in MODERN.table.walls if len(wall.points) > 4]
    sealed += [sling.points for sling in MODERN.table.slingshots]
    plastics = [Shape(points) for points in sealed]
    places = [(x, y) for x in range(17, 470, 15) for y in range(17, 930, 30)]
    places = [at for at in places if at[1] > 257 or math.dist(at, (257, 257)) < 240]
    places = [at for at in places if all(plastic.clearance(*at) > 0 for plastic in plastics)]
    places = [at for at in places if not stage.space.point_query_nearest(at, BALL_RADIUS, pymunk.ShapeFilter())]
    for number, at in enumerate(places, 10):
        stage.add_ball(number, at, (stage.random.uniform(-300, 300), 0)).shape.filter = pymunk.ShapeFilter(group=1)
    for time_us in range(0, 20_000_000, 1000):
        world.step(time_us, 1000)
    assert len(places) > 400
    assert [(round(ball.x), round(ball.y)) for ball in stage.balls] == []
    assert world.escapes == 0


def test_the_sky_shows_attract_and_then_the_highest_mode_that_is_running():
    simulation = Simulation(MODERN, 1, 1)
    machine, sky, seen = simulation.run.machine, list(MODERN.lights).index("sky"), set()
    for _ in simulation.play(3600):
        running = [mode.name for mode in machine.game.rules.modes if mode.running and mode.priority]
        seen.add((machine.game.play.ball > 0, *running, machine.lights.colour_now(sky)))
        if seen >= {(True, "cave_in", COLOURS["orange"]), (True, "cave_in", "prospect", COLOURS["yellow"])}:
            break
    assert len([each for each in seen if not each[0]]) > 2
    assert (True, "cave_in", COLOURS["orange"]) in seen
    assert {each[-1] for each in seen if each[1:-1] == ("cave_in", "prospect")} - {0} == {COLOURS["yellow"]}


def test_the_demo_command_takes_a_machine(capsys, tmp_path):
    assert main(["demo", "bench", "--html", str(tmp_path / "bench.html")]) == 2
    assert "no [table]" in capsys.readouterr().err
