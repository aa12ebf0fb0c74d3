"""The simulated play with which the doctor compares a trace is kept, but never for another machine."""

from collections import Counter
from dataclasses import replace

from backbox_host.common import bundle
from backbox_host.diagnostics.doctor import reference
from backbox_host.machine.reader import load_machine


def test_it_is_simulated_again_only_when_the_machine_its_rules_or_backbox_change(tmp_path, monkeypatch):
    plays = []
    monkeypatch.setattr(bundle, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(reference, "_play", lambda _: plays.append(0) or ({"lane": len(plays)}, {"lane": 1}, 2))
    demo, rules = load_machine("demo"), tmp_path / "rules.py"
    rules.write_text("def setup(game): pass")
    machine = replace(demo, game=replace(demo.game, rules=str(rules)))
    assert [reference.simulated_play(machine) for _ in range(2)] == [(Counter(lane=1), Counter(lane=1), 2)] * 2
    rules.write_text("def setup(game): return")
    assert reference.simulated_play(machine).visits["lane"] == 2
    machine = replace(machine, table=replace(machine.table, posts=machine.table.posts[1:]))
    assert reference.simulated_play(machine).visits["lane"] == 3
    monkeypatch.setattr(reference, "_simulator", lambda: (b"later", "8"))
    assert reference.simulated_play(machine).visits["lane"] == 4
