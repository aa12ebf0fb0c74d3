"""A served simulator keeps its tuned pulses from one start to the next."""

import re
import subprocess
import sys
from contextlib import contextmanager

from backbox_host.board.link import Board


@contextmanager
def started(machine):
    command = [sys.executable, "-m", "backbox_host", "sim", "--machine", machine, "--serve", "0", "--games", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            with Board(re.search(r"socket://[\d.:]+\d", process.stderr.readline())[0]) as board:
                yield board, process
                now_us = board.now_us
                while board.now_us < now_us + 100_000:
                    board.edges()
        finally:
            process.kill()


def test_a_pulse_outlives_even_a_killed_simulator_until_it_is_reset(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    with started("bench") as (board, _):
        board.tune("sling_coil", 7.5)
    with started("demo") as (board, _):
        assert board.state()["tuned"] == {}
    with started("bench") as (board, process):
        assert board.state()["tuned"] == {"sling_coil": 7.5}
        assert "still in use: sling_coil" in process.stderr.readline()
        board.tune("sling_coil", None)
    with started("bench") as (board, _):
        assert board.state()["tuned"] == {}
