import json

import pytest

from backbox_host.cli import main
from backbox_host.electronics.sheets.all_sheets import sheets
from backbox_host.electronics.sheets.board_connections import fitting
from backbox_host.electronics.sheets.plan import wiring_plan
from backbox_host.machine.reader import load_machine, parse_machine

BUTTON = '[switches]\nb = { input = "gpio:2" }\n'
RELAY = "hold_duty = 1.0, continuous = true, volts = 12, ohms = 160"
KICKER = "pulse_ms = 10, ohms = 10"
SENSING = "[board]\ncurrent_sense = true\nshunt_milliohms = {}"


def fit(text):
    machine = parse_machine(text)
    return fitting(machine, wiring_plan(machine))


def coils(*outputs, more="pulse_ms = 10"):
    return "".join(f'c_{output.replace(":", "")} = {{ output = "{output}", {more} }}\n' for output in outputs)


def test_the_command_counts_the_boards_and_gives_each_wire_a_pin(tmp_path, capsys):
    assert main(["wiring", "modern", "--out", str(tmp_path), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["boards"], result["misfits"]) == ({"main": 1, "supply": 1, "driver": 4, "input": 0}, [])
    wire = {"board": "driver 4", "connector": "COILS", "pin": 2, "to": "winch_up", "port": "chain:25"}
    assert any(wire.items() <= each.items() for each in result["connections"])
    assert (result["jumpers"]["GP10"], result["jumpers"]["GP13"]) == ("SWITCH", "SERVO")
    assert [each["pin"] for each in result["connections"] if each["connector"] == "SOUND"] == [1, 3]  # not its 5 V
    assert "ONLY THROUGH a fuse, a diode and the 12 V converter" in (tmp_path / "boards.html").read_text()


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
        ("supply_volts = 70\n" + BUTTON + "[coils]\n" + coils("chain:0"), "at most 53 V"),
        (BUTTON + "[coils]\n" + coils("chain:0", more=KICKER) + SENSING.format(1), "Set shunt_milliohms = 2"),
        (BUTTON + "[coils]\n" + coils("chain:0", more=KICKER) + SENSING.format(2.5), "shunt_milliohms is 2.5, and"),
    ],
)
def test_what_does_not_fit_is_named_with_a_remedy(text, words, tmp_path, capsys):
    (path := tmp_path / "m.toml").write_text(text)
    assert main(["wiring", str(path), "--out", str(tmp_path / "out")]) == 0
    assert words in capsys.readouterr().out
    assert len(fit(text).misfits) == 1
    assert "It does not fit yet" in (tmp_path / "out/boards.html").read_text()


def test_a_shunt_that_nothing_reads_is_no_misfit():
    assert fit(BUTTON + "[board]\nshunt_milliohms = 1").misfits == []


def test_a_matrix_and_sensing_want_the_same_pins():
    moved = "[board]\ncurrent_sense = true\nmatrix_a0 = 10\nmatrix_a1 = 11\nmatrix_a2 = 12\n"
    found = fit('[switches]\ns = { input = "matrix:0,0" }\n' + moved)
    assert "for this or sense_current" in found.misfits[0]
    assert (found.jumpers["GP10"], found.jumpers["GP26"], found.jumpers["GP28"]) == ("", "SENSE", "")


def test_a_machine_without_coils_needs_no_supply_board_and_a_weak_supply_is_wired_by_hand():
    assert fit(BUTTON).counts == {"main": 1, "supply": 0, "driver": 0, "input": 0}
    weak = fit("supply_volts = 25\n" + BUTTON + "[coils]\n" + coils("gpio:10"))
    assert (weak.counts["supply"], weak.misfits, "needs 44 V or more" in weak.by_hand[0]) == (0, [], True)


def test_a_builders_text_stays_text():
    page = sheets(parse_machine('name = "<i>x"\n[switches]\nb = { input = "gpio:2", wire = "<u>y" }'))["boards.html"]
    assert ("<i>" in page, "<u>" in page, "&lt;u&gt;y" in page) == (False, False, True)


def test_flippers_behind_a_relay_are_told_where_their_power_is():
    machine = load_machine("classic")
    assert any("from pin 1 of the last POWER OUT" in text for text in fitting(machine, wiring_plan(machine)).by_hand)
