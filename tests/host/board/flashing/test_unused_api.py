"""A Pico goes without the rarer members of the rules' API only if nothing could call them."""

import ast

import pytest

from backbox_host.board.flashing.modules import read_firmware
from backbox_host.board.flashing.sources import FEWER_MEMBERS, needed_by
from backbox_host.board.flashing.unused_api import RARER, without_rarer_members


@pytest.mark.parametrize(
    ("rules", "goes_without"),
    [
        ("game.score(1)", True),
        ("frenzy.pause()", False),
        ("game.event['n']", False),
        ("getattr(game, 'play' + 'ers')", False),
        ("from backbox.logic.counter import Counter", False),
    ],
)
def test_the_rules_decide(rules, goes_without):
    assert (
        FEWER_MEMBERS in needed_by({"modules.txt": b"backbox.game.game", "rules.py": rules.encode()})
    ) == goes_without


def test_a_device_that_calls_one_keeps_them(monkeypatch):
    firmware = (*read_firmware(), ("backbox.kinds.toy", b"def hit(self): return self._rules.event"))
    monkeypatch.setattr("backbox_host.board.flashing.unused_api.read_firmware", lambda: firmware)
    assert needed_by({"modules.txt": b"backbox.kinds.toy"}) == ("backbox.kinds.toy",)


@pytest.mark.parametrize("module", RARER)
def test_just_those_members_go(module):
    def functions(source):
        return {node.name for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)}

    source = dict(read_firmware())[module]
    assert functions(source) - functions(without_rarer_members(module, source)) == RARER[module]
