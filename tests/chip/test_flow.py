"""A game waits for the door and the menu, on the chip."""

import pytest

from backbox.game.flow import DOOR, MENU, PLAYING, TILTED
from backbox_host.emulator.remote import Remote
from support.hand_played import game_file
from support.on_chip import powered_on

pytestmark = pytest.mark.chip

RULES = """
def setup(game):
    game.on("game.ball_started", game.mode("hurry", seconds=2).start)
    game.on("hurry.stopped", game.tilt)
"""
PROBES = Remote("""
def report(machine):
    game = machine.game
    return game.state(), game.play.ball, game.rules.modes[0].left_ms, [fault.code for fault in machine.bus.faults]
""")


def test_a_mode_stands_still_behind_the_door_and_the_menu_and_then_runs_out(chip_name, tmp_path):
    (tmp_path / "hurry.py").write_text(RULES)
    machine = game_file(extra='rules = "hurry.py"\nfree_play = true', path=tmp_path / "machine.toml")
    wired = powered_on(machine, chip=chip_name, remote=PROBES)

    def after(switch, closed, ms):
        wired.set_contact(switch, closed)
        wired.chip.run_for(1000 * ms)
        return PROBES.ask(wired.chip, "report")

    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    after("start", True, 100)
    after("start", False, 100)
    after("t3", False, 10)
    after("lane", True, 600)
    state, ball, left_ms, faults = after("door", True, 300)
    assert (state, ball, 0 < left_ms < 1500, faults) == (DOOR, 1, True, [])
    assert after("service", True, 900) == after("service", False, 100) == [MENU, 1, left_ms, []]
    assert after("door", False, 900) == [MENU, 1, left_ms, []]
    assert after("service", True, 200)[0] == PLAYING
    assert after("left", True, 20)[0] == PLAYING
    assert wired.on_times_us("left_coil")
    assert after("service", False, 1600) == [TILTED, 1, 0, []]
