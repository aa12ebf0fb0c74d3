"""Variables, values and blocking work on the chip, and an endless chain is cut before the board shuts down."""

import pytest

from backbox_host.emulator.remote import Remote
from support import api_tour
from support.hand_played import game_file
from support.on_chip import powered_on

pytestmark = [pytest.mark.chip, pytest.mark.slow]

PROBES = Remote("""
def result(machine):
    return machine.game.play.scores(), [[fault.code, fault.detail] for fault in machine.bus.faults]
""")


def test_the_tour_scores_and_its_endless_chain_is_only_a_fault(tmp_path):
    (tmp_path / "rules.py").write_text(api_tour.RULES)
    machine = game_file(extra='rules = "rules.py"\nfree_play = true', path=tmp_path / "m.toml")
    wired = powered_on(machine, remote=PROBES)
    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()

    def hit(switch):
        for closed in (True, False):
            wired.set_contact(switch, closed)
            wired.chip.run_for(30_000)

    hit("start")
    hit("a")
    assert PROBES.ask(wired.chip, "result") == [[api_tour.SCORE], []]
    hit("b")
    began_us = wired.chip.now_us
    assert PROBES.ask(wired.chip, "result")[1] == [["endless_chain", "rules.endless"]]
    assert wired.chip.now_us - began_us < 150_000
