"""Mechanisms on the host: their checks, their MPF mapping, their sheets and their coil tests."""

import json
from unittest.mock import Mock

import pytest

from backbox.link.responder import Responder
from backbox_host import Cabinet, InputError
from backbox_host.diagnostics.console.page import console_page
from backbox_host.diagnostics.console.page_actions import PageActions
from backbox_host.electronics.sheets.pin_map import pin_uses
from backbox_host.electronics.sheets.plan import wiring_plan
from backbox_host.machine.compiler import compile_machine, machine_json
from backbox_host.machine.reader import machine_from_document, parse_machine
from backbox_host.mpf.export import export_mpf
from backbox_host.mpf.importer import import_machine
from support.mechanised import Mechanised, mechanised_file
from support.real_data import real

CONFIG = """#config_version=6
switches:
  s_in: {number: 1}
  s_down: {number: 2}
  s_up: {number: 3}
coils:
  c_hold: {number: 1, default_hold_power: 0.5, max_hold_duration: 2}
  c_on: {number: 2, allow_enable: true}
  c_off: {number: 3}
digital_outputs:
  left: {number: 8, type: driver}
  right: {number: 9, type: driver}
"""
SECOND_SERVO = '[servos]\nleg = { output = "gpio:%d", positions = { a = 0 }, rest = "a" }'


def imported(folder, text):
    (folder / "config.yaml").write_text(text)
    return import_machine(folder)


def notes_on(result, item):
    return " ".join(note.text for note in result.notes if note.item == item)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"chain:8", hold_duty = 1', '"chain:8"', "diverter 'flap' has to hold it. Add a hold_duty"),
        ('"chain:9"', '"chain:9", hold_duty = 0.2', "a hold on the latching diverter 'points' would burn it"),
        ('off_coil = "unthrow"', 'off_coil = "throw"', "it is the same as coil"),
        ('{ coil = "flap_coil" }', '{ coil = "unthrow", off_coil = "throw" }', "Give both the same coil and off_coil"),
        ('{ coil = "flap_coil" }', '{ coil = "left_coil" }', "already belongs to 'left_flipper'"),
        ('{ coil = "flap_coil" }', '{ coil = "raise_it" }', "already belongs to 'hoist'"),
        ('{ coil = "flap_coil" }', '{ coil = "flap_coil", at_ball_start = true }', "there is none. Add switches"),
        ("hold_ms = 2000", "hold_ms = 31000", "'magnet' may be held for only 30 s"),
        ('{ coil = "post_coil"', '{ coil = "magnet"', "'magnet' is already the coil of 'vortex'"),
        ('"gpio:13"', '"chain:30"', "a chain cannot time a servo's pulse"),
        ('"gpio:13"', '"gpio:22"', "already used by the board's heartbeat pin"),
        ('"gpio:13"', '"gpio:10"', "already used by 'left_coil'"),
        ("[servos]", SECOND_SERVO % 13, "already used by 'leg'"),
        ('[servos]\narm = { output = "gpio:13"', SECOND_SERVO % 12 + '\narm = { output = "gpio:28"', "PWM channel"),
        ("out = 1 }", "out = 90 }", "for out, 90 will not do. Use a number from 0 to 1"),
        ('rest = "in"', 'rest = "inn"', "Did you mean 'in'"),
        ('rest = "in"', 'rest = "in", min_us = 2000', "it is not below max_us"),
        ('reverse_coil = "lower_it"', 'reverse_coil = "raise_it"', "'raise_it' is already the coil of 'hoist'"),
        ('top = "high"', 'top = "low"', "'low' is already a switch of 'hoist'"),
        ('top = "high"', 'top = "hihg"', "Did you mean 'high'"),
        (', middle = "mid", top = "high"', "", "Use a table of 2 to 16"),
        ("continuous = true", "max_hold_s = 3", "'raise_it' may be held for only 3 s"),
        ("[servos]", '[awards]\nx = { on = "a.hit", pulse = "lower_it" }\n[servos]', "already the reverse_coil"),
        ('d2 = "drop2"', 'a = "drop2"', "its list of switches has no 'a'"),
        ('d2 = "drop2"', 'd2 = "lift"', "'lift' lifts the bank"),
        ('d2 = "drop2"', 'd2 = "drop3"', "has no 'drop3'"),
        ('"chain:15" }\nd2', '"chain:15", points = 5 }\nd2', "its knock-down coil would score these"),
    ],
)
def test_check_refuses(old, new, said):
    with pytest.raises(InputError, match=said):
        mechanised_file((old, new))


def test_the_copy_that_a_board_hands_out_is_the_same_machine():
    machine = mechanised_file()
    assert compile_machine(machine_from_document(json.loads(machine_json(machine)), "")) == compile_machine(machine)


def test_the_pin_map_shows_a_servo():
    assert pin_uses(wiring_plan(mechanised_file()))[17].title == "arm"


def test_the_console_offers_a_servo_and_says_what_each_test_does():
    html = console_page(mechanised_file(), False).html
    coils = json.loads(html.partition('type="application/json">')[2].partition("</script>")[0])["coils"]
    tests = {coil["name"]: coil["test"] for coil in coils}
    assert [tests[name] for name in ("arm", "lower_it", "magnet", "throw")] == ["move", "jog", "hold", "20 ms"]
    board = Mock(machine=mechanised_file())
    actions = PageActions(board, lambda: 0)
    actions.arm("page")
    actions.pulse("page", "arm")
    board.pulse.assert_called_once_with("arm")


def test_the_link_moves_a_servo_only_when_it_is_armed():
    table = Mechanised()
    ask = Responder(table._machine)._answer
    assert (ask({"do": "pulse", "coil": "arm"})["refused"], table["arm"].pulse_us) == ("coil tests are not armed", 1000)
    ask({"do": "arm"})
    assert (ask({"do": "pulse", "coil": "arm"}), table["arm"].pulse_us) == ({"id": None}, 1250)


def test_an_export_imports_to_the_same_devices(tmp_path):
    machine = mechanised_file(("hold_ms = 2000", "fling_on_ms = 70"))
    again = imported(tmp_path, export_mpf(machine, "/dev/ttyACM0")).machine
    assert (again.diverters, again.magnets) == (machine.diverters, machine.magnets)
    assert again.drop_targets["bank"].knock_down == {"d1": "drop1", "d2": "drop2"}


def test_an_imported_diverter_keeps_within_its_coils_limit(tmp_path):
    keys = "activation_coil: c_hold, activation_switches: s_in, activation_time: 5s, enable_events: lit"
    result = imported(tmp_path, CONFIG + f"diverters:\n  gate: {{{keys}}}")
    assert (result.machine.diverters["gate"].on_ms, result.machine.diverters["gate"].at_ball_start) == (2000, False)
    assert 'call game.arm("gate") in place of lit' in notes_on(result, "diverters.gate")


def test_an_imported_latch_loses_its_hold_and_a_coil_gains_none(tmp_path):
    diverters = "latch: {activation_coil: c_on, deactivation_coil: c_off, type: pulse}, weak: {activation_coil: c_off}"
    result = imported(tmp_path, CONFIG + f"diverters: {{{diverters}}}")
    assert (list(result.machine.diverters), result.machine.coils["c_on"].hold_duty) == (["latch"], 0)
    assert "may only be pulsed" in notes_on(result, "diverters.weak")


def test_an_imported_servo_keeps_its_travel(tmp_path):
    keys = "number: 1, servo_min: 0.2, servo_max: 0.6, reset_position: 0.0, positions: {0.0: shut, 0.5: go, 7: far}"
    result = imported(tmp_path, CONFIG + f"servos:\n  door: {{{keys}}}")
    servo = result.machine.servos["door"]
    assert (servo.positions, servo.rest) == ({"shut": 0.2, "go": 0.4}, "shut")
    assert "its position '7'" in notes_on(result, "servos.door")


def test_an_imported_motor_runs_right_to_a_later_position(tmp_path):
    keys = "motor_left_output: left, motor_right_output: right, position_switches: {down: s_down, up: s_up}"
    machine = imported(tmp_path, CONFIG + f"motors:\n  lift: {{{keys}, reset_position: up}}").machine
    cabinet = Cabinet(machine, active=["s_down"])
    assert (cabinet.is_on("right"), cabinet.on_times("left")) == (True, [])


@pytest.mark.parametrize(
    ("name", "diverters", "servos", "knock_downs"),
    [("greek-gods", 13, 1, 1), ("demo-man", 1, 0, 0), ("trogdor", 8, 0, 3)],
)
def test_a_real_machine_keeps_every_mechanism(name, diverters, servos, knock_downs):
    result = import_machine(real(f"configs/{name}"))
    machine = result.machine
    assert len(machine.diverters) == len(result.config.sections["diverters"]) == diverters
    assert len(machine.servos) == servos
    assert sum(len(bank.knock_down or ()) for bank in machine.drop_targets.values()) == knock_downs


def flippers(count):
    sections = {
        "switches": 'b{0} = {{ input = "gpio:{0}", kind = "button" }}',
        "coils": 'c{0} = {{ output = "chain:{0}", pulse_ms = 20, hold_duty = 0.1 }}',
        "flippers": 'f{0} = {{ button = "b{0}", coil = "c{0}" }}',
    }
    lines = [line for key, row in sections.items() for line in (f"[{key}]", *map(row.format, range(count)))]
    return parse_machine("\n".join(lines))


def test_eight_flippers_kick_at_once_from_their_pins_and_nine_are_refused():
    cabinet = Cabinet(flippers(8))
    for at in range(8):
        cabinet.press(f"b{at}")
    cabinet.advance(0.05)
    assert [cabinet.is_on(f"c{at}") for at in range(8)] == [True] * 8
    with pytest.raises(InputError, match="Keep to 8"):
        flippers(9)
