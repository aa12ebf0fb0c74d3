"""An import either carries a thing over, or says that it has not."""

import re

import pytest

from backbox_host.cli import main
from backbox_host.machine.keys.switches import guess_kind
from backbox_host.machine.mpf_import.config import spaced_words, words
from backbox_host.mpf.importer import import_machine
from backbox_host.simulation.cabinet import Cabinet
from support.sample_machines import misfits

GAME = """\
switches:
  s_go: {number: 1, tags: start}
  s_home_1: {number: 2}
  s_home_2: {number: 3}
  s_flip: {number: 4}
coils:
  c_serve: {number: 1}
  c_flip: {number: 2, default_hold_power: 0.125}
ball_devices:
  home: {ball_switches: "s_home_1, s_home_2", eject_coil: c_serve, tags: "trough, drain"}
"""
FLIPPER = "flippers: {left: {main_coil: c_flip, activation_switch: s_flip}}\n"
DISPLAY = "segment_displays: {player1: {number: 1}}\n"
WHOLE = GAME + FLIPPER + DISPLAY
LACKS = r"the machine has no ([\w ]+)\."


@pytest.fixture
def load(tmp_path):
    def load(more="", base=WHOLE, version=6):
        for name, text in (("config", f"config: more\n{base}"), ("more", more)):
            (tmp_path / f"{name}.yaml").write_text(f"#config_version={version}\n{text}", encoding="utf-8")
        return import_machine(tmp_path)

    return load


def said(imported, item, effect=None):
    return " ".join(note.text for note in imported.notes if note.item == item and effect in (None, note.effect))


def started(machine):
    cabinet = Cabinet(machine, active=["s_home_1", "s_home_2"])
    cabinet.hit("s_go")
    cabinet.advance(2000)
    return cabinet


def on_ms(machine, coil):
    """Each time for which it was on, in the first two seconds of a game."""
    return [end - start for start, end in started(machine).on_times(coil)]


@pytest.mark.parametrize("version", [4, 5])
def test_an_old_list_may_have_spaces_for_commas(load, version):
    machine = load(
        base=WHOLE.replace("s_home_1, ", "s_home_1  ").replace("trough, ", "trough "), version=version
    ).machine
    assert (machine.ball_devices["home"].switches, machine.game.balls) == (("s_home_1", "s_home_2"), 2)


@pytest.mark.parametrize("version", [5, 6])
def test_a_name_with_a_space_stays_one_name(load, version):
    machine = load(base=WHOLE.replace("s_home_2", "s home 2"), version=version).machine
    assert machine.ball_devices["home"].switches == ("s_home_1", "s_home_2")


def test_conditions_and_times_are_not_split():
    assert spaced_words("a{x > 1} b {y == 2} 1 s 2s (p q)") == ["a{x > 1}", "b {y == 2}", "1 s", "2s", "(p q)"]
    assert words("a{max(x, y) > 1}, b") == ["a{max(x, y) > 1}", "b"]


def test_includes_may_have_spaces_for_commas(tmp_path):
    for name, text in (("config", "config: a.yaml b.yaml"), ("a", GAME), ("b", FLIPPER)):
        (tmp_path / f"{name}.yaml").write_text(f"#config_version=5\n{text}")
    assert list(import_machine(tmp_path).machine.flippers) == ["left"]


@pytest.mark.parametrize(
    "line", ["default_pulse_ms\u00a0: 25", "default_pulse_ms:\u00a025", "\u202fnumber: 1\n     default_pulse_ms: 25"]
)
def test_a_no_break_space_loses_no_key(load, line):
    imported = load(f"coils:\n  c_serve:\n    {line}")
    assert imported.machine.coils["c_serve"].pulse_ms == 25
    assert [note.place for note in imported.notes if "no-break" in note.text] == ["more.yaml:4"]


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("c_flipperEnable", ""),
        ("flipper_relay", ""),
        ("c_game_over_relay", ""),
        ("c_k1", "snux: {flipper_enable_driver: c_k1}"),
    ],
)
def test_a_flipper_enable_coil_is_on_while_a_ball_is_in_play(load, name, more):
    imported = load(f"coils: {{{name}: {{number: 9, allow_enable: true}}}}\n{more}", GAME + DISPLAY)
    assert [(row.coil, row.follows) for row in imported.machine.relays.values()] == [(name, "flippers")]
    assert "by its name" in said(imported, f"coils.{name}", "widened")
    assert (Cabinet(imported.machine).is_on(name), started(imported.machine).is_on(name)) == (False, True)


def test_a_flipper_enable_coil_that_mpf_could_not_hold_is_not_held(load):
    machine = load("coils: {c_flipperEnable: {number: 9}}").machine
    assert (machine.relays, machine.coils["c_flipperEnable"].hold_duty) == ({}, 0)
    assert ["looks like a flipper relay" in what for what in machine.unfinished] == [True]


def test_a_flippers_own_winding_is_no_relay(load):
    machine = load(base=WHOLE.replace("c_flip", "c_flip_enable")).machine
    assert (machine.relays, machine.unfinished, machine.coils["c_flip_enable"].continuous) == ({}, (), False)


@pytest.mark.parametrize(
    ("more", "duty"),
    [
        ("coils: {c_serve: {default_pulse_ms: 1s}}", 1),
        ("coils: {c_serve: {default_pulse_ms: 1000, default_pulse_power: 0.5}}", 0.5),
        ("coils: {c_serve: {allow_enable: true}}\nball_devices: {home: {eject_coil_enable_time: 1s}}", 1),
        ("coils: {c_serve: {allow_enable: true, pulse_with_timed_enable: true, default_timed_enable_ms: 990}}", 1),
    ],
)
def test_a_trough_that_holds_its_coil_keeps_its_time(load, more, duty):
    machine = load(more).machine
    assert (machine.ball_devices["home"].eject_hold_ms, machine.coils["c_serve"].hold_duty) == (1000, duty)
    assert machine.unfinished == ()
    assert sum(on_ms(machine, "c_serve")) == pytest.approx(1000 * duty, abs=15)


def test_a_long_pulse_allows_no_hold_beyond_its_retry(load):
    assert load("coils: {c_serve: {default_pulse_ms: 1s}}").machine.coils["c_serve"].max_hold_s == 1.6


def test_a_trough_whose_coil_may_not_be_held_is_unfinished(load):
    machine = load("ball_devices: {home: {eject_coil_enable_time: 1s}}").machine
    assert machine.coils["c_serve"].hold_duty == 0
    assert ["should eject by holding c_serve" in what for what in machine.unfinished] == [True]


REELS = """\
switches: {s_zero_1: {number: 8}, s_zero_2: {number: 9}}
coils: {c_tens: {number: 8}, c_ones: {number: 9}}
score_reels:
  tens: {coil_inc: c_tens, switch_0: s_zero_1}
  ones: {coil_inc: c_ones, switch_0: s_zero_2}
score_reel_groups: {first: {reels: tens ones None, chimes: gone None None, tags: player1}}
"""


def test_reels_outlast_spaces_and_a_missing_chime(load):
    imported = load(REELS, version=5)
    row = imported.machine.reels["first"]
    assert (row.coils, row.unit, row.chimes, imported.machine.unfinished) == (("c_tens", "c_ones"), 10, None, ())
    assert "its chime 'gone'" in said(imported, "score_reel_groups.first", "left_out")


def test_reels_that_are_left_out_are_unfinished(load):
    machine = load(REELS.replace(", switch_0: s_zero_2", ""), version=5).machine
    assert ["left out score_reel_groups.first" in what for what in machine.unfinished] == [True]


@pytest.mark.parametrize("name", ["s_coin_door", "coinDoor", "s_coindoor_closed", "s_door_open", "front_door"])
def test_a_coin_door_is_no_place_for_a_ball(load, name):
    imported = load(f"switches: {{{name}: {{number: 9}}}}")
    assert imported.machine.switches[name].kind == "button"
    assert "the coils stay on while the door is open" in said(imported, f"switches.{name}")


def test_a_door_on_the_playfield_and_a_tagged_door_are_as_they_were(load):
    imported = load("switches: {s_coin_door: {number: 9, tags: service_door_open}}")
    assert (imported.machine.game.door_switch, said(imported, "switches.s_coin_door")) == ("s_coin_door", "")
    assert guess_kind("s_trap_door") == "ball"


def matrix(*numbers):
    names = ("s_go", "s_home_1", "s_home_2", "s_flip", "s_extra")
    return "switches:\n" + "".join(f"  {name}: {{number: {n}}}\n" for name, n in zip(names, numbers, strict=True))


def inputs(machine):
    return " ".join(str(switch.input) for switch in machine.switches.values())


WILLIAMS = matrix("S13", "s31", "S88", "SF2", "SD1")


@pytest.mark.parametrize("more", [WILLIAMS, matrix("0/2", "2/0", "7/7", "SD0", "SD1")])
def test_a_switch_matrix_stays_a_matrix(load, more):
    machine = load(more).machine
    assert inputs(machine) == "matrix:0,2 matrix:2,0 matrix:7,7 gpio:2 chain:0"
    assert (machine.unfinished, misfits(machine), on_ms(machine, "c_serve")) == ((), [], [10])


def test_switches_that_are_merely_counted_are_no_matrix(load):
    assert "matrix" not in inputs(load(matrix("S8", "S9", "S10", "S11", "S12")).machine)


@pytest.mark.parametrize("number", ["S91", "S13", "3/12"])
def test_a_switch_with_no_place_in_the_matrix_is_unfinished(load, number):
    machine = load(WILLIAMS.replace("SD1", number)).machine
    assert str(machine.switches["s_extra"].input) == "chain:0"
    assert ["s_extra was in the switch matrix" in what for what in machine.unfinished] == [True]


def test_a_matrix_stays_one_beside_a_sound_board(load):
    machine = load(WILLIAMS + "sounds: {ding: {file: ding.wav}}").machine
    assert ("matrix" in inputs(machine), misfits(machine)) == (True, [])
    assert (machine.board.matrix_board, machine.unfinished) == (True, ())


def test_no_servo_is_on_a_pin_that_only_a_coil_may_have(load):
    imported = load("servos: {a: {number: 1}, b: {number: 2}, c: {number: 3}}")
    assert [row.output.number for row in imported.machine.servos.values()] == [13, 26, 27]
    assert "jumper" in said(imported, "servos.a")
    assert "only hand wiring" in said(imported, "servos.b")


DUAL = """\
coils: {c_power: {number: 8, default_pulse_ms: 30}, c_hold: {number: 9, allow_enable: true}}
dual_wound_coils: {c_both: {main_coil: c_power, hold_coil: c_hold}}
"""


def test_a_dual_wound_eject_pulses_its_power_winding(load):
    imported = load(DUAL + "ball_devices: {home: {eject_coil: c_both}}")
    assert (on_ms(imported.machine, "c_power"), imported.machine.unfinished) == ([30], ())
    assert "c_power alone" in said(imported, "ball_devices.home", "narrowed")


@pytest.mark.parametrize(
    ("user", "item"),
    [
        ("diverters: {flap: {activation_coil: c_both}}", "diverters.flap"),
        ("magnets: {grab: {magnet_coil: c_both}}", "magnets.grab"),
        (
            "ball_devices: {pit: {ball_switches: s_go, eject_coil: c_both, eject_coil_enable_time: 1s}}",
            "ball_devices.pit",
        ),
    ],
)
def test_a_dual_wound_coil_that_nothing_can_hold_is_unfinished(load, user, item):
    imported = load(DUAL + user)
    assert "it holds the dual-wound coil 'c_both'" in said(imported, item, "left_out")
    assert (
        "nothing works the dual-wound coil c_both. Have the rules pulse c_power and hold c_hold."
        in imported.machine.unfinished
    )


SIDES = "coils: {c_serve: {number: C01A}, c_lamp: {number: c01c}, c_other: {number: 2a}, c_direct: {number: C17}}\n"


@pytest.mark.parametrize("platform", ["hardware: {coils: snux}", "system11: {ac_relay_driver: c_direct}"])
def test_coils_behind_the_ac_relay_are_unfinished(load, platform):
    imported = load(SIDES + platform)
    assert ["does not switch the A/C relay" in what for what in imported.machine.unfinished] == [True]
    shared = [said(imported, f"coils.{name}", "widened").partition(".")[0] for name in imported.machine.coils]
    sharers = ["c_lamp", "", "c_serve", "the relay's other side", ""]
    assert shared == [other and f"it shared a driver with {other}" for other in sharers]


def test_a_number_in_hex_is_behind_no_relay(load):
    assert load("coils: {c_serve: {number: 1A}, c_lamp: {number: 1C}}").machine.unfinished == ()


@pytest.mark.parametrize(
    ("config", "lacks"),
    [
        (WHOLE, []),
        (GAME + DISPLAY, ["flippers"]),
        (GAME + FLIPPER, ["score display"]),
        (GAME, ["flippers", "score display"]),
    ],
)
def test_a_machine_that_cannot_flip_or_show_a_score_is_unfinished(load, config, lacks):
    assert re.findall(LACKS, " ".join(load(base=config).machine.unfinished)) == lacks


def test_the_import_and_the_check_both_say_so(tmp_path, capsys):
    (tmp_path / "config.yaml").write_text(f"#config_version=6\n{GAME}")
    out = str(tmp_path / "out.toml")
    for command in (["import-mpf", str(tmp_path), "--out", out], ["check", out]):
        assert main(command) == 0
        assert re.findall(LACKS, capsys.readouterr().err) == ["flippers", "score display"]


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("switches: {s_opto: {number: 9, type: N.C.}}", "type: 'N.C.' is none of no, nc"),
        ("flippers: {left: {use_eos: ture, eos_switch: s_go}}", "use_eos: 'ture' is none of false, true"),
        ("ball_devices: {home: {confirm_eject_type: swich}}", "confirm_eject_type: 'swich' is none of target, switch"),
    ],
)
def test_a_misspelt_choice_is_reported(load, more, said):
    assert [said in note.text for note in load(more).notes].count(True) == 1
