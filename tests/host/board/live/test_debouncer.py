import random

from backbox_host.board.live.debouncer import Change, Debouncer
from backbox_host.machine.keys.switches import Switch
from backbox_host.machine.keys.values import Port
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.replaying import play
from backbox_host.simulation.run import Run


def one_switch(**keys):
    return Debouncer(MachineFile(switches={"a": Switch(input=Port("gpio", 2), **keys)}))


def test_a_bouncing_closure_is_one_change_dated_at_first_contact():
    debouncer = one_switch()
    assert debouncer.feed([(1_000_100, 0, True), (1_000_600, 0, False), (1_001_100, 0, True)], 1_001_200) == []
    assert debouncer.feed([], 1_030_000) == [Change(1_000_100, 0, True, 1000)]


def test_an_earlier_spike_is_neither_a_change_nor_bounce():
    edges = [(1_000_000, 0, True), (1_000_300, 0, False), (2_000_000, 0, True)]
    assert one_switch().feed(edges, 3_000_000) == [Change(2_000_000, 0, True, 0)]


def test_the_level_at_the_start_is_no_change_and_polarity_applies():
    debouncer = one_switch(normally_closed=True)
    assert debouncer.feed([], 0) == debouncer.feed([(0, 0, False)], 1_000_000) == []
    assert debouncer.is_active(0)
    assert debouncer.feed([(1_500_000, 0, True)], 2_000_000) == [Change(1_500_000, 0, False, 0)]


def test_it_counts_what_a_replay_counts_however_the_edges_are_batched():
    chance, machine = random.Random(1), load_machine("bench")
    edges, time_us = [], 1_000_000
    for _ in range(3000):
        time_us += chance.randrange(1, 3000)
        edges.append((time_us, chance.randrange(len(machine.switches)), chance.random() < 0.5))
    run = Run(machine)
    play(run, ((*edge, False) for edge in edges))
    whole = Debouncer(machine).feed(edges, time_us + 10**6)
    debouncer = Debouncer(machine)
    singly = [change for edge in edges for change in debouncer.feed([edge], edge[0])]
    assert singly + debouncer.feed([], time_us + 10**6) == whole
    hits = [sum(change.active for change in whole if change.switch == at) for at in range(len(machine.switches))]
    assert hits == list(run.machine.switches.hits)
    assert min(hits) > 10


def test_bounces_after_a_closure_has_counted_are_part_of_its_bounce():
    edges = [(1_000_000 + 2000 * n, 0, n % 2 == 0) for n in range(7)] + [(1_100_000, 0, False)]
    assert one_switch().feed(edges, 2_000_000) == [Change(1_000_000, 0, True, 12_000), Change(1_100_000, 0, False, 0)]
