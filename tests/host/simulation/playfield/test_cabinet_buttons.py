import re
from pathlib import Path

import pytest

from backbox_host import InputError
from backbox_host.machine.reader import parse_machine
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.world import World

TEXT = """
[switches]
start = { input = "gpio:2", kind = "button" }
home = { input = "gpio:3", kind = "ball" }
[coils]
serve = { output = "chain:0" }
enable = { output = "chain:1", hold_duty = 1, continuous = true }
lockout = { output = "chain:2", hold_duty = 1, continuous = true }
[relays]
power = { coil = "enable", follows = "flippers" }
slot = { coil = "lockout", follows = "coins" }
[ball_devices]
hole = { kind = "outhole", switches = ["home"], coil = "serve" }
[game]
start_button = "start"
[table]
plunger = { at = [496, 1010] }
outhole = { switch = "home", coil = "serve" }
flippers = [
    { relay = "power", side = "right", pivot = [327, 930], rest_deg = 150 },
    { relay = "power", side = "left", pivot = [151, 930], rest_deg = 30 },
]
"""


def test_a_button_lifts_its_own_bat_only_while_the_relay_is_energised():
    machine = parse_machine(TEXT, Path("m.toml"))
    world = World(machine, machine.table, Contacts(machine, 1), 1, ())

    def bats_after_a_while():
        for _ in range(200):
            world.step(world.stage.now_us + 1000, 1000)
        return [round(flipper.angle_deg) for flipper in world.kinds["flippers"].bats]

    assert world.cabinet_sides == ("left", "right")
    world.cabinet_button("left", True)
    assert bats_after_a_while() == [150, 30]
    world.coil_changed(world.stage.now_us, "enable", True)
    assert bats_after_a_while() == [150, -25]
    world.cabinet_button("left", False)
    world.cabinet_button("right", True)
    assert bats_after_a_while() == [205, 30]
    world.coil_changed(world.stage.now_us, "enable", False)
    assert bats_after_a_while() == [150, 30]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('relay = "power"', "flippers.2: give it either a flipper, or a relay and a side."),
        ('side = "left"', "flippers.2: give it either a flipper, or a relay and a side."),
        ('relay = "slot", side = "left"', "flippers.2.relay: 'slot' lets coins in."),
        ('relay = "powr", side = "left"', "[relays] has no 'powr'. Did you mean 'power'?"),
    ],
)
def test_a_mistake_is_named(keys, said):
    with pytest.raises(InputError, match=re.escape(said)):
        parse_machine(TEXT.replace('relay = "power", side = "left"', keys), Path("m.toml"))
