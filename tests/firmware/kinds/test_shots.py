"""Shots, groups, combos, skill shots, hurry-ups and counters, as a player meets them."""

import random
import sys
from types import ModuleType

import pytest

from backbox_host.common.errors import InputError
from backbox_host.machine.compiler import compile_machine
from support import play_edges
from support.hand_played import HandPlayed, game_file
from support.real_micropython import run_script

RED = 0xFF0000
SWITCHES = (
    "[coils]",
    "".join(f'{name} = {{ input = "chain:{at}" }}\n' for at, name in enumerate("xyz", 20)) + "[coils]",
)


class Played(HandPlayed):
    def shoot(self, *switches):
        """Gives what they scored."""
        before = self.score
        for switch in switches:
            self.hit(switch)
        return self.score - before

    def next_ball(self):
        self.drain()
        self.play_a_ball()

    def heard(self, device):
        return [event.partition(".")[2] for event in self.events if event.startswith(device + ".")]

    def is_ever_lit(self):
        return any(self.advance(50) or self.colour("lamp") for _ in range(12))


@pytest.fixture
def playing(tmp_path):
    def play(sections, *rules, players=1, plunge=True):
        (tmp_path / "r.py").write_text("\n    ".join(["def setup(game):", *rules, "pass"]))
        table = Played(game_file(SWITCHES, extra=f'rules = "r.py"\n{sections}', path=tmp_path / "m.toml"))
        table.start(players)
        table.serve()
        if plunge:
            table.plunge()
        return table

    return play


def test_an_orbit_counts_only_the_right_way_round_and_in_time(playing):
    table = playing('[shots]\norbit = { switches = ["x", "y"], within_ms = 1000, points = 7 }')
    assert table.shoot("y", "x") == 0
    table.advance(1000)
    assert table.shoot("y") == 0
    assert table.shoot("x", "z", "y") == 7
    assert table.shoot("y") == 0


def test_a_second_ball_does_not_spoil_the_first_balls_shot(playing):
    table = playing('[shots]\norbit = { switches = ["x", "y", "z"], points = 7 }')
    assert table.shoot("x", "y", "x", "z", "y", "z") == 14


@pytest.mark.parametrize(("lasts", "colour"), [("game", RED), ("ball", 0)])
def test_each_player_has_their_own_state_and_the_light_follows_it(playing, lasts, colour):
    shot = f'switches = ["x"], light = "lamp", states = ["off", "off", "on"], lasts = "{lasts}"'
    table = playing(f"[shots]\nramp = {{ {shot} }}", players=2)
    table.shoot("x", "x", "x")
    assert table.heard("ramp") == ["hit", "advanced", "hit", "advanced", "complete", "hit"]
    assert table.colour("lamp") == RED
    table.next_ball()
    assert table.colour("lamp") == 0
    table.next_ball()
    assert table.colour("lamp") == colour


def test_the_rules_move_a_shot_and_a_state_that_it_lacks_is_their_fault(playing):
    table = playing(
        '[shots]\nramp = { switches = ["x"], light = "lamp", advance = false, reset_on = "y.released" }',
        'game.on("z.hit", game.device("ramp").advance)',
        'game.on("a.hit", lambda: setattr(game.device("ramp"), "state", 2))',
    )
    colours = []
    for switch in "xzya":
        table.hit(switch)
        colours.append(table.colour("lamp"))
    assert colours == [0, RED, 0, 0]
    assert "ramp has no state 2" in table._machine.bus.faults[0].detail


GROUP = """
[shots]
one = { switches = ["x"], light = "lamp" }
two = { switches = ["y"] }
three = { switches = ["z"] }
[shot_groups]
row = { shots = ["one", "two", "three"], points = 9, rotate_left_on = "left.hit", rotate_right_on = "right.hit" }
"""


def test_a_group_pays_when_all_are_lit_and_starts_again(playing):
    table = playing(GROUP)
    assert [table.shoot(*shots) for shots in ("xxy", "z", "z", "xy")] == [0, 9, 0, 9]
    assert (table.heard("row").count("hit"), table.colour("lamp")) == (7, 0)


@pytest.mark.parametrize("last", ["x", "y"])
def test_a_hit_that_completes_two_groups_pays_both(playing, last):
    table = playing(
        """[shots]
        one = { switches = ["x"] }
        two = { switches = ["y"] }
        also_two = { switches = ["y"] }
        [shot_groups]
        first = { shots = ["one", "two"], points = 1000 }
        second = { shots = ["one", "also_two"], points = 20 }"""
    )
    assert (table.shoot("xy".replace(last, "")), table.shoot(last), table.shoot(last)) == (0, 1020, 0)
    assert table.heard("first").count("complete") == table.heard("second").count("complete") == 1


def test_the_flippers_move_a_groups_lit_shots(playing):
    table = playing(GROUP)
    table.shoot("left", "y", "left")
    assert (table.colour("lamp"), table.heard("row")) == (RED, ["hit", "rotated"])
    assert table.shoot("x", "right", "x", "right", "x") == 9


def test_a_combo_may_repeat_a_step_and_runs_on_into_the_next(playing):
    table = playing('[combos]\ndouble = { steps = ["x.hit", "x.hit"], points = 3 }')
    assert [table.shoot("x") for _ in range(3)] == [0, 3, 3]
    table.advance(4000)
    assert table.shoot("x") == 0


def test_half_a_combo_is_not_left_for_the_next_player(playing):
    table = playing('[combos]\nc = { steps = ["x.hit", "top.complete"], within_ms = 60000 }', players=2)
    table.shoot("x", "a", "b", "x")
    table.next_ball()
    table.shoot("a", "b")
    assert table.heard("c") == ["complete"]


SKILL = '[skill_shots]\nskill = { switches = ["x"], passes = ["y"], points = 8, light = "lamp" }\n'


def test_a_skill_shot_waits_for_the_plunge_and_pays_once_a_ball(playing):
    table = playing(SKILL, plunge=False)
    table.advance(60_000)
    assert table.is_ever_lit()
    table.release("lane")
    assert table.shoot("left", "y", "x", "x") == 8
    assert not table.is_ever_lit()
    table.next_ball()
    assert table.heard("skill") == ["made", "missed"]


@pytest.mark.parametrize("other", ["z", "sling", "d1", "hole"])
def test_any_other_switch_misses_a_skill_shot(playing, other):
    table = playing(SKILL, plunge=False)
    table.release("lane")
    table.advance(600)
    table.hit(other, 100)
    table.hit("x")
    assert table.heard("skill") == ["missed"]


HURRY = """
[hurry_ups]
hurry = { start_on = "x.hit", collect_on = "y.hit", points = 9000, least = 1000, seconds = 8, light = "lamp" }
"""


def test_a_hurry_up_pays_less_the_later_it_is_collected(playing):
    table = playing(HURRY, 'game.on("hurry.collected", lambda: game.message(game.device("hurry").value))')
    started_ms = table.now_ms
    table.hit("x")
    assert table.is_ever_lit()
    table.hit("x")
    table.advance(started_ms + 3000 - table.now_ms)
    assert table.shoot("y", "y") == 6000
    assert "6000" in table.display
    assert not table.is_ever_lit()


def test_a_hurry_up_ends_with_its_time_or_its_ball(playing):
    table = playing(HURRY)
    table.hit("x")
    table.advance(8000)
    assert table.shoot("y", "x") == 0
    table.next_ball()
    assert table.shoot("y") == 0
    assert table.heard("hurry") == ["started", "expired", "started"]


COUNTER = '[counters]\nloops = { on = "x.hit", goal = 3, points = 4, lights = ["lamp"], reset_on = "z.hit" }\n'


def test_a_counter_is_each_players_own_and_sets_off_an_award(playing):
    table = playing(COUNTER + '[awards]\nprize = { on = "loops.complete", points = 40 }', players=2)
    assert (table.shoot(*"xxzxx"), table.colour("lamp")) == (0, RED)
    table.next_ball()
    assert (table.colour("lamp"), table.shoot("x")) == (0, 0)
    table.next_ball()
    assert (table.shoot("x"), table.colour("lamp")) == (44, 0)


def test_nothing_counts_in_a_tilt(playing):
    table = playing(GROUP + COUNTER + HURRY)
    for _ in range(3):
        table.advance(2000)
        table.hit("bob")
    assert "game.tilt" in table.events
    table.shoot(*"xyz")
    assert [table.heard(name) for name in ("one", "row", "loops", "hurry")] == [[]] * 4


@pytest.mark.parametrize(
    ("sections", "said"),
    [
        ('[counters]\nc = { on = "top.compete" }', "counters.c.on: 'top.compete' is no event. Did you mean 'top.comp"),
        ('[counters]\nc = { on = "c.counted" }', "cannot count itself"),
        ("[counters]\nc = { points = 5 }", "Add a goal"),
        ('[combos]\nc = { steps = ["x.hit", "y"] }', "combos.c.steps: 'y' is no event"),
        ('[combos]\nc = { steps = ["x.hit"] }', "give 2 to 8 events"),
        ('[shots]\ns = { switches = ["x"], states = ["off", "blinks"] }', "Did you mean 'blink'?"),
        ('[shots]\ns = { switches = ["x"], states = [] }', "give two or more"),
        (GROUP.replace('["y"]', '["y"], states = ["off", "blink", "on"]'), "the same number of states"),
        ('[skill_shots]\ns = { switches = ["x"], passes = ["x"] }', "'x' makes the shot"),
        ("[hurry_ups]\nh = { points = 5, least = 6 }", "Lower it"),
    ],
)
def test_a_mistake_has_its_remedy(sections, said):
    with pytest.raises(InputError) as error:
        game_file(SWITCHES, extra=sections)
    assert said in str(error.value)


RULES = """
def setup(game):
    game.on("a.hit", lambda: game.device("loops").add(2))
    game.on("b.hit", lambda: game.device("row").rotate(-2))
    game.on("hurry.collected", lambda: game.score(game.device("hurry").value))
"""


def test_micropython_agrees_with_cpython(tmp_path, monkeypatch):
    (tmp_path / "rules.py").write_text(RULES)
    monkeypatch.setitem(sys.modules, "rules", rules := ModuleType("rules"))
    exec(RULES, vars(rules))
    combo = '[combos]\nc = { steps = ["one.hit", "y.hit", "row.hit"], points = 3 }'
    sections = GROUP + SKILL + HURRY.replace("9000", "100000000") + COUNTER + combo
    machine = game_file(SWITCHES, extra="free_play = true\nball_search = false\n" + sections)
    rng, index = random.Random(0), list(machine.switches).index
    edges = [(0, index(name), True, False) for name in ("t1", "t2", "t3")]
    steps = [("start", True), ("start", False), ("t3", False), ("lane", True), ("lane", False)]
    edges += [(1_000_000 * second, index(name), closed, False) for second, (name, closed) in enumerate(steps, 1)]
    time_us = 7_000_000
    for name in ["x", *rng.choices(("x", "y", "z", "a", "b", "left", "right"), k=200)]:
        edges += [(time_us, index(name), True, False), (time_us + 40_000, index(name), False, False)]
        time_us += rng.choice((200_000, 700_000, 3_000_000))
    run = {"table": compile_machine(machine), "edges": edges}
    result = play_edges.play(**run)
    heard = {f"{device}.{event}" for _, device, event in result["log"]}
    assert heard >= {"row.complete", "row.rotated", "skill.made", "hurry.collected", "loops.complete", "c.complete"}
    assert result["faults"] == []
    assert run_script(play_edges.__file__, [run], tmp_path) == [result]
