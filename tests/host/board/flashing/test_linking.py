import importlib
import sys

import pytest

from backbox_host.board.flashing.pico import linking
from backbox_host.board.flashing.sources import firmware_sources
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.needed_code import needed_modules
from backbox_host.machine.reader import load_machine

SOURCES = {
    "toy.__init__": b"",
    "toy.low": b"from math import floor\nsize = 1\ndef build(): return floor(size + 0.5)\nclass Box: size = 7",
    "toy.high": b"""
from toy import low
from toy.low import Box as Crate
size = 10
def floor(): return -1
def grow():
    global size
    size += 1
    low.size = 2
def build(add=0):
    from toy.low import size as lower
    return [low.build(), size + add, lower, Crate.size, floor(), [size for size in (3,)], (lambda size: size)(4)]
class Sized:
    size = 5
    def build(self): return size, self.size
""",
    "toy.apart": b"from toy.high import build as high\nfrom toy import low\ndef build(): return high(1), low.build()",
}


@pytest.fixture
def imported(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)

    def import_one(name, sources, modules):
        (tmp_path / "toy").mkdir(exist_ok=True)
        for module, source in linking.link(sources, modules, "toy.linked").items():
            (tmp_path / f"{module.replace('.', '/')}.py").write_bytes(source)
        return importlib.import_module(name)

    yield import_one
    for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
        del sys.modules[name]


@pytest.mark.parametrize("modules", [set(), {"toy.low"}, {"toy.low", "toy.high"}])
def test_linked_modules_do_what_they_did_apart(imported, modules):
    apart = imported("toy.apart", SOURCES, modules)
    high = importlib.import_module("toy.high")
    high.grow()
    assert (apart.build(), high.Sized().build()) == (([2, 12, 2, 7, -1, [3], 4], 2), (11, 5))
    assert (high.build.__module__ == "toy.linked") == ("toy.high" in modules)


def test_a_local_that_would_hide_a_linked_name_is_refused():
    sources = SOURCES | {"toy.high": b"from toy import low\ndef run(build): return low.build()"}
    with pytest.raises(NameError, match=r"hides toy\.low\.build"):
        linking.link(sources, {"toy.low", "toy.high"}, "toy.linked")


def test_a_swap_is_written_so_that_micropython_makes_no_tuple():
    sources = {"toy.low": b"def swap(a, b):\n a, b = b, (a, 1)", "toy.apart": b"from toy.low import swap\na, b = 1, 2"}
    linked = linking.link(sources, {"toy.low"}, "toy.linked")
    assert (b"a, b = b, (a, 1)" in linked["toy.linked"], b"a, b = 1, 2" in linked["toy.apart"]) == (True, True)


def test_a_machine_gets_its_own_kinds_linked_and_never_what_cuts_the_outputs():
    sources = firmware_sources(needed_modules(compile_machine(load_machine("demo"))), "pico")
    joined = {path for path, source in sources.items() if linking.is_joined(source)}
    assert {"backbox/kinds/spinners.py", "backbox/game/api.py", "backbox/board/drivers/leds.py"} < joined
    assert [path for path in joined if "matrix" in path or "motors" in path or "outputs" in path] == []
