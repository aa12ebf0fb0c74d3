"""The clock wraps every 6.2 days. What was last used that long ago, or half as long, behaves as if it were new."""

import pytest

from backbox.reflex.header import CLOCK_MASK, SCAN_US, scans_between
from backbox_host import replay
from backbox_host.board.link.raw_edges import RawEdges
from backbox_host.machine.compiler import compile_machine
from support import play_edges
from support.hand_played import HandPlayed
from support.real_micropython import run_script
from support.sample_machines import CASES, bench, lengths, matrix_bench

WRAP_US = (CLOCK_MASK + 1) * SCAN_US
FIRST_US = 1_000_100


def twice(machine, gap_us):
    """A flip on each side, and a sling that machine-guns, and then the same again."""
    once = [(0, 0, True), (10_000, 1, True), (100_000, 0, False), (110_000, 1, False)]
    once += [(50_000 * n + 20_000 * opens, 4, not opens) for n in range(20) for opens in (0, 1)]
    edges = [(FIRST_US + start + at, switch, on, False) for start in (0, gap_us) for at, switch, on in sorted(once)]
    return {"table": compile_machine(machine), "edges": edges}


def assert_alike(result, gap_us):
    coil_edges = [row for row in result["log"] if isinstance(row[1], int)]
    first = [row for row in coil_edges if row[0] < gap_us]
    assert len(first) > 50
    assert [[at - gap_us, *rest] for at, *rest in coil_edges[len(first) :]] == first
    assert result["faults"] == [["chatter", "sling_switch", 2]]


# Just short of a wrap, the old heat lies ahead. Just past it, the old rest and release do, and then the last hit.
GAPS_US = [WRAP_US + after_us for after_us in (-39_500_000, -4_000_000, 45_000, 110_000, 1_000_000)]


@pytest.mark.parametrize("machine", [bench, matrix_bench])
@pytest.mark.parametrize("gap_us", GAPS_US)
def test_coils_act_the_same_a_wrap_later(machine, gap_us):
    assert_alike(play_edges.play(**twice(machine(), gap_us)), gap_us)


def test_and_so_on_micropython(tmp_path):
    results = run_script(play_edges.__file__, [twice(matrix_bench(), gap_us) for gap_us in GAPS_US], tmp_path)
    for result, gap_us in zip(results, GAPS_US, strict=True):
        assert_alike(result, gap_us)


def test_six_days_later():
    result = replay(CASES / "coils/six-days-later.csv", "bench")
    assert (lengths(result["coils"]["left_power"]["on"]), result["faults"]) == (pytest.approx([40, 40], abs=0.5), [])


@pytest.fixture
def table():
    """With no attract mode, so that days pass quickly."""
    table = HandPlayed()
    table._machine.game._attract.stop()
    return table


def test_the_main_loops_times_never_come_to_look_recent(table):
    machine = table._machine
    table.hit("bob")
    machine.bus.fault("dead", "target")
    machine.lights.flash(0, 10_000)
    for days_us in (WRAP_US // 2 + 5_000_000, WRAP_US // 2 - 4_950_000):
        table.advance(days_us / 1000)
        assert scans_between(machine.switches.changed_at[0], machine.bus.now) > 24 * 7_200_000
        assert machine.balls.searcher.quiet_ms() > 24 * 3_600_000
        assert 24 * 7_200_000 < (machine.bus.now - machine.bus.faults[0].scan) & CLOCK_MASK < CLOCK_MASK // 2
    assert machine.lights.covers == []


def test_a_log_with_days_between_its_entries_keeps_its_later_times():
    edges = RawEdges(bench(), 0)
    later = CLOCK_MASK // 4 * 3
    list(edges.entries([0, 0xFFFF]))
    first, second = edges.entries([later, 0xFFFB, later + 100, 0xFFFF])
    assert second[0] - first[0] == 100 * SCAN_US
