import json
import subprocess
import sys

import pytest

from support.hand_played import HandPlayed, game_file

RULES = """
def setup(game):
    game.on("a.hit", lambda: game.arm("rescue"))
    game.on("b.hit", lambda: game.arm("rescue", False))
    game.on("rescue.fired", lambda: game.score(7))
"""


@pytest.fixture
def playing(tmp_path):
    def play(keys=""):
        (tmp_path / "r.py").write_text(RULES)
        extra = f'rules = "r.py"\n[kickbacks]\nrescue = {{ switch = "out", coil = "out_coil", light = "lamp"{keys} }}'
        table = HandPlayed(game_file(extra=extra, path=tmp_path / "m.toml"))
        table.hit("out")
        table.start()
        table.play_a_ball()
        return table

    return play


def test_it_is_armed_at_the_balls_start_and_fires_once_from_the_reflex(playing):
    table = playing()
    lit, hit_ms = table.colour("lamp"), table.now_ms
    for _ in range(2):
        table.hit("out", 100)
    ((on_ms, _),) = table.on_times("out_coil")
    assert (on_ms - hit_ms <= 1, lit, table.colour("lamp"), table.score) == (True, 0xFF0000, 0, 107)


def test_the_rules_arm_and_disarm_it_and_the_balls_end_disarms_it(playing):
    table = playing(", at_ball_start = false, once = false")
    for switch in ("out", "a", "out", "out", "b", "out", "a"):
        table.hit(switch, 100)
    table.drain()
    table.hit("out")
    assert (len(table.pulses("out_coil")), table.events.count("rescue.fired"), table.faults) == (2, 2, [])


def test_a_kind_and_the_menus_are_imported_only_when_they_are_used():
    script = """
import json, sys
from backbox.game.machine import Machine
from backbox.reflex.control import Reflex
table = json.load(sys.stdin)
Machine(table, Reflex(table)).start()
print(*sys.modules)
"""
    table = json.dumps(HandPlayed()._run.table | {"lanes": []})
    loaded = subprocess.run([sys.executable, "-c", script], input=table, capture_output=True, text=True).stdout.split()
    names = ["kinds.spinners", "kinds.lanes", "kinds.kickbacks", "game.service_menu", "game.initials", "reflex.matrix"]
    assert [name for name in names if f"backbox.{name}" in loaded] == ["kinds.spinners"]
