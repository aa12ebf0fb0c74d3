"""Every building block works on the chip."""

import pytest

from backbox_host.emulator.remote import Remote
from support.hand_played import game_file
from support.on_chip import powered_on

pytestmark = [pytest.mark.chip, pytest.mark.slow]

RULES = """
from backbox.logic.accrual import Accrual
from backbox.logic.achievement import Achievement
from backbox.logic.achievement_group import AchievementGroup
from backbox.logic.counter import Counter
from backbox.logic.sequence import Sequence
from backbox.logic.sequence_shot import SequenceShot
from backbox.logic.shot import Profile, Shot
from backbox.logic.shot_group import ShotGroup
from backbox.logic.state_machine import State, StateMachine
from backbox.logic.tick_timer import TickTimer

def setup(game):
    mode = game.mode("base", priority=100)
    game.on("game.ball_started", mode.start)
    profile = Profile("p", ("dark", "lit"), shows=(None, ("glow", {"speed": 2})), blocks=True)
    shot, timer = Shot(game, mode, "s0", profile), TickTimer(game, mode, "t0", start=2, down=True, tick_ms=10)
    ShotGroup(game, mode, "g", ("s0",))
    Achievement(game, mode, "x")
    group = AchievementGroup(game, mode, "g", ("x",), auto_select=True)
    counter = Counter(game, mode, "c", goal=lambda: 1, persist=True, window_ms=5)
    accrual, sequence = Accrual(game, mode, "a", 1), Sequence(game, mode, "s", 1)
    orbit = SequenceShot(game, mode, "o", "aa", timeout_ms=500)
    door = StateMachine(game, mode, "d", {"start": State(), "open": State(("opened",))}, persist=True)
    for handler in (shot.hit, timer.start, group.start_selected, counter.count, accrual.advance_random):
        mode.on("a.hit", handler)
    mode.on("a.hit", lambda: (sequence.hit(0), orbit.step("a"), orbit.step("a"), door.go("open")))
    events = ["g_lit_complete", "timer_t0_complete", "achievement_x_state_started", "o_hit", "opened"]
    for digit, event in enumerate(events + ["logicblock_%s_complete" % name for name in "cas"]):
        mode.on("rules." + event, lambda digit=digit: game.score(10**digit))
"""
SECTIONS = """rules = "rules.py"
free_play = true
[shows]
glow = { steps = [{ ms = 100, lights = { lamp = "white" } }] }
"""
PROBES = Remote("""
def result(machine):
    faults = [[fault.code, fault.device, fault.detail] for fault in machine.bus.faults]
    return machine.game.play.scores(), faults
""")


def test_each_block_adds_its_digit_to_the_score(tmp_path):
    (tmp_path / "rules.py").write_text(RULES)
    wired = powered_on(game_file(extra=SECTIONS, path=tmp_path / "m.toml"), remote=PROBES)
    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    for switch, closed in (("start", True), ("start", False), ("a", True), ("a", False)):
        wired.set_contact(switch, closed)
        wired.chip.run_for(80_000)
    assert PROBES.ask(wired.chip, "result") == [[11_111_111], []]
