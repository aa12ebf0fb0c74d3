"""A named ball save, multiball, lock and hold work on the chip."""

import pytest

from backbox_host.emulator.remote import Remote
from support.hand_played import game_file
from support.on_chip import powered_on

pytestmark = [pytest.mark.chip, pytest.mark.slow]

SECTIONS = """free_play = true
[ball_saves]
shield = { seconds = 0.1, hurry_up_s = 0.05, grace_s = 60, start_on = "game.ball_started", light = "lamp" }
[locks]
dungeon = { ball_devices = ["saucer"], priority = 1, replaces = 0 }
[ball_holds]
pause = { ball_devices = ["saucer"] }
[multiballs]
siege = { locks = ["dungeon"], start_on = "dungeon.full" }
"""
PROBES = Remote("""
def result(machine):
    device = machine.device
    found = [device("shield").stage, device("siege").balls, device("dungeon").count, device("pause").count]
    return found + [device("shield").use(), machine.balls.wanted, [fault.code for fault in machine.bus.faults]]
""")


def test_a_full_lock_starts_its_multiball():
    quick = [(f'coil = "{coil}"', f'coil = "{coil}", settle_ms = 50') for coil in ("serve", "pop_out")]
    wired = powered_on(game_file(*quick, extra=SECTIONS), remote=PROBES)
    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    for switch, closed in (("start", True), ("start", False), ("t3", False), ("hole", True)):
        wired.set_contact(switch, closed)
        wired.chip.run_for(150_000)
    assert PROBES.ask(wired.chip, "result") == ["grace", 2, 0, 0, True, 2, []]
