"""The record of wear on the chip: kept from the pins, shown, saved, and there again after a power cut."""

import pytest

from backbox.reflex.header import SCAN_US
from backbox_host.board.link import Board
from backbox_host.board.link.health import Health
from backbox_host.board.live.bounce import Contact
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.injection import Fault
from chip.test_game import PORT, plugged_in
from support.on_chip import powered_on

pytestmark = pytest.mark.chip

DEMO = load_machine("demo")
WORN, SOUND = ["left_button", "spinner_switch"], ["lane_f", "right_sling"]


def booted(chip_name, files=None):
    wired = powered_on(DEMO, files, chip=chip_name)
    for switch in ("trough_1", "trough_2", "trough_3"):
        wired.set_contact(switch, not DEMO.switches[switch].normally_closed)
    wired.boot(8e6)
    return wired


def test_it_judges_as_the_host_does_and_outlives_a_power_cut(chip_name):
    wired = booted(chip_name)
    chip, names = wired.chip, list(DEMO.switches)
    contacts = Contacts(DEMO, 1, [Fault("worn", name) for name in WORN])
    for movement in range(8):
        for at, switch in enumerate(WORN + SOUND):
            contacts.set(1000 + 60_000 * movement + 3000 * at, switch, movement % 2 == 0)
    sampled = {(-(-time_us // SCAN_US) * SCAN_US, switch): closed for time_us, switch, closed in contacts.pop(10**6)}
    edges = [(*key, closed) for key, closed in sampled.items()]
    on_the_host = {name: Contact(DEMO, name) for name in names}
    for time_us, switch, closed in edges:
        on_the_host[names[switch]].edge(time_us, closed)
    for contact in on_the_host.values():
        contact.wait(10**6)
    with plugged_in(chip), Board(PORT) as board:
        board.walk(True)
        between_scans_us = wired.next_scan_us() - SCAN_US / 4
        for time_us, switch, closed in edges:
            wired.contact_at(between_scans_us + time_us, names[switch], closed)
        chip.run_for(550_000)
        wear = board.wear()
        assert sorted(list(wear)[:2]) == WORN
        for switch in WORN + SOUND:
            assert wear[switch].verdict == ("worn" if switch in WORN else "sound")
            assert wear[switch] == Health.of(on_the_host[switch].record)
        board.clear("worn_contact", "left_button")
        board.walk(False)
        chip.run_for(2_000_000)
        wear = board.wear()

    wired = booted(chip_name, chip.files())
    with plugged_in(wired.chip), Board(PORT) as board:
        assert (board.wear(), wear["left_button"].movements) == (wear, 0)
        backup = board.backup()
        board.clear("worn_contact", "spinner_switch")
        board.restore(backup)
        assert board.wear() == wear
        for switch in ["service_button", *["left_button"] * 2, "start_button"]:
            for closed in (True, False):
                wired.set_contact(switch, closed)
                wired.chip.run_for(300_000 if switch != "left_button" else 40_000)
        state = board.state()
    assert [line.strip() for line in state["lines"][1:3]] == ["WORN", "spinner_switch"]
    assert (state["faults"], state["shutdown"]) == ([], None)
