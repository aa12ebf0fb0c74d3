"""Mechanisms do on MicroPython what they do on CPython."""

import random
import sys
from types import ModuleType

from backbox_host.machine.compiler import compile_machine
from support import play_edges
from support.mechanised import mechanised_file
from support.real_micropython import run_script

RULES = """
def setup(game):
    for switch, name, member, arguments in (
        ("a", "points", "on", (700,)),
        ("a", "hoist", "move", ("top",)),
        ("a", "vortex", "grab", ()),
        ("b", "vortex", "fling", ()),
        ("b", "arm", "move", ("out",)),
        ("b", "hoist", "move", ("middle",)),
        ("target", "bank", "knock_down", ()),
        ("target", "same_flap", "on", (300,)),
        ("orbit", "post", "up", (900,)),
    ):
        game.on(switch + ".hit", lambda call=getattr(game.device(name), member), given=arguments: call(*given))
"""


def random_game(machine, seed):
    """A ball is served and played, with pauses long enough for a search."""
    rng, index = random.Random(seed), list(machine.switches).index
    edges = [(0, index(name), True, False) for name in ("t1", "t2", "t3", "low")]
    steps = [("start", True), ("start", False), ("t3", False), ("lane", True), ("lane", False), ("low", False)]
    edges += [(1_000_000 * second, index(name), closed, False) for second, (name, closed) in enumerate(steps, 1)]
    time_us = 9_000_000
    for _ in range(150):
        switch = index(rng.choice(("a", "b", "target", "ramp", "orbit", "low", "mid", "high", "d1") * 3 + ("door",)))
        edges += [(time_us, switch, True, False), (time_us + 40_000, switch, False, False)]
        time_us += rng.choices((100_000, 600_000, 13_000_000), (20, 20, 1))[0]
    return {"table": compile_machine(machine), "edges": edges}


def test_micropython_agrees_with_cpython(tmp_path, monkeypatch):
    (tmp_path / "rules.py").write_text(RULES)
    monkeypatch.setitem(sys.modules, "rules", rules := ModuleType("rules"))
    exec(RULES, vars(rules))
    machine = mechanised_file(game="free_play = true\nball_search_s = 10")
    runs = [random_game(machine, seed) for seed in range(3)]
    results = [play_edges.play(**run) for run in runs]
    heard = {f"{device}.{event}" for result in results for _, device, event in result["log"]}
    assert heard >= {"vortex.flung", "points.off", "post.down", "hoist.failed", "arm.arrived", "machine.ball_search"}
    assert "rule_error" not in {fault[0] for result in results for fault in result["faults"]}
    on_micropython = run_script(play_edges.__file__, runs, tmp_path)
    assert on_micropython == results
