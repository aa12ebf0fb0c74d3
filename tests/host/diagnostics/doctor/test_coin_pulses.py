"""A bill acceptor's pulses, and a coin switch that really chatters."""

import random
from itertools import accumulate

import pytest

from backbox_host.diagnostics.doctor import examine
from backbox_host.simulation.replaying import Source
from backbox_host.traces import open_trace
from support.hand_played import game_file


def faults(tmp_path, periods_ms, on_ms, machine):
    rows = [f"{ms},coin,closed\n{ms + on_ms},coin,open\n" for ms in accumulate(periods_ms, initial=1000)]
    (path := tmp_path / "trace.csv").write_text("time_ms,switch,state\n" + "".join(rows))
    return [(row["code"], row["device"]) for row in examine(Source(open_trace(path), machine))["faults"]]


@pytest.mark.parametrize("machine", [None, game_file()], ids=["guessed", "known"])
@pytest.mark.parametrize(
    ("periods_ms", "on_ms"), [([100] * 79, 50), ([60, 61, 59] * 26, 30), ([100, 100, 100, 300] * 20, 50)]
)
def test_a_note_is_no_fault(tmp_path, machine, periods_ms, on_ms):
    assert faults(tmp_path, periods_ms, on_ms, machine) == []


def test_an_uneven_pace_is_chatter(tmp_path):
    periods_ms = random.Random(1).choices(range(35, 130), k=60)
    assert ("chatter", "coin") in faults(tmp_path, periods_ms, 8, game_file())
