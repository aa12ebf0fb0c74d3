"""The chip's coil edges against the host's, for the same contacts.

Long quiet gaps are cut short, since an emulated second takes several. BACKBOX_WHOLE_CASES=1 keeps them.
"""

import os

import pytest

from backbox.reflex.header import SCAN_US
from backbox_host.simulation.replaying import Source, play
from backbox_host.simulation.run import Run
from backbox_host.traces import open_trace
from support.on_chip import in_a_copy, powered_on
from support.sample_machines import CASES, bench, chained_bench

pytestmark = pytest.mark.chip

LONGEST_GAP_US = 10**9 if os.environ.get("BACKBOX_WHOLE_CASES") else 45_000


@pytest.fixture(scope="module", params=[bench, chained_bench])
def booted(request, chip_name):
    wired = powered_on(request.param(), chip=chip_name)
    wired.boot()
    return wired


def shortened(edges):
    cut_us = last_us = 0
    for time_us, *rest in edges:
        cut_us += max(0, time_us - last_us - LONGEST_GAP_US) // SCAN_US * SCAN_US
        last_us = time_us
        yield time_us - cut_us, *rest


@pytest.mark.parametrize("trace", sorted(CASES.glob("*.csv")), ids=lambda path: path.stem)
def test_coil_edges_match_the_host_within_one_scan(booted, trace):
    machine, names = booted.machine, list(booted.machine.switches)
    edges = list(shortened(Source(open_trace(trace), machine).edges()))
    run = Run(machine, looks=booted.chip.name == "pico2")
    play(run, iter(edges))

    def on_the_chip():
        wired = booted
        if at_power_on := [edge for edge in edges if edge[0] == 0]:
            wired = powered_on(machine, chip=booted.chip.name)
            for _, switch, closed, _ in at_power_on:
                wired.set_contact(names[switch], closed)
            wired.boot()
        start_us = wired.next_scan_us()
        for time_us, switch, closed, _ in edges:
            wired.contact_at(start_us + time_us, names[switch], closed)
        wired.chip.run_to(start_us + edges[-1][0] + 50_000)
        return [[time_us - start_us for time_us in times] for times in wired.edges_us.values()]

    for chip_us, host_us in zip(in_a_copy(on_the_chip), run.coil_edges_us, strict=True):
        assert chip_us == pytest.approx(host_us, abs=SCAN_US)
