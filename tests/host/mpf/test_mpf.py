import re
import time
from dataclasses import replace

import pytest

from backbox_host import InputError
from backbox_host.board.link.simulator_server import served
from backbox_host.cli import main
from backbox_host.machine.reader import in_mode, load_machine, parse_machine
from backbox_host.simulation.playfield.simulation import Simulation
from support.mpf_rows import ROWS_UNDER_MPF, WRITES_AND_PLAYS
from support.real_mpf import running_mpf

DEMO = in_mode(load_machine("demo"), "lisy")
SCORING = """#config_version=6
mode: {start_events: ball_starting}
variable_player: {playfield_active: {score: 10}}
light_player: {playfield_active: {f_light: green, sky: "on"}}
"""


def wait_for(condition, read_log):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, read_log()[-4000:]
        read_log()
        time.sleep(0.02)


def test_mpf_plays_a_game_on_the_demo_table_and_killing_it_drops_a_held_flipper(tmp_path):
    machine = replace(DEMO, game=replace(DEMO.game, balls_per_game=1))
    simulation = Simulation(machine, seed=1, games=10**6)
    run, stage = simulation.run, simulation.world.stage
    edges = dict(zip(machine.coils, run.coil_edges_us, strict=True))
    files = {"modes/base/config/base.yaml": SCORING}
    with served(simulation) as url, running_mpf(tmp_path, machine, url, "modes: [base]\n", files) as (mpf, log):
        wait_for(lambda: edges["left_power"] or edges["right_coil"], log)
        assert edges["trough_eject"]
        assert run.machine.lights.colour_now(0) == 0x008000
        simulation.player.look = lambda: None  # let it drain
        games = log().count("'game_ended'")
        wait_for(lambda: log().count("'game_ended'") > games, log)
        assert "'ball_drain'" in log()
        assert int(re.findall(r"'player_score'.*?'value': (\d+)", log())[-1]) >= 10

        balls = log().count("'ball_started'")
        wait_for(lambda: log().count("'ball_started'") > balls, log)
        stage.later(200, lambda: stage.set_switch("left_button", True))
        wait_for(lambda: len(edges["left_hold"]) % 2, log)
        mpf.kill()
        mpf.wait()
        killed_us = simulation.now_us
        wait_for(lambda: simulation.now_us > killed_us + 1_100_000, log)
    assert (len(edges["left_hold"]) % 2, "left_button" in stage.active) == (0, True)
    assert edges["left_hold"][-1] < killed_us + 1_000_000
    assert run.machine.bus.faults == []


def test_export_replaces_only_its_own_file(tmp_path, capsys):
    out = tmp_path / "backbox.yaml"
    assert [main(["export-mpf", "bench", "--out", str(out)]) for _ in range(2)] == [0, 0]
    assert 'port: "/dev/ttyACM0"' in out.read_text()
    out.write_text("mine")
    assert (main(["export-mpf", "bench", "--out", str(out)]), out.read_text()) == (2, "mine")


def test_lisy_carries_127_switches():
    rows = "".join(f's{n} = {{ input = "chain:{n}" }}\n' for n in range(128))
    with pytest.raises(InputError, match=":1: mode: LISY carries at most 127"):
        parse_machine('mode = "lisy"\n[switches]\n' + rows)


def test_mpf_writes_on_the_segment_displays_and_plays_sounds(tmp_path):
    simulation = Simulation(ROWS_UNDER_MPF, games=0)
    run = simulation.run
    with served(simulation) as url, running_mpf(tmp_path, ROWS_UNDER_MPF, url, WRITES_AND_PLAYS) as (_, log):
        wait_for(lambda: run.machine.sounds.music == 0 and all(map(str.strip, run.segment_texts().values())), log)
    assert run.segment_texts() == {"upper": "       HELLO MPF", "lower": "         1,234,560"}
    assert run.machine.bus.faults == []
