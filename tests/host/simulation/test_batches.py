"""`sim --games N`, on all cores."""

import json
import subprocess
import sys

import pytest

from backbox_host import replay
from backbox_host.cli import main, sim
from backbox_host.simulation.batches import workers
from backbox_host.simulation.batches.plan import batches_of

MACHINE = """
[switches]
start = { input = "chain:0", kind = "button" }
home = { input = "chain:1", kind = "ball" }
lit = { input = "chain:2" }
[coils]
serve = { output = "chain:0" }
[ball_devices]
trough = { kind = "trough", switches = ["home"], coil = "serve" }
[game]
start_button = "start"
max_players = 1
rules = "rules.py"
"""
RULES = """
def setup(game):
    def hit():
        print("hit", game.random(1000))
        game.score(10 * game.random(1000))
        if game.random(40) == 0:
            raise ValueError("unlucky")
    game.on("lit.hit", hit)
"""


@pytest.fixture
def play(tmp_path, capsys, monkeypatch):
    (tmp_path / "m.toml").write_text(MACHINE)
    (tmp_path / "rules.py").write_text(RULES)
    monkeypatch.setattr(sim.Progress, "__call__", lambda *_: None)

    def play(*words, cores=2):
        monkeypatch.setattr(workers, "cores", lambda: cores)
        status = main(["sim", "--machine", str(tmp_path / "m.toml"), "--games", "4", *map(str, words)])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in words else out, err

    return play


@pytest.fixture
def started(monkeypatch):
    processes, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **named: processes.append(start(*a, **named)) or processes[-1])
    return processes


@pytest.mark.parametrize(("games", "count"), [(1, 1), (3, 1), (4, 2), (5, 2), (100, 20), (1001, 66)])
def test_every_game_is_in_a_batch_with_a_seed_of_its_own(games, count):
    batches = batches_of(games, 7)
    assert (len(batches), sum(batch.games for batch in batches), batches[0].seed) == (count, games, 7)
    assert len({batch.seed for batch in batches + batches_of(games, 8)}) == 2 * count


def test_the_output_is_the_same_on_any_number_of_cores(play):
    status, out, err = play(cores=1)
    assert (status, out, err) == play(cores=3)
    assert (status, out.count("\nGame "), out.count("unlucky"), "Traceback" in err) == (1, 4, 1, False)
    assert "add --batch 1 with --events or --trace." in out  # it has no table for --html


def test_the_report_is_that_of_its_batches_and_each_replays_from_its_trace(play, tmp_path):
    _, whole, printed = play("--json")
    _, first, printed_first = play("--json", "--batch", 1)
    _, second, printed_second = play("--json", "--batch", 2, "--trace", tmp_path / "t.csv")
    assert printed == printed_first + printed_second
    assert printed_first.split()[1] != printed_second.split()[1]  # `game.random` does not begin again
    assert whole["games"] == first["games"] + second["games"]
    assert whole["batches"] == [{"games": 2, "start_ms": 0}, {"games": 2, "start_ms": first["duration_ms"]}]
    assert whole["switches"]["lit"]["hits"] == first["switches"]["lit"]["hits"] + second["switches"]["lit"]["hits"]
    assert whole["faults"] == [
        first["faults"][0] | {"count": first["faults"][0]["count"] + second["faults"][0]["count"]}
    ]
    later = [[ms + first["duration_ms"] for ms in span] for span in second["coils"]["serve"]["on"]]
    assert whole["coils"]["serve"]["on"] == first["coils"]["serve"]["on"] + later
    assert (whole["machine"], whole["finished"], whole["drains"]) == (
        "Pinball",
        True,
        first["drains"] + second["drains"],
    )
    assert replay(tmp_path / "t.csv", tmp_path / "m.toml")["games"] == second["games"]


def test_a_batch_alone_numbers_its_games_as_the_whole_run_does(play):
    whole, alone = (
        [line for line in out.split("\n") if line.startswith("Game ")]
        for _, out, _ in (play("--games", 5), play("--games", 5, "--batch", 2))
    )
    assert (alone, alone[0].startswith("Game 4 (batch 2): ")) == (whole[3:], True)


def test_rules_that_are_saved_during_a_run_change_none_of_it(play, tmp_path, monkeypatch):
    (tmp_path / "shared.py").write_text(RULES)
    (tmp_path / "rules.py").write_text("from shared import setup")
    untouched, start = play(), subprocess.Popen

    def save_and_start(*arguments, **named):
        (tmp_path / "rules.py").write_text("def (")
        (tmp_path / "shared.py").unlink(missing_ok=True)
        return start(*arguments, **named)

    monkeypatch.setattr(subprocess, "Popen", save_and_start)
    assert play() == untouched


def test_what_follows_one_machine_plays_the_games_in_a_row(play, tmp_path, started):
    games = play("--json", "--in-a-row")[1]["games"]
    for words in (["--events"], ["--seconds", 9999], ["--fault", "dead:lit@9999"], ["--trace", tmp_path / "t.csv"]):
        assert play("--json", *words)[1]["games"] == games
    assert (replay(tmp_path / "t.csv", tmp_path / "m.toml")["games"], len(games), started) == (games, 4, [])


@pytest.mark.parametrize("words", [["--batch", 3], ["--batch", 1, "--in-a-row"]])
def test_a_batch_that_is_not_there_is_refused(play, words):
    status, out, err = play(*words)
    assert (status, out, err.count("\n"), "--batch" in err) == (2, "", 1, True)


def test_a_mistake_in_the_rules_is_said_once(play, tmp_path):
    (tmp_path / "rules.py").write_text("def setup(game:\n")
    status, _, err = play()
    assert (status, err.count("\n"), "rules.py:1: not valid Python" in err) == (2, 1, True)


def test_a_worker_that_dies_gives_one_message(play, monkeypatch):
    monkeypatch.setattr(workers, "_COMMAND", (sys.executable, "-c", "raise SystemExit(9)"))
    assert play() == (1, "", "Batch 1 ended with no result (exit status 9). To play it alone, add --batch 1.\n")


def test_ctrl_c_gives_one_message_and_ends_every_worker(play, started, monkeypatch):
    def interrupt(*_):
        if len(started) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(sim.Progress, "__call__", interrupt)
    assert play("--games", 999_999) == (130, "", "Stopped before the games had ended.\n")
    assert [process.returncode not in (None, 0) for process in started] == [True, True]
