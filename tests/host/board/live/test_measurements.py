"""The coils' measurements and faults, through the link's commands."""

import json

import pytest

from backbox_host.board.live.measurement_recorder import MeasurementRecorder
from support.lockstep import board_on, in_lockstep
from support.sensed import Sensed


@pytest.mark.parametrize("fault", ["shorted_driver:kick@0.1", "shorted_driver:kick@1.5", "stuck_sensor:shunt"])
def test_a_recording_gives_the_doctor_the_boards_finding_even_from_before_it_began(backbox, tmp_path, fault):
    table = Sensed(tmp_path, fault)
    with in_lockstep(table.simulation) as url:
        recorded = json.loads(backbox("record", tmp_path / "a.csv", "--port", url, "--seconds", 3, "--json")[1])
    status, out, _ = backbox("doctor", tmp_path / "a.csv", "--machine", tmp_path / "machine.toml", "--json")
    (finding,) = json.loads(out)["faults"]
    assert (status, recorded["measurements"] > 0, [(finding["code"], finding["device"])]) == (1, True, table.faults)
    assert table.details in finding["evidence"]


def test_status_and_monitor_show_the_fault(backbox, tmp_path):
    table = Sensed(tmp_path, "open_coil:kick")
    table.pulse("kick")
    with in_lockstep(table.simulation) as url:
        for command in (["status"], ["monitor", "--seconds", 1]):
            assert backbox(*command, "--port", url)[1].count("Fault open_coil: kick drew no current") == 1


def test_a_recorder_that_falls_behind_says_how_many_it_missed(tmp_path):
    table, comments, told = Sensed(tmp_path), [], []
    board = board_on(table.simulation)
    recorder = MeasurementRecorder(board, comments.append, told.append)
    table.pulse(*["post"] * 20)
    board.edges()
    recorder.catch_up()
    assert (recorder.written, recorder.dropped, comments[:1]) == (16, 4, told)
