import json
import random
import re
import tomllib

import pytest

from backbox_host.cli import main
from backbox_host.common.errors import InputError
from backbox_host.mpf.importer import import_machine
from support.sample_machines import CASES, misfits

SMALL = """\
switches:
  s_left: {number: 010}
  s_stroke: {number: 2, type: nc}
  s_go: {number: 3, tags: start}
  s_home_1: {number: 4}
  s_home_2: {number: 5}
  s_lane: {number: 6}
  s_spin_bumper: {number: 7}
  s_blade: {number: 8}
  s_down: {number: 9}
  s_bob: {number: 11, tags: tilt_warning}
  s_out: {number: 12}
  s_fake: {number: 13, platform: virtual}
coils:
  c_flip: {number: 1, default_pulse_ms: 30ms, default_hold_power: 0.125}
  c_serve: {number: 2}
  c_pop: {number: 3}
  c_lift: {number: 4}
  c_out: {number: 5}
flippers:
  left: {main_coil: c_flip, activation_switch: s_left, eos_switch: s_stroke, use_eos: yes}
autofire_coils:
  pop: {coil: c_pop, switch: s_spin_bumper}
spinners:
  blade: {switch: s_blade, active_ms: 0.4s}
drop_targets:
  lone: {switch: s_down, reset_coil: c_lift}
ball_devices:
  lane: {ball_switches: s_lane, mechanical_eject: true}
  out: {ball_switches: s_out, eject_coil: c_out, tags: drain, eject_targets: home}
  home: {ball_switches: "s_home_1, s_home_2", eject_coil: c_serve, tags: trough, eject_targets: lane}
lights:
  l_go: {number: 1, default_on_color: ff8000}
"""


@pytest.fixture
def load(tmp_path):
    def load(text, version=6, **others):
        (tmp_path / "config").mkdir(exist_ok=True)
        for name, content in {"config": text, **others}.items():
            (tmp_path / "config" / f"{name}.yaml").write_text(f"#config_version={version}\n{content}", encoding="utf-8")
        return import_machine(tmp_path)

    return load


def effects(imported, item):
    return {note.effect for note in imported.notes if note.item == item}


def test_a_small_machine_becomes_a_game(load):
    imported = load(SMALL)
    machine = imported.machine
    kinds = [switch.kind for switch in machine.switches.values()]
    assert " ".join(kinds) == "button eos button ball ball ball kicker spinner ball tilt ball"
    assert [str(switch.input) for switch in machine.switches.values()][:3] == ["gpio:2", "chain:0", "chain:1"]
    assert [name for name, switch in machine.switches.items() if switch.normally_closed] == ["s_stroke"]
    assert {n: row.kind for n, row in machine.ball_devices.items()} == {
        "home": "trough",
        "out": "outhole",
        "lane": "plunger",
    }
    assert (machine.flippers["left"].eos, machine.flippers["left"].rekicks) == ("s_stroke", 0)
    assert (machine.spinners["blade"].idle_ms, machine.lights["l_go"].colour) == (400, 0xFF8000)
    assert (machine.game.start_button, machine.drop_targets["lone"].coil) == ("s_go", "c_lift")
    assert "# was 010" in imported.text
    assert effects(imported, "switches.s_fake") == {"left_out"}
    assert load(SMALL).text == imported.text


@pytest.mark.parametrize(
    ("version", "keys", "pulse_ms", "hold", "listed"),
    [
        (6, "", 10, 0, set()),
        (6, "allow_enable: true", 10, 1, {"narrowed"}),
        (6, "max_hold_power: 0.5, allow_enable: true", 10, 0.5, {"narrowed"}),
        (6, "default_hold_power: .25, allow_enable: true", 10, 0.25, {"narrowed"}),
        (6, "default_hold_power: 4, allow_enable: true", 10, 0, {"narrowed"}),
        (6, "default_hold_power: 0.5, max_hold_duration: 2s", 10, 0.5, {"changed"}),
        (6, "default_pulse_ms: 40, default_pulse_power: 0.5", 20, 0, {"widened"}),
        (6, "default_pulse_ms: 40, max_pulse_ms: 20", 20, 0, {"narrowed"}),
        (6, "default_pulse_ms: 1s", 255, 0, {"narrowed"}),
        (6, "default_pulse_ms: 0", 0.5, 0, {"widened"}),
        (6, "default_pulse_ms: settings.power", 7, 0, {"changed"}),
        (6, "default_pulse_ms: settings.power * 2", 1, 0, {"changed"}),
        (4, "pulse_ms: 25, hold_power: 1", 25, 0.125, {"narrowed"}),
        (4, "pulse_power: 4", 5, 0, {"widened"}),
        (4, "pwm_on_ms: 1, pwm_off_ms: 3, allow_enable: yes", 10, 0.25, {"narrowed"}),
    ],
)
def test_coil_limits(load, version, keys, pulse_ms, hold, listed):
    imported = load(f"settings:\n  power: {{default: 7}}\ncoils:\n  c: {{number: 1, {keys}}}", version)
    coil = imported.machine.coils["c"]
    assert (coil.pulse_ms, coil.max_pulse_ms, coil.hold_duty) == (pulse_ms, None, hold)
    assert effects(imported, "coils.c") == listed


@pytest.mark.parametrize(
    ("version", "patch", "coil", "pulse_ms", "hold", "item", "effect"),
    [
        (6, "flippers: {left: {main_coil_overwrite: {pulse_ms: 50}}}", "c_flip", 50, 0.125, "flippers.left", "widened"),
        (6, "flippers: {left: {power_setting_name: p}}", "c_flip", 10, 0.125, "flippers.left", "narrowed"),
        (4, "flippers: {left: {main_coil_overwrite: {hold_power: 2}}}", "c_flip", 30, 0.25, "flippers.left", "widened"),
        (
            6,
            "coils: {c_flip: {default_pulse_ms: 200, default_hold_power: 1}}",
            "c_flip",
            100,
            0.25,
            "coils.c_flip",
            "narrowed",
        ),
        (6, "coils: {c_pop: {allow_enable: true}}", "c_pop", 10, 0, "coils.c_pop", "narrowed"),
        (6, "autofire_coils: {pop: {coil_overwrite: {pulse_ms: 4}}}", "c_pop", 4, 0, "autofire_coils.pop", "narrowed"),
        (6, "autofire_coils: {pop: {disable_events: x}}", "c_pop", 10, 0, "autofire_coils.pop", "widened"),
        (6, "mpf: {default_pulse_ms: 6}", "c_pop", 6, 0, "coils", "narrowed"),
    ],
)
def test_devices_change_their_coils_openly(load, version, patch, coil, pulse_ms, hold, item, effect):
    imported = load(SMALL + "config: patch", version, patch=patch)
    assert (imported.machine.coils[coil].pulse_ms, imported.machine.coils[coil].hold_duty) == (pulse_ms, hold)
    assert effect in effects(imported, item)


def test_a_device_that_would_fail_the_check_is_left_out(load):
    imported = load(SMALL.replace(", default_hold_power: 0.125", ""))
    assert not imported.machine.flippers
    assert effects(imported, "flippers.left") == {"left_out"}
    assert imported.machine.coils["c_flip"].hold_duty == 0


def test_what_is_over_a_limit_is_left_out(load):
    imported = load("switches:\n" + "".join(f"  s{n}: {{number: {n}}}\n" for n in range(130)))
    assert len(imported.machine.switches) == 128
    assert effects(imported, "switches.s129") == {"left_out"}


def test_includes_nest_and_win_and_may_be_missing_or_circular(load):
    first = "config: [a, gone]\ncoils: {c: {default_pulse_ms: 30}, d: {number: 2}}"
    imported = load(first, a="config: b.yaml", b="config: config\ncoils: {c: {default_pulse_ms: 5}, d: {_delete: 1}}")
    assert {name: coil.pulse_ms for name, coil in imported.machine.coils.items()} == {"c": 5}
    assert (effects(imported, "config.gone"), effects(imported, "config.config")) == ({"left_out"}, {"changed"})


def test_merge_keys_and_inner_tabs_are_read(load):
    imported = load("coils:\n  a: &usual\n    default_pulse_ms:\t7\t# soft\n\t\n  b: {<<: *usual}")
    assert imported.machine.coils["b"].pulse_ms == 7


def test_text_stays_in_its_string_or_comment(load):
    hostile = r'"x\n[board]\nleds = 3\r\e\u2028\"\\\ud800"'
    imported = load(f"switches:\n  {hostile}: {{number: {hostile}, {hostile}: 1}}\n  game: {{}}\n{hostile}: 1")
    assert set(tomllib.loads(imported.text)) == {"format", "name", "unfinished", "switches"}
    assert len(imported.machine.switches) == 2
    assert imported.text.replace("\n", "").isprintable()


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
BAD = {
    "config.yaml:4: not valid YAML": "switches:\n  a: 1\n b: 2",
    "config.yaml:3: .*not tabs": "switches:\n\ta: 1",
    "config.yaml:3: 'a' is at config.yaml:2 too": "a: 1\na: 2",
    "config.yaml:2: this is no MPF config": "- a",
    "second YAML document": "a: 1\n---\nb: 1",
    "key must be plain text": "[a]: 1",
    "no finished anchor": "a: &a [*a]",
    "over 300,000 values": BOMB,
    "nested over 40": "a: " + "[" * 100,
    "over the limit": "#" * 1_000_001,
    "over 2,000 entries": "switches:\n" + "".join(f" s{n}:\n" for n in range(2001)),
    "no real switches or coils.*Not read: gone": "config: gone",
}


@pytest.mark.parametrize("message", BAD)
def test_bad_input_gets_one_message(load, message):
    with pytest.raises(InputError, match=message) as caught:
        load(BAD[message])
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(("version", "message"), [(3, "version 3 cannot"), ("", "does not say which version")])
def test_other_versions_are_refused(load, version, message):
    with pytest.raises(InputError, match=message):
        load(SMALL, version)


def test_includes_cannot_multiply_without_end(load):
    files = {f"f{n}": f"config: [f{n + 1}, f{n + 1}.yaml]" for n in range(20)}
    with pytest.raises(InputError, match="includes are too many"):
        load("config: f0", **files)


def test_any_values_give_a_machine_that_passes_the_check(load):
    chance = random.Random(1)
    odd = ["[]", "{a: [b]}", "~", "-1", "1e999", "0", "999999999", "s_left", "c_flip", "home", "[s_go, s_go]"]
    for _ in range(60):
        text = re.sub(r"(?<=: )[\w.]+", lambda found: chance.choice(odd) if chance.random() < 0.2 else found[0], SMALL)
        assert len(load(text).machine.coils) == 5


def test_only_a_further_servo_is_a_misfit_on_the_main_board(load):
    chance, most_servos = random.Random(2), 0
    for _ in range(25):
        flippers, servos = range(chance.randint(1, 8)), range(chance.randint(0, 5))
        sections = {
            "switches": [f"s{n}: {{number: {n}}}" for n in range(chance.randint(8, 40))],
            "coils": [f"c{n}: {{number: {n}, default_hold_power: 0.125}}" for n in flippers],
            "flippers": [f"f{n}: {{main_coil: c{n}, activation_switch: s{n}}}" for n in flippers],
            "servos": [f"v{n}: {{number: {n}}}" for n in servos],
            "lights": chance.sample(["a: {number: L11}", "b: {number: 1, subtype: led}"], chance.randint(0, 2)),
            "sounds": ["ding: {file: ding.wav}"] * chance.randint(0, 1),
            "segment_displays": ["player1: {number: 1}"] * chance.randint(0, 1),
        }
        machine = load(
            "".join(f"{key}:\n  " + "\n  ".join(rows) + "\n" for key, rows in sections.items() if rows)
        ).machine
        further_servos = [["The", "servo", name] for name in list(machine.servos)[1:]]  # the board has a plug for one
        assert ([each.split()[:3] for each in misfits(machine)], len(machine.flippers)) == (
            further_servos,
            len(flippers),
        )
        assert len(machine.servos) + len(machine.unfinished) == len(servos)
        most_servos = max(most_servos, len(machine.servos))
    assert most_servos == 3


def test_the_command_overwrites_only_when_forced(load, tmp_path, capsys):
    text = load(SMALL).text
    out, config = tmp_path / "m.toml", tmp_path / "config" / "config.yaml"
    out.write_text("mine")
    assert main(["import-mpf", str(tmp_path), "--out", str(out)]) == 2
    assert out.read_text() == "mine"
    assert main(["import-mpf", str(tmp_path), "--out", str(config), "--force"]) == 2
    for source in ([tmp_path], [config.parent], [config], [tmp_path, "--config", "config"]):
        assert main(["import-mpf", *map(str, source), "--out", str(out), "--force", "--json"]) == 0
        result = json.loads(capsys.readouterr().out)
        assert out.read_text() == text
    assert result["switches"] == 11
    assert all(note["text"] in text for note in result["notes"])
    assert main(["import-mpf", str(tmp_path), "--config", "absent", "--out", str(out), "--force"]) == 2


@pytest.mark.parametrize(("coil", "number"), [("c_serve", 2), ("c_lift", 4), ("c_out", 5)])
def test_a_coil_that_is_wound_for_a_pulse_loses_its_hold(load, coil, number):
    imported = load(SMALL.replace(f"{coil}: {{number: {number}", f"{coil}: {{allow_enable: true, number: {number}"))
    assert (imported.machine.coils[coil].hold_duty, effects(imported, f"coils.{coil}")) == (0, {"narrowed"})
    assert (len(imported.machine.ball_devices), len(imported.machine.drop_targets)) == (3, 1)


def test_game_keys_that_would_fail_the_check_are_listed(load):
    imported = load(SMALL.replace("tags: start", 'tags: "start, service_enter"') + "credits: {free_play: false}")
    assert (imported.machine.game.service_button, imported.machine.game.free_play) == (None, True)
    assert effects(imported, "game.service_button") == effects(imported, "credits") == {"left_out"}


def test_paid_play_is_kept_where_there_is_a_coin_slot(load):
    imported = load(SMALL.replace("tags: tilt_warning", "tags: coin") + "credits: {free_play: false}")
    assert imported.machine.game.free_play is False


@pytest.mark.parametrize(
    ("duration", "coil_s", "flipper_s"),
    [("", 30, 180), (", max_hold_duration: 2s", 2, 2), (", max_hold_duration: 90", 30, 90)],
)
def test_every_hold_is_bounded_and_noted(load, duration, coil_s, flipper_s):
    text = (CASES / "coils/allow-enable.yaml").read_text().partition("\n")[2]
    imported = load(text.replace("allow_enable: true", f"allow_enable: true{duration}"))
    held = {name: coil.max_hold_s for name, coil in imported.machine.coils.items() if coil.hold_duty}
    assert (held, imported.machine.flippers["left"].max_hold_s) == ({"c_l": coil_s, "c_hole": coil_s}, flipper_s)
    for name, limit_s in (("c_l", flipper_s), ("c_hole", coil_s)):
        assert any(f"ends within {limit_s} s" in note.text for note in imported.notes if note.item == f"coils.{name}")


def test_a_holds_note_gives_only_remedies_that_check_takes(load):
    imported = load((CASES / "coils/allow-enable.yaml").read_text().partition("\n")[2])
    said = {note.item: note.text for note in imported.notes if "ends within" in note.text}
    assert said["coils.c_l"].endswith("Set its ohms. For a longer hold, raise the flipper's max_hold_s too.")
    assert "continuous = true" in said["coils.c_hole"]
    assert "raise or remove its max_hold_s" in said["coils.c_hole"]


_PARTS = """\
  s_in: {number: 14}
  s_lock: {number: 15}
coils:
  c_subway: {number: 6}
  c_post: {number: 7, allow_enable: true}
  c_gate: {number: 8, allow_enable: true}
"""
_DEVICES = """\
  subway: {entrance_switch: s_in, ball_capacity: 2, eject_coil: c_subway, eject_targets: lock}
  lock: {ball_switches: s_lock, eject_coil: c_post, eject_coil_enable_time: 0.2s}
diverters:
  gate: {activation_coil: c_gate, feeder_devices: subway, targets_when_active: lock}
lights:
"""
DISPLAY = "segment_displays: {player1: {number: 1}}\n"
SUBWAY = SMALL.replace("coils:\n", _PARTS, 1).replace("lights:\n", _DEVICES)


def test_a_ball_device_keeps_its_entrance_its_way_and_its_held_coil(load):
    machine = load(SUBWAY + DISPLAY).machine
    subway, lock = machine.ball_devices["subway"], machine.ball_devices["lock"]
    assert (subway.entrance_switch, subway.capacity, subway.to, subway.route) == ("s_in", 2, "lock", {"gate": "on"})
    assert (lock.eject_hold_ms, machine.unfinished) == (200, ())


def test_a_lane_with_no_switch_is_done_without(load):
    machine = load(SMALL.replace("ball_switches: s_lane, ", "") + DISPLAY).machine
    assert ([row.kind for row in machine.ball_devices.values()], machine.unfinished) == (["trough", "outhole"], ())


def test_check_warns_of_a_ball_device_that_was_left_out(load, tmp_path, capsys):
    (tmp_path / "m.toml").write_text(load(SUBWAY.replace("eject_coil: c_subway", "eject_coil: c_none")).text)
    assert main(["check", str(tmp_path / "m.toml")]) == 0
    assert "the import left out ball_devices.subway, and play may stop" in capsys.readouterr().err
