"""Every page of a set is read as a builder would read it, and all that they say is joined into one netlist."""

import html
import re
from collections import defaultdict
from xml.etree import ElementTree

import pytest
from ruamel.yaml import YAML

from backbox_host.electronics.pcb.design import GROUND, RETURN
from backbox_host.electronics.sheets.all_sheets import board_sheets, sheets
from backbox_host.electronics.sheets.connector_pins import header
from host.electronics.sheets.board_machines import FOR_THE_BOARDS, for_the_boards, made

BOARD = r"(?:main|supply|matrix|(?:driver|input|lamp) \d)"
PLACE = f"{BOARD}, [A-Z0-9 ]*[A-Z]"
CHIP = r"74HC|\bU\d+\b"
SUPPLIES = ("GND", "COIL_GND", "LAMP_GND", "3V3", "5V", "SWITCHED_48V", "DOOR_48V")


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", re.sub("<wbr>|</?b>", "", markup))).split())


def tables(page):
    """Each has its caption, and the cells of its rows."""
    for table in re.findall("<table.*?</table>", page, re.S):
        rows = [list(map(words, re.findall("<t[dh].*?</t[dh]>", row))) for row in re.findall("<tr.*?</tr>", table)]
        yield words("".join(re.findall("<caption>(.*?)</caption>", table))), rows


# Each of these gives the ends of wires. One is a terminal of the machine, and the other a place and its pin.


def on_the_card(page):
    lines = re.findall(r"Columns go to (.*?), and rows to (.*?)\. Diode", words(page))
    columns = rows = None
    for caption, (head, *body) in tables(page):
        if head[1].startswith("Column"):
            columns, rows = lines.pop(0)
            for row, *cells in body:
                for column, cell in zip(head[1:], cells, strict=True):
                    if cell:
                        yield (cell.split()[0], 1), (_chip(rows), int(row.split()[-1]))
                        yield (cell.split()[0], 2), (_chip(columns), int(column.split()[-1]))
        elif column := re.fullmatch(r"Column \d: (.*), (?:\w+, )?pin (\d+)", re.sub(r", [QY]\w,", ",", caption)):
            for _, pin, name, *_ in body:
                yield (name.split()[0], 1), (_chip(rows), int(pin.split()[0]))
                yield (name.split()[0], 2), (column[1], int(column[2]))
        elif caption:
            for port, pin, name, *_ in body:
                if port:
                    yield (name.split()[0], 1), (caption, int(pin.split()[0]))
                else:
                    yield from (((row[2].split()[0], 2), (caption, int(pin))) for row in body[:-1])
        else:
            for name, place, pins in (head, *body):
                for lug, pin in re.findall(r"(\w[\w ]*?) pin (\d+)", pins):
                    yield (name, lug), (place, int(pin))


def _chip(text):
    return text.removeprefix("the transistors of the ")


def in_the_harness(text):
    document = YAML(typ="safe", pure=True).load(text)
    for source, _, device in document["connections"]:
        ((name, lug),) = device.items()
        if re.match("(switch|coil|lamp) ", name):
            yield (name.partition(" ")[2], lug), *source.items()
        else:
            yield (name, document["connectors"][name]["pinlabels"][lug - 1]), *source.items()


def on_the_boards_page(page):
    for caption, (_, *body) in tables(page):
        owners = [to.split()[0] for _, to, _ in body if re.search(r"(gpio|chain):\d", to)]
        for pin, to in ((pin, to) for pin, whole, _ in body if caption for to in whole.split("; ")):
            end = caption, int(pin)
            if to.endswith("' common"):
                yield from (((name, 2), end) for name in owners)
            elif re.search(r"(gpio|chain):\d", to):
                yield (to.split()[0], 1), end
            elif " of " in to:
                lug, _, names = to.partition(" of ")
                yield from (((name, lug), end) for name in names.split(", "))


def on_the_pin_map(svg):
    for pad in ElementTree.fromstring(svg).findall("{*}g"):
        number, signal, *use = pad.itertext()
        if use[1:] and (end := re.fullmatch(f"({PLACE}), pin (\\d+)", use[1])):
            yield (use[0], 1), (end[1], int(end[2]))
        elif signal.startswith("GP") and "main board" not in svg:
            yield from (((name, 1), ("Pico", int(number))) for name in use[:1])


def cable_wires(page):
    """Both ends of each."""
    for start, end, way in next(body for _, (head, *body) in tables(page) if head[0] == "From"):
        if ribbon := re.match(r"(\d+)-way ribbon", way):
            assert len(nets_of(start)) == len(nets_of(end)) == int(ribbon[1]), f"{start} and {end} are of two sizes"
            yield from (((start, pin), (end, pin)) for pin in range(1, int(ribbon[1]) + 1))
        yield from (((start, int(a)), (end, int(b))) for a, b in re.findall(r"pin (\d+) to (\d+)", way))
        yield from (((start, lug), (end, int(pin))) for lug, pin in re.findall(r"(\S+) on pin (\d+)", way))


def nets_of(place):
    """The coils' return is meant to meet the logic's ground, on the main board."""
    return [net and (place.partition(", ")[0], net.replace(RETURN, GROUND)) for net in header(place).nets]


def board_conflicts(files):
    said = [*on_the_card(files["card.html"]), *in_the_harness(files["harness.yml"])]
    said += [*on_the_boards_page(files["boards.html"]), *on_the_pin_map(files["pin-map.svg"])]
    cables = list(cable_wires(files["boards.html"]))
    yield from two_answers(said)
    single = [(start, end) for start, end in cables if not start[0].endswith(" supply")]  # one may feed several
    yield from two_answers([*single, *((end, start) for start, end in cables)])
    yield from (
        f"{end} has a cable and a wire"
        for end in {end for pair in cables for end in pair} & dict(map(reversed, said)).keys()
    )

    for start, end in ((start, end) for start, end in cables if re.fullmatch(PLACE, start[0])):
        if header(start[0]).marks[start[1] - 1] != header(end[0]).marks[end[1] - 1]:
            yield f"{start} and {end} are marked differently"

    joined = {}

    def net(end):
        if not re.fullmatch(PLACE, end[0]):
            return end
        return nets_of(end[0])[end[1] - 1]

    for pair in said + cables:
        one, other = map(net, pair)
        if bool(one) != bool(other):
            yield f"{pair} ends on a pin that goes nowhere"
        elif one:
            whole = joined.get(one, {one}) | joined.get(other, {other})
            joined |= dict.fromkeys(whole, whole)
    for whole in {frozenset(each) for each in joined.values()}:
        on_boards = {(board, name) for board, name in whole if re.fullmatch(BOARD, board) and type(name) is str}
        if len({board for board, _ in on_boards}) < len(on_boards):
            yield f"two nets of one board are shorted: {sorted(on_boards)}"
        if len({name for _, name in on_boards} & set(SUPPLIES)) > 1:
            yield f"two supplies are shorted: {sorted(on_boards)}"


def two_answers(wires):
    answers = defaultdict(set)
    for start, end in wires:
        answers[start].add(end)
    return [f"{start} goes to {sorted(ends, key=str)}" for start, ends in answers.items() if len(ends) > 1]


def hand_conflicts(files):
    """The harness takes a coil or a lamp to its driver, which is no chip's leg, so only its switches are compared."""
    page = files["card.html"].partition("<h2>Lamp matrix")[0]
    said = [*on_the_card(page), *on_the_pin_map(files["pin-map.svg"])]
    harness = [wire for wire in in_the_harness(files["harness.yml"]) if re.match(f"Pico|{CHIP}", wire[1][0])]
    yield from two_answers(said + harness)
    drawn = words(" ".join(text for name, text in files.items() if name.endswith("put-chain.svg")))
    buffered = re.findall(r"(GP\d+) \w+ [\d kΩ.]+ 74AHCT125", drawn + words(files.get("lamp-chain.svg", "")))
    assert buffered
    for pad in ElementTree.fromstring(files["pin-map.svg"]).findall("{*}g"):
        _, signal, *use = pad.itertext()
        if signal in buffered and "buffer" not in use[-1]:
            yield f"the pin map takes {signal} past its buffer"
    for _, (_, *body) in tables(page.partition("<h2>Lamps")[0]):
        for port, _, name, *_ in body:
            if port.startswith("chain") and not re.search(rf"\b{port} {name.split()[0]}\b", drawn):
                yield f"no schematic has {name} on {port}"


@pytest.mark.parametrize("name", FOR_THE_BOARDS)
def test_the_boards_pages_give_each_wire_one_answer(name):
    files, machine = made(name, board_sheets), for_the_boards(name)
    assert list(board_conflicts(files)) == []
    devices = [*machine.switches, *machine.coils, *(name for name, light in machine.lights.items() if light.lamp)]
    card, harness = dict(on_the_card(files["card.html"])), dict(in_the_harness(files["harness.yml"]))
    assert card == harness
    assert card.keys() >= {(device, lug) for device in devices for lug in (1, 2)}


@pytest.mark.parametrize("name", ["classic", "modern"])
def test_the_hand_wiring_pages_give_each_wire_one_answer(name):
    assert list(hand_conflicts(made(name, sheets))) == []


@pytest.mark.parametrize("name", ["classic", "modern"])
def test_neither_set_speaks_of_the_others_pins(name):
    def found(pattern, make):
        return {file for file, text in made(name, make).items() if re.search(pattern, words(text))}

    connectors = f"{PLACE}|main (circuit )?board"
    assert (found(CHIP, board_sheets), found(connectors, sheets)) == (set(), set())
    assert "card.html" in found(CHIP, sheets) & found(connectors, board_sheets)


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("card.html", "<td>chain:9</td><td><b>2", "<td>chain:9</td><td><b>3", "goes to"),
        ("card.html", "<b>Row 1</b><br>pin 2", "<b>Row 1</b><br>pin 3", "goes to"),
        ("harness.yml", "'driver 2, COILS': 1}", "'driver 1, COILS': 1}", "goes to"),
        ("boards.html", "<caption>driver 2, COILS", "<caption>driver 1, COILS", "goes to"),
        ("boards.html", "<td>driver 1, POWER OUT", "<td>main, TO DRIVER BOARDS", "goes to"),
        ("boards.html", "pin 1 to 1, pin 2 to 2", "pin 1 to 2, pin 2 to 1", "two supplies are shorted"),
        ("boards.html", "<td>main, TO DRIVER BOARDS", "<td>main, 5 V IN", "marked differently"),
        ("boards.html", "<td>main, 5 V IN", "<td>main, DISPLAY", "has a cable and a wire"),
    ],
)
def test_a_wrong_instruction_on_any_page_is_found(file, old, new, complaint):
    files = made("classic", board_sheets)
    assert any(complaint in each for each in board_conflicts(files | {file: files[file].replace(old, new)}))


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("pin-map.svg", "left_button", "right_button"),
        ("pin-map.svg", "14, by a 5 V buffer", "14"),
        ("output-chain.svg", "chain:25", "chain:27"),
    ],
)
def test_a_wrong_instruction_for_hand_wiring_is_found(file, old, new):
    files = made("modern", sheets)
    assert list(hand_conflicts(files | {file: files[file].replace(old, new)}))
