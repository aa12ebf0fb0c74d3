"""A mode whose handlers load as it starts plays just as it does whole."""

import sys

import pytest

from backbox_host.board.flashing.heap import estimate_heaps
from backbox_host.board.flashing.paging import LARGE_RULES_BYTES, split, with_modes_split
from backbox_host.machine.compiler import compile_machine
from support import play_edges
from support.hand_played import game_file
from support.real_micropython import run_script

MAIN = """import storm
from backbox.logic.flow import Flow
def setup(game):
    storm.setup(game, Flow(game))
"""
MODE = '''"""Each handler adds a digit to the score, so the score tells their order."""

from backbox.logic.flow import Flow


def setup(game, flow: Flow):
    mode = flow.mode("storm", priority=5)
    flow.on("d1.hit", mode.start)
    mode.control("d2.hit", mode.stop)

    def digit(number):
        return lambda: game.score(9 * game.player.score + number)

    mode.on("a.hit", lambda: digit(1)())  # é
    mode.on("a.hit", digit(2))

    def three():
        digit(3)()

    mode.on("a.hit", three)

    def four():
        digit(4)()

    mode.on(
        "a.hit",
        four,
        priority=1,
    )
    flow.on("sling.hit", four)
    mode.on("b.hit", lambda: 1 // 0)
'''
PATH = "rules.d/storm.py"


def test_the_lines_that_move_keep_their_numbers():
    parts, lines = split(PATH, MODE.encode()), MODE.split("\n")
    kept, moved = (each.decode().split("\n") for each in (parts.kept, parts.moved))
    for text, home, other in (("def three", moved, kept), ("def four", kept, moved), ("digit(2)", kept, moved)):
        [at] = [at for at, line in enumerate(lines) if text in line]
        assert (home[at], other[at]) == (lines[at], "")


def test_it_plays_the_same_whole_and_split_and_on_micropython(tmp_path, monkeypatch):
    (tmp_path / "rules.py").write_text(MAIN)
    machine = game_file(extra='rules = "rules.py"\nfree_play = true', path=tmp_path / "m.toml")
    at = list(machine.switches).index
    edges = [[0, at(name), True, False] for name in ("t1", "t2", "t3")]
    for step, name in enumerate(("start", "d1", "a", "d2", "a", "d1", "a"), 2):
        edges += [[step * 700_000, at(name), True, False], [step * 700_000 + 20_000, at(name), False, False]]
    run, parts = {"table": compile_machine(machine), "edges": edges}, split(PATH, MODE.encode())
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "storm__paged.py").write_bytes(parts.moved)
    results = []
    for source in (MODE.encode(), parts.kept):
        (tmp_path / "storm.py").write_bytes(source)
        for name in ("rules", "storm"):
            sys.modules.pop(name, None)
        results.append(play_edges.play(**run))
    assert not hasattr(sys.modules.pop("storm"), "setup")
    del sys.modules["rules"]
    assert (results[0]["scores"][0] % 10_000, results[0]["faults"]) == (4123, [])
    assert [results[1], *run_script(play_edges.__file__, [run], tmp_path)] == [results[0]] * 2


@pytest.mark.parametrize("edit", ["    if game: return\n", "    a = 1; b = 2\n", "LIMIT = 3\n"])
def test_a_file_of_another_shape_is_left_alone(edit):
    assert split(PATH, (MODE + edit).encode()) is None


def test_only_large_rules_are_split_and_no_mode_that_starts_with_the_ball_or_is_long():
    small = {"rules.py": MAIN.encode(), PATH: MODE.encode()}
    assert with_modes_split(small) == small
    assert "rules.d/storm__paged.py" in with_modes_split(small | {"rules.py": b"#" * LARGE_RULES_BYTES})
    assert not split(PATH, MODE.replace("d1.hit", "rules.ball_starting").encode()).moved
    assert not split(PATH, (MODE + '    mode.on("a.hit", four)\n' * 40).encode()).moved


def test_a_group_of_lights_hides_nothing_from_the_estimate():
    plain, grouped = (
        estimate_heaps(game_file(extra=extra))["pico2"].uses["devices and handlers"]
        for extra in ("", '[light_groups]\nall = { lights = ["lamp"] }')
    )
    assert grouped > 0.9 * plain
