"""Takes a guard out of the gate, to show that a test would notice."""

from pathlib import Path

from backbox.reflex import gate


def remove_guard(monkeypatch, guard, removed):
    source = Path(gate.__file__).read_text()
    assert source.count(guard) == 1
    mutant = {}
    exec(source.replace(guard, removed), mutant)
    for function in ("request", "release", "step"):
        monkeypatch.setattr(getattr(gate, function), "__code__", mutant[function].__code__)
