import json
import math
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from backbox_host.cli import main
from backbox_host.common import bundle
from backbox_host.machine.kinds.ball_devices import Saucer
from backbox_host.machine.kinds.drop_targets import DropTarget
from backbox_host.machine.layout import Gate, Layout, Plunger, Post, Wall
from backbox_host.machine.reader import load_machine, parse_machine
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.traps import find_traps
from backbox_host.simulation.playfield.world import World

BARE = Layout(plunger=Plunger(at=(280, 250)), width=300, height=300)
VEE = Wall(points=((100, 100), (150, 150), (200, 100)))
LEFT, RIGHT = VEE.points[:2], VEE.points[1:]
TEXT = """name = "<b>&"
switches.a = { input = "gpio:2" }
[table]
plunger = { at = [280, 250] }
height = 300
posts = [
    { at = [50, 50] },
    { at = [100, 100] }, { at = [130, 100] },
]
"""


def posts(gap):
    return (Post(at=(100, 100)), Post(at=(114 + gap, 100)))


@pytest.mark.parametrize(
    ("parts", "count"),
    [
        ({"posts": posts(26.5)}, 1),
        ({"posts": posts(27.5)}, 0),
        ({"posts": (Post(at=(25, 100)),)}, 1),
        ({"walls": (VEE,)}, 1),
        ({"walls": (Wall(points=((100, 100), (150, 100.5), (200, 100))),)}, 0),
        ({"walls": (VEE, Wall(points=((100, 100), (150, 60), (200, 100))))}, 0),
        ({"walls": (VEE,), "saucers": (Saucer(switch="a", coil="b", at=(150, 130), eject_deg=270),)}, 0),
        ({"walls": (Wall(points=LEFT),), "gates": (Gate(points=RIGHT, pass_deg=45),)}, 0),
        ({"walls": (Wall(points=LEFT),), "gates": (Gate(points=RIGHT, pass_deg=225),)}, 1),
        ({"walls": (Wall(points=LEFT),), "drop_targets": (DropTarget(switch="a", coil="b", points=RIGHT),)}, 1),
    ],
    ids=["narrow", "wide", "edge", "vee", "shallow", "roofed", "saucer", "open gate", "shut gate", "drop target"],
)
def test_what_is_a_trap(parts, count):
    assert len(find_traps(replace(BARE, **parts))) == count


def test_a_simulated_ball_stays_in_each_trap():
    table = replace(BARE, walls=(VEE,), posts=(Post(at=(25, 200)), Post(at=(200, 220)), Post(at=(230, 210))))
    machine = replace(parse_machine(TEXT), table=table)
    world, traps = World(machine, table, Contacts(machine, 1), 1, ()), find_traps(table)
    balls = [world.stage.add_ball(number, (trap.at[0], trap.at[1] - 2)) for number, trap in enumerate(traps)]
    for time_us in range(0, 2_000_000, 1000):
        world.step(time_us, 1000)
    assert [math.dist((ball.x, ball.y), trap.at) < 1 for ball, trap in zip(balls, traps, strict=True)] == [True] * 3


@pytest.mark.parametrize("name", sorted(path.stem for path in bundle.MACHINES.glob("*.toml") if path.stem != "bench"))
def test_a_bundled_table_has_none(name):
    assert find_traps(load_machine(name).table) == []


def test_check_draws_and_lists_them(tmp_path, capsys):
    (machine := tmp_path / "m.toml").write_text(TEXT)
    out = tmp_path / "m.svg"
    assert main(["check", str(machine), "--draw", str(out)]) == 0
    assert f"{machine}:8: table.posts.3: trap 1: a ball comes to rest at [115, 86]" in capsys.readouterr().out
    root = ElementTree.parse(out).getroot()
    assert (root[0].text, len(root.findall("*[@data-trap]")), len(root.findall("*[@data-grid]"))) == ("<b>&", 1, 2)
    assert main(["check", str(machine), "--draw", str(out), "--json"]) == 0
    (trap,) = json.loads(capsys.readouterr().out)["traps"]
    assert (trap["between"], trap["gap_mm"]) == (["table.posts.2", "table.posts.3"], 16)
    assert main(["check", str(machine), "--draw", str(machine)]) == 2
    assert main(["check", "bench", "--draw", str(out)]) == 2
    assert machine.read_text() == TEXT
