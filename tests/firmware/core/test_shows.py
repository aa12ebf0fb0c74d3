"""Shows of the machine file and of the rules, and the file that a board plays them from."""

import pytest

from backbox.core import shows
from backbox_host import InputError
from backbox_host.machine.compiler import compile_machine, machine_files
from support.hand_played import HandPlayed, game_file, playing
from support.real_micropython import run_script

SHOWS = """
[shows]
idle = { attract = true, steps = [{ ms = 100, lights = { lamp = "#010203" } }] }
cheer = { on = "a.hit", until = "b.hit", times = 0, steps = [{ ms = 100, lights = { lamp = "green" } }] }
dawn = { steps = [{ ms = 2000, fade_ms = 1000, lights = { lamp = "#ff8040" } }] }
"""
MANY = "\n".join(f"l{n} = {{ led = {n + 1} }}" for n in range(70))


@pytest.fixture
def machine(tmp_path):
    def make(*lines, shows=SHOWS):
        (tmp_path / "rules.py").write_text("\n    ".join(["def setup(game):", "pass", *lines]))
        return game_file(("[lights]", f"[lights]\n{MANY}"), extra=f'rules = "rules.py"{shows}', path=tmp_path / "m")

    return make


def test_an_attract_show_plays_from_power_on_and_not_in_a_game_or_the_service_menu(machine):
    table, seen = HandPlayed(machine()), []
    for switches in ([], ["service"], ["service"], ["coin", "start"], ["slam"]):
        for switch in switches:
            table.hit(switch)
        table.advance(1000)
        seen.append(table.colour("lamp") == 0x010203)
    assert seen == [True, False, True, False, True]


def test_events_start_and_stop_a_show_and_so_does_the_end_of_the_ball(machine):
    table, seen = playing(machine()), []
    for switch in ("a", "b", "a"):
        table.hit(switch, 500)
        seen.append(table.colour("lamp"))
    table.drain()
    assert [*seen, table.colour("lamp")] == [0x00FF00, 0, 0x00FF00, 0]


@pytest.mark.parametrize("show", ['"dawn"', '[(2000, {"lamp": "#FF8040"}, 1000)]'])
def test_a_fade_is_a_straight_line_and_then_holds(machine, show):
    run = playing(machine(f"game.dawn = game.show({show})"))
    run._machine.game.rules.dawn.play()
    seen = []
    for _ in range(5):
        seen.append(run.colour("lamp"))
        run.advance(500)
    assert seen == [0, 0x7F4020, 0xFF8040, 0xFF8040, 0]


def test_a_light_takes_the_machine_files_colours(machine):
    table = playing(machine('game.on("sling.hit", lambda: game.light("lamp", "on", "#ff8800"))'))
    table.hit("sling")
    assert table.colour("lamp") == 0xFF8800


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('game.show("dusk")', "there is no show 'dusk'"),
        ('game.show([(5, {"lump": 1})])', "there is no light 'lump'"),
        ('game.show([(5, {"lamp": "#ff88"})])', "there is no colour '#ff88'"),
        ('game.show([(5, {"lamp": 1}, 6)])', "fade can last 0 to 5 ms, not 6"),
    ],
)
def test_a_mistake_in_the_rules_names_its_line(machine, line, said):
    (error,) = HandPlayed(machine(line))._run.rule_errors()
    assert (error.startswith("rules.py:3"), said in error) == (True, True)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('lamp = "green"', 'lump = "green"', "shows.cheer.steps.1.lights: .* Did you mean 'lamp'"),
        ('"green"', '"gren"', "Did you mean 'green'"),
        ('"a.hit"', '"a.hitt"', "Did you mean 'a.hit'"),
        ("fade_ms = 1000", "fade_ms = 2001", "longer than its step"),
        ('on = "a.hit", ', "", "nothing here starts the show"),
        ("attract = true", "attract = true, times = 2", "Remove on, until and times"),
    ],
)
def test_a_mistake_in_the_machine_file_has_a_remedy(machine, old, new, said):
    with pytest.raises(InputError, match=said):
        machine(shows=SHOWS.replace(old, new))


_FRAMES = """
from backbox.game.machine import Machine
from backbox.reflex.control import Reflex
from backbox.viper import words
def frames(table):
    machine = Machine(table, Reflex(table))
    machine.start()
    out, seen, stored = words(71), [], []
    wave = [(90, {"l%d" % n: n * 0x030507 * k for n in range(0, 70, k)}, 30 * k) for k in (1, 2, 3)]
    for steps in ("dawn", wave, wave[1:]):
        show = machine.game.rules.show(steps)
        stored.append(isinstance(show.place, int))
        show.play(2)
        for gap in range(40):
            machine.bus.now += 3 * gap
            machine.lights.render(out, 0, 71)
            seen.append(list(out))
    return [stored, seen]
"""


def test_micropython_plays_from_the_file_what_the_host_plays_from_its_heap(machine, tmp_path):
    wave = next(line.strip() for line in _FRAMES.splitlines() if "wave =" in line)
    file, on_cpython = machine(wave, "game.show(wave)"), {}
    exec(_FRAMES, on_cpython)
    table = compile_machine(file)
    _, expected = on_cpython["frames"](table)
    (tmp_path / shows.FILE_NAME).write_bytes(machine_files(file)[shows.FILE_NAME])
    table["lights"]["stored"] = None
    ask = f"import json, os, sys\nos.chdir({str(tmp_path)!r})\nprint(json.dumps(frames(json.load(open(sys.argv[1])))))"
    (tmp_path / "frames.py").write_text(_FRAMES + ask)
    assert run_script(tmp_path / "frames.py", table, tmp_path) == [[True, True, False], expected]
    assert len({tuple(frame) for frame in expected}) > 50
