"""The monitor, the scope, the doctor and the report give one bounce, and it is the simulator's own."""

import random
import re
from statistics import fmean

import pytest

from backbox_host.board.live.bounce import Contact, Movement
from backbox_host.board.live.debouncer import Debouncer
from backbox_host.board.live.monitor import Monitor
from backbox_host.diagnostics.doctor import examine
from backbox_host.diagnostics.doctor.report import report_page
from backbox_host.diagnostics.doctor.report_data import gather
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield import contacts
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.replaying import Source
from backbox_host.traces import TraceWriter, open_trace

DEMO = load_machine("demo")


def worked(monkeypatch, switch, kind, presses=100):
    """The raw edges of a switch that is worked again and again, and the start and true bounce of each movement."""
    rng, truth, bounces = random.Random(switch), [], contacts._Contact.bounces

    def noted(contact, time_us, active):
        truth.append((time_us, (delays_us := bounces(contact, time_us, active))[-1]))
        return delays_us

    monkeypatch.setattr(contacts._Contact, "bounces", noted)
    simulated, edges, time_us = contacts.Contacts(DEMO, 1, [Fault(kind, switch)] if kind else []), [], 0
    for movement in range(2 * presses):
        time_us += rng.randrange(45_000 if kind else 8000, 200_000) if movement % 2 else rng.randrange(400_000, 900_000)
        simulated.set(time_us, switch, movement % 2 == 0)
    edges = simulated.pop(time_us + 10**6)
    return edges, truth


def as_source(edges, path):
    with path.open("w") as file:
        writer = TraceWriter(file)
        for time_us, switch, closed in edges:
            writer.write(time_us, list(DEMO.switches)[switch], closed)
    return Source(open_trace(path), DEMO)


@pytest.mark.parametrize("kind", ["worn", None])
@pytest.mark.parametrize("switch", ["lane_f", "right_button", "left_sling", "right_eos", "spinner_switch"])
def test_all_four_tools_give_the_true_bounce(monkeypatch, tmp_path, switch, kind):
    edges, truth = worked(monkeypatch, switch, kind)
    true_us, end_us = [bounce_us for _, bounce_us in truth], edges[-1][0] + 10**6

    on_the_scope = {change.time_us - change.lead_us: change.bounce_us for change in Debouncer(DEMO).feed(edges, end_us)}
    assert list(on_the_scope.items()) == truth

    monitor = Monitor(DEMO, None)
    monitor.take(edges, end_us)
    assert monitor.switches()[switch]["longest_bounce_ms"] == max(true_us) / 1000

    source = as_source(edges, tmp_path / "t.csv")
    histogram = gather(source, {})[switch].bounces
    assert (sum(histogram.counts), histogram.longest_ms) == (len(truth), max(true_us) / 1000)
    assert sum(histogram.counts[histogram.bounds_ms.index(7) + 1 :]) == (len(truth) if kind else 0)

    worn = [row["evidence"] for row in examine(source)["faults"] if row["code"] == "worn_contact"]
    said = f"200 of its last 200 movements bounced for {fmean(true_us) / 1000:.1f} ms"
    assert [evidence.startswith(said) for evidence in worn] == [True] * bool(kind)


def movements(times_ms, switch="lane_f"):
    contact = Contact(DEMO, switch)
    found = [row for at, ms in enumerate(times_ms) for row in contact.edge(round(ms * 1000), at % 2 == 0)]
    return found + contact.wait(10**9)


def test_spikes_are_no_movement_and_a_short_hit_is_two():
    assert movements([100, 100.4, 115, 115.6]) == []
    assert movements([100, 100.3, 101, 105, 105.5, 106]) == [
        Movement(100_000, True, 1000),
        Movement(105_000, False, 1000),
    ]


def test_a_spinners_turns_are_not_bounce():
    assert movements(range(100, 500, 4), "spinner_switch") == []


def test_the_doctor_calls_a_slowly_turned_worn_spinner_worn(monkeypatch, tmp_path):
    edges, _ = worked(monkeypatch, "spinner_switch", "worn", presses=10)
    found = examine(as_source(edges, tmp_path / "t.csv"))["faults"]
    assert [(row["code"], row["device"]) for row in found] == [("worn_contact", "spinner_switch")]


def test_a_finding_gives_the_input_and_wire_and_a_wide_gap_is_drawn_close_up(tmp_path):
    lane = list(DEMO.switches).index("lane_f")
    edges = [(n * 20_000_000 + at, lane, not at) for n in range(1, 6) for at in (0, 1500)]
    result = examine(source := as_source(edges, tmp_path / "t.csv"))
    assert [(row["code"], row["input"], row["wire"]) for row in result["faults"]] == [
        ("wide_gap", "chain:5", "white-blue")
    ]
    page = report_page(source, result)
    assert "lane_f on chain input 5, wire white-blue" in page
    assert re.search(r"10 ms around the finding \(dashed\): 2 edges", page)
