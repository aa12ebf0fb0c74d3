"""The schematics and the parts list."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from backbox_host.electronics.circuit import parts, schematics
from backbox_host.machine.reader import load_machine, parse_machine

REFERENCE = Path(__file__).parents[4] / "wiring" / "reference"
SPARSE = """
[board]
heartbeat = 3
in_data = 4
out_enable = 5
[switches]
a = { input = "chain:16" }
b = { input = "matrix:0,2" }
c = { input = "matrix:5,2" }
[coils]
d = { output = "chain:8" }
[lights]
e = { led = 60, count = 5 }
"""
REBUILT = """
supply_volts = 25
[board]
lamp_enable = 10
sound_tx = 4
[switches]
start = { input = "gpio:2", kind = "button" }
home = { input = "gpio:3", kind = "ball" }
zero = { input = "gpio:5" }
[coils]
serve = { output = "chain:0" }
step = { output = "chain:1" }
flash = { output = "chain:2", volts = 12 }
flip = { output = "chain:3", hold_duty = 1, continuous = true }
[ball_devices]
trough = { kind = "trough", switches = ["home"], coil = "serve" }
[game]
start_button = "start"
[lights]
arrow = { lamp = "chain:9" }
a = { lamp = "matrix:0,2" }
b = { lamp = "matrix:5,2" }
burst = { coil = "flash" }
[relays]
power = { coil = "flip", follows = "flippers" }
[reels]
first = { player = 1, coils = ["step"], switches = ["zero"], unit = 10 }
[segment_displays]
score = { address = 0x75, shows = "player_1" }
[sounds]
ding = { track = 1 }
[sound_board]
kind = "dfplayer"
"""


def words(svg):
    return [text.strip() for text in ElementTree.fromstring(svg).itertext() if text.strip()]


def totals(machine):
    counts = Counter()
    for part in parts(machine):
        counts[part.number or part.value] += part.quantity
    return counts


def test_the_committed_sheets_are_current():
    committed = {path.name: path.read_text(encoding="utf-8") for path in REFERENCE.glob("*.svg")}
    drawn = schematics(None)
    stale = [name for name in committed | drawn if committed.get(name) != drawn.get(name)]
    assert not stale, "Redraw them: python wiring/redraw.py wiring"


def test_a_machine_gets_only_its_own_sheets():
    sheets = schematics(load_machine("bench"))
    names = {"pico", "switches", "gpio-coils", "coil-driver", "flippers", "heartbeat", "power", "logic-supply"}
    assert set(sheets) == {f"{name}.svg" for name in names}
    assert "left_button" in words(sheets["pico.svg"])
    assert "in_data" not in words(sheets["pico.svg"])


def test_sheets_carry_the_machines_own_pins():
    sheets = {name: words(svg) for name, svg in schematics(parse_machine(SPARSE)).items()}
    assert "GP3 heartbeat" in sheets["heartbeat.svg"]
    assert "GP4 in_data" in sheets["input-chain.svg"]
    assert "GP5 out_enable" in sheets["output-chain.svg"]
    pico = sheets["pico.svg"]
    assert pico[pico.index("GP3") - 1 :][:3] == ["5", "GP3", "heartbeat"]


def test_a_chain_reaches_its_last_place_and_the_matrix_has_a_register_of_its_own():
    counts = totals(parse_machine(SPARSE))
    assert (counts["74HCS165"], counts["74HC238"], counts["74HCT595"], counts["74HCT541"]) == (4, 1, 2, 0)
    assert counts["BAT85"] == 2 + 2  # matrix switches, and the heartbeat's pump
    assert (counts["BAT54S"], counts["BSS123"], counts["74AHCT125"]) == (1, 2, 2)
    assert (counts["WS2812B"], counts["5 A fuse"], counts["5 V 5 A supply"]) == (65, 2, 1)


def test_the_bench_machines_parts():
    counts = totals(load_machine("bench"))
    assert (counts["IRL540N"], counts["1N5404"], counts["74HCT541"], counts["4 A slow fuse"]) == (5, 4, 1, 3)
    assert (counts["1 nF"], counts["2.2 kΩ"], counts["1N4742A"]) == (8, 8, 4 + 2 + 1)
    assert not {"74HCS165", "74HCT595", "BSS123", "WS2812B"} & set(counts)


def test_the_power_sheet_and_the_parts_list_agree_on_the_supply():
    machine = load_machine("bench")
    counts, drawn = totals(machine), " ".join(words(schematics(machine)["power.svg"]))
    for quantity, part in ((1, "RSP-500-48"), (1, "6.3 A slow fuse"), (4, "10000 µF 63 V"), (6, "5.6 kΩ 1 W")):
        assert counts[part] == quantity
        assert f"{quantity} of " * (quantity > 1) + part in drawn
    assert "84 s to fall to 5 V" in drawn


@pytest.mark.parametrize(("volts", "supply"), [(24, "RSP-500-24"), (25, "RSP-500-24"), (53, "RSP-500-48")])
def test_only_the_supply_changes_with_its_voltage(volts, supply):
    usual, counts = totals(parse_machine(SPARSE)), totals(parse_machine(f"supply_volts = {volts}" + SPARSE))
    assert counts == usual - Counter(["RSP-500-48"]) + Counter([supply])


def test_too_low_a_voltage_for_a_second_cut_off_comes_from_a_converter():
    machine = parse_machine(REBUILT.replace("volts = 12", "volts = 6"))
    assert (totals(machine)["6 V converter"], totals(machine)["IXTP76P10T"]) == (1, 2)
    assert "second-supply.svg" not in schematics(machine)


def test_what_is_listed_is_drawn_and_what_is_drawn_is_listed():
    for machine in (*map(load_machine, ("bench", "demo", "modern")), parse_machine(SPARSE), parse_machine(REBUILT)):
        drawn = "\n".join(word for svg in schematics(machine).values() for word in words(svg))
        assert {part.number for part in parts(machine) if part.number not in drawn} == set()
        passive = re.compile(r"[\d.]+ (?:k?Ω|[µnp]F)")
        assert set(passive.findall(drawn)) == set(passive.findall("\n".join(totals(machine))))


def test_a_rebuilt_machines_sheets_carry_its_lamps_relay_scores_and_sound():
    sheets = {name: " ".join(words(svg)) for name, svg in schematics(parse_machine(REBUILT)).items()}
    wanted = {
        "lamp-chain.svg": ("GP10 lamp_enable", "U44", "lamp chain:9 arrow", "lamp column 7"),
        "relays.svg": ("Flipper relay: flip", "switched 25 V"),
        "second-supply.svg": ("RSP-500-12 set to 12 V", "switched 25 V"),
        "reels.svg": ("1 10s step zero",),
        "segment-displays.svg": ("at 0x75 bridge A0 and A2",),
        "sound.svg": ("GP4 sound_tx", "DFPlayer Mini"),
        "coil-lights.svg": ("A flasher",),
    }
    assert [text for name, texts in wanted.items() for text in texts if text not in sheets[name]] == []
    everything = " ".join(sheets.values())
    assert [text for text in ("48 V", "WAV", "lockout", "General", "HD44780", "U45") if text in everything] == []


def test_a_rebuilt_machines_parts():
    counts = totals(parse_machine(REBUILT))
    assert (counts["74HCT595"], counts["IRF9540N"], counts["HT16K33"]) == (1 + 2 + 2, 2, 1)
    assert counts["IRL540N"] == 4 + 2 + 1 + 1  # coils, the cut-offs' drivers, a lamp and a row
    assert [counts[part] for part in ("1N4007", "RSP-500-12", "RSP-500-24")] == [2, 1, 1]
    assert counts["4 A slow fuse"] == 2 + 1  # a bank for each supply, and the second supply's own


def test_lisy_mode_keeps_the_sound_board_and_segment_displays():
    names = set(schematics(parse_machine('mode = "lisy"' + REBUILT)))
    assert names >= {"sound.svg", "segment-displays.svg", "lamp-matrix.svg"}


def test_listing_parts_does_not_import_schemdraw():
    code = "import sys, backbox_host.electronics.circuit; sys.exit('schemdraw' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0
