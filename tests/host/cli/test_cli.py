import json
import os
import shutil
import subprocess
import sys
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from backbox_host import replay
from backbox_host.cli import main
from backbox_host.common.bundle import MACHINES
from backbox_host.common.trace_comments import MID_GAME
from backbox_host.simulation.run import Run
from support.sample_machines import CASES


@pytest.fixture
def backbox(capsys):
    def call(*arguments):
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return call


def test_check_counts(backbox):
    status, out, _ = backbox("check", "bench", "--json")
    assert (status, [json.loads(out)[key] for key in ("switches", "coils", "flippers")]) == (0, [8, 4, 2])


def test_a_missing_file_is_one_message_and_status_2(backbox, tmp_path):
    for command in ("check", "replay"):
        status, out, err = backbox(command, tmp_path / "nothing", "--json")
        assert (status, out, err.count("\n")) == (2, "", 1)


def test_a_fault_is_status_1_and_says_what_to_do(backbox):
    status, out, _ = backbox("replay", CASES / "stuck-sling.csv", "--machine", "bench")
    assert status == 1
    assert "stuck_closed: sling_switch stays active. Free the blade" in out


def test_a_summarys_memory_does_not_grow_with_pwm_pulses(backbox, tmp_path):
    def hold(seconds):
        trace = tmp_path / "hold.csv"
        trace.write_text(f"time_s,switch,state\n1,right_button,closed\n{1 + seconds},right_button,open\n")
        tracemalloc.start()
        try:
            out = backbox("replay", trace, "--machine", "bench")[1]
            return int(out.split("right_coil")[1].split()[0].replace(",", "")), tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    hold(1)  # imports what the command needs
    (few, short_peak), (many, long_peak) = hold(1), hold(20)
    assert many - few > 3000
    assert long_peak - short_peak < 8 * (many - few)  # less than a pointer for each


def test_a_coils_totals_are_those_of_its_pulses(tmp_path):
    (trace := tmp_path / "t.csv").write_text("time_ms,switch,state\n1000,right_button,1\n1000,left_button,1\n")
    totals = replay(trace, "bench", totals_only=True)["coils"]
    assert totals["left_hold"]["times_on"] == 1  # and still on at the end
    for name, row in replay(trace, "bench")["coils"].items():
        lengths = [end - start for start, end in row["on"]]
        expected = {"times_on": len(lengths), "longest_ms": max(lengths, default=0), "total_ms": sum(lengths)}
        assert totals[name] == pytest.approx(expected)


def test_a_simulated_games_summary_keeps_no_pulses(backbox, monkeypatch):
    kept, report = [], Run.report
    monkeypatch.setattr(Run, "report", lambda run, now_us: kept.extend(run.coil_edges_us) or report(run, now_us))
    assert "Times on" in backbox("sim", "--seconds", 10)[1]
    assert max(map(len, kept)) <= 1


def test_warnings_stay_off_stdout(backbox):
    status, out, err = backbox("replay", CASES / "clock-steps-back.log", "--json")
    assert (status, json.loads(out)["switches"], err.count("\n")) == (0, {"s_lane": {"hits": 3}}, 2)


def test_a_misspelt_switch_is_refused_by_line(backbox, tmp_path):
    (tmp_path / "t.csv").write_text("time_ms,switch,state\n5,Lane A,1\n6,lain_b,1\n")
    status, _, err = backbox("replay", tmp_path / "t.csv", "--machine", "bench")
    assert (status, err) == (2, f"{tmp_path / 't.csv'}:3: the machine has no switch 'lain_b'. Did you mean 'lane_b'?\n")


@pytest.mark.parametrize("case", ["spinner-while-flipping", "single-wound-hold", "held-at-power-on"])
def test_a_written_vcd_replays_to_the_same_result(tmp_path, case):
    first = replay(CASES / f"{case}.csv", "bench", vcd=tmp_path / "out.vcd")
    assert replay(tmp_path / "out.vcd", "bench") == first


def test_the_vcd_never_replaces_the_trace(backbox, tmp_path):
    (tmp_path / "t.csv").write_text("time_ms,switch,state\n")
    assert backbox("replay", tmp_path / "t.csv", "--vcd", tmp_path / "t.csv")[0] == 2


def test_a_debounced_press_at_power_on_counts_but_fires_nothing(tmp_path):
    (tmp_path / "t.csv").write_text("time_ms,switch,state\n0,left_button,active\n0,sling_switch,active\n")
    result = replay(tmp_path / "t.csv", "bench")
    assert (result["switches"]["sling_switch"]["hits"], any(c["on"] for c in result["coils"].values())) == (1, False)


def test_the_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[3], check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    script = """
import backbox, backbox_host.common.bundle as bundle, backbox_host.cli as cli, pathlib
assert all(pathlib.Path.cwd() in path.parents for path in (bundle.MAIN_PY, bundle.FIRMWARE_PACKAGE))
commands = ["demo classic --json", "check classic --json", "flash --machine bench --to-dir out --json"]
raise SystemExit(any(cli.main(command.split()) for command in commands))"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True, text=True)
    assert done.stdout.count('"warnings": []') == done.stdout.count('"warnings"') >= 2
    assert {"main.py", "machine.tab", "backbox"} <= {path.name for path in (tmp_path / "out").iterdir()}


@pytest.mark.parametrize(
    "command",
    [
        "sim --machine m.txt --seconds 1 --trace m.txt",
        "sim --machine m.txt --seconds 1 --html demo_rules.py",
        "sim --seconds 1 --trace board.csv",
        "sim --seconds 1 --trace new --html ./new",
        "replay board.csv --machine m.txt --vcd m.txt",
        "replay board.csv --vcd other.toml",
        "doctor board.csv --machine m.txt --html demo_rules.py",
        "rig --shots 1 --draw other.toml",
        "rig --shots 1 --draw board.csv",
    ],
)
def test_no_output_replaces_a_source_or_a_recording(backbox, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    shutil.copy(MACHINES / "demo.toml", "m.txt")
    shutil.copy(MACHINES / "bench.toml", "other.toml")
    shutil.copy(MACHINES / "demo_rules.py", ".")
    Path("board.csv").write_text("# Recorded from Night Flight.\ntime_ms,switch,state\n5,lane_f,closed\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, _, err = backbox(*command.split())
    assert (status, "another name" in err) == (2, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_simulated_trace_may_be_written_again(backbox, tmp_path):
    assert [backbox("sim", "--seconds", 1, "--trace", tmp_path / "t.csv")[0] for _ in range(2)] == [0, 0]


def test_a_replay_warns_of_a_recording_that_began_in_a_game(tmp_path):
    (path := tmp_path / "t.csv").write_text(f"# {MID_GAME}\ntime_ms,switch,state\n")
    assert ["may be false" in warning for warning in replay(path, "demo")["warnings"]] == [True]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("sim --speed 2", "goes with --serve"),
        ("sim --games 0", "0 with --serve"),
        ("sim --games 1000000000", "Use 1 to"),
        ("status --port 127.0.0.1:7777", "socket://"),
    ],
)
def test_a_wrong_call_gets_its_remedy(backbox, command, said):
    status, _, err = backbox(*command.split())
    assert (status, said in err) == (2, True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["check", "bench"], ["sim", "--seconds", "20", "--json"]])
def test_a_full_disk_on_stdout_is_one_message(arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run([sys.executable, "-m", "backbox_host", *arguments], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.splitlines()[-1:], b"Traceback" in done.stderr) == (
        2,
        [b"The output could not be written (No space left on device). Free some space."],
        False,
    )


@pytest.mark.parametrize("name", ["$end", "a $end b", "\\$end", "$var"])
def test_any_name_survives_a_vcd(tmp_path, name):
    (tmp_path / "t.csv").write_text(f"time_ms,switch,state\n100,{name},closed\n200,{name},open\n")
    replay(tmp_path / "t.csv", vcd=tmp_path / "t.vcd")
    assert replay(tmp_path / "t.vcd")["switches"] == {name: {"hits": 1}}
