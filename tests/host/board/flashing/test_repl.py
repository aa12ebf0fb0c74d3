"""Running code on a board."""

from dataclasses import replace

import pytest

from backbox_host.board.flashing import BoardError, LinkError, Repl, repl
from backbox_host.board.link.simulator_server import served
from backbox_host.cli import main
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.simulation import Simulation
from host.board.flashing.fake_chip import PICO, PICO2


@pytest.fixture
def timeouts(monkeypatch):
    return lambda **limits: monkeypatch.setattr(repl, "SOCKET_TIMEOUTS", replace(repl.SOCKET_TIMEOUTS, **limits))


def test_commands_share_globals_and_return_what_they_print(board):
    with Repl(board.port) as link:
        assert link.exec("balls = 3") == ""
        assert link.exec("") == ""
        assert link.exec("print(balls)\nprint('é')") == "3\né\n"


@pytest.mark.parametrize("identity", [PICO, PICO2])
def test_only_the_watchdogs_enable_bit_is_cleared(make_board, identity):
    board = make_board(**identity)
    with Repl(board.port):
        assert board.chip.mem32 == {identity["watchdog"]: 0x07000000}


def test_an_exception_on_the_board_leaves_it_usable(board):
    with Repl(board.port) as link:
        with pytest.raises(BoardError, match="reported ValueError: tilt") as caught:
            link.exec("raise ValueError('tilt')")
        assert caught.value.reason == "ValueError: tilt"
        assert link.exec("print(1)") == "1\n"


def test_restart(board):
    with Repl(board.port) as link:
        link.restart()
    board.settle()
    assert board.chip.restarts == 1


def test_a_booting_board_is_interrupted_again(board, timeouts):
    timeouts(interrupt_s=0.001)
    board.missed_interrupts = 2
    with Repl(board.port) as link:
        assert link.exec("print(1)") == "1\n"


def test_a_silent_port(board, timeouts):
    timeouts(interrupt_s=0.02, first_word_s=0.05)
    board.missed_interrupts = 10**6
    with pytest.raises(LinkError, match=r"does not answer\. Check"), Repl(board.port):
        pass


@pytest.mark.parametrize("command", ["flash --machine demo", "test-board --yes"])
def test_the_simulator_says_at_once_that_it_is_no_board(command, capsys):
    with served(Simulation(load_machine("demo"))) as port:
        assert main([*command.split(), "--port", port]) == 2
    assert f"{port} is the simulator" in capsys.readouterr().err


def test_a_program_that_ignores_ctrl_c(board, timeouts):
    timeouts(interrupt_s=0.02, silence_s=0.05)
    board.missed_interrupts, board.chatter = 10**6, b"busy\r\n"
    with pytest.raises(LinkError, match="does not stop for Ctrl-C"), Repl(board.port):
        pass


def test_a_board_that_falls_silent(board, timeouts):
    timeouts(silence_s=1)
    board.hangs_on = b"forever"
    with pytest.raises(LinkError, match="stopped answering"), Repl(board.port) as link:
        link.exec("forever()")


def test_a_command_has_a_deadline_even_while_the_board_talks(board, timeouts):
    timeouts(command_s=-1)
    with pytest.raises(LinkError, match="stopped answering"), Repl(board.port):
        pass


def test_a_board_that_is_unplugged(board):
    with Repl(board.port) as link:
        board.chip.cut_at = board.chip.steps + 1
        with pytest.raises(LinkError, match="was disconnected"):
            link.exec("print(1)")
