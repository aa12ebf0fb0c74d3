"""The building blocks, as a builder uses them by hand. tests/host/mpf/differential compares them with MPF's."""

import textwrap

import pytest

from backbox_host import Cabinet

IMPORTS = """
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
"""
MACHINE = """
[switches]
start = { input = "gpio:2", kind = "button" }
drain = { input = "gpio:3", kind = "ball" }
a = { input = "gpio:4" }
b = { input = "gpio:5" }
c = { input = "gpio:6" }
[coils]
serve = { output = "gpio:10", pulse_ms = 25 }
[ball_devices]
outhole = { kind = "outhole", switches = ["drain"], coil = "serve" }
[game]
start_button = "start"
ball_save_s = 0
ball_search = false
rules = "rules.py"
"""


@pytest.fixture
def play(tmp_path):
    """Starts a game of two players. Its `after` hits switches, and gives the rules' events that follow."""
    cabinets = []

    def start(body):
        (tmp_path / "rules.py").write_text(IMPORTS + textwrap.indent(textwrap.dedent(body), "    "))
        (tmp_path / "m.toml").write_text(MACHINE)
        cabinets.append(cabinet := Cabinet(str(tmp_path / "m.toml"), balls=True))
        cabinet.start_game(players=2)

        def after(switches, ms=0):
            before = len(cabinet.events)
            for switch in switches:
                cabinet.hit(switch)
            cabinet.advance(ms)
            events = [event.removeprefix("rules.") for event in cabinet.events[before:] if event.startswith("rules.")]
            return [event for event in events if not event.endswith("_updated") and not event.startswith("player_")]

        cabinet.after = after
        return cabinet

    yield start
    assert [cabinet.rule_errors for cabinet in cabinets] == [[]]


def test_a_counter_completes_once_and_each_player_keeps_their_count(play):
    table = play("""
        n = Counter(game, mode, "n", goal=3, persist=True, hit_events=("more",), complete_events=("all",))
        mode.on("a.hit", n.count)
        mode.on("rules.more", lambda: game.score(10 ** game.event["remaining"]))
    """)
    assert table.after("aa") == ["more", "more"]
    table.drain()
    assert table.after("a") == ["more"]
    table.drain()
    assert table.after("aa") == ["more", "all"]
    assert table.scores == [111, 100]


def test_a_counter_ignores_hits_in_its_window_and_starts_again_at_its_timeout(play):
    table = play("""
        n = Counter(game, mode, "n", start=2, goal=0, down=True, window_ms=500, timeout_ms=2000, enabled=False,
                    hit_events=("more",))
        mode.on("b.hit", n.enable)
        mode.on("a.hit", n.count)
    """)
    assert table.after("abaa", 2000) == ["more", "n_timeout"]
    assert table.after("a", 600) == ["more"]
    assert table.after("a", 3000) == ["more", "logicblock_n_complete"]


@pytest.mark.parametrize(("kind", "hits"), [("Accrual", "bba"), ("Sequence", "baab")])
def test_an_accrual_takes_any_order_and_a_sequence_only_its_own(play, kind, hits):
    table = play(f"""
        n = {kind}(game, mode, "n", steps=2, hit_events=("step",), complete_events=("all",))
        mode.on("a.hit", lambda: n.hit(0))
        mode.on("b.hit", lambda: n.hit(1))
    """)
    assert table.after(hits[:-1]) == ["step"]
    assert table.after(hits[-1]) == ["step", "all"]


def test_a_timer_ticks_pauses_and_completes(play):
    table = play("""
        t = TickTimer(game, mode, "t", start=2, down=True, most=3)
        mode.on("a.hit", t.start)
        mode.on("b.hit", lambda: (t.add(5), t.pause(5000)))
        mode.on("rules.timer_t_tick", lambda: game.score(9 * game.player.score + game.player.vars["base_t_tick"]))
    """)
    assert table.after("a", 1000) == ["timer_t_started", "timer_t_tick", "timer_t_tick"]
    assert table.after("b", 4900) == ["timer_t_time_added", "timer_t_paused"]
    assert table.after("", 3200)[-2:] == ["timer_t_stopped", "timer_t_complete"]
    assert table.score == 21321


def test_a_group_rotates_its_shots_and_completes(play):
    table = play("""
        for name in "ab":
            mode.on(name + ".hit", Shot(game, mode, name).hit)
        mode.on("c.hit", ShotGroup(game, mode, "g", "ab").rotate)
    """)
    assert table.after("a") == ["a_hit", "a_default_hit", "a_default_unlit_hit", "a_unlit_hit", "g_hit", "g_unlit_hit"]
    assert "b_lit_hit" in table.after("cb")
    assert "g_lit_complete" in table.after("a")
    table.drain()
    assert "a_unlit_hit" in table.after("a")


def test_a_shot_blocks_lower_ones_unless_it_is_ignoring_hits(play):
    table = play("""
        high = Shot(game, mode, "high", Profile("p", ("on",), blocks=True), priority=10)
        mode.on("a.hit", Shot(game, mode, "low").hit)
        mode.on("a.hit", high.hit, priority=10)
        mode.on("b.hit", lambda: high.ignore_hits(500))
    """)
    assert {event.split("_")[0] for event in table.after("a")} == {"high"}
    assert {event.split("_")[0] for event in table.after("ba")} == {"low"}


def test_a_sequence_shot_follows_two_balls_and_gives_up_on_a_slow_one(play):
    table = play("""
        s = SequenceShot(game, mode, "s", "ab", timeout_ms=1000)
        mode.on("a.hit", lambda: s.step("a"))
        mode.on("b.hit", lambda: s.step("b"))
    """)
    assert table.after("baabbb", 2000) == ["s_hit", "s_hit"]
    assert table.after("a", 1100) + table.after("b") == ["s_timeout"]


def test_a_group_offers_its_achievements_until_all_are_complete(play):
    table = play("""
        both = [Achievement(game, mode, name, events={"completed": ("won_" + name,)}) for name in "xy"]
        g = AchievementGroup(game, mode, "g", "xy", auto_select=True, random=False, all_completed_events=("all",))
        mode.on("a.hit", g.start_selected)
        mode.on("b.hit", lambda: [each.complete() for each in both])
        mode.on("c.hit", g.rotate_right)
    """)
    assert [event for event in table.after("cabab") if not event.startswith("ach")] == ["won_y", "won_x", "all"]


def test_one_event_makes_one_move_of_a_state_machine_and_the_player_keeps_the_state(play):
    table = play("""
        states = {"start": State(started=("shut",)), "open": State(started=("opened",), restored=("again",))}
        m = StateMachine(game, mode, "m", states, persist=True)
        mode.on("a.hit", m.note, priority=1)
        mode.on("a.hit", lambda: m.go("open", sources=("start",), noted=True))
        mode.on("a.hit", lambda: m.go("start", sources=("open",), noted=True))
    """)
    assert table.after("aaa") == ["opened", "shut", "opened"]
    table.drain()
    table.hit("b")
    assert "rules.again" not in table.events
    table.drain()
    assert "rules.again" in table.events
