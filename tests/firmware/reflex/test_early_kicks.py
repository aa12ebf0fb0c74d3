import pytest

from backbox.reflex.header import CLOCK_MASK
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.reader import parse_machine
from backbox_host.simulation.run import Run
from support.kicker_machine import KICKERS, MACHINE, PULSE_US, bouncing, rounds, toggles
from support.play_edges import play
from support.sample_machines import matrix_bench


def played(edges, machine=MACHINE, looks=True):
    run = Run(machine, looks=looks)
    run.keep_events()
    for edge in edges:
        run.set_contact(*edge)
    run.catch_up(edges[-1][0] + 50_000)
    return run


@pytest.mark.parametrize("kicker", [0, 1, 9])
def test_a_kick_comes_within_three_quarters_of_a_millisecond_and_is_never_longer(kicker):
    for start in range(10_000, 10_500, 10):
        on, off = played(toggles(kicker, [start, start + 1000])).coil_edges_us[kicker]
        assert (500 <= on - start < 750, off - on in (PULSE_US, PULSE_US - 250)) == (True, True)


def test_no_spike_of_half_a_millisecond_or_less_fires_at_any_phase():
    spikes = [(length, phase) for length in (10, 250, 360, 490, 500) for phase in range(0, 500, 10)]
    starts = [(10_000 * number + phase, length) for number, (length, phase) in enumerate(spikes, 1)]
    run = played(sorted(edge for n in KICKERS for at, length in starts for edge in toggles(n, [at, at + length])))
    assert (any(run.coil_edges_us), any(run.machine.switches.hits)) == (False, False)


def test_a_look_from_before_an_edge_that_was_already_debounced_is_not_trusted():
    run = played(toggles(0, [10_000]))
    run.set_active(100_000, 0, False)
    for edge in toggles(0, [200_400, 200_800]):
        run.set_contact(*edge)
    run.catch_up(300_000)
    assert len(run.coil_edges_us[0]) == 2


@pytest.mark.parametrize("seed", range(3))
def test_looks_change_no_event(seed):
    edges = rounds(bouncing(seed, 12))
    assert played(edges).events == played(edges, looks=False).events != []


def test_a_recording_of_the_samples_alone_kicks_as_it_does_with_no_looks():
    edges = rounds([[500 * (us // 50) - 25 for us in burst] for burst in bouncing(1, 1)] + [[0, 500], [0, 1000]])
    edges = [(time_us // 500 * 500, *rest) for time_us, *rest in edges]
    assert played(edges).coil_edges_us == played(edges, looks=False).coil_edges_us != [[]] * len(KICKERS)


def test_a_closure_that_bounces_after_its_early_kick_is_one_hit_towards_the_lock_out():
    edges = toggles(0, [30_000 * hit + us for hit in range(1, 21) for us in (200, 800, 3000, 5000)])
    early, late = (played(edges, looks=looks).coil_edges_us[0][::2] for looks in (True, False))
    assert early == [30_000 * hit + 750 for hit in range(1, 16)]
    assert len(late) == len(early)


def test_an_early_kick_that_no_sample_confirms_does_not_cost_the_next():
    run = played(toggles(0, [10_200, 10_800, 40_000, 42_000]))
    assert (run.coil_edges_us[0][::2], run.machine.switches.hits[0]) == ([10_750, 40_500], 1)


def test_the_gate_refuses_an_early_kick_as_it_does_any_other():
    assert len(played(toggles(0, [10_200, 12_000, 22_200, 24_000])).coil_edges_us[0]) == 2  # the coil is resting


def test_jumping_and_the_clocks_wrap_change_nothing():
    table, edges = compile_machine(MACHINE), [(*edge, False) for edge in rounds(bouncing(4, 4))]
    assert play(table, edges) == play(table, edges, jump=False) == play(table, edges, start_scan=CLOCK_MASK - 64)


@pytest.mark.parametrize(
    ("switch", "section", "words"),
    [
        ('"gpio:2"', "kickers", 1),
        ('"chain:40"', "kickers", 3),
        ('"chain:40", close_ms = 2', "kickers", 0),
        ('"chain:40"', "kickbacks", 0),
    ],
)
def test_a_look_is_no_longer_than_its_kickers_need(switch, section, words):
    machine = parse_machine(f"""
        [switches]
        s = {{ input = {switch} }}
        last = {{ input = "chain:127" }}
        [coils]
        c = {{ output = "gpio:10", pulse_ms = 10 }}
        [{section}]
        k = {{ switch = "s", coil = "c" }}
    """)
    assert Run(machine).reflex.look_words == words


def test_a_matrix_machine_takes_no_looks():
    assert Run(matrix_bench()).reflex.look_words == 0
