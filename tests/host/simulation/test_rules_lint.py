"""What `check` finds inside handlers, and what the host says of slow ones."""

import gc
import json
import re
import sys
import weakref
from textwrap import dedent, indent

import pytest

from backbox_host.board.flashing.rules_check import require_working_rules
from backbox_host.cli import main
from backbox_host.common.errors import InputError
from backbox_host.machine.keys.values import suggest
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.replaying import replay
from backbox_host.simulation.rules_lint.findings import lint_rules
from backbox_host.simulation.rules_lint.setup_dry_run import SetupDryRun
from support.hand_played import GAME, HandPlayed

HANDLER = """\
def setup(game):
    frenzy, bank, later = game.mode("frenzy"), game.device("bank"), game.timer(print)
    game.on("b.hit", lambda: game.post("jackpot"))
    async def handler():
%s
    game.on("a.hit", handler)
"""
watched = pytest.mark.skipif(bool(sys.gettrace()), reason="the watch stands aside for a debugger or coverage")


@pytest.fixture
def machine_with(tmp_path):
    def machine(rules, extra="", **modules):
        for name, text in (modules | {"rules": rules}).items():
            (tmp_path / f"{name}.py").write_text(dedent(text))
        (tmp_path / "m.toml").write_text(f'{GAME}rules = "rules.py"\n{extra}')
        return load_machine(tmp_path / "m.toml")

    return machine


def in_a_handler(lines):
    return HANDLER % indent(lines, " " * 8)


def found(machine):
    rehearsal = SetupDryRun(machine)
    assert not rehearsal.run.rule_errors()
    return lint_rules(machine, rehearsal)


@pytest.mark.parametrize(
    ("line", "said", "is_sure"),
    [
        ('game.lihgt("lamp")', "`game` has no 'lihgt'. Did you mean 'light'?", True),
        ('game.light("lmap", str(1))', "no light 'lmap'. Did you mean 'lamp'?", True),
        ('game.light(str(1), "blnk")', "Did you mean 'blink'?", True),
        ('frenzy.light("lamp", colour="gren")', "Did you mean 'green'?", True),
        ('game.light("lamp", color="red")', "It takes (name, effect, colour).", True),
        ("game.score()", "It takes (points).", True),
        ('game.pulse("knock", 99)', "takes a pulse of 0.5 to 10 ms", True),
        ('game.hold("magent", game.ball)', "Did you mean 'magnet'?", True),
        ('game.lock("sauser")', "Did you mean 'saucer'?", True),
        ('await game.wait_for("target.hti", 5)', "Did you mean 'target.hit'?", True),
        ("frenzy.strat()", "Did you mean 'start'?", True),
        ("bank.rest()", "Did you mean 'reset'?", True),
        ('frenzy.show([(50, {"lamp": "#ff8800"})]).paly()', "Did you mean 'play'?", True),
        ('game.enable("left_fliper", False)', "Did you mean 'left_flipper'?", True),
        ("later.stpo()", "Did you mean 'stop'?", True),
        ('seam = game.device("bank"); seam.rest()', "Did you mean 'reset'?", True),
        ("game.player.bonsu += 1", "Did you mean 'bonus'?", True),
        ("frenzi.start()", "nothing is named 'frenzi'. Did you mean 'frenzy'?", True),
        ("game.player.bonsu = 1", "Did you mean 'bonus'?", False),
        ('hasattr(game, "glow") and game.glow()', "has no 'glow'", False),
        (
            'await game.wait_for("rules.jackpt")',
            "nothing posts the event 'rules.jackpt'. Did you mean 'jackpot'?",
            False,
        ),
        ("game.wait(100)", "Put `await` before it.", False),
        ("handler()", "unless it is awaited", False),
    ],
)
def test_a_mistake_in_a_handler_is_found_with_its_line_and_remedy(machine_with, line, said, is_sure):
    [finding] = found(machine_with(in_a_handler(line)))
    assert (finding.text.startswith("rules.py:5: "), said in finding.text) == (True, True), finding.text
    assert finding.is_sure == is_sure


@pytest.mark.parametrize(
    "lines",
    [
        'game = "chess"; game.upper()',
        "def other(game): game.anything()\nother(object())",
        "[game.title() for game in ('a', 'b')]",
        "game.player.mine = 1; print(game.player.mine)",
        'name = "none"\nif game.ball: name = "lamp"\ngame.light(name)',
        'for name in ("lamp", "none"):\n    if name != "none": game.light(name)',
        'game.mode("late"); await game.wait_for("late.stopped")',
        'game.post("x" + str(game.ball)); await game.wait_for("rules.x1")',
        "pause = game.wait(5); await pause; game.hold_up(100)",
        'game.light(*("lamp", "on")); game.score(game.ball); game.random(6)',
        "nonlocal frenzy; frenzy = []; frenzy.append(1)",
        "x: Missing = 1",
        "spare = None\nif spare: game.light(spare)",
    ],
)
def test_sound_code_raises_no_alarm(machine_with, lines):
    assert found(machine_with(in_a_handler(lines))) == []


@pytest.mark.parametrize("name", ["demo", "modern"])
def test_the_bundled_rules_raise_no_alarm(name):
    assert found(load_machine(name)) == []


def test_the_game_is_followed_into_other_files_classes_and_helpers(machine_with):
    rules = """\
        import ramps
        def setup(table):
            table.on("a.hit", ramps.Ramp(table).hit)
            table.on("b.hit", lambda: ramps.pay(table))
        """
    ramps = """\
        class Ramp:
            def __init__(self, g):
                self.g = g
            def hit(self):
                self.g.flash("lamb")
        def pay(to):
            to.scoer(5)
        def unrelated(game):
            game.kick_off()
        """
    assert [finding.text.split()[0] for finding in found(machine_with(rules, ramps=ramps))] == [
        "ramps.py:5:",
        "ramps.py:7:",
    ]


def test_instances_that_hold_different_devices_raise_no_alarm(machine_with):
    rules = """\
        class Shot:
            def __init__(self, device, resets):
                self.device, self.resets = device, resets
            def hit(self):
                if self.resets:
                    self.device.reset()
        def setup(game):
            game.on("a.hit", Shot(game.device("spinner"), False).hit)
            game.on("b.hit", Shot(game.device("bank"), True).hit)
        """
    assert found(machine_with(rules)) == []


def test_check_refuses_what_must_fail_and_warns_of_the_rest(machine_with, tmp_path, capsys):
    with pytest.raises(InputError, match=r"rules.py:5: .*lihgt.*\nrules.py:6: .*scor"):
        require_working_rules(machine_with(in_a_handler("game.lihgt()\ngame.scor()")))
    machine_with(in_a_handler("try: game.lihgt()\nexcept AttributeError: pass"), '[awards]\nx = { on = "rules.no" }')
    assert main(["check", str(tmp_path / "m.toml"), "--json"]) == 0
    warnings = " ".join(json.loads(capsys.readouterr().out)["warnings"])
    assert ("lihgt" in warnings, "nothing posts the event 'rules.no'" in warnings) == (True, True)


def test_a_key_is_suggested_only_when_it_is_close():
    assert suggest("match", ["slam_switch", "balls"]) == "Use one of: slam_switch, balls."
    assert suggest("match", ["slam_switch", "match_percent"]) == "Did you mean 'match_percent'?"


def playing(machine):
    cabinet = HandPlayed(machine)
    cabinet.start()
    cabinet.play_a_ball()
    return cabinet


@watched
@pytest.mark.parametrize(
    ("lines", "is_slow"),
    [
        ("for _ in range(3000): pass", True),
        ('for _ in range(200): game.light("lamp")', True),
        ("for _ in range(200): pass", False),
        ("for _ in range(20):\n    for _ in range(300): pass\n    await game.wait(1)", False),
    ],
)
def test_a_slow_handler_is_named(machine_with, lines, is_slow):
    cabinet = playing(machine_with(in_a_handler(lines)))
    cabinet.hit("a")
    assert [text.partition(" ran")[0] for text in cabinet.slow_handlers] == ["rules.py:4: `handler`"] * is_slow


@watched
@pytest.mark.parametrize("loop", ["while True: pass", "while True:\n try: game.score(0)\n except Exception: pass"])
def test_an_endless_handler_is_stopped_however_late_it_hangs(machine_with, loop):
    cabinet = playing(machine_with(in_a_handler(f"if game.player.score < 120: return game.score(1)\n{loop}")))
    cabinet._run.watch.full_runs = 1
    for switch in ["a"] * 21 + ["target"]:
        cabinet.hit(switch)
    [error] = cabinet.rule_errors
    assert (error[:10] in ("rules.py:6", "rules.py:7"), "had not returned" in error, cabinet.score) == (True, True, 220)
    assert sys.gettrace() is None


SWALLOWING = {
    "bare": "while True:\n try: game.score(0)\n except: pass",
    "base": "while True:\n try: game.score(0)\n except BaseException: continue",
    "finally": "while True:\n try: game.score(0)\n finally: continue",
    "nested": "while True:\n try:\n  while True: pass\n except: pass",
    "and returning": "try:\n while True: pass\nexcept: pass",
    "and raising": "try:\n while True: pass\nexcept: raise ValueError",
    "recursion": "def again():\n try:\n  while True: pass\n except: again(), again()\nagain()",
}


@watched
@pytest.mark.parametrize("loop", SWALLOWING.values(), ids=SWALLOWING)
def test_an_endless_loop_is_stopped_whatever_it_catches(machine_with, monkeypatch, loop):
    for lines in (2000, 2001, 2002):  # so that each line of the loop is the one that is stopped
        monkeypatch.setattr("backbox_host.simulation.handler_watch._MOST_LINES", lines)
        cabinet = playing(machine_with(in_a_handler(f"if game.player.score > 100: return game.score(1)\n{loop}")))
        for switch in ("a", "target", "a"):
            cabinet.hit(switch)
        [error] = cabinet.rule_errors
        assert (error[:10] in ("rules.py:6", "rules.py:7", "rules.py:8"), "had not returned" in error) == (True, True)
        assert cabinet.score == 201


@watched
def test_check_refuses_a_setup_that_swallows_its_stop(tmp_path, machine_with, monkeypatch, capsys):
    monkeypatch.setattr("backbox_host.simulation.handler_watch._MOST_SETUP_LINES", 2000)
    (tmp_path / "rules.py").write_text("def setup(game):\n while True:\n  try: game.score(0)\n  except: pass\n")
    (tmp_path / "m.toml").write_text(GAME + 'rules = "rules.py"')
    assert main(["check", str(tmp_path / "m.toml")]) == 2
    assert re.search(r"rules.py:[23]: .*had not returned", capsys.readouterr().err)


@watched
@pytest.mark.parametrize("is_ended", [False, True])
def test_a_sequence_that_swallows_its_own_end_hangs_nothing(machine_with, is_ended):
    cabinet = playing(machine_with(in_a_handler("while True:\n try: await game.wait(100)\n except: pass")))
    cabinet.hit("a")
    if is_ended:
        cabinet.hit("slam")
    assert ["had not returned" in error for error in cabinet.rule_errors] == [True] * is_ended
    gone = weakref.ref(cabinet._machine)
    del cabinet
    gc.collect()
    assert gone() is None


@watched
def test_a_replay_warns_of_a_slow_handler(machine_with, tmp_path):
    machine = machine_with('def setup(game):\n game.on("game.coin", lambda: [n for n in range(5000)])')
    (tmp_path / "t.csv").write_text("time_ms,switch,state\n1000,coin,1\n1100,coin,0\n")
    [warning] = replay(tmp_path / "t.csv", machine)["warnings"]
    assert warning.startswith("rules.py:2: `<lambda>` ran 5,00")


@watched
def test_a_recursion_that_catches_its_own_error_for_ever_is_stopped(machine_with, monkeypatch):
    monkeypatch.setattr("backbox_host.machine.interruptible_rules._MOST_CAUGHT", 3000)
    cabinet = playing(machine_with(in_a_handler("def f():\n try: f()\n except: f()\nf()")))
    cabinet.hit("a")
    assert [error.partition(":")[0] for error in cabinet.rule_errors] == ["rules.py"]


@pytest.mark.parametrize(
    ("line", "extra", "said"),
    [
        ('game.slide("jakpot", game.ball, value=lambda: 1)', "[dmd]\n", "Did you mean 'jackpot'?"),
        ('frenzy.slide("storm")', "[dmd]\n", "Add [slides.storm] to the machine file."),
        ('game.slide("storm")', "", "Add [dmd] and [slides.storm] to the machine file."),
    ],
)
def test_a_slide_that_does_not_exist_is_found(machine_with, line, extra, said):
    slides = extra and extra + '[slides.jackpot]\nwidgets = [{ text = "JACKPOT" }]\n'
    [finding] = found(machine_with(in_a_handler(line), slides))
    assert (said in finding.text, finding.is_sure) == (True, True), finding.text


def test_a_value_that_a_slide_shows_and_is_not_given_is_found(machine_with):
    slides = '[dmd]\n[slides.won]\nwidgets = [{ text = "{score} {n}" }]\n'
    calls = 'game.slide("won", m=1)\ngame.slide("won", n=1)\nfrenzy.slide("won", 0)\ngame.slide("won", **game.event)'
    assert found(machine_with(in_a_handler(calls), slides)) == [
        ("rules.py:5: the slide 'won' shows {n}, which this call does not give. Add `n=`.", False)
    ]


def test_a_slide_whose_bar_is_misspelt_is_found(machine_with):
    slides = '[dmd]\n[slides.low]\nwidgets = [{ bar = "lefft" }]\n'
    [finding] = found(machine_with(in_a_handler('game.slide("low", left=1)\ngame.slide("low", ms=500)'), slides))
    assert "no use for `left=`, and its bar 'lefft' has no value" in finding.text
