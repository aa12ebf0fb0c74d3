from random import Random
from statistics import median

import pytest

from backbox_host.machine.keys.switches import KINDS
from backbox_host.machine.reader import parse_machine
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.run import Run
from backbox_host.simulation.runner import NEVER_US
from support.sample_machines import bench

MACHINE = parse_machine(
    '[switches]\nopto = { input = "chain:20", normally_closed = true }\n'
    + "".join(f'{kind}_switch = {{ input = "chain:{at}", kind = "{kind}" }}\n' for at, kind in enumerate(KINDS))
    + '[coils]\nknocker = { output = "gpio:2" }\n'
)
TARGET = "target_switch"
END_US = 100_000_000


def hits(edges, switch):
    run = Run(MACHINE)
    for edge in edges:
        run.set_contact(*edge)
    run.run_to(edges[-1][0] + 100_000)
    return run.report(0)["switches"][switch]["hits"]


def bounce_lengths_us(contacts, switch):
    lengths = []
    for at in range(1, 400):
        contacts.set(at * 100_000, switch, bool(at % 2))
        edges = contacts.pop(at * 100_000 + 99_999)
        assert (edges[0][0], edges[-1][2]) == (at * 100_000, bool(at % 2))
        lengths.append(edges[-1][0] - edges[0][0])
    return lengths


@pytest.mark.parametrize("switch", MACHINE.switches)
def test_healthy_bounce_never_makes_the_firmware_miscount(switch):
    random, contacts, edges = Random(switch), Contacts(MACHINE, 1), []
    for at in range(1, 501):
        start_us = at * 50_000 + random.randrange(500)
        contacts.set(start_us, switch, True)
        contacts.set(start_us + random.choice([2600, random.randrange(2600, 12_000)]), switch, False)
        edges += contacts.pop(start_us + 40_000)
    assert len(edges) > 3000
    assert hits(edges, switch) == 500


def test_how_long_contacts_bounce():
    healthy = bounce_lengths_us(Contacts(MACHINE, 1), TARGET)
    assert 1400 < median(healthy) < 1800
    assert 3000 < max(healthy) <= 4000
    assert max(bounce_lengths_us(Contacts(MACHINE, 1), "spinner_switch")) < 1000
    worn = bounce_lengths_us(Contacts(MACHINE, 1, [Fault("worn", TARGET, 10)]), TARGET)
    assert worn[:99] == healthy[:99]
    assert 8000 <= min(worn[99:]) < max(worn) <= 20_000


def test_power_on_has_no_bounce_and_honours_polarity():
    contacts = Contacts(MACHINE, 1)
    contacts.set(0, "opto", True)
    contacts.set(0, "button_switch", True)
    contacts.set(500, "opto", True)
    assert contacts.next_us == 0
    assert contacts.pop(END_US) == [(0, 0, False), (0, 1, True)]
    assert contacts.next_us == NEVER_US


def test_a_switch_s_edges_depend_on_the_seed_but_not_on_other_switches_or_the_order_of_calls():
    def edges(seed, changes):
        contacts = Contacts(MACHINE, seed)
        for change in changes:
            contacts.set(*change)
        popped = contacts.pop(END_US)
        assert [edge[0] for edge in popped] == sorted(edge[0] for edge in popped)
        return [edge for edge in popped if edge[1] == 0]

    changes = [(100, "opto", True), (900, "opto", False)]
    assert edges(1, changes) == edges(1, [*changes[::-1], (50, TARGET, True)]) != edges(2, changes)
    assert edges(1, changes)[-1][2]


@pytest.mark.parametrize(("kind", "closed"), [("dead", False), ("stuck", True)])
def test_a_dead_or_stuck_switch_works_until_its_fault_starts(kind, closed):
    contacts = Contacts(MACHINE, 1, [Fault(kind, TARGET, 1.05)])
    for at in range(1, 30):
        contacts.set(at * 100_000, TARGET, bool(at % 2))
    edges = contacts.pop(END_US)
    assert 1_000_000 <= edges[-1][0] <= 1_050_000
    assert edges[-1][2] == closed


def test_a_broken_eos_never_closes():
    machine = bench()
    eos = machine.flippers["left"].eos
    for faults, silent in (([], False), ([Fault("broken_eos", "left")], True)):
        contacts = Contacts(machine, 1, faults)
        contacts.set(1000, eos, True)
        assert (contacts.pop(END_US) == []) == silent


@pytest.mark.parametrize("switch", [TARGET, "coin_switch"])
def test_every_false_closure_of_a_chattering_switch_counts(switch):
    edges = Contacts(MACHINE, 1, [Fault("chattering", switch, 5)]).pop(END_US)
    edges = edges[: len(edges) // 2 * 2]
    assert 5_000_000 < edges[0][0] < 5_100_000
    assert hits(edges, switch) == len(edges) // 2 > 200


def test_a_noisy_switch_spikes_at_each_edge_of_its_coil():
    contacts = Contacts(MACHINE, 1, [Fault("noisy", TARGET, 1, "knocker")])
    for at in range(200):
        contacts.coil(at * 10_000, "knocker", not at % 2)
        contacts.coil(at * 10_000 + 5000, "another", not at % 2)
    times_us = [edge[0] for edge in contacts.pop(END_US)]
    assert [time_us // 1000 for time_us in times_us[::2]] == list(range(1000, 2000, 10))
    assert all(100 <= end - start <= 700 for start, end in zip(times_us[::2], times_us[1::2], strict=True))
