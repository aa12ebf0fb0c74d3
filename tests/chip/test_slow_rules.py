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
def faults(machine):
    return [[fault.detail for fault in machine.bus.faults if fault.code == "shutdown"]]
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


CHAIN = """
import time
from backbox.logic.flow import Flow
def setup(game):
    flow, left = Flow(game), [%d]
    def step():
        time.sleep_ms(100)
        left[0] -= 1
        if left[0]:
            flow.soon(lambda: game.post("again"))
    flow.on("a.hit", step)
    flow.on("again", step)
"""


def in_a_chain_of(steps, folder):
    return after_a_hit(CHAIN % steps, folder)


def after_a_hit(rules, folder):
    (folder / "rules.py").write_text(rules)
    machine = game_file(extra='rules = "rules.py"\nfree_play = true', path=folder / "m.toml")
    wired = powered_on(machine, remote=PROBES)
    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    for switch in ("start", "a"):
        for closed in (True, False):
            wired.set_contact(switch, closed)
            wired.chip.run_for(150_000)
    return wired


def is_beating(wired):
    return wired.chip.now_us - wired.heartbeat_us[-1] < 5000


def test_imported_rules_may_take_a_second_over_one_switch(tmp_path):
    wired = in_a_chain_of(12, tmp_path)
    wired.chip.run_for(1_200_000)
    assert (is_beating(wired), PROBES.ask(wired.chip, "faults")) == (True, [[]])


def test_but_not_for_ever(tmp_path):
    wired = in_a_chain_of(-1, tmp_path)
    wired.chip.run_for(1_500_000)
    assert is_beating(wired)
    wired.chip.run_for(1_000_000)
    assert not is_beating(wired)


def test_and_the_door_stops_the_coils_meanwhile(tmp_path):
    wired = in_a_chain_of(-1, tmp_path)
    assert is_beating(wired)
    wired.set_contact(wired.machine.game.door_switch, True)
    wired.chip.run_for(300_000)
    assert not is_beating(wired)


TIMERS = """
import time
def setup(game):
    def slow(number):
        time.sleep_ms(40)
        game.score(1_000_000)
        if %s:
            timers[number].start(10)
    timers = [game.timer(lambda number=number: slow(number)) for number in range(20)]
    game.on("a.hit", lambda: [timer.start(10) for timer in timers])
"""


def test_timers_that_fall_due_together_may_take_more_than_half_a_second(tmp_path):
    wired = after_a_hit(TIMERS % False, tmp_path)
    wired.chip.run_for(700_000)
    assert (is_beating(wired), PROBES.ask(wired.chip, "result")) == (True, [20, []])


def test_timers_that_can_never_catch_up_shut_the_machine_down(tmp_path):
    wired = after_a_hit(TIMERS % True, tmp_path)
    wired.chip.run_for(1_500_000)
    assert is_beating(wired)
    wired.chip.run_for(1_000_000)
    assert not is_beating(wired)
    assert (PROBES.ask(wired.chip, "faults"), wired.chip.resets_us) == ([["main_loop_silent"]], [])


def test_and_the_door_does_not_wait_for_them(tmp_path):
    wired = after_a_hit(TIMERS % True, tmp_path)
    wired.set_contact(wired.machine.game.door_switch, True)
    wired.chip.run_for(160_000)
    assert not is_beating(wired)
