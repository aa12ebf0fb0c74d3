"""The dot-matrix display, alone and with other displays, in the sheets and the parts list."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from backbox_host.electronics.circuit import parts
from backbox_host.electronics.sheets.all_sheets import sheets
from backbox_host.machine.reader import parse_machine

BARE = '[switches]\na = { input = "gpio:2" }\n'


def counted(text):
    counts = Counter()
    for part in parts(parse_machine(BARE + text)):
        counts[part.number or part.value] += part.quantity
    return counts


def drawn(svg):
    return " ".join(text.strip() for text in ElementTree.fromstring(svg).itertext() if text.strip())


def test_a_dmd_adds_its_board_panels_buffers_and_shifters_at_both_ends():
    added = counted("[dmd]") - counted("")
    wanted = {"Raspberry Pi Pico": 1, "64x32 HUB75 LED panel, 1/16 scan": 2, "74AHCT245": 2, "BSS138": 4, "4.7 kΩ": 6}
    assert {part: added[part] for part in wanted} == wanted


@pytest.mark.parametrize(("supply", "panel", "fuse"), [(1, 4, 0.5), (4, 4, 2), (10, 4, 5), (60, 4, 5), (60, 8, 10)])
def test_the_supply_is_the_stated_one_and_can_blow_a_panels_fuse(supply, panel, fuse):
    machine = parse_machine(f"{BARE}[dmd]\nsupply_amps = {supply}\npanel_amps = {panel}")
    values = {part.use: part.value for part in parts(machine)}
    assert values["The dot-matrix display alone"] == f"5 V {supply} A supply"
    assert values["Feeds each panel"] == f"{fuse} A slow fuse"


def test_the_buses_5_v_never_reaches_the_display_board():
    files = sheets(parse_machine(BARE + "[dmd]"))
    assert re.search("GP20, a Pico's pin 26.*GP21, a Pico's pin 27", drawn(files["dmd-lead.svg"]))
    assert "no 5 V wire" in drawn(files["dmd-lead.svg"])
    assert "display.svg" not in files


def test_displays_of_two_sorts_share_one_pair_of_shifters():
    assert counted("[dmd]\n[display]")["BSS138"] == counted("[dmd]")["BSS138"]
    files = sheets(parse_machine(BARE + "[dmd]\n[display]"))
    assert all("only once" in drawn(files[name]) for name in ("display.svg", "dmd-lead.svg"))
    assert "every display" in drawn(files["pin-map.svg"])
