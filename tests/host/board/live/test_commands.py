import json
import re
import signal
import sys
from dataclasses import replace

import pytest

from backbox_host import replay
from backbox_host.board.link import LinkLost
from backbox_host.board.link.simulator_server import served
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.simulation import Simulation

START = ([(0, "lane_a", False)], 1_000_000)
HIT = ([(1_100_000, "lane_a", True), (1_100_400, "lane_a", False), (1_100_800, "lane_a", True)], 1_120_000)
RELEASE = ([(1_150_000, "lane_a", False)], 3_000_000)


def test_monitor_shows_name_input_wire_and_bounce(backbox, plug_in):
    switches = plug_in(START, HIT, RELEASE).machine.switches
    switches["lane_a"] = replace(switches["lane_a"], wire="red\x1bblue")
    status, out, _ = backbox("monitor")
    assert status == 0
    assert "1.100 s lane_a GPIO 8 red blue active 0.8 ms" in " ".join(out.split())


@pytest.mark.parametrize(("is_terminal", "flags", "beeps"), [(True, [], 1), (True, ["--quiet"], 0), (False, [], 0)])
def test_monitor_beeps_at_a_hit(backbox, plug_in, monkeypatch, is_terminal, flags, beeps):
    plug_in(START, HIT, RELEASE)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    assert backbox("monitor", *flags)[1].count("\a") == beeps


def test_monitor_tells_of_each_gap_once(backbox, plug_in):
    plug_in(START, LinkLost("gone"), LinkLost("gone"), (*HIT, 7), RELEASE)
    _, out, err = backbox("monitor", "--json")
    assert [err.count(words) for words in ("was lost", "is back", "dropped")] == [1, 1, 1]
    result = json.loads(out)
    assert (result["dropped"], result["link_losses"], result["switches"]["lane_a"]["hits"]) == (7, 1, 1)


@pytest.mark.parametrize("last_signal", [signal.SIGINT, signal.SIGTERM])
def test_a_recording_is_whole_as_it_goes_and_ends_at_its_end_time(backbox, plug_in, tmp_path, last_signal):
    out, midway = tmp_path / "a.csv", []
    handler = signal.getsignal(last_signal)
    plug_in(START, (*HIT, 2), lambda: midway.append(out.read_text()), RELEASE, last_signal=last_signal)
    status, _, err = backbox("record", out)
    assert (status, signal.getsignal(last_signal)) == (0, handler)
    assert "1100.800,lane_a,closed\n# Edges were dropped before 1.120 s: 2.\n" in midway[0]
    assert "# a scripted board\n0.000," in midway[0]
    assert "dropped" in err
    report = replay(out, "bench")
    assert (report["duration_ms"], sum(row["hits"] for row in report["switches"].values())) == (4000, 1)


@pytest.mark.parametrize(("echo_s", "status"), [(60, 0), (-1, 130)])
def test_only_a_later_second_interrupt_cuts_it_short(backbox, plug_in, monkeypatch, echo_s, status):
    monkeypatch.setattr("backbox_host.board.live.listening._ECHO_S", echo_s)
    plug_in(START, lambda: signal.raise_signal(signal.SIGINT))
    assert backbox("monitor")[0] == status


def test_record_replaces_a_file_only_when_forced(backbox, plug_in, tmp_path):
    out = tmp_path / "a.csv"
    out.write_text("precious")
    plug_in(START)
    status, _, err = backbox("record", "--out", out)
    assert (status, "--force" in err, out.read_text()) == (2, True, "precious")
    assert backbox("record", out, "--force")[0] == 0
    assert out.read_text().startswith("# backbox trace")


def test_record_says_when_it_cannot_write(backbox, plug_in, tmp_path):
    plug_in(START)
    status, _, err = backbox("record", tmp_path / "no" / "a.csv")
    assert (status, "cannot be written" in err) == (2, True)


def test_the_black_box(backbox, plug_in, tmp_path):
    out = tmp_path / "a.csv"
    plug_in()
    assert (backbox("record", out, "--black-box")[0], out.exists()) == (1, False)
    plug_in(black_box=[(0, 0, False), (1_000_000, 0, True)])
    assert backbox("record", out, "--black-box")[0] == 0
    assert sum(row["hits"] for row in replay(out, "bench")["switches"].values()) == 1


def test_the_live_doctor_adds_the_boards_faults_once(backbox, plug_in, tmp_path):
    faults = [
        {"code": code, "device": device, "time_ms": 0, "count": 1, "message": "So says the board."}
        for code, device in (("stuck_closed", "lane_a"), ("overheated", "sling"))
    ]
    plug_in(START, HIT, ([], 90_000_000, 3), faults=faults)
    status, out, _ = backbox("doctor", "--json", "--html", tmp_path / "a.html")
    result = json.loads(out)
    found = [(fault["code"], "from_board" in fault) for fault in result["faults"]]
    assert (status, found) == (1, [("stuck_closed", False), ("overheated", True)])
    assert "dropped" in result["warnings"][0]
    assert re.search(r"before listening began</small></h3>\s*<p>So says the board\.", (tmp_path / "a.html").read_text())


def test_a_served_simulation_is_recorded(backbox, tmp_path):
    machine = load_machine("demo")
    with served(Simulation(machine, games=0)) as url:
        assert backbox("record", tmp_path / "a.csv", "--port", url, "--seconds", 0.3)[0] == 0
    assert list(replay(tmp_path / "a.csv")["switches"]) == list(machine.switches)


def test_the_live_doctor_refuses_another_machines_file_before_it_listens(backbox, plug_in):
    plug_in(START, HIT)
    status, _, err = backbox("doctor", "--machine", "demo")
    assert (status, "lacks the board's switch" in err, "Listening" in err) == (2, True, False)


def test_monitor_lists_events_and_says_that_they_are_worked_out(backbox, plug_in):
    plug_in(START, HIT, RELEASE)
    _, out, err = backbox("monitor", "--events")
    assert (out.count("top.lit"), "lane_a.hit" in out, "worked out" in err) == (1, False, True)
    plug_in(START, HIT, RELEASE)
    result = json.loads(backbox("monitor", "--events", "--json")[1])
    assert [event["name"] for event in result["events"]] == ["lane_a.hit", "top.lit", "lane_a.released"]
    assert backbox("monitor", "--machine", "bench")[0] == 2
