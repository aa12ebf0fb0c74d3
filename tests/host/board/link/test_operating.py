"""What an operator does between games, over the link to a simulated machine."""

from dataclasses import replace

import pytest

from backbox.game.fault_clearing import clear_fault
from backbox.game.walking import set_walking
from backbox_host import Cabinet
from backbox_host.board.link import Refused
from backbox_host.cli import main
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.simulation import Simulation
from support.hand_played import HandPlayed
from support.lockstep import board_on
from support.pretend_mpf import Mpf
from support.sample_machines import demo_whitewood

DEMO = load_machine("demo")


def idle(*faults, machine=DEMO, games=0):
    simulation = Simulation(machine, games=games, faults=faults)
    board = board_on(simulation)
    simulation.advance(1_000_000)
    return simulation, board


def tap(simulation, board, switch, ms=100):
    for active in (True, False):
        board.press(switch, active)
        simulation.advance(1000 * ms)


def faults(board):
    return [(fault["code"], fault["device"]) for fault in board.state()["faults"]]


@pytest.mark.parametrize("switch", ["left_sling", "tilt_bob", "left_eos", "left_button", "spinner_switch", "lane_f"])
def test_any_switch_that_chatters_on_an_idle_machine_is_a_fault(switch):
    simulation, board = idle(Fault("chattering", switch))
    simulation.advance(20_000_000)
    assert faults(board) == [("chatter", switch)]


def test_a_mashed_worn_button_and_a_flicked_spinner_are_no_chatter():
    simulation, board = idle(Fault("worn", "left_button"))
    for _ in range(150):
        tap(simulation, board, "left_button", 60)
    cabinet = Cabinet("demo")
    for _ in range(20):
        for turn in range(60):
            for move in (cabinet.press, cabinet.release):
                move("spinner_switch")
                cabinet.advance(2.2 * 1.05**turn)
    assert (faults(board), cabinet.faults, cabinet.hits("spinner_switch")) == ([], [], 1200)


def test_a_hot_coil_is_refused_at_once_and_every_pulse_that_was_taken_fired():
    simulation, board = idle()
    taken, refusal = 0, None
    while not refusal:
        board.arm()
        try:
            board.pulse("left_power")
            taken += 1
        except Refused as error:
            refusal = str(error)
        simulation.advance(100_000)
    assert ("too hot" in refusal, len(simulation.run.coil_edges_us[0]) // 2, faults(board)) == (True, taken, [])


def test_arming_behind_an_open_door_is_refused():
    simulation, board = idle()
    board.press("coin_door", True)
    simulation.advance(100_000)
    with pytest.raises(Refused, match="the door is open"):
        board.arm()


@pytest.mark.parametrize("machine", [DEMO, demo_whitewood()])
def test_in_a_walk_every_switch_is_counted_and_none_does_anything(machine):
    simulation, board = idle(machine=machine)
    board.walk(True)
    before = board.state()
    for switch in [*machine.switches, "coin_slot", "start_button"]:
        if switch not in before["active"]:
            tap(simulation, board, switch, 1500)
    state = board.state()
    assert (sum(state["hits"].values()), state["lines"][1].strip()) == (34, "COILS ARE OFF")
    board.walk(False)
    simulation.advance(60_000_000)
    state = board.state()
    assert (state["faults"], state["audits"], state["scores"], state["blocked"]) == ([], {}, [0], False)
    assert not any(simulation.run.coil_edges_us)
    if machine.game:
        tap(simulation, board, "coin_slot")
        tap(simulation, board, "start_button")
        assert board.state()["ball"] == 1


def test_a_walk_does_not_end_a_game_unasked_and_ends_ten_minutes_after_its_host_has_gone():
    simulation, board = idle()
    for switch in ("coin_slot", "start_button"):
        tap(simulation, board, switch)
    with pytest.raises(Refused, match="a game is on"):
        board.walk(True)
    board.walk(True, end_game=True)
    simulation.run.catch_up(simulation.now_us + 599_000_000)
    assert simulation.run.machine.reflex.is_blocked()
    simulation.run.catch_up(simulation.now_us + 601_000_000)
    assert not simulation.run.machine.reflex.is_blocked()


def test_a_door_that_was_opened_in_a_walk_keeps_the_coils_off():
    simulation, board = idle()
    board.walk(True)
    board.press("coin_door", True)
    simulation.advance(100_000)
    board.walk(False)
    assert board.state()["why_blocked"] == "coils are off: the door is open"


def test_a_fault_is_cleared_only_once_it_is_mended():
    simulation, board = idle()
    board.press("left_sling", True)
    simulation.advance(7_000_000)
    with pytest.raises(Refused, match="still active"):
        board.clear("stuck_closed", "left_sling")
    board.press("left_sling", False)
    simulation.advance(100_000)
    board.clear("stuck_closed", "left_sling")
    assert (faults(board), simulation.run.faults()) == ([], [])
    tap(simulation, board, "left_sling", 7000)
    assert faults(board) == [("stuck_closed", "left_sling")]


def test_the_service_menu_clears_a_fault():
    cabinet = Cabinet("demo")
    cabinet.hit("left_sling", 7000)
    for switch in ("service_button", *["right_button"] * 3, "start_button", "start_button"):
        cabinet.hit(switch)
    assert cabinet.faults == []


def test_the_table_shows_a_switch_as_the_firmware_reads_it():
    simulation, _ = idle(Fault("stuck", "lane_f"), Fault("dead", "trough_1"))
    assert {"lane_f", "trough_1"} & simulation.frame().switches == {"lane_f"}


@pytest.mark.parametrize("first", [None, "plunge", "left_button"])
def test_coin_and_start_give_a_person_a_game_of_their_own(first):
    simulation, board = idle(games=1000)
    simulation.advance(10_000_000)
    assert (len(board.state()["scores"]) > 1, board.state()["player"]) == (True, "automatic")
    if first:
        board.plunge() if first == "plunge" else tap(simulation, board, first)
        assert (len(board.state()["scores"]) > 1, board.state()["player"]) == (True, "person")
    for switch in ("coin_slot", "start_button"):
        tap(simulation, board, switch)
    assert [board.state()[key] for key in ("scores", "ball", "player")] == [[0], 1, "person"]
    tap(simulation, board, "coin_slot")
    assert board.state()["ball"] == 1


def test_arming_ends_the_automatic_players_game():
    simulation, board = idle(games=1000)
    simulation.advance(10_000_000)
    board.arm()
    simulation.advance(200_000)
    board.pulse("knocker")
    simulation.advance(100_000)
    assert len(simulation.run.coil_edges_us[list(DEMO.coils).index("knocker")]) == 2


@pytest.mark.parametrize("machine", [demo_whitewood(), replace(DEMO, mode="lisy")])
def test_a_machine_that_nobody_plays_is_never_finished(machine):
    assert not idle(machine=machine)[0].starter.finished


def test_it_is_served_for_as_long_as_it_is_asked_to_be(capsys):
    assert main(["sim", "--mode", "lisy", "--serve", "0", "--games", "0", "--seconds", "0.2", "--json"]) == 0
    assert '"simulated_s": 0.2' in capsys.readouterr().out


def walked(table, *steps):
    """Each step is a switch and its new level, or None to end the walk."""
    for step in ("begin", *steps):
        if step in ("begin", None):
            set_walking(table._machine, bool(step))
            table._run.wake()
        else:
            (table.press if step[1] else table.release)(step[0])
        table.advance(1500)
    table.advance(60_000)


def test_a_ball_that_is_moved_by_hand_in_a_walk_is_counted_once():
    table = HandPlayed()
    table.start()
    table.play_a_ball()
    table.press("hole")
    table.advance(600)
    table._machine.game.abandon()
    walked(table, ("hole", False), ("t3", True), None)
    assert (table.faults, table.pulses("pop_out"), table._machine.balls.known) == ([], [], 3)


def test_a_finger_that_is_still_on_a_switch_as_the_walk_ends_is_no_ball():
    table = HandPlayed()
    walked(table, ("hole", True), None, ("hole", False))
    table.start()
    assert (table.faults, table.pulses("pop_out"), table.ball) == ([], [], 1)


def test_clearing_too_many_balls_goes_back_to_the_files_count():
    table = HandPlayed()
    table.hit("jam", 6000)
    table.advance(60_000)
    assert ("too_many_balls", "trough") in table.faults
    clear_fault(table._machine, "too_many_balls", "trough")
    assert table._machine.balls.installed == 3


def test_mpf_hears_nothing_of_a_walk_but_where_it_left_the_switches():
    mpf = Mpf()
    walked(mpf, ("lane_a", True), ("lane_a", False), ("lane_b", True), None)
    assert list(mpf.send(41, 41)) == [0x87, 127]
