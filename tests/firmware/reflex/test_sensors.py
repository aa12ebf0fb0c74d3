import random

import pytest

from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.keys.switches import KINDS
from backbox_host.machine.reader import parse_machine
from support.play_edges import play


def switches(count=1, keys='kind = "rollover"'):
    rows = [f's{n} = {{ input = "chain:{n}", {keys} }}' for n in range(count)]
    return compile_machine(parse_machine("\n".join(["[switches]", *rows])))


def events(table, *times_us):
    """Toggles switch 0 at each time, closing first. Gives each event with its date in milliseconds."""
    edges = [(time_us, 0, at % 2 == 0, False) for at, time_us in enumerate(times_us)]
    return [(scan / 2, event) for scan, _, event in play(table, edges)["log"]]


@pytest.mark.parametrize("kind", KINDS)
def test_at_every_phase_a_short_closure_counts_and_a_spike_does_not(kind):
    table = switches(keys=f'kind = "{kind}"')
    for start in range(10_000, 10_500, 25):
        assert [event for _, event in events(table, start, start + 1200)] == ["hit", "released"]
        assert events(table, start, start + 300) == []


@pytest.mark.parametrize("kind", ["rollover", "target"])
def test_six_milliseconds_of_any_bounce_at_both_ends_is_one_hit(kind):
    table, rng = switches(keys=f'kind = "{kind}"'), random.Random(1)
    for _ in range(200):
        start = 10_000 + rng.randrange(500)
        bursts = [sorted(rng.sample(range(at, at + 6000), 2 * rng.randrange(6) + 1)) for at in (start, start + 9000)]
        assert [event for _, event in events(table, *bursts[0], *bursts[1])] == ["hit", "released"]


def test_an_event_is_dated_at_its_first_contact():
    bouncing = (10_000, 10_300, 11_200, 40_000, 41_200, 42_000)
    assert events(switches(), *bouncing) == [(10, "hit"), (40, "released")]


def test_an_earlier_spike_does_not_date_a_hit():
    assert events(switches(), 10_000, 10_300, 20_000) == [(20, "hit")]


def test_closing_and_opening_times_are_separate():
    table = switches(keys="close_ms = 10, open_ms = 2")
    assert events(table, 10_000, 19_000) == []
    assert len(events(table, 10_000, 20_000, 22_000, 32_000)) == 4
    assert len(events(table, 10_000, 20_000, 21_400, 32_000)) == 2


def test_a_normally_closed_switch_is_hit_when_it_opens():
    log = play(switches(keys="normally_closed = true"), [(10_000, 0, False, False)])["log"]
    assert log == [[20, "s0", "hit"]]


def test_all_switches_at_once_are_all_counted():
    edges = [(time_us, n, time_us == 10_000, False) for time_us in (10_000, 12_000) for n in range(128)]
    log = play(switches(128), edges)["log"]
    assert sorted(log) == sorted([scan, f"s{n}", e] for n in range(128) for scan, e in ((20, "hit"), (24, "released")))


def test_every_debounced_edge_counts_however_close():
    edges = [(10_000, 0, on, True) for on in (True, False, True, True, False)]
    assert [event for *_, event in play(switches(), edges)["log"]].count("hit") == 3
