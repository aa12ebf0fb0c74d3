"""Modes that stack, handlers that wait, and the rest of what a deep game needs."""

import sys
import textwrap
from types import ModuleType

import pytest

from backbox.core.device import Device
from backbox.game.saved import Saved
from backbox_host.machine.compiler import compile_machine
from support import play_edges
from support.hand_played import HandPlayed, game_file
from support.real_micropython import run_script

RED, GREEN, BLUE = 0xFF0000, 0x00FF00, 0x0030FF


@pytest.fixture
def cabinet_with(tmp_path):
    def make(body, extra=""):
        (tmp_path / "rules.py").write_text("def setup(game):\n" + textwrap.indent(textwrap.dedent(body), "    "))
        return HandPlayed(game_file(extra=f'rules = "rules.py"\n{extra}', path=tmp_path / "m.toml"))

    return make


@pytest.fixture
def playing(cabinet_with):
    def play(body, extra="", players=1):
        table = cabinet_with(body, extra)
        table.start(players)
        table.play_a_ball()
        return table

    return play


STACKED = """
    high = game.mode("high", seconds=2, priority=2, blocks=True)
    low = game.mode("low", priority=1)
    for mode, colour, switch in ((high, "blue", "a"), (low, "green", "b")):
        mode.light("lamp", "on", colour)
        mode.page(lambda mode=mode: (None, None, "%s %d" % (mode.name, mode.left_ms // 1000)))
        game.on(switch + ".hit", mode.start)
    low.on("sling.hit", lambda: game.score(1))
    high.on("sling.hit", lambda: game.score(20))
    game.on("game.ball_started", lambda: game.light("lamp"))
"""


def test_the_higher_mode_lies_on_top_and_blocks_the_lower_until_it_stops(playing):
    table = playing(STACKED)
    seen = []
    for switch in ("sling", "a", "b", "sling"):
        table.hit(switch)
        seen.append((table.colour("lamp"), table.display[2]))
    assert seen == [(RED, ""), (BLUE, "high 1"), (BLUE, "high 1"), (BLUE, "high 1")]
    before = table.score
    table.advance(2000)
    table.hit("sling")
    assert (before % 100, table.score - before, table.colour("lamp"), table.display[2]) == (20, 1, GREEN, "low 0")
    table.drain()
    assert (table.colour("lamp"), table.display[2], table.rule_errors) == (RED, "", [])


def test_a_layers_light_has_effects_and_one_set_in_play_is_gone_at_the_next_run(playing):
    table = playing("""
        mode = game.mode("m", seconds=3)
        game.on("a.hit", mode.start)
        mode.on("b.hit", lambda: mode.light("lamp", "blink"))
    """)
    table.hit("a")
    table.hit("b")
    assert {(table.advance(100), table.colour("lamp"))[1] for _ in range(8)} == {0, RED}
    table.advance(3000)
    table.hit("a")
    assert {(table.advance(100), table.colour("lamp"))[1] for _ in range(8)} == {0}


def test_a_modes_show_plays_only_while_it_runs(playing):
    table = playing("""
        mode = game.mode("m", seconds=1)
        glow = mode.show([(100, {"lamp": "green"})])
        game.on("a.hit", mode.start)
        game.on("sling.hit", lambda: glow.play(0))
    """)
    seen = []
    for switch, wait_ms in (("sling", 0), ("a", 0), ("sling", 0), ("target", 1000)):
        table.hit(switch)
        table.advance(wait_ms)
        seen.append(table.colour("lamp"))
    assert seen == [0, 0, GREEN, 0]


@pytest.mark.parametrize(("lasts", "colour"), [("ball", 0), ("game", GREEN)])
def test_a_modes_show_outlasts_the_ball_if_the_mode_does(playing, lasts, colour):
    table = playing(f"""
        mode = game.mode("m", lasts="{lasts}")
        glow = mode.show([(100, {{"lamp": "green"}})])
        game.on("a.hit", mode.start)
        game.on("m.started", lambda: glow.play(0))
    """)
    table.hit("a")
    table.drain()
    assert table.colour("lamp") == colour


@pytest.mark.parametrize(("lasts", "running"), [("ball", [0, 0]), ("game", [1, 0]), ("always", [1, 1])])
def test_a_mode_lasts_as_long_as_it_says(playing, lasts, running):
    table = playing(f'game.on("a.hit", game.mode("m", lasts="{lasts}").start)')
    (mode,) = table._machine.game.rules.modes
    table.hit("a")
    table.drain()
    after_the_ball = mode.running
    table.hit("slam")
    assert [after_the_ball, mode.running] == running


def test_a_mode_that_lasts_always_works_in_attract_but_not_in_the_service_menu(cabinet_with):
    table = cabinet_with("""
        idle = game.mode("idle", lasts="always")
        idle.light("lamp", "on", "green")
        idle.on("left.hit", lambda: game.audit("waves"))
        idle.start()
    """)
    table.hit("left")
    assert table.colour("lamp") == GREEN
    table.hit("service")
    table.hit("left")
    assert (table.colour("lamp"), table._machine.game.saved.data["audits"]) == (0, {"waves": 1})


def test_a_failing_handler_stops_its_own_mode_and_no_other(playing):
    table = playing("""
        good, bad = game.mode("good"), game.mode("bad")
        game.on("a.hit", lambda: (good.start(), bad.start()))
        good.on("b.hit", lambda: game.hold("magnet", 9000))
        bad.on("sling.hit", lambda: game.light("lmap"))
        game.on("spin.hit", lambda: game.light("lmap"))
    """)
    for switch in ("a", "b", "sling", "spin"):
        table.hit(switch)
    running = [mode.running for mode in table._machine.game.rules.modes]
    assert (running, table.is_on("magnet"), len(table.rule_errors)) == ([True, False], True, 2)


def test_a_modes_hold_goes_when_it_fails(playing):
    table = playing("""
        mode = game.mode("m")
        game.on("a.hit", mode.start)
        mode.on("b.hit", lambda: game.hold("magnet", 9000))
        mode.on("sling.hit", lambda: 1 // 0)
    """)
    for switch in ("a", "b", "sling"):
        table.hit(switch)
    assert (len(table.pulses("magnet")), table.is_on("magnet")) == (1, False)


COUNTDOWN = """
    async def count():
        %s
        for _ in range(50):
            await game.wait(100)
            game.score(1)
    game.on("game.ball_ended", count)
"""


@pytest.mark.parametrize(("hold", "serves"), [("game.hold_up(9000)", 1), ("pass", 2)])
def test_a_countdown_pays_the_player_whose_ball_it_was(playing, hold, serves):
    table = playing(COUNTDOWN % hold, players=2)
    table.drain()
    table.advance(4000)
    assert len(table.pulses("serve")) == serves
    table.advance(4000)
    assert (table.scores, table.events.count("game.ball_started"), table.faults) == ([150, 0], 2, [])


def test_a_sequence_that_holds_the_game_up_too_long_is_stopped(playing):
    table = playing(COUNTDOWN % "game.hold_up(1050)")
    table.drain()
    table.advance(3500)
    assert (table.score, table.ball, len(table.rule_errors)) == (110, 2, 1)
    assert table.rule_errors[0].startswith("rules.py:6: RuntimeError: it held the game up")


def test_a_slam_does_not_wait_and_the_next_game_is_not_held(playing):
    table = playing(COUNTDOWN % "game.hold_up(9000)")
    table.drain()
    table.hit("slam")
    assert (table.ball, table.score) == (0, 101)
    table.start()
    table.play_a_ball()
    table.advance(6000)
    assert (table.ball, table.score, table.faults) == (1, 100, [])


def test_a_tilted_ball_is_paid_nothing(playing):
    table = playing(COUNTDOWN % "pass" + '    game.on("a.hit", count)', extra="tilt_warnings = 0")
    table.hit("a")
    table.hit("bob")
    table.advance(6000)
    assert table.score == 100


@pytest.mark.parametrize(
    ("event", "held"), [("started", "game.ball_started"), ("ball_started", None), ("ending", "game.ended")]
)
def test_each_start_and_end_can_be_held_up(cabinet_with, event, held):
    table = cabinet_with(
        f"""
        async def pause():
            game.hold_up(9000)
            await game.wait(5000)
        game.on("game.{event}", pause)
        """,
        "balls_per_game = 1",
    )
    table.start()
    if event == "ending":
        table.play_a_ball()
        table.drain()
        table.advance(2000)
    happened = []
    for wait_ms in (4500, 1000):
        table.advance(wait_ms)
        happened.append(held in table.events if held else bool(table.pulses("serve")))
    assert happened == [False, True]


SEQUENCES = """
    mode = game.mode("m", seconds=3)
    async def combo():
        game.score(1 if await game.wait_for("b.hit", 1000) else 20)
        game.post("done")
    async def tick():
        while True:
            await game.wait(900)
            game.score(10_000 * (1 + game.random(1)))
    async def roll():
        await game.wait_for("rules.done")
        game.score(1_000_000 * game.random(100))
    game.on("a.hit", combo)
    game.on("sling.hit", mode.start)
    mode.on("m.started", tick)
    game.on("spin.hit", roll)
"""


def test_a_sequence_waits_for_an_event_or_a_time_and_ends_with_its_mode(playing):
    table = playing(SEQUENCES)
    for switch, wait_ms in (("a", 500), ("b", 2000), ("a", 2000), ("sling", 9000)):
        table.hit(switch)
        table.advance(wait_ms)
    assert (table.score, table.events.count("rules.done"), table.faults) == (100 + 1000 + 1 + 20 + 30_000, 2, [])


def test_sequences_run_the_same_on_micropython(cabinet_with, tmp_path, monkeypatch):
    machine = cabinet_with(STACKED + SEQUENCES + COUNTDOWN % "game.hold_up(900)", "free_play = true")._file
    monkeypatch.setitem(sys.modules, "rules", rules := ModuleType("rules"))
    exec((tmp_path / "rules.py").read_text(), vars(rules))
    at = list(machine.switches).index
    edges = [[0, at(name), True, False] for name in ("t1", "t2", "t3")]
    for second, name in enumerate(("start", "spin", "a", "b", "sling", "spin", "a", "target", "target", "slam"), 2):
        edges += [[second * 700_000, at(name), True, False], [second * 700_000 + 20_000, at(name), False, False]]
    run = {"table": compile_machine(machine), "edges": edges}
    expected = play_edges.play(**run)
    assert (expected["scores"][0] > 1_000_000, expected["faults"]) == (True, [])
    assert run_script(play_edges.__file__, [run], tmp_path) == [expected]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ('game.on("a.hit", lambda: game.wait(5))', "only a handler that is `async def`"),
        ('game.on("a.hit", lambda: game.hold_up(5))', "only an `async def`"),
        ('async def f():\n await game.wait_for("b.hti")\ngame.on("a.hit", f)', "no event 'b.hti'"),
        ('async def f():\n await game.wait(9000)\nfor _ in range(25):\n game.on("a.hit", f)', "over 24"),
        ('game.on("a.hit", lambda: game.enable("lamp"))', "no flipper or kicker 'lamp'"),
        ('game.mode("m", lasts="turn")', "not 'turn'"),
        ('game.setting("free_play", 0, 0, 1)', "cannot be called 'free_play'"),
        ('game.setting("s", 9, 0, 5)', "default <= most"),
    ],
)
def test_a_misuse_is_named(playing, body, said):
    table = playing(body)
    table.hit("a")
    assert said in table.rule_errors[0]


def test_rules_turn_a_flipper_and_a_kicker_off_for_one_ball(playing):
    table = playing('game.on("a.hit", lambda: [game.enable(name, False) for name in ("left_flipper", "kicker")])')
    for switch in ("a", "left", "right", "sling"):
        table.hit(switch)
    assert [bool(table.pulses(coil)) for coil in ("left_coil", "right_coil", "sling_coil")] == [False, True, False]
    table.drain()
    table.play_a_ball()
    table.hit("left")
    assert table.pulses("left_coil")


def test_rules_cannot_turn_a_flipper_on_between_games(cabinet_with):
    table = cabinet_with('game.on("game.coin", lambda: game.enable("left_flipper"))')
    table.hit("coin")
    table.hit("left")
    assert (table.pulses("left_coil"), table.faults) == ([], [])


@pytest.mark.parametrize(("save_s", "saved"), [(0, False), (5, True)])
def test_a_multiballs_save_can_be_chosen(playing, save_s, saved):
    table = playing(f'game.on("a.hit", lambda: game.multiball(2, save_s={save_s}))')
    table.hit("a")
    table.play_a_ball()
    table.drain()
    assert ("game.ball_saved" in table.events) == saved


def test_a_setting_of_the_rules_is_read_from_the_saved_data(playing):
    table = playing('prize = game.setting("prize", 3, 1, 9)\ngame.on("a.hit", lambda: game.score(prize.value))')
    table.hit("a")
    table._machine.game.saved.data["settings"]["prize"] = 50
    table.hit("a")
    assert table.score == 100 + 3 + 9


def test_random_numbers_are_even_and_follow_the_saved_seed(cabinet_with):
    game = cabinet_with("pass")._machine.game
    draws = [game.rules.random(6) for _ in range(6000)]
    assert all(900 < draws.count(face) < 1100 for face in range(6))
    game.saved.data["seed"] = 12345
    assert [game.rules.random(6) for _ in range(50)] == draws[:50]


@pytest.mark.parametrize(
    ("extra", "credits"), [("", 0), ("match_percent = 100", 1), ("replay_scores = [50, 100, 101]", 2)]
)
def test_match_and_replay_scores_give_credits(playing, extra, credits):
    table = playing("pass", f"balls_per_game = 1\ninitials = false\n{extra}")
    table.drain()
    table.advance(3000)
    game = table._machine.game
    assert (game.saved.data["credits"], len(table.pulses("knock"))) == (credits, credits)
    assert (game.menu, game.saved.data["high_scores"]) == (None, [["---", 100]])
    assert ("MATCH 00" in table.display) == ("match" in extra)


def test_a_match_comes_as_often_as_the_file_says(cabinet_with):
    table = cabinet_with("pass", "match_percent = 10")
    for _ in range(2000):
        table._machine.game.play.match = None
        table._machine.bus.post("game", "ending")
    assert 160 < table.events.count("game.match") < 240


@pytest.mark.parametrize(("held", "written"), [(False, [1]), (True, [])])
def test_a_filling_journal_is_saved_between_balls_unless_a_coil_is_held(playing, monkeypatch, held, written):
    table, writes = playing("pass"), []

    def write(saved, data, heat):
        saved.journal.used = 100
        assert table._machine.reflex.is_blocked()
        writes.append(data["credits"])

    monkeypatch.setattr(Saved, "write", write)
    table._machine.saver.saved.journal.used = 9000
    table.hit("coin", 3000)
    if held:
        table._machine.holds.start(list(table._file.coils).index("magnet"), None, Device())
    assert writes == []
    table.drain()
    table.play_a_ball()
    assert writes == written
