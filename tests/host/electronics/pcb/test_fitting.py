import csv
import io
import json
import re

import pytest

from backbox_host.cli import main
from backbox_host.electronics.sheets.all_sheets import board_sheets, sheets
from backbox_host.electronics.sheets.board_connections import fitting
from backbox_host.electronics.sheets.connector_pins import board_names, design_of, header
from backbox_host.electronics.sheets.plan import wiring_plan
from backbox_host.machine.reader import load_machine, parse_machine
from host.electronics.sheets.board_machines import FOR_THE_BOARDS, for_the_boards, made
from support.sample_machines import misfits

BUTTON = '[switches]\nb = { input = "gpio:2" }\n'
RELAY = "hold_duty = 1.0, continuous = true, volts = 12, ohms = 160"
KICKER = "pulse_ms = 10, ohms = 10"
LOOSE_PARTS = "74[AH]|MOSFET|[Rr]esistor|[Dd]iode|Ω|onverter|hifter"
SENSING = "[board]\ncurrent_sense = true\nshunt_milliohms = {}"


def fit(text):
    machine = parse_machine(text)
    return fitting(machine, wiring_plan(machine))


def coils(*outputs, more="pulse_ms = 10"):
    return "".join(f'c_{output.replace(":", "")} = {{ output = "{output}", {more} }}\n' for output in outputs)


def test_the_command_counts_the_boards_and_gives_each_wire_a_pin(tmp_path, capsys):
    assert main(["wiring", "modern", "--out", str(tmp_path), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["boards"], result["misfits"]) == (
        {"main": 1, "supply": 1, "driver": 4, "input": 0, "matrix": 0, "lamp": 0},
        [],
    )
    wire = {"board": "driver 4", "connector": "COILS", "pin": 2, "to": "winch_up", "port": "chain:25"}
    assert any(wire.items() <= each.items() for each in result["connections"])
    assert (result["jumpers"]["GP10"], result["jumpers"]["GP13"]) == ("SWITCH", "SERVO")
    assert [each["pin"] for each in result["connections"] if each["connector"] == "SOUND"] == [1, 3]  # not its 5 V


@pytest.mark.parametrize(("last_input", "last_output", "counts"), [(31, 7, (1, 0)), (32, 8, (2, 1)), (127, 47, (6, 3))])
def test_a_gap_in_a_chain_needs_its_board_too(last_input, last_output, counts):
    found = fit(f'[switches]\ns = {{ input = "chain:{last_input}" }}\n[coils]\n' + coils(f"chain:{last_output}")).counts
    assert (found["driver"], found["input"]) == counts


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (BUTTON + 's = { input = "gpio:18" }', "The switch s is on GPIO 18. Move it"),
        (BUTTON + 's = { input = "gpio:11" }', "GPIO 11. DANGER"),
        (BUTTON + "[coils]\n" + coils("gpio:9"), "The coil c_gpio9 is on GPIO 9. Move it"),
        (BUTTON + "[board]\nheartbeat = 12", "DANGER: the main board has a coil's driver there"),
        (BUTTON + "[board]\nheartbeat = 21", "Set heartbeat = 22"),
        (BUTTON + '[servos]\ns = { output = "gpio:12", positions = { a = 0.0 }, rest = "a" }', "Move it to gpio:13"),
        (BUTTON + "[coils]\n" + coils("gpio:10", more=RELAY), "takes 12 V, and the main board gives 48 V"),
        (BUTTON + "[coils]\n" + coils("chain:0") + coils("chain:1", more=RELAY), "different voltages (c_chain1 12 V)"),
        ("supply_volts = 18\n" + BUTTON + "[coils]\n" + coils("chain:0"), "need one of 24 to 53 V"),
        (BUTTON + "[coils]\n" + coils("chain:0", more=RELAY) + coils("chain:8", more="volts = 20"), "12 V and 20 V"),
        (BUTTON + "[coils]\n" + coils("chain:0", more="volts = 6"), "one second supply, of 12 to"),
        (BUTTON + 's = { input = "matrix:0,0" }', "Set matrix_board = true"),
        (BUTTON + "[coils]\n" + coils("chain:0", more=KICKER) + SENSING.format(1), "Set shunt_milliohms = 2"),
        (BUTTON + "[coils]\n" + coils("chain:0", more=KICKER) + SENSING.format(2.5), "shunt_milliohms is 2.5, and"),
    ],
)
def test_what_does_not_fit_is_named_with_a_remedy(text, words, tmp_path, capsys):
    (path := tmp_path / "m.toml").write_text(text)
    assert main(["wiring", str(path), "--out", str(tmp_path / "out"), "--boards"]) == 0
    assert words in capsys.readouterr().out
    assert len(fit(text).misfits) == 1
    assert "It does not fit yet" in (tmp_path / "out/index.html").read_text()


def test_a_shunt_that_nothing_reads_is_no_misfit():
    assert fit(BUTTON + "[board]\nshunt_milliohms = 1").misfits == []


def test_a_jumper_whose_pin_is_misused_is_opened_and_a_free_one_stays_as_made():
    assert fit(BUTTON + "[board]\nheartbeat = 10").jumpers == {"GP10": "", "GP13": "COIL", "GP14": "CHAIN"}


def test_a_machine_without_coils_needs_only_the_main_board():
    assert {kind: count for kind, count in fit(BUTTON).counts.items() if count} == {"main": 1}


def test_a_builders_text_stays_text():
    files = board_sheets(parse_machine('name = "<i>x"\n[switches]\nb = { input = "gpio:2", wire = "<u>y" }'))
    assert not any("<i>" in text or "<u>" in text for text in files.values())
    assert all("&lt;u&gt;y" in files[name] for name in ("boards.html", "card.html"))


def fit_of(name):
    return fitting(for_the_boards(name), wiring_plan(for_the_boards(name)))


def order_of(name):
    return list(csv.DictReader(io.StringIO(made(name, board_sheets)["parts.csv"].lstrip("\ufeff"))))


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("classic", {"driver": 2, "matrix": 1, "lamp": 2}),
        ("reels", {"driver": 4, "input": 1, "matrix": 1}),
        ("modern", {"driver": 4}),
        ("starter", {"driver": 1}),
        ("rebuilt", {"driver": 4, "matrix": 1}),
        ("everything", {"driver": 4, "input": 1, "matrix": 1, "lamp": 1}),
    ],
)
def test_the_order_has_no_misfit_and_nothing_to_build_by_hand(name, counts):
    found, machine = fit_of(name), for_the_boards(name)
    assert (misfits(machine), {k: n for k, n in found.counts.items() if n}) == ([], {"main": 1, "supply": 1, **counts})
    lamps = [light for light in machine.lights.values() if light.lamp]
    assert len(found.hookups) == len(machine.switches) + len(machine.coils) + len(lamps)
    plugged = {place.partition(", ")[0] for cable in found.cables for place in cable.places}
    assert plugged == set(board_names(found.counts))
    assert not re.search(LOOSE_PARTS, made(name, board_sheets)["parts.csv"])
    assert re.search(LOOSE_PARTS, made(name, sheets)["parts.csv"])


@pytest.mark.parametrize("name", FOR_THE_BOARDS)
def test_the_order_has_a_plug_for_each_connector_in_use_and_a_fuse_for_each_holder(name):
    def bought(pattern):
        return sum(int(row["quantity"]) for row in order_of(name) if re.fullmatch(pattern, row["value"]))

    found = fit_of(name)
    used = {f"{wire.board}, {wire.connector}" for wire in found.connections}
    used |= {place for cable in found.cables for place in cable.places}
    assert bought(".*plug") == sum(bool(header(place).kind.extras) for place in used)
    parts = [part for board in board_names(found.counts) for part in design_of(board).parts]
    assert bought(r"[\d.]+ A \w* ?fuse(?!.*holder).*") == sum("holder" in part.kind.value for part in parts)


def test_flashers_get_their_second_voltage_through_the_supply_boards_cut_off():
    cables = {cable.end: cable.start for cable in fit_of("everything").cables}
    assert (cables["driver 4, POWER IN"], cables["supply, RAIL IN"]) == ("supply, SECOND OUT", "driver 3, POWER OUT")
    assert [row["use"] for row in order_of("everything") if "20 V" in row["value"]] == [
        "The second supply, for driver 4"
    ]


def test_a_few_relays_get_a_small_second_supply():
    assert [row["value"] for row in order_of("modern") if "second" in row["use"]] == ["12 V 1 A supply"]


@pytest.mark.parametrize("name", ["modern", "everything"])
def test_optos_get_their_power(name):
    assert [wire.to for wire in fit_of(name).connections if wire.connector == "OPTO POWER"] == [
        "5V of Optos",
        "GND of Optos",
    ]


def test_flippers_behind_a_relay_are_fed_from_a_fuse_and_return_to_the_supply_board():
    ends = {wire.to: wire[:2] for wire in fit_of("classic").connections}
    assert ends["COM of Relay flipper_relay"] == ("main", "LEFT FLIPPER")
    assert ends["return of Flipper buttons"] == ("supply", "FLIPPER RETURN")


@pytest.mark.parametrize(("name", "told"), [("classic", True), ("modern", False)])
def test_the_page_says_to_turn_sensing_on_where_the_main_board_would_refuse_to_start(name, told):
    assert ("current_sense = true" in board_sheets(load_machine(name))["boards.html"]) == told
