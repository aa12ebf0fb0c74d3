import pytest

from backbox_host import InputError
from backbox_host.board.flashing.rules_check import require_working_rules
from backbox_host.cli import main
from backbox_host.machine.compiler import compile_machine
from support import play_edges
from support.hand_played import GAME, game_file, playing
from support.real_micropython import run_script


@pytest.fixture
def with_rules(tmp_path):
    def machine(*lines):
        (tmp_path / "rules.py").write_text("\n    ".join(["def setup(game):", *lines]))
        return game_file(extra='rules = "rules.py"', path=tmp_path / "m.toml")

    return machine


def test_a_mode_counts_only_while_it_runs(with_rules):
    table = playing(
        with_rules(
            'frenzy = game.mode("frenzy", seconds=5)',
            'game.on("a.hit", frenzy.start)',
            'frenzy.on("sling.hit", lambda: game.score(7))',
            'game.on("frenzy.started", lambda: game.light("lamp", "on", "green"))',
            'game.on("frenzy.stopped", lambda: game.light("lamp", "off"))',
        )
    )
    for switch in ("sling", "a", "sling"):
        table.hit(switch)
    assert table.colour("lamp") == 0x00FF00
    table.advance(5000)
    table.hit("sling")
    assert (table.score, table.colour("lamp")) == (107, 0)


def test_timers_modes_and_holds_end_with_the_ball(with_rules):
    table = playing(
        with_rules(
            "later = game.timer(lambda: game.message('LATE'))",
            'game.on("a.hit", lambda: (later.start(1000), game.hold("magnet", 20000)))',
            'game.on("a.hit", game.mode("endless").start)',
        )
    )
    table.hit("a")
    assert table.is_on("magnet")
    table.drain()
    table.advance(1000)
    assert (table.is_on("magnet"), "endless.stopped" in table.events, table.display[2]) == (False, True, "")


def test_a_hold_times_out(with_rules):
    table = playing(with_rules('game.on("a.hit", lambda: game.hold("magnet", 300))'))
    table.hit("a", 1000)
    assert table.pulses("magnet") == [300]


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ("1 // 0", "ZeroDivisionError"),
        ("raise SystemExit", "SystemExit"),
        ('game.pulse("lift", 99)', "lift takes a pulse of 0.5 to 30 ms"),
        ('game.hold("lift", 99)', "lift has no hold_duty"),
        ('game.hold("magnet", 10**6)', "a hold lasts 0 to 30000 ms"),
        ("game.score(1.5)", "not a whole number"),
        ("game.player.multiplier = None", "not a whole number"),
        ("game.player.score += 5", "AttributeError"),
        ('game.light("lump")', "there is no light 'lump'"),
    ],
)
def test_an_exception_names_its_line_lets_go_of_coils_and_play_goes_on(with_rules, mistake, said):
    table = playing(
        with_rules("def bad():", '    game.hold("magnet", 9000)', f"    {mistake}", 'game.on("a.hit", bad)')
    )
    table.hit("a")
    table.hit("target")
    table.hit("left")
    assert table.faults == [("rule_error", "rules.py:4")]
    assert said in table._run.faults()[0]["message"]
    assert (table.is_on("magnet"), table.score, len(table.pulses("left_coil")) > 0) == (False, 200, True)


def test_a_mistake_in_setup_is_found_by_check_and_does_not_stop_a_game(with_rules):
    machine = with_rules("pass", 'game.on("a.hitt", print)')
    with pytest.raises(InputError, match=r"rules.py:3: ValueError: there is no event 'a.hitt'"):
        require_working_rules(machine)
    assert playing(machine).score == 100
    with pytest.raises(InputError, match=r"rules.py:2: not valid Python"):
        require_working_rules(with_rules("game.on("))


def test_micropython_names_the_same_line(with_rules, tmp_path):
    table = compile_machine(with_rules("pass", 'game.on("game.coin", lambda: game.score("x"))'))
    (result,) = run_script(play_edges.__file__, [{"table": table, "edges": [[5000, 3, True, False]]}], tmp_path)
    assert result["faults"] == [["rule_error", "rules.py:3", 1]]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("ball_save_s = 0", '[awards]\nx = { on = "top.completed" }', "Did you mean 'top.complete'?"),
        ('kind = "trough"', 'kind = "lock"', "the balls have no home"),
        (', coil = "pop_out"', "", "Add a coil"),
        ('coil = "pop_out"', 'coil = "serve"', "already the coil of 'trough'"),
        ("led = 0", "led = 500, count = 13", "past the last LED"),
        ('colour = "red"', 'colour = "redd"', "Did you mean 'red'?"),
        ("ball_save_s = 0", 'rules = "nowhere.py"', "there is no file nowhere.py"),
    ],
)
def test_mistakes_in_a_game(old, new, said):
    with pytest.raises(InputError) as caught:
        game_file((old, new))
    assert said in str(caught.value)


def test_no_hold_begins_as_the_ball_ends_and_one_can_follow_a_release(with_rules, capsys):
    table = playing(
        with_rules(
            'game.on("a.hit", lambda: (game.hold("magnet", 0), game.hold("magnet", 200), print("held")))',
            'game.on("game.ball_ended", lambda: game.hold("magnet", 30000))',
        )
    )
    table.hit("a")
    table.drain()
    table.advance(1000)
    assert (table.pulses("magnet"), tuple(capsys.readouterr())) == ([200], ("", "held\n"))


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["from typing import Any"], "but not typing"),
        (["import time"], "but not time"),
        (["import my_helpers"], "but not my_helpers"),
        (["match 1:", "    case 1: pass"], "MicroPython cannot compile"),
        (['game.on("a.hit", game.knock())'], "None is no handler"),
        (['game.mode("m").on("a.hit", 5)'], "5 is no handler"),
        (["game.timer(None)"], "None is no handler"),
    ],
)
def test_rules_that_would_fail_on_the_board_are_refused_with_their_line(with_rules, lines, said):
    with pytest.raises(InputError, match=f"rules.py:2: .*{said}"):
        require_working_rules(with_rules(*lines))


def test_rules_may_import_what_the_board_has(with_rules):
    machine = with_rules("import math, collections", 'game.on("a.hit", lambda: game.score(math.floor(7.5)))')
    require_working_rules(machine)
    table = playing(machine)
    table.hit("a")
    assert table.score == 107


def test_ctrl_c_names_the_line_of_the_rules_that_it_stopped(with_rules, tmp_path, capsys):
    with_rules("pass", "raise KeyboardInterrupt")
    (tmp_path / "m.toml").write_text(GAME + 'rules = "rules.py"')
    assert main(["check", str(tmp_path / "m.toml")]) == 130
    assert "line 3 of the rules" in capsys.readouterr().err
