"""An imported game's events for balls, its score queue and its shows' steps work on the chip."""

import pytest

from backbox_host.emulator.remote import Remote
from backbox_host.machine.reader import load_machine
from host.mpf.differential.backbox_side import import_mpf
from host.mpf.differential.small_machines import write_machine
from support.on_chip import powered_on

pytestmark = [pytest.mark.chip, pytest.mark.slow]

PROBES = Remote("""
def result(machine):
    faults = [[fault.code, fault.device, fault.detail] for fault in machine.bus.faults]
    return machine.game.play.scores(), faults
""")
# A switch, whether it closes, and the milliseconds until the next.
START = [("s_start", True, 50), ("s_start", False, 250)]
SERVE = [("s_trough3", False, 50), ("s_lane", True, 700), ("s_lane", False, 100)]
HIT_AND_OUTLANE = [("s_a", True, 50), ("s_a", False, 800), ("s_b", True, 150)]


def test_each_adds_its_digit_to_the_score(tmp_path):
    import_mpf(write_machine("mixed", tmp_path / "mpf"), "config.yaml", tmp_path / "m.toml")
    wired = powered_on(load_machine(tmp_path / "m.toml"), remote=PROBES)
    for switch in ("s_trough1", "s_trough2", "s_trough3"):
        wired.set_contact(switch, True)
    wired.boot()
    for switch, closed, ms in START + SERVE + HIT_AND_OUTLANE:
        wired.set_contact(switch, closed)
        wired.chip.run_for(ms * 1000)
    assert PROBES.ask(wired.chip, "result") == [[211_121], []]
