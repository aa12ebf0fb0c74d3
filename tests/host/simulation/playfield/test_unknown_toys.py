"""Rules that wait for a toy of which a machine with no table says nothing."""

import json

import pytest

from backbox_host.cli import main, sim
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.playfield.tableless.see_saws import find_see_saws

MACHINE = """
[switches]
start = { input = "chain:0", kind = "button" }
home = { input = "chain:1", kind = "ball" }
hole = { input = "chain:2", kind = "ball" }
saw_left = { input = "chain:3", stuck_s = 0 }
saw_right = { input = "chain:4", stuck_s = 0 }
bash_left = { input = "chain:5" }
bash_right = { input = "chain:6" }
[coils]
serve = { output = "chain:0" }
kick = { output = "chain:1" }
[ball_devices]
trough = { kind = "trough", switches = ["home"], coil = "serve" }
scoop = { kind = "saucer", switches = ["hole"], coil = "kick" }
[game]
start_button = "start"
max_players = 1
rules = "rules.py"
"""
HOLD = 'game.on("scoop.entered", lambda: game.hold_ball("scoop"))'


@pytest.fixture
def machine(tmp_path):
    def write(*lines):
        (tmp_path / "rules.py").write_text("\n    ".join(["def setup(game):", *lines]))
        (tmp_path / "m.toml").write_text(MACHINE)
        return tmp_path / "m.toml"

    return write


def reading(*switches):
    return [f'game.on("home.hit", lambda: game.is_active("{switch}"))' for switch in switches]


def test_a_see_saw_is_a_pair_that_may_rest_closed_and_that_the_rules_read(machine):
    every = reading("saw_left", "saw_right", "bash_left", "bash_right")
    assert find_see_saws(load_machine(machine(*every))) == [("saw_left", "saw_right")]
    assert find_see_saws(load_machine(machine(*every[1:]))) == []


def test_a_see_saw_rests_on_one_switch_and_is_knocked_to_the_other(machine):
    simulation = Simulation(load_machine(machine(*reading("saw_left", "saw_right"))))
    seen = [simulation.world.stage.active & {"saw_left", "saw_right"} for _ in simulation.play(300)]
    assert {frozenset(each) for each in seen} == set(map(frozenset, ([], ["saw_left"], ["saw_right"])))
    assert (len(seen[0]), len(seen[-1])) == (1, 1)
    assert simulation.finish()["faults"] == []
    assert ["saw_left and saw_right" in guess for guess in simulation.guesses()] == [True]


def test_a_game_that_waits_for_a_second_playfield_ends_with_a_warning(machine, capsys):
    path = machine(HOLD, 'game.on("bash_left.hit", lambda: game.release_ball("scoop"))')
    assert main(["sim", "--machine", str(path), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["finished"]
    assert ["held the only ball in scoop" in warning for warning in report["warnings"]] == [True]


def test_a_ball_that_is_never_let_go_fails_the_run_after_one_long_turn(machine, capsys, monkeypatch):
    monkeypatch.setattr(sim, "_LONGEST_GAME_S", 100)
    assert main(["sim", "--machine", str(machine(HOLD, *reading("saw_left"))), "--games", "1000"]) == 1
    said = capsys.readouterr().out
    assert float(said.partition("Gave up after ")[2].partition(" ")[0]) < 999
    assert "still holding a ball in scoop" in said
    assert "They read saw_left." in said
