"""A coil's pulse, changed on the board."""

import json
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import pytest

from backbox.game import tuning
from backbox.game.saved import Saved
from backbox_host.board.link import Refused
from backbox_host.board.link.ball_locations import ball_locations
from backbox_host.common.saved_data import backup_text, copy_of, read_backup, saved_at_start
from backbox_host.diagnostics.console.coil_lines import coil_line
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.reader import load_machine, parse_machine
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.run import Run
from support.hand_played import HandPlayed, game_file
from support.lockstep import board_on
from support.real_micropython import run_script
from support.sample_machines import demo_whitewood

DEMO = load_machine("demo")
ROOMY = game_file(
    ('"gpio:10", pulse_ms = 30', '"gpio:10", pulse_ms = 30, max_pulse_ms = 60'),
    ('{ output = "chain:4" }', '{ output = "chain:4", max_pulse_ms = 100, rest_ms = 150, heat_ms = 300 }'),
)


def saved_with(**pulse_us):
    saved = Saved()
    saved.data["pulse_us"] = pulse_us
    return saved


def booted(saved):
    with patch("backbox_host.simulation.cabinet.Run", lambda machine, _, **more: Run(machine, saved, **more)):
        return HandPlayed(ROOMY)


def idle(machine=DEMO):
    simulation = Simulation(machine, games=0)
    board = board_on(simulation)
    simulation.advance(1_000_000)
    return simulation, board


def test_flippers_kickers_and_ejects_take_the_saved_pulse():
    cabinet = booted(saved_with(left_coil=50_000, sling_coil=7000, serve=26_000))
    cabinet.start()
    cabinet.play_a_ball()
    cabinet.hit("sling")
    for button in ("left", "right"):
        cabinet.hit(button, 200)
    first = [cabinet.pulses(coil)[0] for coil in ("left_coil", "right_coil", "sling_coil", "serve")]
    assert first == [50, 30, 7, 26]


def test_at_boot_a_pulse_is_cut_to_the_files_limit_and_nonsense_is_forgotten():
    saved = saved_with(left_coil=10**12, right_coil=90_000, serve="long", lift=-1, knock=0, elsewhere=5000)
    cabinet = booted(saved)
    cabinet.advance(500)
    assert (saved.data["pulse_us"], saved.data["serial"]) == ({"left_coil": 60_000, "elsewhere": 5000}, 1)
    cabinet.start()
    cabinet.play_a_ball()
    cabinet.hit("left", 200)
    assert (cabinet.pulses("left_coil")[0], cabinet.pulses("serve")) == (60, [20])


def test_rest_and_heat_limits_hold_for_a_tuned_coil():
    cabinet = booted(saved_with(sling_coil=100_000))
    cabinet.start()
    cabinet.play_a_ball()
    for _ in range(14):
        cabinet.hit("sling")
        cabinet.advance(70)
    times = cabinet.on_times("sling_coil")
    assert cabinet.pulses("sling_coil") == [100] * 3
    assert all(later[0] - earlier[1] >= 150 for earlier, later in pairwise(times))
    assert ("overheated", "sling_coil") in cabinet.faults


def test_an_untuned_machine_never_runs_the_tuning_code():
    with patch.object(tuning, "take") as take:
        booted(Saved())
        assert not take.called
        booted(saved_with(serve=25_000))
        assert take.called


@pytest.mark.parametrize("ms", [30.5, 0.4, 0, -5, float("inf"), float("nan"), "25", [25]])
def test_the_board_refuses_a_pulse_out_of_range(ms):
    _, board = idle()
    with pytest.raises(Refused):
        board.tune("trough_eject", ms)
    assert (board.state()["tuned"], "pulse_us" in board.backup()) == ({}, False)


def test_the_board_refuses_in_a_game_and_for_a_motor():
    simulation, board = idle(load_machine("modern"))
    coils = simulation.run.machine.coils
    with pytest.raises(Refused, match="motor"):
        board.tune(coils.names[next(iter(coils.reserved))], 1)
    simulation.run.machine.game.play.begin(False)
    with pytest.raises(Refused, match="a game is on"):
        board.tune(coils.names[0], 1)


def test_a_tuned_pulse_fires_is_saved_and_is_backed_up_and_restored(tmp_path):
    simulation, board = idle()
    board.tune("chime", 6.5)
    simulation.advance(1_050_000)
    board.arm()
    board.pulse("chime")
    simulation.advance(3_500_000)
    [[start, end]] = simulation.run.on_times_ms(list(DEMO.coils).index("chime"), 0)
    assert (end - start, board.backup()["serial"]) == (6.5, 1)
    (tmp_path / "backup").write_text(backup_text("demo", board.backup()))
    board.tune("chime", None)
    untuned = board.backup()
    assert (board.state()["tuned"], "pulse_us" in untuned) == ({}, False)
    with patch("time.sleep", lambda _: simulation.advance(500_000)):
        for data, tuned in ((read_backup(tmp_path / "backup")[1], {"chime": 6.5}), (untuned, {})):
            board.restore(data)
            assert board.state()["tuned"] == tuned


def test_no_save_gets_in_the_way_while_the_board_is_armed():
    simulation, board = idle()
    board.arm()
    board.tune("chime", 6.5)
    for _ in range(90):
        simulation.advance(50_000)
        board.arm()
        assert simulation.run.machine.supply.has_power()
    assert board.backup()["serial"] == 0
    board.disarm()
    simulation.advance(1_010_000)
    assert board.backup()["serial"] == 1


def test_a_save_that_cannot_wait_is_made_although_the_board_is_armed():
    simulation, board = idle()
    board.tune("chime", 6.5)
    simulation.run.machine.saver.is_urgent = lambda: True
    simulation.advance(2_500_000)
    board.arm()
    simulation.advance(1_000_000)
    assert board.backup()["serial"] == 1


@pytest.mark.parametrize("armed", [True, False])
@pytest.mark.parametrize("after_ms", [3050, 3125, 3200])
def test_a_pulse_fires_just_after_the_save_was_due(after_ms, armed):
    simulation, board = idle()
    board.tune("chime", 6.5)
    simulation.advance(2_000_000)
    if armed:
        board.arm()
    simulation.advance(1000 * after_ms - 2_000_000)
    board.arm()
    with patch("time.sleep", lambda seconds: simulation.advance(int(seconds * 1e6))):
        board.pulse("chime")
    simulation.advance(20_000)
    [[start, end]] = simulation.run.on_times_ms(list(DEMO.coils).index("chime"), 0)
    assert end - start == 6.5


def test_a_coil_that_is_on_is_not_said_to_be_pulsed():
    _, board = idle(load_machine("classic"))
    assert "coin_lockout" in board.state()["coils_on"]
    board.arm()
    with pytest.raises(Refused, match="on already"):
        board.pulse("coin_lockout")


@pytest.mark.parametrize("machine", [DEMO, demo_whitewood()], ids=["game", "whitewood"])
def test_a_reload_keeps_a_pulse_that_has_only_just_been_tuned(machine):
    simulation, board = idle(machine)
    board.tune("left_pop", 9)
    reloaded = Simulation(machine, games=0, saved=copy_of(simulation.run.machine.saver))
    assert board_on(reloaded).state()["tuned"] == {"left_pop": 9}


@pytest.mark.parametrize("machine", [DEMO, demo_whitewood()], ids=["game", "whitewood"])
def test_a_recording_keeps_the_pulses(machine, tmp_path):
    simulation, board = idle(machine)
    board.tune("left_pop", 9)
    (tmp_path / "t.csv").write_text("".join(f"# {line}\n" for line in board_on(simulation).comments()))
    run = Run(machine, saved_at_start(tmp_path / "t.csv"))
    run.run_to(0)
    assert run.machine.coils.checked_ms(list(machine.coils).index("left_pop"), None) == 9


def test_a_recording_keeps_the_seed(tmp_path):
    simulation, _ = idle()
    simulation.run.machine.game.saved.data["seed"] = 1234
    (tmp_path / "t.csv").write_text("".join(f"# {line}\n" for line in board_on(simulation).comments()))
    assert saved_at_start(tmp_path / "t.csv").data["seed"] == 1234


def test_the_service_menu_tunes_within_the_limits_and_goes_back():
    saved = Saved()
    cabinet = booted(saved)

    def choose(item, times=1):
        for _ in range(20):
            if item in cabinet.display:
                break
            cabinet.hit("right")
        for _ in range(times):
            cabinet.hit("start")

    cabinet.hit("service")
    for item in ("COIL TUNING", "serve"):
        choose(item)
    choose("LONGER", 12)
    assert "30 ms*  max 30" in cabinet.display
    cabinet.advance(1500)
    choose("TEST")
    cabinet.advance(100)
    assert (cabinet.pulses("serve"), saved.data["pulse_us"], saved.data["serial"]) == ([30], {"serve": 30_000}, 1)
    choose("SHORTER", 35)
    assert "0.5 ms*  max 30" in cabinet.display
    for item in ("AS IN THE FILE", "BACK"):
        choose(item)
    assert (cabinet.display[2:], "pulse_us" in saved.data) == (["serve", "20 ms  max 30"], False)


def test_the_line_for_the_machine_file_changes_only_the_pulse():
    row = 'output = "chain:1", pulse_ms = %s, max_pulse_ms = 30, hold_duty = 0.25, continuous = true, wire = %s'
    wire = json.dumps('red "2"')
    machine = parse_machine(f'[switches]\na = {{ input = "gpio:2" }}\n[coils]\nc = {{ {row % (20, wire)} }}', "m.toml")
    assert coil_line("c", machine.coils["c"], 22.5) == f"c = {{ {row % (22.5, wire)} }}"


def test_micropython_tunes_and_accounts_for_its_balls(tmp_path):
    requests = [{"do": "tune", "coil": "launcher", "ms": ms} for ms in (27.5, 36)] + [{"do": "hello"}, {"do": "state"}]
    given = {"table": compile_machine(DEMO), "pulse_us": {"left_power": 33_000, "trough_eject": 10**12}}
    script = Path(__file__).with_name("tuning_on_micropython.py")
    _, refusal, hello, state = run_script(script, given | {"requests": requests}, tmp_path)
    assert "0.5 to 35 ms" in refusal["refused"]
    assert hello["saved"]["pulse_us"] == {"left_power": 33_000, "trough_eject": 30_000, "launcher": 27_500}
    assert ball_locations(state["balls"])["missing"] == 3
