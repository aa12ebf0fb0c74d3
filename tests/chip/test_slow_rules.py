"""Hits that come faster than the rules can score them are scored late, and stop nothing."""

import pytest

from backbox_host.emulator.remote import Remote
from support.hand_played import game_file
from support.on_chip import powered_on

pytestmark = [pytest.mark.chip, pytest.mark.slow]

RULES = """
import time
def setup(game):
    game.on("a.hit", lambda: (time.sleep_ms(100), game.score(1_000_000)))
"""
PROBES = Remote("""
def result(machine):
    return machine.game.play.scores()[0] // 1000000, [fault.code for fault in machine.bus.faults]
""")


def test_a_backlog_of_more_than_half_a_second_is_no_hung_main_loop(tmp_path):
    (tmp_path / "rules.py").write_text(RULES)
    wired = powered_on(game_file(extra='rules = "rules.py"\nfree_play = true', path=tmp_path / "m.toml"), remote=PROBES)
    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    for switch in ["start", *"a" * 9]:
        for closed in (True, False):
            wired.set_contact(switch, closed)
            wired.chip.run_for(30_000)
    wired.chip.run_for(600_000)
    assert PROBES.ask(wired.chip, "result") == [9, []]
