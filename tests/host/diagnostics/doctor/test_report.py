import json
import re

import pytest

from backbox_host.cli import main
from backbox_host.diagnostics.doctor.report import MOST_DRAWN, MOST_LISTED, report_page
from backbox_host.diagnostics.doctor.report_data import COLUMNS, Window, gather
from backbox_host.simulation.replaying import Source
from backbox_host.traces import open_trace
from host.diagnostics.doctor.counts import disagreements, listed_switches

BOUNCY = ["1000,lane_a,closed", "1000.4,lane_a,open", "1001.5,lane_a,closed", "1030,lane_a,open"]


@pytest.fixture
def trace(tmp_path):
    def write(rows):
        path = tmp_path / "trace.csv"
        path.write_text("\n".join(["time_ms,switch,state", *rows, ""]))
        return path

    return write


def result(faults, text="words", time_ms=1000):
    fault = {"code": text, "device": "lane_a", "time_ms": time_ms, "message": text, "evidence": text, "remedy": text}
    others = {"skipped": [{"check": text, "why": text}], "warnings": [text]}
    return {"machine": text, "duration_ms": 2 * time_ms, "edges": 4, "faults": [fault] * faults} | others


def test_times_fall_in_their_bins_and_a_window_keeps_the_raw_contact(trace):
    window = Window(1_000_200, 1_060_200)
    times = gather(Source(open_trace(trace(BOUNCY)), "bench"), {"lane_a": [window]})["lane_a"]
    assert (times.hits, times.closures.longest_ms, times.closures.counts.index(1)) == (1, 30, 4)
    assert times.bounces.counts[:4] == [1, 0, 1, 0]
    assert (window.closed_at_start, window.closed_after) == (True, {2: False, 13: True, 298: False})


def test_a_debounced_trace_has_closures_but_claims_no_bounce(trace):
    page = report_page(Source(open_trace(trace(["1000,lane_a,active", "1000.2,lane_a,inactive"])), None), result(1))
    assert "the longest 0.2 ms" in page
    assert "Not known" in page
    assert "raw contact" not in page


def test_text_stays_text_and_nothing_is_fetched(trace):
    page = report_page(Source(open_trace(trace([*BOUNCY, "1500,<script>,1"])), None), result(1, "<script>"))
    assert page.count("&lt;script&gt;") == 11
    assert not re.search(r"<script|src=|href=|url\(", page)


def test_a_faulty_switch_is_marked_and_listed_first_even_with_no_hits(trace):
    source, dead = Source(open_trace(trace(BOUNCY)), "bench"), result(1, "dead")
    dead["faults"][0]["device"] = "lane_b"
    rows = listed_switches(report_page(source, dead))
    assert list(rows.items()) == [("lane_b", (0, 0, True)), ("lane_a", (1, 2, False))]


def test_a_count_that_differs_from_the_list_is_caught(trace):
    source = Source(open_trace(trace(BOUNCY)), "bench")
    assert disagreements(source, result(1, "It had 1 hit.")) == []
    assert [row[0] for row in disagreements(source, result(1, "It had 2 hits."))] == ["hits"]


def test_a_switch_that_is_active_at_the_start_has_had_no_hit(trace):
    assert gather(Source(open_trace(trace(["0,lane_a,active", "50,lane_a,inactive"])), "bench"), {})["lane_a"].hits == 0


def test_the_page_is_bounded(trace):
    rows = [f"{1000 + at},lane_a,{at % 2}" for at in range(10_000)]
    page = report_page(Source(open_trace(trace(rows)), "bench"), result(5000, "x" * 9000, 6000))
    assert (page.count('class="finding"'), page.count("the whole trace</")) == (MOST_LISTED, MOST_DRAWN)
    assert max(line.count("H") for line in re.findall(r' d="(.*?)"', page)) <= COLUMNS + 2
    assert len(page) < 1_500_000
    assert "--json has them all" in page


def test_the_command_exits_1_only_with_findings(trace, tmp_path, capsys):
    assert main(["doctor", str(trace(BOUNCY))]) == 0
    assert "taken from the trace" in capsys.readouterr().err
    stuck, page = trace(["1000,lane_a,closed", "90000,lane_a,closed"]), tmp_path / "a.html"
    assert main(["doctor", str(stuck), "--machine", "bench", "--json", "--html", str(page)]) == 1
    assert [fault["code"] for fault in json.loads(capsys.readouterr().out)["faults"]] == ["stuck_closed"]
    assert 'class="contact"' in page.read_text()


def test_a_wrong_call_spoils_no_file(trace, tmp_path):
    path, page = trace(BOUNCY), tmp_path / "old.html"
    page.write_text("old")
    before = path.read_text()
    for arguments in ([path, "--html", path], [path, "--seconds", 1], [tmp_path / "nothing", "--html", page]):
        assert main(["doctor", *map(str, arguments)]) == 2
    assert (path.read_text(), page.read_text()) == (before, "old")
