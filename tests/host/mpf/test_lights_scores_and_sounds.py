"""Lights, relays, scores and sounds, from MPF and back."""

import json
import random
import re
import wave

import pytest
from ruamel.yaml import YAML

from backbox_host import Cabinet
from backbox_host.cli import main
from backbox_host.machine.reader import load_machine, parse_machine
from backbox_host.mpf.export import export_mpf, left_out
from backbox_host.mpf.importer import import_machine

GAME = """\
config: more
switches:
  s_go: {number: 1, tags: start}
  s_home: {number: 2}
  s_target: {number: 3}
  s_tens: {number: 4}
  s_hundreds: {number: 5}
  s_nine: {number: 6}
coils:
  c_serve: {number: 1}
  c_held: {number: 2, allow_enable: true}
  c_tens: {number: 3, allow_enable: true}
  c_hundreds: {number: 4}
  c_chime: {number: 5}
ball_devices:
  home: {ball_switches: s_home, eject_coil: c_serve, tags: "trough, drain"}
"""
REELS = """\
score_reels:
  tens: {coil_inc: c_tens, switch_0: s_tens, switch_9: s_nine, repeat_pulse_time: 150ms}
  hundreds: {coil_inc: c_hundreds, switch_0: s_hundreds, repeat_pulse_time: 100}
score_reel_groups:
  second: {reels: "hundreds, tens, None", chimes: [c_chime, None, None], tags: player2}
"""
RELAY = "enable_events: ball_started, disable_events: ball_will_end"


@pytest.fixture
def load(tmp_path):
    def load(more, first=GAME):
        (tmp_path / "config").mkdir(exist_ok=True)
        for name, text in (("config", first), ("more", more)):
            (tmp_path / "config" / f"{name}.yaml").write_text(f"#config_version=6\n{text}", encoding="utf-8")
        return import_machine(tmp_path)

    return load


def said(imported, item):
    return " ".join(note.text for note in imported.notes if note.item == item)


def wiring(light):
    place = f"led {light.led}" if light.led is not None else str(light.lamp or light.coil)
    return place + " gi" * light.gi


def write_wav(path, ms):
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16 * ms))


def in_a_game(machine):
    cabinet = Cabinet(machine, active=["s_home"])
    cabinet.hit("s_go")
    cabinet.advance(200)
    return cabinet


@pytest.mark.parametrize(
    ("platform", "section", "keys", "wanted"),
    [
        ("fast", "lights", "number: 7", "led 0"),
        ("p_roc", "lights", "number: 7", "chain:0"),
        ("lisy", "lights", "number: 7, platform: fadecandy", "led 0"),
        ("lisy", "lights", "start_channel: 7, type: rgb", "led 0"),
        ("p_roc", "lights", "number: 0-1-2-3", "led 0"),
        ("p_roc", "leds", "number: 7", "led 0"),
        ("fast", "lights", "number: 7, tags: upper_gi", "led 0 gi"),
        ("fast", "lights", "number: 7, tags: magic", "led 0"),
        ("fast", "lights", "subtype: led, channels: {white: {number: 7}}", "chain:0"),
        ("opp", "lights", "number: 0-1, subtype: incand", "chain:0"),
        ("fast", "lights", "number: L23", "matrix:1,2"),
        ("fast", "matrix_lights", "number: l88", "matrix:7,7"),
        ("fast", "matrix_lights", "number: 23", "chain:0"),
        ("fast", "lights", "number: G01", "chain:0 gi"),
        ("fast", "gis", "number: 1", "chain:0 gi"),
        ("fast", "lights", "number: C17", "it_driver"),
        ("fast", "flashers", "number: 1", "it_driver"),
        ("fast", "lights", "number: c_held, platform: drivers, tags: gi", "c_held gi"),
        ("fast", "lights", "number: c_chime, platform: drivers, tags: gi", "c_chime"),
        ("fast", "lights", "channels: {white: [{number: c_held, platform: drivers}]}", "c_held"),
    ],
)
def test_a_light_stays_what_it_was(load, platform, section, keys, wanted):
    machine = load(f"hardware: {{platform: {platform}}}\n{section}:\n  it: {{{keys}}}").machine
    assert wiring(machine.lights["it"]) == wanted


def test_matrix_places_follow_the_outputs_and_are_never_shared(load):
    numbers = ["C-A2-B0-10:R-A2-B1-3", "C-A2-B0-2:R-A2-B1-3", "C-A2-B0-2:R-A2-B1-7", "L11"]
    imported = load("lights:\n" + "".join(f'  l{at}: {{number: "{each}"}}\n' for at, each in enumerate(numbers)))
    assert list(map(wiring, imported.machine.lights.values())) == ["matrix:1,0", "matrix:0,0", "matrix:0,1", "chain:0"]
    assert "no such place free" in said(imported, "lights.l3")


def test_lights_that_do_not_fit_are_listed(load):
    lamps = "".join(f"  l{n}: {{number: {n}}}\n" for n in range(129))
    flashers = "".join(f"  f{n}: {{number: {n}, flash_ms: 20}}\n" for n in range(44))
    imported = load(f"matrix_lights:\n{lamps}flashers:\n{flashers}lights:\n  l: {{number: c_serve, platform: drivers}}")
    assert (len(imported.machine.lights), imported.machine.coils["f42_driver"].pulse_ms) == (128 + 43, 20)
    assert "only 128 outputs" in said(imported, "matrix_lights.l128")
    assert "at most 48 coils" in said(imported, "flashers.f43")
    assert "'c_serve' is already" in said(imported, "lights.l")


@pytest.mark.parametrize(
    ("name", "limit", "is_held"),
    [("start", "", True), ("f_flasher", "", False), ("start", "max_hold_duration: 1", False)],
)
def test_a_light_on_a_coil_is_held_only_if_mpf_held_it_without_end(load, name, limit, is_held):
    imported = load(f"coils:\n  c_held: {{{limit}}}\nlights:\n  {name}: {{number: c_held, platform: drivers}}")
    coil = imported.machine.coils["c_held"]
    assert (coil.continuous, coil.hold_duty) == (is_held, is_held)
    assert ("rated to stay on, with no limit" in said(imported, "coils.c_held")) == is_held


def test_buttons_servos_lamps_and_sound_share_no_pin(load):
    rows = {
        "switches": "b{0}: {{number: {0}}}",
        "coils": "c{0}: {{number: {0}, default_hold_power: 0.1}}",
        "flippers": "f{0}: {{main_coil: c{0}, activation_switch: b{0}}}",
        "servos": "v{0}: {{number: {0}}}",
    }
    text = "".join(f"{key}:\n" + "".join(f"  {row.format(n)}\n" for n in range(7)) for key, row in rows.items())
    imported = load(text + "gis: {g: {}}\nleds: {l: {}}\nsegment_displays: {p1: {}}\nsounds: {ding: {}}")
    machine = imported.machine
    assert (machine.servos["v1"].output, machine.board.sound_tx) == (("gpio", 26), 28)
    assert [machine.switches[f"b{n}"].input for n in range(7)] == [
        *(("gpio", pin) for pin in (2, 3, 4, 5)),
        *(("chain", bit) for bit in range(6, 9)),
    ]
    assert "no GPIO is free" in said(imported, "switches.b6")
    assert "only 3 servos" in said(imported, "servos.v3")


@pytest.mark.parametrize(
    "more", [f"coils: {{c_held: {{{RELAY}}}}}", f"digital_outputs: {{c_new: {{number: 1, type: light, {RELAY}}}}}"]
)
def test_a_flipper_relay_is_on_while_a_ball_is_in_play(load, more):
    machine = load(more).machine
    coil = machine.relays["flipper_relay"].coil
    assert (Cabinet(machine, active=["s_home"]).is_on(coil), in_a_game(machine).is_on(coil)) == (False, True)


def test_a_coin_lockout_is_found_and_other_outputs_are_listed(load):
    outputs = "coin_lockout: {number: 1, enable_events: init_done}, shaker: {number: 2, enable_events: ball_started}"
    imported = load(f"coils: {{c_chime: {{{RELAY}}}}}\ndigital_outputs: {{{outputs}}}")
    assert [(row.coil, row.follows) for row in imported.machine.relays.values()] == [("coin_lockout", "coins")]
    assert "MPF obeyed init_done" in said(imported, "digital_outputs.coin_lockout")
    assert "neither" in said(imported, "digital_outputs.shaker")
    assert "did not allow it a hold" in said(imported, "coils.c_chime")


def test_displays_get_their_roles_and_addresses(load):
    displays = (
        "info: {size: 16}, other: {platform_settings: {type: 14segment}}, player1_display: {size: 6}, credits: {}"
    )
    imported = load(f"segment_displays: {{{displays}}}")
    assert {
        name: (row.address, row.shows, row.digits, row.segments)
        for name, row in imported.machine.segment_displays.items()
    } == {
        "player1_display": (0x70, "player_1", 6, 7),
        "other": (0x71, "player_2", 7, 14),
        "info": (0x72, "status", 16, 7),
    }
    assert "shows status already" in said(imported, "segment_displays.credits")


def test_two_displays_of_16_become_the_rows_and_addresses_can_run_out(load):
    wide = "".join(f"player{number}: {{size: 9}}, " for number in (1, 2))
    imported = load(f"segment_displays: {{{wide}lower: {{size: 16}}, upper: {{size: 16}}, credits: {{}}}}")
    rows = list(imported.machine.segment_displays.values())[:2]
    assert [(row.address, row.shows, row.digits, row.segments) for row in rows] == [
        (0x70, "bottom_row", 16, 14),
        (0x72, "top_row", 16, 14),
    ]
    assert "all eight addresses" in said(imported, "segment_displays.credits")


def test_the_export_has_six_displays_since_a_sevenths_command_would_begin_a_frame_of_the_link():
    rows = "".join(f'd{at} = {{ address = {0x70 + at}, shows = "status" }}\n' for at in range(7))
    machine = parse_machine(f'mode = "lisy"\n[switches.a]\ninput = "gpio:2"\n[dmd]\n[segment_displays]\n{rows}')
    assert len(YAML(typ="safe").load(export_mpf(machine, "/dev/ttyACM0"))["segment_displays"]) == 6
    assert [line.split(".")[0] for line in left_out(machine)[::2]] == ["Left out: [dmd]", "Left out: d6"]


def test_reels_keep_their_digits_player_and_chimes(load):
    machine = load(REELS).machine
    row = machine.reels["second"]
    assert (row.player, row.coils, row.switches) == (2, ("c_hundreds", "c_tens"), ("s_hundreds", "s_tens"))
    assert (row.unit, row.chimes, row.step_ms) == (10, {"100": "c_chime"}, 150)
    assert (machine.coils["c_tens"].hold_duty, machine.switches["s_nine"].kind) == (0, "button")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("switch_0: s_tens, ", "", "has no switch_0"),
        ("switch_9: s_nine", "limit_hi: 11", "from 0 to 9"),
        ("hundreds, tens, None", "hundreds, None, tens", "side by side"),
        ("hundreds, tens, None", "gone, tens", "'gone' is not among"),
    ],
)
def test_reels_that_cannot_work_are_listed(load, old, new, why):
    imported = load(REELS.replace(old, new))
    assert (imported.machine.reels, said(imported, "score_reels.tens")) == ({}, "it is in no imported group.")
    assert why in said(imported, "score_reel_groups.second")


SOUNDS = """\
sounds:
  ding: {file: Bell.wav, priority: 7, ducking: {target: music, attenuation: 0.25}}
  shout: {file: gone.ogg, track: voice, loops: 2, ducking: {target: music, attenuation: -18db}}
  broken: {file: broken.wav}
  tune: {file: tune.wav}
sound_player:
  s_target_active: ding
  s_tens_active: {ding: {action: play}}
  ball_started: {theme: {loops: -1, priority: 3}}
  ball_will_end: {theme: {action: stop}}
  jackpot_won: shout
"""


@pytest.fixture
def with_sounds(load, tmp_path):
    for name in ("sfx/bell", "music/theme", "music/tune"):
        write_wav(tmp_path / "sounds" / f"{name}.wav", 250)
    (tmp_path / "sounds" / "broken.wav").write_text("no sound")
    return load(SOUNDS)


def test_sounds_keep_their_files_and_settings(with_sounds):
    sounds = with_sounds.machine.sounds
    assert {name: (row.track, row.ms, row.music, row.priority, row.duck_db) for name, row in sounds.items()} == {
        "ding": (1, 250, False, 7, 12),
        "shout": (2, None, False, 0, 18),
        "broken": (3, None, False, 0, 0),
        "tune": (4, 250, True, 0, 0),
        "theme": (5, 250, True, 3, 0),
    }
    assert "no file for shout" in said(with_sounds, "sounds")
    assert "cannot be read" in said(with_sounds, "sounds.broken")
    assert "plays once" in said(with_sounds, "sounds.shout")


def test_the_sound_player_plays_them(with_sounds):
    cabinet = in_a_game(with_sounds.machine)
    cabinet.hit("s_target")
    assert (list(cabinet.sounds), with_sounds.machine.sounds["theme"].until) == (["theme", "ding"], "game.ball_ended")


@pytest.mark.usefixtures("with_sounds")
def test_a_sounds_file_is_named_from_the_machine_files_folder(tmp_path):
    out = tmp_path / "new" / "m.toml"
    out.parent.mkdir()
    assert main(["import-mpf", str(tmp_path), "--out", str(out)]) == 0
    assert 'file = "../sounds/sfx/bell.wav"' in out.read_text()
    assert load_machine(out).sounds["ding"].ms == 250


def test_a_whitewood_lists_what_needs_a_game(load):
    more = SOUNDS + REELS + "segment_displays: {player1: {}}\ndigital_outputs: {coin_lockout: {number: 1}}"
    imported = load(more, GAME.replace(", tags: start", ""))
    for item in ("sounds", "score_reel_groups.second", "segment_displays.player1", "digital_outputs.coin_lockout"):
        assert "game" in said(imported, item)


def test_any_values_give_a_machine_that_passes_the_check(load):
    chance = random.Random(1)
    odd = ["[]", "{a: [b]}", "[[a]]", "~", "-1", "0", "999999999", "s_go", "c_serve", "c_held", '"a\\0/.."', "000000"]
    more = f"""{SOUNDS}{REELS}segment_displays: {{p1: {{size: 6}}}}
digital_outputs: {{on_air: {{number: 1, {RELAY}}}}}
flashers: {{f: {{number: 1, flash_ms: 20, default_on_color: red}}}}
lights: {{a: {{number: c_held, platform: drivers}}, b: {{channels: {{white: {{number: L11}}}}, type: w}}}}
"""
    for _ in range(60):
        text = re.sub(r"(?<=: )[\w.-]+", lambda found: chance.choice(odd) if chance.random() < 0.2 else found[0], more)
        assert load(text).machine.game


def test_reels_and_a_flipper_relay_come_back_from_an_export(load):
    machine = load(REELS + f"coils: {{c_held: {{{RELAY}}}}}").machine
    again = load("", export_mpf(machine, "/dev/ttyACM0")).machine
    assert (again.reels, again.relays, left_out(machine)) == (machine.reels, machine.relays, [])


def test_a_lamp_is_exported_by_its_place_among_all_the_lights():
    lights = [
        "a = { led = 5 }",
        'b = { lamp = "matrix:3,3" }',
        'c = { coil = "d" }',
        'e = { lamp = "chain:0", gi = true }',
    ]
    lights += [f"run{n} = {{ led = 0, count = 2 }}" for n in range(4, 256)]
    machine = parse_machine("\n".join(['[coils]\nd = { output = "chain:0" }\n[lights]', *lights]))
    exported = YAML(typ="safe").load(export_mpf(machine, "/dev/ttyACM0"))["lights"]
    assert [exported[name].get("number") for name in ("a", "b", "c", "e", "run254")] == [None, 1, 2, 3, 254]
    assert (exported["e"]["tags"], "run255" in exported) == ("gi", False)
    assert [line.split(".")[0] for line in left_out(machine)] == ["Left out: run255", "Left out: the lighting of e"]


def test_the_export_says_what_it_leaves_out(load, tmp_path, capsys):
    more = "sounds: {ding: {}}\nsegment_displays: {p1: {}}\ndigital_outputs: {coin_lockout: {number: 1}}"
    (tmp_path / "m.toml").write_text(load(more).text + '[awards]\nwin = { on = "s_target.hit", points = 1 }\n')
    assert main(["export-mpf", str(tmp_path / "m.toml"), "--json"]) == 0
    printed = capsys.readouterr()
    result = json.loads(printed.out)
    assert [line.split(".")[0].removeprefix("Left out: ") for line in result["left_out"]] == [
        "[awards]",
        "the coin lockout on coin_lockout",
        "what the segment displays show",
    ]
    assert all(line in printed.err and f"# {line}" in result["config"] for line in result["left_out"])
