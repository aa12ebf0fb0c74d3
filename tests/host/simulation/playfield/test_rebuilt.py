"""Whole games on the two rebuilt machines. BACKBOX_GAMES=100 plays more of them in the slow tier."""

import os
import shutil
import statistics
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from backbox_host import replay
from backbox_host.common.trace_comments import MID_GAME, RECORDED
from backbox_host.diagnostics.doctor import examine
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.reader import file_warnings, load_machine
from backbox_host.simulation.pictures.table import table_svg
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.replaying import Source
from backbox_host.traces import TraceWriter, open_trace
from support import play_edges
from support.real_micropython import run_script

MACHINES = {name: load_machine(name) for name in ("classic", "reels")}
FEATURES = {
    "classic": ["full_sail.started", "fair_wind.started", "solar.complete", "dock.entered", "game.tilt"],
    "reels": ["breeze.started", "home_leg.started", "flags.complete", "harbour.entered", "game.tilt"],
}
UNPLAYED = ("right_coin", "slam_switch", "self_test", "test_button")
each_machine = pytest.mark.parametrize("name", MACHINES)


def with_game(name, **keys):
    return replace(MACHINES[name], game=replace(MACHINES[name].game, **keys))


def play_and_replay(machine, seed, folder, games=1):
    """Checks the games, and gives their events and how many seconds each ball lasted."""
    events, times_s, reels_at_the_end = Counter(), [], []

    def heard(device, event):
        events[f"{device}.{event}"] += 1
        if event in ("ball_started", "ball_ended"):
            times_s.append(simulation.now_us / 1e6)
        if (device, event) == ("game", "ended"):
            reels_at_the_end.append(list(simulation.world.kinds["reels"].digits().values()))

    with (folder / "t.csv").open("w") as file:
        simulation = Simulation(machine, seed, games, trace=TraceWriter(file))
        simulation.run.machine.bus.observer = heard
        for _ in simulation.play(3600):
            pass
        report = simulation.finish()
    assert (report["finished"], report["faults"], report["escapes"]) == (True, [], 0), seed
    assert not events["machine.ball_search"], seed
    assert not any(player.bonus for player in simulation.run.machine.game.play.players), "it was not counted down"
    if machine.name == MACHINES["reels"].name:
        scores = [[*game["scores"], 0, 0, 0][:4] for game in report["games"]]
        assert reels_at_the_end == [[f"{score // 10 % 10_000:04}" for score in game] for game in scores], seed
    again = replay(folder / "t.csv", machine)
    assert (again["games"], again["coils"], again["faults"]) == (report["games"], report["coils"], []), seed
    return events, [end - start for start, end in zip(times_s[::2], times_s[1::2], strict=True)]


def findings(machine, folder):
    return examine(Source(open_trace(folder / "t.csv"), machine))["faults"]


@each_machine
def test_it_has_no_warnings_and_its_picture_is_current(name):
    assert file_warnings(name) == []
    assert (Path(__file__).parents[4] / f"docs/guides/{name}.svg").read_text() == table_svg(MACHINES[name]) + "\n"


@each_machine
def test_a_game_replays_to_the_same_scores_and_the_doctor_finds_nothing(name, tmp_path):
    machine = with_game(name, max_players=2, balls_per_game=2)
    events, _ = play_and_replay(machine, 1, tmp_path)
    assert events["game.player_added"] == 1
    assert findings(machine, tmp_path) == []

    first, rest = (tmp_path / "t.csv").read_text().split("\n", 1)
    (tmp_path / "t.csv").write_text(f"{first}\n# {RECORDED}a board\n# {MID_GAME}\n{rest}")
    result = examine(Source(open_trace(tmp_path / "t.csv"), machine))
    assert "replayed as a whitewood" in result["skipped"][0]["why"]
    assert result["faults"] == []


@each_machine
def test_it_plays_with_no_table(name, tmp_path):
    machine = replace(with_game(name, max_players=2, balls_per_game=1), table=None)
    events, _ = play_and_replay(machine, 1, tmp_path, games=2)
    assert events["game.ended"] == 2


def test_the_bonus_is_counted_down_lamp_by_lamp():
    simulation, seen = Simulation(with_game("classic", max_players=1, balls_per_game=1), 1), []
    play = simulation.run.machine.game.play
    for _ in simulation.play(600):
        if play.player.points and not play.in_ball and play.ball:
            lit = [name.split("_")[1] for name in simulation.frame().lights if name.startswith("bonus_")]
            seen.append(sum(map(int, lit)))
    assert seen[0] >= 3
    assert list(dict.fromkeys(seen)) == list(range(seen[0], -1, -1))


def test_the_lockout_rejects_coins_while_its_coil_cannot_pull_in():
    for faults, is_taken in (((), True), ([Fault("weak_coil", "coin_lockout")], False)):
        simulation = Simulation(MACHINES["classic"], faults=faults)
        simulation.advance(3_000_000)
        assert bool(simulation.finish()["switches"]["left_coin"]["hits"]) == is_taken


@pytest.mark.slow
@each_machine
@pytest.mark.parametrize("seed", range(int(os.environ.get("BACKBOX_GAMES", 2))))
def test_a_game_replays_to_the_same_scores_on_micropython(name, seed, tmp_path):
    machine = MACHINES[name]
    play_and_replay(machine, seed, tmp_path)
    assert findings(machine, tmp_path) == []
    shutil.copy(machine.game.rules, tmp_path / "rules.py")
    edges = list(Source(open_trace(tmp_path / "t.csv"), machine).edges())
    given = {"table": compile_machine(machine), "edges": edges, "keep_log": False}
    (result,) = run_script(play_edges.__file__, [given], tmp_path)
    assert [{"scores": result["scores"]}] == replay(tmp_path / "t.csv", machine)["games"]
    assert result["faults"] == []


@pytest.mark.slow
@each_machine
def test_games_reach_every_shot_and_feature(name, tmp_path):
    machine, games = MACHINES[name], int(os.environ.get("BACKBOX_GAMES", 5))
    played = [play_and_replay(machine, seed, tmp_path) for seed in range(games)]
    events, balls_s = sum((events for events, _ in played), Counter()), [s for _, each in played for s in each]
    print(len(balls_s), "balls; tenths:", [round(s) for s in statistics.quantiles(balls_s, n=10)])
    print("Events:", dict(sorted(events.items())))
    assert 10 < statistics.median(balls_s) < 60
    shots = [f"{switch}.hit" for switch in machine.switches if switch not in UNPLAYED]
    assert [event for event in (*shots, *FEATURES[name]) if not events[event]] == []
