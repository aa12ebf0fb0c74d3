"""A healthy machine gives no finding, wherever its recording began. The slow tier makes 300 recordings."""

import random

import pytest

from backbox_host.board.live.recorder import Recorder
from backbox_host.diagnostics.doctor import examine
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.replaying import Source
from backbox_host.traces import open_trace
from host.diagnostics.doctor.fault_campaign import DEMO, on_a_matrix
from support.lockstep import board_on
from support.sample_machines import CASES, demo_whitewood

POLL_US = 100_000


def recordings(simulation, folder, spans_us):
    """Records each (start, end) as `backbox record` does. They may overlap."""
    board_on(simulation)
    polls_us = range(POLL_US, max(end for _, end in spans_us) + POLL_US, POLL_US)
    open_ones = {}
    for time_us in sorted({*polls_us, *(time_us for span in spans_us for time_us in span)}):
        simulation.advance(max(0, time_us - simulation.now_us))
        for span, (board, recorder) in list(open_ones.items()):
            recorder.take(board.edges(), board.now_us)
            if time_us >= span[1]:
                recorder.__exit__()
                del open_ones[span]
                yield folder / f"{span[0]}.csv"
        for span in spans_us:
            if span[0] == time_us:
                open_ones[span] = (board := board_on(simulation)), Recorder(folder / f"{time_us}.csv", board)


def findings(path, machine):
    return [(row["code"], row["device"]) for row in examine(Source(open_trace(path), machine))["faults"]]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 21))])
def test_recordings_begun_at_random_moments(seed, tmp_path):
    rng = random.Random(seed)
    machine = (DEMO, load_machine("demo"), on_a_matrix(seed), DEMO, demo_whitewood())[seed % 5]
    starts_us = [1000 * rng.randrange(300, rng.choice((8000, 300_000, 300_000))) for _ in range(15 if seed else 6)]
    spans_us = [(start_us, start_us + 1000 * rng.randrange(10_000, 60_000)) for start_us in starts_us]
    simulation = Simulation(machine, seed, games=1000)
    found = {path.name: findings(path, machine) for path in recordings(simulation, tmp_path, spans_us)}
    assert (found, simulation.run.faults()) == ({f"{start_us}.csv": [] for start_us in starts_us}, [])


@pytest.mark.parametrize("path", sorted((CASES / "operator").iterdir()), ids=lambda path: path.stem)
def test_recordings_from_the_first_release(path):
    assert findings(path, "demo") == []


@pytest.mark.parametrize(
    ("fault", "start_s", "expected"),
    [
        (Fault("stuck", "left_sling"), 20, ("stuck_closed", "left_sling")),
        (Fault("stuck", "left_eos"), 20, ("stuck_closed", "left_eos")),
        (Fault("weak_coil", "trough_eject"), 0.5, ("eject_failed", "trough")),
    ],
)
def test_a_recording_still_shows_a_real_fault(tmp_path, fault, start_s, expected):
    simulation = Simulation(DEMO, 1, faults=[fault])
    if fault.kind == "weak_coil":
        simulation.world.stage.later(1, lambda: simulation.world.stage.strengths.update(trough_eject=0))
    (path,) = recordings(simulation, tmp_path, [(int(start_s * 1e6), 50_000_000)])
    assert findings(path, DEMO) == [expected]
