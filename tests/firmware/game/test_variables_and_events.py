"""Variables, events with values, blocking one event, pausing, and the order and length of chains of events."""

import sys
from textwrap import dedent, indent
from types import ModuleType

import pytest

from backbox_host.board.flashing.rules_check import require_working_rules
from backbox_host.common.errors import InputError
from backbox_host.machine.compiler import compile_machine
from support import api_tour, play_edges
from support.hand_played import HandPlayed, game_file, playing
from support.real_micropython import run_script


@pytest.fixture
def machine(tmp_path):
    def with_setup(body):
        (tmp_path / "rules.py").write_text("def setup(game):\n    game.log = log = []\n" + indent(dedent(body), "    "))
        return game_file(extra='rules = "rules.py"', path=tmp_path / "m.toml")

    return with_setup


def rules_of(table):
    assert table.rule_errors == []
    return table._machine.game.rules


def after_a_hit(machine):
    table = playing(machine)
    table.hit("a")
    return table


def test_each_player_of_each_game_begins_with_their_own_defaults(machine):
    table = HandPlayed(
        machine("""
        game.player_vars(laps=0, seen={"ramps": []})
        game.player_vars(laps=9)
        game.machine_vars(hits=0)
        def hit():
            game.player.vars["laps"] += 1
            game.player.vars["seen"]["ramps"].append(1)
            game.vars["hits"] += 1
        game.on("a.hit", hit)
        """)
    )
    for games in (1, 2):
        table.start(players=2)
        table.play_a_ball()
        table.hit("a")
        rules = rules_of(table)
        first, second = (player.vars for player in rules.players)
        assert (first, second) == ({"laps": 1, "seen": {"ramps": [1]}}, {"laps": 0, "seen": {"ramps": []}})
        assert rules.vars == {"hits": games}
        table.hit("slam")
        table.drain()
        table.advance(6000)


def test_a_change_is_heard_with_its_values_and_the_same_value_is_no_change(machine):
    table = after_a_hit(
        machine("""
        game.player_vars(car="red")
        for event in ("player.car", "player.score", "vars.new"):
            game.on(event, lambda: log.append(game.event))
        def hit():
            game.player.vars["car"] = "red"
            game.player.vars["car"] = "blue"
            game.vars.setdefault("new", 4)
        game.on("a.hit", hit)
        """)
    )
    assert rules_of(table).log == [
        {"value": 100, "previous": 0, "change": 100, "player": 1},  # from the machine file's `points`
        {"value": "blue", "previous": "red", "change": True, "player": 1},
        {"value": 4, "previous": 0, "change": 4},
    ]


def test_credits_and_high_scores(machine):
    table = after_a_hit(machine('game.on("a.hit", game.end_game)'))
    table.drain()
    table.advance(8000)
    table.hit("coin")
    assert (rules_of(table).credits, rules_of(table).high_scores) == (1, [("---", 100)])


def test_values_belong_to_their_own_event(machine):
    table = after_a_hit(
        machine("""
        async def waits():
            game.post(name="y")
            log.append(dict(game.event))
            await game.wait_for("rules.x")
            log.append(game.event)
            await game.wait(1)
            log.append(game.event)
        game.on("a.hit", waits)
        game.on("rules.y", lambda: (log.append(game.event), game.post("x", name="n")))
        """)
    )
    assert rules_of(table).log == [{}, {}, {"name": "n"}, {}]


def test_a_block_is_for_one_thing_one_event_and_the_lower_priorities(machine):
    table = after_a_hit(
        machine("""
        game.on("a.hit", lambda: (game.score(1000), game.bonus(5), game.post("x"), log.append(game.is_blocked("laps"))))
        game.on("a.hit", lambda: (game.block(), game.block("laps"), game.score(1)), priority=2)
        game.on("a.hit", lambda: (game.score(2), log.append(game.is_blocked("laps"))), priority=2)
        game.on("rules.x", lambda: game.score(4))
        game.on("d1.released", lambda: game.score(10_000))
        """)
    )
    assert (table.score, rules_of(table).player.bonus, rules_of(table).log) == (107, 5, [False, True])
    table.hit("d1")
    assert table.score == 10_112


def test_a_handlers_priority_is_added_to_its_modes(machine):
    table = after_a_hit(
        machine("""
        mode = game.mode("m", priority=10, lasts="always")
        mode.start()
        for priority in (9, 12):
            game.on("a.hit", lambda priority=priority: log.append(priority), priority)
        for priority in (-2, 1):
            mode.on("a.hit", lambda priority=priority: log.append(10 + priority), priority)
        """)
    )
    assert rules_of(table).log == [12, 11, 9, 8]


@pytest.mark.parametrize(("call", "order"), [("", "abcdQeP"), ("game.hear_newest_first()", "acdbQeP")])
def test_the_order_of_events(machine, call, order):
    table = after_a_hit(
        machine(f"""
        {call}
        for name in "abcde":
            game.on("rules." + name, lambda name=name: log.append(name))
        def hit():
            game.when_quiet(lambda: log.append("P"))
            game.when_quiet(lambda: (log.append("Q"), game.post("e")))
            game.post("a")
            game.post("b")
        game.on("a.hit", hit)
        game.on("rules.a", lambda: (game.post("c"), game.post("d")))
        """)
    )
    assert "".join(rules_of(table).log) == order


@pytest.mark.parametrize("call", ["", "game.hear_newest_first()"])
@pytest.mark.parametrize(("depth", "width"), [(250, 0), (260, 0), (1, 990), (1, 1010)])
def test_events_may_repeat_until_their_chain_is_too_deep_or_too_long(machine, call, depth, width):
    table = after_a_hit(
        machine(f"""
        {call}
        def again():
            log.append(1)
            game.post("unheard")
            if len(log) < {depth}:
                game.post("x")
        game.on("a.hit", again)
        game.on("a.hit", lambda: [game.post("x") for _ in range({width})])
        game.on("rules.x", again)
        """)
    )
    is_cut = depth > 256 or width > (1000 if call else 256)
    assert (len(rules_of(table).log) < depth + width) == is_cut
    assert (("endless_chain", "rules") in table.faults) == is_cut


def test_a_loop_of_quiet_actions_is_endless(machine):
    table = after_a_hit(machine('def again(): game.when_quiet(again)\ngame.on("a.hit", again)'))
    assert table.faults == [("endless_chain", "rules")]


def test_each_of_many_modes_may_have_sequences_waiting(machine):
    table = after_a_hit(
        machine("""
        async def later():
            await game.wait(500)
            game.score(1)
        for number in range(35):
            mode = game.mode("m%d" % number, lasts="always")
            mode.start()
            mode.on("a.hit", later)
        """)
    )
    table.hit("a")
    table.advance(600)
    assert (table.score, table.faults) == (170, [])


PAUSED = """
mode = game.mode("m", seconds=2)
timer = game.timer(lambda: log.append("rang"))
mode.at_start(lambda: log.append(mode.running))
mode.at_stop(lambda: log.append(mode.running))
game.on("a.hit", lambda: (mode.start(), timer.start(1000), mode.pause(), timer.pause(), timer.pause()))
game.on("d1.hit", lambda: (log.append((mode.left_ms, timer.left_ms)), mode.resume(), timer.resume()))
"""


def test_a_paused_mode_and_timer_keep_their_time(machine):
    table = after_a_hit(machine(PAUSED))
    table.advance(5000)
    table.hit("d1")
    table.advance(1500)
    assert rules_of(table).log == [True, (2000, 1000), "rang"]
    table.advance(500)
    assert rules_of(table).log[3:] == [False]


def test_what_was_paused_when_the_ball_ended_cannot_resume(machine):
    table = after_a_hit(machine(PAUSED))
    table.drain()
    table.play_a_ball()
    table.hit("d1")
    table.advance(3000)
    assert rules_of(table).log == [True, False, (0, 0)]


def test_it_is_the_same_on_micropython(tmp_path, monkeypatch):
    (tmp_path / "rules.py").write_text(api_tour.RULES)
    machine = game_file(extra='rules = "rules.py"\nfree_play = true', path=tmp_path / "m.toml")
    monkeypatch.setitem(sys.modules, "rules", rules := ModuleType("rules"))
    exec(api_tour.RULES, vars(rules))
    at = list(machine.switches).index
    edges = [[0, at(name), True, False] for name in ("t1", "t2", "t3")]
    for step, name in enumerate(("start", "a"), 2):
        edges += [[step * 700_000, at(name), True, False], [step * 700_000 + 20_000, at(name), False, False]]
    run = {"table": compile_machine(machine), "edges": edges}
    expected = play_edges.play(**run)
    assert (expected["scores"], expected["faults"]) == ([api_tour.SCORE], [])
    assert run_script(play_edges.__file__, [run], tmp_path) == [expected]


def check(machine, line, declare="game.player_vars(laps=0); game.machine_vars(jackpot=0)"):
    return require_working_rules(machine(f'{declare}\ndef hit():\n    {line}\ngame.on("a.hit", hit)\n'))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('game.player.vars["lasp"] += 1', "rules.py:5: players have no variable 'lasp'. Did you mean 'laps'?"),
        ('own = game.player.vars; game.score(own["lap"])', "Did you mean 'laps'?"),
        ('game.score(sum(player.vars["lap"] for player in game.players))', "Did you mean 'laps'?"),
        ('game.score(game.vars["laps"])', "the machine has no variable 'laps'. Give it a default with game.machine_v"),
    ],
)
def test_check_refuses_a_variable_that_cannot_have_a_value(machine, line, said):
    with pytest.raises(InputError) as refusal:
        check(machine, line)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('game.player.vars["lasp"] = 1', "Did you mean 'laps'?"),
        ('game.score(game.vars.get("jakpot", 0))', "Did you mean 'jackpot'?"),
        ('game.player.vars.update(x=1); game.score(game.player.vars["x"])', "no variable 'x'"),
        ('game.on("player.lap", bool)', "Did you mean 'laps'?"),
        ('game.on("player.scroe", bool)', "Did you mean 'player.score'?"),
    ],
)
def test_check_warns_of_any_other_undeclared_variable(machine, line, said):
    [warning] = check(machine, line)
    assert said in warning


def test_check_is_quiet_about_right_names_and_gentle_with_rules_that_declare_nothing(machine):
    assert check(machine, 'game.vars["jackpot"] += game.player.vars["laps"]; game.on("player.score", bool)') == []
    assert check(machine, 'game.player.vars["a"] = game.player.vars.get("b"); game.player.vars["a"] += 1', "") == []
    [warning] = check(machine, 'game.score(game.player.vars["laps"])', "")
    assert "no variable 'laps'" in warning
