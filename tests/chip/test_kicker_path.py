"""From a kicker's switch to its coil, on the chip."""

import pytest

from backbox.reflex.header import SCAN_US
from backbox_host.emulator.remote import Remote
from backbox_host.machine.reader import parse_machine
from backbox_host.simulation.run import Run
from support import sensed
from support.kicker_machine import KICKERS, MACHINE, PULSE_US, ROUND_US, bouncing, rounds, toggles
from support.on_chip import in_a_copy, powered_on

pytestmark = pytest.mark.chip

MOST_US = {"pico2": 1000, "pico": 1500}
RING_US = 450_000
PROBES = Remote("""
import time
from machine import disable_irq, enable_irq
def hits(machine):
    return list(machine.switches.hits)
measured = []
def listen(machine):
    machine.sensing.listeners += (lambda found, verdict: measured.append([found[6], found[7], verdict]),)
    return True
def measurements(machine):
    return measured
def stall(machine):
    state = disable_irq()
    start = time.ticks_us()
    while time.ticks_diff(time.ticks_us(), start) < 90_000:
        pass
    enable_irq(state)
""")


@pytest.fixture(scope="module")
def wired(chip_name):
    wired = powered_on(MACHINE, chip=chip_name, remote=PROBES)
    wired.boot()
    return wired


def played(wired, edges, start_us=None):
    """Each coil's edges, timed as `edges` are, and each switch's hits. Time 0 is a sample's."""
    start_us = start_us or wired.next_scan_us() + SCAN_US + 3
    for time_us, switch, closed in edges:
        wired.contact_at(start_us + time_us, f"s{switch}", closed)
    wired.chip.run_to(start_us + edges[-1][0] + 15_000)
    hits = PROBES.ask(wired.chip, "hits")
    return [[time_us - start_us for time_us in times] for times in wired.edges_us.values()], hits


def test_no_spike_under_half_a_millisecond_fires_or_counts_at_any_phase(wired):
    spikes = [(length, phase) for length in (20, 120, 260, 300, 360, 430, 495) for phase in range(0, 500, 20)]
    starts = [(2000 * number + phase, length) for number, (length, phase) in enumerate(spikes)]
    edges = [edge for n in KICKERS for at, length in starts for edge in toggles(n, [at + 2 * n, at + 2 * n + length])]
    assert in_a_copy(lambda: played(wired, sorted(edges))) == ([[]] * len(KICKERS), [0] * len(KICKERS))


def test_six_kicks_at_once_are_quick_and_never_long_at_any_phase(wired):
    starts = [ROUND_US * number + phase for number, phase in enumerate((5, 125, 240, 255, 375, 490))]
    times_us = [start + us for start in starts for us in (0, 1200)]
    kicks, _ = in_a_copy(lambda: played(wired, sorted(edge for n in KICKERS[4:] for edge in toggles(n, times_us))))
    for edges in kicks[4:]:
        for start, on, off in zip(starts, edges[::2], edges[1::2], strict=True):
            assert SCAN_US < on - start < MOST_US[wired.chip.name]
            assert PULSE_US - SCAN_US < off - on < PULSE_US + 100


@pytest.mark.parametrize("bursts", [[[0, length] for length in range(500, 1050, 50)], bouncing(1, 12)])
def test_marginal_and_bouncing_closures_kick_and_count_as_on_the_host(wired, bursts):
    edges, run = rounds(bursts), Run(MACHINE, looks=wired.chip.name == "pico2")
    for edge in edges:
        run.set_contact(*edge)
    run.catch_up(edges[-1][0] + 15_000)
    kicks, hits = in_a_copy(lambda: played(wired, edges))
    assert hits == list(run.machine.switches.hits)
    for chip_us, host_us in zip(kicks, run.coil_edges_us, strict=True):
        assert chip_us == pytest.approx(host_us, abs=SCAN_US)
        assert chip_us


def test_the_end_of_the_ring_delays_no_kick_and_passes_no_spike(wired):
    def scenario():
        first_us = wired.chip.first_instruction_us(1)
        end_us = first_us + RING_US * ((wired.chip.now_us + 5000 - first_us) // RING_US + 1)
        closures = [(n, 700 + 500 * (n // 2), 400 if n % 2 else 2000) for n in KICKERS]  # each just before a look
        edges = sorted(edge for n, at, length in closures for edge in toggles(n, [at, at + length]))
        kicks, _ = played(wired, edges, end_us - 2500)
        return [[on - at for on in kicks[n][::2]] for n, at, _ in closures]

    delays = in_a_copy(scenario)
    assert delays[1::2] == [[]] * 5
    assert max(delay for (delay,) in delays[::2]) < MOST_US[wired.chip.name] - 200


def test_a_closure_during_a_stall_counts_and_fires_nothing_at_any_phase(wired):
    def scenario():
        PROBES.order(wired.chip, "stall")
        wired.chip.run_until(lambda: wired.chip.now_us - wired.heartbeat_us[-1] > 2000, 100_000, "stall")
        return played(wired, rounds([[0, 80_000]]))

    assert in_a_copy(scenario) == ([[]] * len(KICKERS), [1] * len(KICKERS))


def test_the_meter_finds_a_kickers_ohms_whether_it_fires_at_a_sample_or_at_a_look(chip_name):
    wired = powered_on(parse_machine(sensed.MACHINE), chip=chip_name, remote=PROBES)
    wired.boot()
    wired.chip.run_for(200_000)
    PROBES.ask(wired.chip, "listen")
    for phase_us in (100, 400):
        closed_us = wired.next_scan_us() + SCAN_US + phase_us
        wired.contact_at(closed_us, "sling", True)
        wired.contact_at(closed_us + 5000, "sling", False)
        wired.chip.run_for(150_000)
    measured, milliohms = PROBES.ask(wired.chip, "measurements"), wired.sensor.circuit.coils["kick"].ohms * 1040
    print(measured, milliohms)
    assert [(least < milliohms < most < 1.3 * least, verdict) for least, most, verdict in measured] == [
        (True, "good")
    ] * 2
