"""The parts of `backbox test-board` that need no chip: its question, its verdict, and a port that comes back."""

import io
import json
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from backbox_host import BackboxError
from backbox_host.board.bare_board_test import judging, plan, procedure
from backbox_host.board.flashing import CHIPS, LinkError
from backbox_host.board.flashing.identity import Identity
from backbox_host.cli import main
from backbox_host.cli import test_board as command
from backbox_host.electronics.pcb.main_board import COIL_PINS
from backbox_host.machine.model import BoardPins


def observations(**heard):
    seen = procedure.Observations(Identity(CHIPS["pico2"], "1.28.0"), 150, 1)
    seen.heard.update(heard)
    return seen


@pytest.mark.parametrize(
    ("typed", "is_terminal", "status", "is_run"),
    [
        ("y\n", False, 2, False),
        ("\n", True, 1, False),
        ("", True, 1, False),
        ("no\n", True, 1, False),
        ("Y\n", True, 1, True),
    ],
)
def test_it_touches_the_board_only_after_a_yes_at_a_terminal(typed, is_terminal, status, is_run, monkeypatch, capsys):
    terminal, observe = io.StringIO(typed), MagicMock(return_value=observations())
    terminal.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stdin", terminal)
    monkeypatch.setattr(command, "observe", observe)
    assert (main(["test-board", "--port", "board"]), observe.called) == (status, is_run)
    assert "drives GPIO 26, 27 and 28" in capsys.readouterr().err


def test_its_pins_reach_no_coil_and_no_coil_power_on_the_default_wiring():
    pins = BoardPins()
    assert not set(plan.PINS) & {
        *COIL_PINS,
        pins.heartbeat,
        pins.out_data,
        pins.out_clock,
        pins.out_latch,
        pins.out_enable,
    }


def test_what_was_not_measured_is_no_pass(monkeypatch, capsys):
    monkeypatch.setattr(command, "observe", lambda *_: observations(heap=[[200_000]]))
    assert main(["test-board", "--port", "board", "--yes", "--json"]) == 1
    result = json.loads(capsys.readouterr().out)
    assert (result["passed"], result["figures"]["heap_free_kb"]["met"]) == (False, True)
    assert len(result["not_measured"]) == len(judging.ROWS) - 1


@pytest.mark.parametrize(
    ("heard", "key"),
    [
        ({"taps": [["idle", [12_000, None], []]]}, "unanswered"),
        ({"taps": [["cold", [12_000], [0, 500, 1000, 2100, 2600, 3100]]]}, "scan_jitter_us"),
        ({"pulses": [[[100, 35_000]]]}, "pulse_error_us"),
        ({"pulses": [[[]]]}, "pulse_error_us"),
        ({"pulses": [[[0, 8000, 12_000, 13_500, 17_000, 17_500]]]}, "hold_error_us"),
        ({"stall": [[[100, 1000], [0, 500, 995, 1500]]]}, "guard_cut_off_us"),  # the scan ended it, before the stall
        ({"flash_write": [[[0, 500, 1000, 2500, 600_000, 600_500]]]}, "flash_stall_ms"),
        ({"hang": [[300]]}, "watchdog_ms"),
    ],
)
def test_a_bad_time_fails_its_row(heard, key):
    assert [figure.key for figure in judging.figures(observations(**heard)) if not figure.met] == [key]


class Usb:
    """A board whose port is away for three tries, and then has another name. Another board has taken its own."""

    def __init__(self, monkeypatch, word):
        self.tries, self.repl = [], MagicMock()
        self.repl.__enter__().exec.return_value = f"{word}\n"
        self.repl.__exit__.return_value = False
        monkeypatch.setattr(procedure, "Repl", self.open)
        monkeypatch.setattr(procedure.list_ports, "comports", self.ports)
        monkeypatch.setattr(procedure, "_POLL_S", 0)
        self.looks = 0

    def ports(self):
        self.looks += 1
        ours = [SimpleNamespace(device="second", serial_number="ours")] * (self.looks > 3)
        return [SimpleNamespace(device="first", serial_number="theirs"), *ours]

    def open(self, port):
        self.tries.append(port)
        if len(self.tries) < 3:
            raise (BackboxError, LinkError)[len(self.tries) - 1]("not ready")
        return self.repl


@pytest.mark.parametrize(("word", "hang"), [(plan.HANG_MARK | 1499, [[1499]]), (0, [])])
def test_the_same_board_is_found_again_after_the_reset(word, hang, monkeypatch):
    usb, seen = Usb(monkeypatch, word), observations()
    procedure._read_hang("first", "ours", seen)
    assert (usb.tries, seen.heard["hang"], "lost power" in str(seen.problem)) == (["second"] * 3, hang, not hang)
    usb.repl.__enter__().restart.assert_called_once()


def test_a_board_that_stays_away_is_a_failure(monkeypatch):
    usb, seen = Usb(monkeypatch, 0), observations()
    monkeypatch.setattr(procedure, "_RETURN_S", -1)
    procedure._read_hang("first", "ours", seen)
    assert (usb.tries, "did not come back" in seen.problem) == ([], True)
