import csv
import html
import io
import json
import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from wireviz import wireviz

from backbox_host.electronics.circuit import Part, parts
from backbox_host.electronics.circuit.pinouts import pico_pin
from backbox_host.electronics.circuit.values import BANK_FUSE
from backbox_host.electronics.sheets.all_sheets import board_sheets, sheets
from backbox_host.electronics.sheets.card import card
from backbox_host.electronics.sheets.parts_list import parts_list
from backbox_host.electronics.sheets.pin_map import pin_map
from backbox_host.electronics.sheets.plan import by_chip, wiring_plan
from backbox_host.electronics.sheets.wire_harness import harness
from backbox_host.emulator.bench.full_machine import full_machine
from backbox_host.machine.compiler import compile_machine, input_position, output_position
from backbox_host.machine.keys.values import HEADER_GPIOS, Port
from backbox_host.machine.model import BoardPins
from backbox_host.machine.pins import PIN_KEYS
from backbox_host.machine.reader import load_machine, parse_machine
from backbox_host.machine.wire_colours import wire_colours

ODD = ['</svg><script>alert("x")</script>', "=1+1", "a: b # {c} & 'd' \\N", "no", "1_000", "赤 Ω\u2028$x^$", "W" * 80]


def shuffled_machine(seed):
    """Every bus at once, on shuffled pins, with odd names and wires."""
    rng = random.Random(seed)
    pins = rng.sample(range(23), 23)
    keys = [key for key in vars(BoardPins()) if key.startswith(("in_", "out_", "heartbeat"))]
    inputs = [f"gpio:{pins.pop()}" for _ in range(4)] + [f"chain:{n}" for n in rng.sample(range(128), 12)]
    inputs += [str(Port("matrix", n)) for n in rng.sample(range(64), 12 * (seed % 2))]
    outputs = [f"gpio:{pins.pop()}" for _ in range(3)] + [f"chain:{n}" for n in rng.sample(range(48), 9)]
    wires = [json.dumps(wire, ensure_ascii=False) for wire in (*ODD, "red-white", "")]
    lines = [f"name = {wires[seed % len(ODD)]}", "[board]", *(f"{key} = {pins.pop()}" for key in keys), "[switches]"]
    lines += [f'{n}-{n + 2} = {{ input = "{at}", wire = {rng.choice(wires)} }}' for n, at in enumerate(inputs)]
    lines += ["[coils]", *(f'{n} = {{ output = "{at}", wire = {rng.choice(wires)} }}' for n, at in enumerate(outputs))]
    return parse_machine("\n".join(lines))


MACHINES = {
    "demo": load_machine("demo"),
    "full": full_machine(),
    "no coils": parse_machine('[switches]\nonly = { input = "matrix:7,0" }'),
    "no switches": parse_machine('[coils]\nonly = { output = "chain:47" }'),
    "modern": load_machine("modern"),
    "lisy": replace(load_machine("demo"), mode="lisy"),
} | {f"shuffled {seed}": shuffled_machine(seed) for seed in range(7)}
every_machine = pytest.mark.parametrize("machine", MACHINES.values(), ids=MACHINES)


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def card_rows(machine):
    page = card(wiring_plan(machine))
    return [list(map(text_of, re.findall("<t[dh]>(.*?)</t[dh]>", row))) for row in re.findall("<tr>.*?</tr>", page)]


def nets(machine):
    """What each lug of each device is joined to, as WireViz understands the file."""
    parsed = wireviz.parse(harness(wiring_plan(machine)), return_types="harness")
    wires = [(cable, wire) for cable in parsed.cables.values() for wire in cable.connections]
    return {(w.to_name, w.to_pin): (w.from_name, w.from_pin, cable.colors[w.via_port - 1]) for cable, w in wires}


def test_the_header_is_the_picos():
    assert [pico_pin(gpio) for gpio in HEADER_GPIOS] == [
        *(1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20),
        *(21, 22, 24, 25, 26, 27, 29, 31, 32, 34),
    ]


@every_machine
def test_the_pin_map_shows_the_pins_of_the_firmwares_table_and_no_others(machine):
    board = compile_machine(machine)["board"]
    wanted = {pin: key for key, pin in board.items() if key in PIN_KEYS}
    wanted |= zip(board["input_pins"], (n for n, s in machine.switches.items() if s.input.bus == "gpio"), strict=True)
    wanted |= zip(board["output_pins"], (n for n, c in machine.coils.items() if c.output.bus == "gpio"), strict=True)
    wanted |= {port.number: name for _, name, row in machine.every_device() for port in row.pins().values()}
    pads = [list(pad.itertext()) for pad in ElementTree.fromstring(pin_map(wiring_plan(machine))).findall("{*}g")]
    drawn = {(int(pad[0]), pad[1]): pad[2] for pad in pads if pad[1].startswith("GP") and pad[2:]}
    assert drawn == {(pico_pin(gpio), f"GP{gpio}"): name for gpio, name in wanted.items()}


@every_machine
def test_the_card_puts_each_switch_and_coil_where_the_firmwares_table_has_it(machine):
    table, rows = compile_machine(machine), card_rows(machine)
    found = {}
    for first, *cells in rows:
        if place := re.fullmatch(r"(gpio|chain):(\d+)", first):
            found[cells[1].split()[0]] = Port(place[1], int(place[2]))
        elif first.startswith("Row"):
            found |= {cell.split()[0]: Port("matrix", 8 * at + int(first[4])) for at, cell in enumerate(cells) if cell}
    assert len(found) == len(machine.switches) + len(machine.coils)
    assert [input_position(machine, found[name]) for name in machine.switches] == table["switches"]["position"]
    assert [output_position(found[name]) for name in machine.coils] == table["coils"]["position"]


def test_the_card_gives_the_leg_of_each_chip():
    rows = card_rows(MACHINES["demo"])
    assert ["gpio:5", "7 GP5", "right_eos normally closed", "black-green"] in rows
    assert ["chain:12", "3 D4", "spinner_switch", "green-black"] in rows
    assert ["chain:8", "15 QA", "launcher 25 ms", "brown-black"] in rows
    assert ["gpio:11", "15 GP11", "left_hold 10 ms, hold 100%", "red-violet"] in rows
    assert ["gpio:12", "16 GP12", "right_coil 40 ms, hold 10%", "red-green"] in rows
    head, first, *_ = card_rows(MACHINES["no coils"])
    assert (head[8], first[0], first[8]) == ("Column 7 Y7, pin 7", "Row 0 D0, pin 11", "only")


@every_machine
def test_wireviz_finds_both_lugs_of_every_device_wired(machine):
    joined = nets(machine)
    devices = [f"switch {name}" for name in machine.switches] + [f"coil {name}" for name in machine.coils]
    devices += ["WAV Trigger"] * bool(machine.sounds)
    sensors = [
        *(("INA180A2 at the shunt", lug) for lug in (1, 2, 3)),
        ("Rail resistor", 1),
    ] * machine.board.current_sense
    devices += ["Display board", "Left panel", "Right panel"] * bool(machine.dmd)
    displays = [("Text display", lug) for lug in (1, 2, 3, 4) if machine.display]
    displays += [("Shifters at the display board", lug) for lug in (1, 2, 3) if machine.dmd]
    assert set(joined) == {(device, lug) for device in devices for lug in (1, 2)} | {*sensors, *displays}
    assert all(chip.startswith("Drivers") == device.startswith("coil") for (device, _), (chip, *_) in joined.items())


def test_wireviz_reads_the_harness_for_the_boards():
    parsed = wireviz.parse(board_sheets(load_machine("classic"))["harness.yml"], return_types="harness")
    ends = {(w.to_name, w.to_pin): (w.from_name, w.from_pin) for c in parsed.cables.values() for w in c.connections}
    assert [ends["coil knocker", lug] for lug in (1, 2)] == [("driver 2, COILS", 1), ("driver 2, COILS", 9)]
    assert [ends["switch drop_3", lug] for lug in (1, 2)] == [("matrix, SWITCH ROWS", 3), ("matrix, SWITCH COLUMNS", 2)]


def test_the_harness_has_the_right_legs_and_colours():
    demo, matrix = nets(MACHINES["demo"]), nets(MACHINES["no coils"])
    assert [demo["switch left_button", lug] for lug in (1, 2)] == [("Pico", 4, "BUVT"), ("Pico", 3, "")]
    assert [demo["switch drop_2", lug] for lug in (1, 2)] == [("U3 74HCS165", 12, "YERD"), ("U3 74HCS165", 8, "")]
    assert demo["coil knocker", 1] == ("Drivers of bank 2", 2, "BNRD")
    assert demo["coil left_power", 2] == demo["coil left_hold", 2] != demo["coil right_coil", 2]
    assert [matrix["switch only", lug] for lug in (1, 2)] == [("U1 74HCS165", 11, ""), ("74HC238", 7, "")]


@pytest.mark.parametrize("seed", range(len(ODD)))
def test_odd_text_stays_text(seed):
    machine = shuffled_machine(seed)
    plan = wiring_plan(machine)
    page, parsed = card(plan), wireviz.parse(harness(plan), return_types="harness")
    wires = {lead.wire for lead in plan.switches + plan.coils}
    assert "<script" not in page + parsed.graph.source
    assert all(text in html.unescape(page) for text in (machine.name, *wires))
    assert wires <= {html.unescape(label) for cable in parsed.cables.values() for label in cable.wirelabels}
    assert html.unescape(parsed.metadata["title"]) == machine.name
    assert ElementTree.fromstring(pin_map(plan)).findtext("{*}title") == f"{machine.name}: pin map"


@pytest.mark.parametrize("name", ["full", "no coils", "no switches", "shuffled 0", "shuffled 5"])
def test_the_sheets_are_well_formed_and_agree_on_fuses_and_chips(name):
    files = sheets(MACHINES[name])
    drawings = [ElementTree.fromstring(text) for file, text in files.items() if file.endswith(".svg")]
    assert len(drawings) > 1
    assert not any(drawing.findall(".//{*}script") for drawing in drawings)
    rows = list(csv.reader(io.StringIO(files["parts.csv"])))[1:]
    assert [int(row[0]) for row in rows] == [part.quantity for part in parts(MACHINES[name])]
    plan = wiring_plan(MACHINES[name])
    assert sum(int(row[0]) for row in rows if row[2] == BANK_FUSE.value and "coils" in row[3]) == len(plan.fuses)
    for leads, file in ((plan.switches, "input-chain.svg"), (plan.coils, "output-chain.svg")):
        for chip in set(by_chip(leads)) - {"Pico"}:
            assert chip in text_of(files[file])


@pytest.mark.parametrize("cell", ["=1+1", "+5 V", "-2", "@SUM(A1)", "\t=1", '=a,"b"'])
def test_the_parts_list_holds_no_formula(cell):
    _, row = csv.reader(io.StringIO(parts_list([Part(2, cell, "1 kΩ", cell)])))
    assert row == ["2", f"'{cell}", "1 kΩ", f"'{cell}"]


@pytest.mark.parametrize(
    ("wire", "codes"),
    [("white-brown", "WH BN"), ("WHT/BRN", "WH BN"), ("Gray", "GY"), ("not red", ""), ("red " * 4, ""), ("", "")],
)
def test_only_a_wire_that_is_all_colours_is_drawn(wire, codes):
    assert [colour.code for colour in wire_colours(wire)] == codes.split()


def test_the_card_sends_a_pin_to_the_buffer_and_the_chain_sheets_name_what_is_on_them():
    made = sheets(load_machine("demo"))
    assert "goes to the buffer, never straight to a driver" in made["card.html"]
    assert 'name="viewport"' in made["card.html"]
    assert ("chain:5 lane_f" in made["input-chain.svg"], "chain:9 knocker" in made["output-chain.svg"]) == (True, True)


LAMPS = """
[switches]
start = { input = "gpio:2", kind = "button" }
home = { input = "gpio:3", kind = "ball" }
[coils]
serve = { output = "chain:0" }
flip = { output = "chain:1", hold_duty = 1, continuous = true, volts = 12 }
[ball_devices]
trough = { kind = "trough", switches = ["home"], coil = "serve" }
[game]
start_button = "start"
[relays]
power = { coil = "flip", follows = "flippers" }
[segment_displays]
score = { address = 0x72, shows = "player_1" }
[sounds]
ding = { track = 1 }
[lights]
sky = { led = 3 }
string = { lamp = "chain:9", gi = true }
"""
IN_A_MATRIX = 'arrow = { lamp = "matrix:5,2" }'


@pytest.mark.parametrize(("more", "chip"), [("", "U42 74HCT595"), (IN_A_MATRIX, "U44 74HCT595")])
def test_a_lamp_matrix_takes_the_first_two_chips_of_the_lamp_chain(more, chip):
    plan = wiring_plan(parse_machine(LAMPS + more))
    assert (plan.lamps[0].terminal, plan.lights) == ((chip, "QB", 1), [("sky", range(3, 4))])


def test_the_card_has_lamps_relays_and_displays():
    machine = parse_machine(LAMPS + IN_A_MATRIX)
    rows = card_rows(machine)
    assert ["chain:9", "1 QB", "string general illumination"] in rows
    assert ["Row 2 QC, pin 2", "", "", "", "", "", "arrow", "", ""] in rows
    assert ["chain:1", "1 QB", "flip flipper relay, 12 V; 10 ms, hold 100%", ""] in rows
    assert "0x72 score" in text_of(card(wiring_plan(machine)))


def test_the_harness_has_lamps_displays_and_sound_and_mixes_no_supplies():
    joined = {lug: end[:2] for lug, end in nets(parse_machine(LAMPS + IN_A_MATRIX)).items()}
    assert [joined["lamp arrow", lug] for lug in (1, 2)] == [("Lamp row drivers", 3), ("Lamp column drivers", 6)]
    assert joined["lamp string", 1] == ("Lamp drivers of U44 74HCT595", 1)
    assert (joined["WAV Trigger", 1], joined["display score", 2]) == (("Pico", 34), ("Display level shifters", 2))
    assert [joined[f"coil {name}", 2][0] for name in ("serve", "flip")] == [
        "Drivers of bank 1",
        "Drivers of bank 2 at 12 V",
    ]
