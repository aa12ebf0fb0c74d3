"""The same samples give the same events and coil edges, wherever and however the firmware runs."""

import random

import pytest

from backbox.reflex.header import CLOCK_MASK
from backbox_host.machine.compiler import compile_machine
from support import play_edges
from support.real_micropython import run_script
from support.sample_machines import bench, chained_bench, matrix_bench


def random_run(seed):
    rng = random.Random(seed)
    table = compile_machine((bench, chained_bench, matrix_bench, matrix_bench)[seed % 4]())
    time_us, edges, closed = 0, [], [False] * 8
    switch = 0
    for _ in range(500):
        time_us += rng.choice((0, 10, 500, rng.randrange(700), rng.randrange(5000), rng.randrange(60_000)))
        time_us += 400_000 * (rng.random() < 0.01)
        switch = rng.choice((switch, rng.randrange(8)))
        closed[switch] = not closed[switch]
        edges.append((time_us, switch, closed[switch], seed % 3 == 0 and switch % 2 == 0))
    return {"table": table, "edges": edges}


def ways(run):
    wraps_halfway = CLOCK_MASK - run["edges"][-1][0] // 1000
    return [run | {"jump": jump, "start_scan": start} for jump in (True, False) for start in (0, wraps_halfway)]


@pytest.mark.parametrize("seed", range(12))
def test_jumping_stepping_and_the_clock_wrapping_agree(seed):
    first, *others = (play_edges.play(**way) for way in ways(random_run(seed)))
    assert len(first["log"]) > 200
    assert others == [first] * 3


def test_micropython_agrees_with_cpython(tmp_path):
    runs = [random_run(seed) for seed in range(24)]
    results = run_script(play_edges.__file__, [way for run in runs for way in ways(run)], tmp_path)
    assert results == [result for run in runs for result in [play_edges.play(**run)] * 4]
