from support.hand_played import GAME

pytest_plugins = ["pytester"]

RULES = """def setup(game):
    game.on("game.started", lambda: 1 // 0)
"""
TESTS = """import pytest

@pytest.mark.machine(active=["t1", "t2", "t3"])
def test_the_setting_with_balls(cabinet):
    cabinet.hit("coin")
    cabinet.hit("start")
    assert cabinet.ball == 1

@pytest.mark.machine("m.toml", active="door")
def test_a_file_beside_the_test(cabinet):
    assert cabinet.rule_errors == []
"""


def test_a_builders_tests_find_their_machine_and_hear_of_a_failed_rule(pytester):
    pytester.makeini("[pytest]\nbackbox_machine = game/m.toml")
    folder = pytester.mkdir("game")
    for name, text in {"m.toml": GAME + 'rules = "rules.py"', "rules.py": RULES, "test_it.py": TESTS}.items():
        (folder / name).write_text(text)
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=2, warnings=1)
    result.stdout.fnmatch_lines(["*rules.py:2: ZeroDivisionError*"])
