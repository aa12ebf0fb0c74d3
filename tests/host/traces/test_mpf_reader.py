from collections import Counter
from pathlib import Path

import pytest

from backbox_host.traces import open_trace
from support.real_data import real

CASES = Path(__file__).parents[2] / "cases"


def log(*stamps):
    """A log in which one switch turns active and inactive by turns."""
    return "".join(
        f"{stamp} : INFO [SwitchController] <<<<<<< 's_a' {'inactive' if n % 2 else 'active'} >>>>>>>\n"
        for n, stamp in enumerate(stamps)
    )


@pytest.mark.parametrize(
    "line",
    [
        "2016-03-26 19:48:57,{ms} : INFO : SwitchController : <<<<< switch: s_start, State:{bit} >>>>>",
        "2017-03-18 22:02:48,{ms} : SwitchController : <<<<<<< 's_start' {word} >>>>>>>",
        "2022-03-18 22:02:48,{ms} : INFO : SwitchController : <<<<<<< 's_start' {word} >>>>>>>",
        "2024-03-18 22:02:48,{ms} : INFO : SwitchController : <<<<<<< 's_start' {word} (muted) >>>>>>>",
        "22:02:48.{ms} : INFO [SwitchController] <<<<<<< 's_start' {word} >>>>>>>",
        "2024-03-18T21:00:00.000 pi mpf[7]: 22:02:48.{ms} : INFO [SwitchController] <<<<<<< 's_start' {word} >>>>>>>",
    ],
)
def test_every_format(saved, line):
    lines = ["Traceback", line.format(ms="014", bit=1, word="active"), line.format(ms="139", bit=0, word="inactive")]
    trace = open_trace(saved("\n".join(lines)))
    assert trace.kind == "mpf"
    assert list(trace.edges()) == [(1_000_000, "s_start", True, True, 2), (1_125_000, "s_start", False, True, 3)]
    assert trace.warnings == []


def test_a_clock_that_steps_back_warns_once_and_keeps_the_spacing():
    trace = open_trace(CASES / "clock-steps-back.log")
    trace.survey()
    assert [edge[0] // 1000 for edge in trace.edges()] == [1000, 1000, 2100, 2130, 2130, 2170]
    assert trace.warnings == [f"{trace.path}:5: the clock steps back by 2.630 s. Later edges keep their spacing."]


@pytest.mark.parametrize(
    ("before", "after", "gap_ms", "warnings"),
    [
        ("2025-12-31 23:59:59,900", "2026-01-01 00:00:00,100", 200, 0),
        ("23:59:59.900", "00:00:00.100", 200, 0),
        ("00:00:00.100", "23:59:59.900", 0, 1),
        ("02:59:59.900", "02:00:00.100", 0, 1),
        ("08:00:00.000", "21:00:00.000", 13 * 3_600_000, 0),
        ("20:00:00.000", "09:00:00.000", 13 * 3_600_000, 1),
    ],
)
def test_midnight_and_steps(saved, before, after, gap_ms, warnings):
    trace = open_trace(saved(log(before, after)))
    assert [edge[0] for edge in trace.edges()] == [1_000_000, 1_000_000 + gap_ms * 1000]
    assert len(trace.warnings) == warnings


def test_warnings_are_bounded(saved):
    trace = open_trace(saved(log(*(f"10:00:00.{999 - n}" for n in range(100)))))
    assert list(trace.edges()) == list(trace.edges())
    assert len(trace.warnings) == 21
    assert trace.warnings[-1] == f"{trace.path}:22: more warnings from here on are not shown."


def test_a_repeated_state_is_kept_and_a_cut_line_is_skipped(saved):
    trace = open_trace(saved(log("10:00:00.000") + log("10:00:01.000") + log("10:00:02.000")[:-14]))
    assert [edge[:3] for edge in trace.edges()] == [(1_000_000, "s_a", True), (2_000_000, "s_a", True)]
    repeated, cut = trace.warnings
    assert ":2: s_a is active twice running" in repeated
    assert ":3: the switch line is cut short" in cut


def test_a_switch_first_seen_inactive_was_active(saved):
    survey = open_trace(saved(log("10:00:00.000", "10:00:01.000").replace("'s_a' inactive", "'s_b' inactive"))).survey()
    assert (survey.names, survey.active_at_start) == (["s_a", "s_b"], {"s_b"})


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("2022-03-18 22:02:48,014 : INFO : Machine : Starting\n", ": the log has no switch lines"),
        (log(""), ":1: the switch line has no time"),
        (log("2022-02-30 10:00:00,000"), ":1: 2022-02-30 is not a date"),
        (log("2022-01-01 10:00:00,000", "2022-03-01 10:00:00,000"), ":2: this line is past the 30 days"),
    ],
)
def test_a_bad_log_is_refused(refusal, content, start):
    assert refusal(content).startswith(start)


@pytest.mark.parametrize(
    ("name", "count", "hits"),
    [
        ("greek-gods-two-games", 3296, {"s_orbit_spinner": 65, "s_olympus_spinner": 57, "s_left_flipper": 204}),
        ("haunted-house-bad-outhole", 3113, {"s_main_outhole": 1535}),
        ("brooks-and-dunn-old-format", 212, {"s_leftflipper": 15}),
    ],
)
def test_real_logs(name, count, hits):
    trace = open_trace(real(f"logs/{name}.log"))
    edges = list(trace.edges())
    counted = Counter(switch for _, switch, active, _, _ in edges if active)
    assert len(edges) == count
    assert {switch: counted[switch] for switch in hits} == hits
    assert trace.warnings == []
