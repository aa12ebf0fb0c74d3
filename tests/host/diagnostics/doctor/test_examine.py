from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import pytest

from backbox_host import replay
from backbox_host.diagnostics.doctor import examine
from backbox_host.diagnostics.doctor.dead_switches import Silence
from backbox_host.machine.keys.switches import Switch
from backbox_host.machine.keys.values import Port
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.replaying import Source
from backbox_host.traces import open_trace
from host.diagnostics.doctor.fault_campaign import DEMO, record
from support.hand_played import game_file
from support.real_data import real

CASES = Path(__file__).parents[3] / "cases"
FAULTY = {
    "stuck-sling": [("stuck_closed", "sling_switch")],
    "machine-gun-sling": [("chatter", "sling_switch")],
    "broken-eos": [("eos_missing", "left_eos")],
}


def examined(path, machine=None):
    return examine(Source(open_trace(path), machine))


def named(report):
    return [(fault["code"], fault["device"]) for fault in report["faults"]]


def skipped(report):
    return {row["check"] for row in report["skipped"]}


@pytest.fixture
def written(tmp_path):
    def write(rows):
        if not isinstance(rows, str):
            rows = "time_ms,switch,state\n" + "".join(f"{ms:.3f},{name},{state}\n" for ms, name, state in sorted(rows))
        (path := tmp_path / "trace.csv").write_text(rows)
        return path

    return write


def taps(switch, times_ms, length_ms=20):
    return [row for ms in times_ms for row in ((ms, switch, "closed"), (ms + length_ms, switch, "open"))]


@pytest.mark.parametrize("path", sorted(CASES.glob("*.csv")), ids=lambda path: path.stem)
def test_the_bench_cases(path):
    expected = FAULTY.get(path.stem, [])
    assert named(examined(path, "bench")) == expected
    guessed = examined(path)
    assert named(guessed) == [row for row in expected if row[0] != "eos_missing"]
    assert "eos_missing" in skipped(guessed)


def test_a_real_chattering_outhole_is_named():
    report = examined(real("logs/haunted-house-bad-outhole.log"))
    assert named(report) == [("chatter", "s_main_outhole")]
    assert "1,535 hits" in report["faults"][0]["evidence"]
    assert "worn_contact" in skipped(report)


@pytest.mark.parametrize("log", ["greek-gods-two-games", "brooks-and-dunn-old-format"])
def test_real_spinners_and_flipper_buttons_are_sound(log):
    assert named(examined(real(f"logs/{log}.log"))) == []


def test_a_spinner_may_rest_closed(written):
    path = written([(1000, "spinner_switch", "closed"), (600_000, "spinner_switch", "open")])
    assert named(examined(path, "bench")) == named(examined(path)) == []


@pytest.mark.parametrize(
    ("turns_ms", "expected"), [([50], [("spinner_drag", "spinner_switch")]), ([50, 55, 61, 68, 77, 89, 105, 128], [])]
)
def test_a_spinner_drags_if_it_stops_dead_after_one_fast_turn(written, turns_ms, expected):
    closures_ms = [ms for hit_ms in range(1000, 20_000, 5000) for ms in accumulate(turns_ms, initial=hit_ms)]
    assert named(examined(written(taps("spinner_switch", closures_ms)), "bench")) == expected


@pytest.mark.parametrize("under_mpf", [False, True])
def test_a_drop_target_may_stay_down_whatever_its_kind(written, under_mpf):
    log = "12:00:00.000 : I <<<<<<< 'd1' active >>>>>>>\n12:01:00.000 : I <<<<<<< 'd1' inactive >>>>>>>\n"
    assert named(examined(written(log if under_mpf else taps("d1", [1000], 60_000)), game_file())) == []


def test_a_flipper_button_may_cradle_but_not_for_ever(written):
    def held(ms):
        rows = taps("left_button", [1000], ms) + taps("left_eos", [1026], ms - 10)
        return named(examined(written(rows), "bench"))

    assert held(60_000) == []
    assert held(200_000) == [("stuck_closed", "left_button")]


def test_a_switch_that_falls_silent_is_dead_with_no_machine_file(written):
    rows = taps("ramp", range(1000, 600_000, 3000)) + taps("gate", range(2000, 200_000, 6000))
    assert named(examined(written(rows))) == [("dead", "gate")]


@pytest.mark.parametrize(("silent_balls", "expected"), [(3, []), (9, [("dead", "target")])])
def test_a_switch_that_is_hit_once_a_ball_is_dead_within_three_games(written, silent_balls, expected):
    starts_ms = range(1000, (9 + silent_balls) * 40_000, 40_000)
    rows = taps("lane", starts_ms) + taps("target", [ms + 2000 for ms in starts_ms[:9]])
    rows += taps("spin", range(2000, starts_ms.stop, 5000))
    machine = replace(game_file(), game=None, drop_targets={})
    assert [row for row in named(examined(written(rows), machine)) if row[0] == "dead"] == expected


def test_the_lane_that_every_plunge_reaches_is_dead_within_three_short_games(written, monkeypatch):
    monkeypatch.setattr(Silence, "_left_out", lambda *_: None)  # which needs longer games
    report = examined(written(record(DEMO, 203, [Fault("dead", "lane_y", 4.7)])), DEMO)
    assert named(report) == [("dead", "lane_y")]
    assert "simulated balls" in report["faults"][0]["evidence"]


def test_switches_that_flicker_together_are_one_fault(written):
    names = [f"opto_{at}" for at in range(5)]
    machine = MachineFile(switches={name: Switch(input=Port("chain", at)) for at, name in enumerate(names)})
    (fault,) = examined(written([row for name in names for row in taps(name, [1000, 5000])]), machine)["faults"]
    assert (fault["code"], fault["switches"]) == ("supply_or_cable", names)


@pytest.mark.parametrize(
    ("ends_ms", "codes"), [([60_000] * 3, {"supply_or_cable"}), ([60_000, 70_000, 80_000], {"stuck_closed"})]
)
def test_switches_that_stick_together_are_one_fault_only_if_they_clear_together(written, ends_ms, codes):
    machine = MachineFile(switches={f"lane_{at}": Switch(input=Port("chain", at), kind="rollover") for at in range(3)})
    rows = [row for name, end_ms in zip(machine.switches, ends_ms, strict=True) for row in taps(name, [0], end_ms)]
    assert {code for code, _ in named(examined(written(rows), machine))} == codes


def test_under_mpf_an_eject_that_the_log_never_shows_is_no_fault(tmp_path):
    changes = [(0, "start_button", "active"), (1, "start_button", "inactive")]
    changes += [(50 + place, f"trough_{place}", "inactive") for place in (1, 2, 3)]
    lines = [f"12:00:{s:02}.000 : INFO [SwitchController] <<<<<<< '{name}' {to} >>>>>>>" for s, name, to in changes]
    (path := tmp_path / "mpf.log").write_text("\n".join(lines))
    machine = replace(DEMO, game=replace(DEMO.game, free_play=True))
    assert "eject_failed" in [fault["code"] for fault in replay(path, machine)["faults"]]
    report = examined(path, machine)
    assert (named(report), "ball_devices" in skipped(report), report["edges"]) == ([], True, 5)


def test_a_ghost_names_its_rectangle(written):
    places = {"lock": 0, "saucer": 1, "lane": 8, "sling": 9}
    kinds = {"lock": "ball", "saucer": "ball", "lane": "rollover", "sling": "kicker"}
    switches = {name: Switch(input=Port("matrix", at), kind=kinds[name]) for name, at in places.items()}
    rows = taps("lock", [500], 9000) + taps("saucer", [900], 9000)
    rows += taps("lane", [2000, 4000]) + taps("sling", [2000, 3000, 4000])
    (fault,) = examined(written(rows), MachineFile(switches=switches))["faults"]
    assert (fault["code"], fault["device"], set(fault["switches"])) == ("matrix_ghost", "lock", set(places))
    assert fault["message"].startswith("sling closes as a ghost")


@pytest.mark.parametrize(("kind", "code"), [("worn", "worn_contact"), ("chattering", "chatter")])
def test_a_worn_spinner_is_told_from_one_that_chatters(written, kind, code):
    """With this seed, the worn one's bounces pass for chatter too."""
    trace = record(DEMO, 801, [Fault(kind, "spinner_switch")], 100)
    assert named(examined(written(trace), DEMO)) == [(code, "spinner_switch")]


def test_two_faults_are_two_findings(written):
    faults = [Fault("stuck", "lane_l"), Fault("chattering", "left_sling")]
    report = examined(written(record(DEMO, 1, faults, 25)), DEMO)
    assert sorted(named(report)) == [("chatter", "left_sling"), ("stuck_closed", "lane_l")]


def test_a_wire_s_effects_are_folded_in(written):
    (fault,) = examined(written(record(DEMO, 1, [Fault("lost_supply", "lane_f", 5)], 30)), DEMO)["faults"]
    assert "stuck closed (lane_f)" in fault["evidence"]


@pytest.mark.parametrize(
    ("faults", "expected"), [([], []), ([Fault("broken_eos", "left")], [("eos_missing", "left_eos")])]
)
def test_a_recording_that_starts_in_a_game_is_replayed_as_a_whitewood(written, faults, expected):
    comment, header, *rows = record(DEMO, 2, faults, 90).splitlines()
    late = [row for row in rows if float(row.split(",")[0]) > 4000]
    report = examined(written("\n".join([comment, header, *late, ""])), DEMO)
    assert named(report) == expected
    assert "ball_devices" in skipped(report)


@pytest.mark.parametrize("bounce_ms", [0.3, 1.1, 1.6])
def test_a_flipper_button_that_bounces_is_still_seen_to_kick_in_a_game(written, bounce_ms):
    """The kick begins at the first touch, and the press is dated from when the contact settles."""
    presses = range(5000, 12_000, 1000)
    rows = [(0, switch, "closed") for switch in DEMO.ball_devices["trough"].switches]
    rows += taps("coin_slot", [1000], 100) + taps("start_button", [2000], 100)
    rows += taps("left_eos", [ms + 15 for ms in presses], 150)
    rows += taps("left_button", [ms + 0.1 for ms in presses], 0.2)
    rows += taps("left_button", [ms + 0.1 + bounce_ms for ms in presses], 150)
    assert "ball_devices" not in skipped(examined(written(rows), DEMO))
