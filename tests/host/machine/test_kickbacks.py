"""A kickback on the host: its keys, its rows, its MPF mapping and its part in the simulator."""

import pytest

from backbox_host import InputError
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.reader import in_mode, parse_machine
from backbox_host.machine.windings import winding_of
from backbox_host.mpf.export import export_mpf
from backbox_host.mpf.importer import import_machine
from backbox_host.simulation.playfield.simulation import Simulation

MACHINE = """
[switches]
sling = { input = "gpio:2", kind = "kicker" }
outlane = { input = "gpio:3", kind = "rollover" }
[coils]
sling_coil = { output = "gpio:10" }
arm = { output = "gpio:11", pulse_ms = 20 }
[lights]
armed = { led = 0 }
[kickbacks]
saver = { switch = "outlane", coil = "arm", light = "armed" }
[kickers]
left = { switch = "sling", coil = "sling_coil" }
[table]
plunger = { at = [496, 1010] }
kickbacks = [{ kickback = "saver", at = [100, 900] }]
"""
CONFIG = """#config_version=6
switches:
  s_out: {number: 1}
coils:
  c_arm: {number: 1, default_pulse_ms: 25, allow_enable: true}
kickbacks:
  saver: {switch: s_out, coil: c_arm, %s}
"""


def changed(old, new):
    assert old in MACHINE
    return parse_machine(MACHINE.replace(old, new))


def imported(folder, text):
    (folder / "config.yaml").write_text(text)
    return import_machine(folder)


@pytest.mark.parametrize("mode", ["standalone", "lisy"])
def test_it_compiles_to_a_kicker_that_is_not_automatic(mode):
    table = compile_machine(in_mode(parse_machine(MACHINE), mode))
    assert table["kickers"] == [
        {"name": "left", "switch": 0, "coil": 0, "pulse": 20},
        {"name": "saver", "switch": 1, "coil": 1, "pulse": 40, "automatic": False},
    ]
    row = {"name": "saver", "switch": 1, "coil": 1, "at_ball_start": True, "once": True, "light": 0, "kicker": 1}
    assert table["kickbacks"] == ([] if mode == "lisy" else [row])


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("pulse_ms = 20", "hold_duty = 0.5", "a hold on kickback 'saver' would burn it"),
        ("pulse_ms = 20", "continuous = true", "no coil for kickback 'saver' is rated to stay on"),
        (', coil = "arm"', "", "'coil' is missing"),
        ('light = "armed"', 'light = "armd"', "Did you mean 'armed'"),
        ("[kickers]", '[spinners]\ns = { switch = "outlane" }\n[kickers]', "'outlane' is already the switch of 's'"),
        ('kickback = "saver"', 'kickback = "left"', "has no 'left'"),
        ("[100, 900]", "[600, 900]", "is off the table"),
    ],
)
def test_check_refuses(old, new, said):
    with pytest.raises(InputError, match=said):
        changed(old, new)


def test_its_coil_has_a_kickers_winding_whatever_its_budget():
    machine = changed("pulse_ms = 20", "cool_duty = 0.25")
    assert winding_of(machine, "arm") == winding_of(machine, "sling_coil") is not None


@pytest.mark.parametrize(
    ("keys", "at_ball_start", "once", "effects"),
    [
        ("", False, False, []),
        ("enable_events: ball_started, disable_events: kickback_saver_fired", True, True, []),
        ("enable_events: lit, disable_events: 'unlit, ball_will_end'", False, False, ["widened", "narrowed"]),
    ],
)
def test_the_import_reads_its_events(tmp_path, keys, at_ball_start, once, effects):
    result = imported(tmp_path, CONFIG % keys)
    row, coil = result.machine.kickbacks["saver"], result.machine.coils["c_arm"]
    assert (row.switch, row.coil, row.at_ball_start, row.once) == ("s_out", "c_arm", at_ball_start, once)
    assert (coil.pulse_ms, coil.hold_duty, coil.rest_ms) == (25, 0, 64)
    assert [note.effect for note in result.notes if note.item == "kickbacks.saver"] == effects


def test_the_import_leaves_out_one_that_fires_on_a_release(tmp_path):
    result = imported(tmp_path, CONFIG % "reverse_switch: true")
    assert result.machine.kickbacks == {}
    assert [note.effect for note in result.notes if note.item == "kickbacks.saver"] == ["left_out"]


@pytest.mark.parametrize("keys", ["once = true", "once = false", "at_ball_start = false"])
def test_an_export_imports_to_the_same_kickback(tmp_path, keys):
    machine = changed('light = "armed"', keys)
    again = imported(tmp_path, export_mpf(machine, "/dev/ttyACM0")).machine
    assert (again.kickbacks, again.kickers) == (machine.kickbacks, machine.kickers)


def rolled(machine, start, speed):
    simulation = Simulation(machine, games=0)
    simulation.advance(10_000)
    ball = simulation.world.stage.add_ball(9, start, (0, speed))
    far = simulation.world.stage.add_ball(10, (300, 100))
    simulation.advance(250_000)
    assert far.y > 100
    return ball, len(simulation.run.coil_edges_us[1]) // 2


@pytest.mark.parametrize("speed", [300, 3000])
def test_the_simulator_sends_a_ball_back_up_the_table(speed):
    ball, pulses = rolled(parse_machine(MACHINE), (100, 860), speed)
    assert (pulses, round(ball.x), ball.y < 700) == (1, 100, True)


def test_the_simulator_kicks_towards_deg():
    ball, pulses = rolled(changed("900] }", "900], deg = 0, speed = 1000 }"), (100, 860), 1000)
    assert (pulses, ball.x > 250) == (1, True)


def test_a_ball_that_passes_by_is_not_kicked():
    ball, pulses = rolled(parse_machine(MACHINE), (150, 860), 300)
    assert (pulses, ball.y > 900) == (0, True)
