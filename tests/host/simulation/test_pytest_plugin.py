import pytest

from backbox_host import InputError
from backbox_host.pytest_plugin import loaded_machine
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


def test_tests_share_a_loaded_machine_until_one_of_its_files_changes(tmp_path):
    path, show = tmp_path / "m.toml", tmp_path / "glow.toml"
    text = GAME + '[shows.glow]\nfile = "glow.toml"\n'
    path.write_text(text)
    show.write_text("steps = [{ ms = 50 }]")
    assert loaded_machine(path) is loaded_machine(path)
    show.write_text("steps = [{ ms = 50 }, { ms = 60 }]")
    assert len(loaded_machine(path).shows["glow"].steps) == 2
    path.write_text(text.replace("shows.glow", "shows.beam"))
    assert list(loaded_machine(path).shows) == ["beam"]
    show.unlink()
    with pytest.raises(InputError, match=r"glow\.toml"):
        loaded_machine(path)
