"""Where the balls are, as `status` and the console say it."""

import json
from contextlib import nullcontext
from unittest.mock import MagicMock, patch

import pytest

from backbox.link.state import _account_of
from backbox_host.board.link import LinkLost
from backbox_host.board.link.ball_locations import ball_locations
from backbox_host.cli import main
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.simulation import Simulation
from support.hand_played import HandPlayed
from support.lockstep import board_on


def said(cabinet):
    balls = ball_locations(json.loads(json.dumps(_account_of(cabinet._machine.balls))))
    return balls | {device["name"]: (device["balls"], device["waiting_for"]) for device in balls["devices"]}


def test_a_ball_is_followed_from_the_trough_to_a_saucer():
    cabinet = HandPlayed()
    assert (said(cabinet)["trough"], said(cabinet)["shooter"]) == ((3, "the game to want a ball"), (0, "a ball"))
    cabinet.start()
    cabinet.advance(300)
    assert said(cabinet)["trough"] == (3, "its ball to reach shooter")
    cabinet.serve()
    assert said(cabinet)["shooter"] == (1, "the player to plunge")
    cabinet.plunge()
    cabinet.advance(3000)
    assert (said(cabinet)["playfield"], said(cabinet)["trough"][0]) == (1, 2)
    cabinet.press("hole")
    cabinet.advance(60_000)
    assert said(cabinet)["saucer"] == (1, "repair: its eject failed")


def test_a_missing_ball_is_counted():
    assert said(HandPlayed(home=2))["missing"] == 1


def test_status_gives_the_balls_the_modes_and_the_tuned_pulses(capsys):
    simulation = Simulation(load_machine("demo"), games=0)
    board = board_on(simulation)
    simulation.advance(1_000_000)
    board.tune("chime", 7)
    with patch("backbox_host.cli.status.Board", lambda _: nullcontext(board)):
        assert main(["status"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "trough 3 waiting for the game to want a ball" in text
    assert text.endswith("Modes running: none Tuned pulses: chime 7 ms Switch wear: no switch has moved yet.")


def test_the_running_modes_come_highest_first_with_their_time():
    simulation = Simulation(load_machine("demo"), games=0)
    board = board_on(simulation)
    rules = simulation.run.machine.game.rules
    rules.mode("low", lasts="always").start()
    rules.mode("high", seconds=9, priority=5, lasts="always").start()
    simulation.run.wake()
    simulation.advance(2_000_000)
    modes = [(mode["name"], mode["priority"], round(mode["left_ms"], -2)) for mode in board.state()["modes"]]
    assert modes == [("high", 5, 7000), ("low", 0, 0)]


def test_status_gives_a_rule_error_with_its_place(capsys):
    simulation = Simulation(load_machine("demo"), games=0)
    board = board_on(simulation)
    simulation.run.machine.bus.fault("rule_error", "demo_rules.py:7", 1, "KeyError: x")
    with patch("backbox_host.cli.status.Board", lambda _: nullcontext(board)):
        assert main(["status"]) == 1
    assert "Fault rule_error: demo_rules.py:7 raised an exception" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("reason", "said"),
    [
        ("wrong_pins", "on the main board, where a pin of its machine file could hold a coil on"),
        ("wrong_shunt", "Set shunt_milliohms"),
        ("wrong_supply", "higher voltage"),
        ("wrong_matrix", "Set matrix_board = true"),
        ("no_sensing", "Set current_sense = true"),
        ("later_board", "Update Backbox"),
    ],
)
def test_status_explains_a_board_that_refused_to_start(capsys, reason, said):
    repl = MagicMock()
    repl.return_value.__enter__.return_value.exec.return_value = f"{reason} None"
    with patch.multiple("backbox_host.cli.status", Board=MagicMock(side_effect=LinkLost("silent")), Repl=repl):
        assert main(["status", "--port", "none"]) == 1
    assert said in capsys.readouterr().out
