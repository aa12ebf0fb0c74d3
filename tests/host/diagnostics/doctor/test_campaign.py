"""One seed of each kind by default.

BACKBOX_CAMPAIGN=full runs the campaign of docs/verification.md; -s prints it.
"""

import os

import pytest

from backbox_host.diagnostics.doctor import examine
from backbox_host.simulation.replaying import Source
from backbox_host.traces import open_trace
from host.diagnostics.doctor.counts import disagreements
from host.diagnostics.doctor.fault_campaign import DEMO, KINDS, is_right, on_a_matrix, plan, record

FULL = os.environ.get("BACKBOX_CAMPAIGN") == "full"
FIRST = int(os.environ.get("BACKBOX_FIRST_SEED", 400))
SEEDS = range(FIRST, FIRST + int(os.environ.get("BACKBOX_SEEDS", 20))) if FULL else [0]


@pytest.fixture
def findings(tmp_path):
    def examined(machine, trace):
        (path := tmp_path / "run.csv").write_text(trace)
        result = examine(source := Source(open_trace(path), machine))
        assert disagreements(source, result) == []
        return result["faults"]

    return examined


def test_seeded_faults_are_named(findings):
    missed = []
    for name, kind in KINDS.items():
        for seed in SEEDS:
            machine, fault = plan(name, seed)
            found = findings(machine, record(machine, seed, [fault], kind.longest_s))
            if not is_right(name, machine, fault, found):
                missed.append((name, seed, fault, [(finding["code"], finding["device"]) for finding in found]))
        print(f"{name}: {len(SEEDS) - sum(row[0] == name for row in missed)} of {len(SEEDS)}")
    print(*missed, sep="\n")
    assert len(missed) <= int(0.01 * len(SEEDS) * len(KINDS)), missed
    assert len({name for name, *_ in missed}) == len(missed), missed


def test_healthy_games_give_no_findings(findings):
    false = []
    for seed in SEEDS:
        if FULL:
            false += findings(DEMO, record(DEMO, seed))
        machine = on_a_matrix(seed)
        false += findings(machine, record(machine, seed + 1000, games=2 if FULL else 1))
    print(f"false findings: {len(false)}", *false, sep="\n")
    assert len(false) <= FULL, false


def test_a_pulse_that_a_shorted_driver_cut_off_is_its_effect(findings):
    machine, fault = plan("shorted_driver", 403)
    (finding,) = findings(machine, record(machine, 403, [fault], KINDS["shorted_driver"].longest_s))
    assert (finding["code"], "pulse dropped (chime)" in finding["evidence"]) == ("shorted_driver", True)
