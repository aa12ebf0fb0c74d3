"""Leaves the rarer members of the rules' API out of a Pico's firmware, if nothing on the machine names any of them.

It is all or none, so that a machine has only two builds whatever its rules are.
"""

import ast
import re
from collections.abc import Sequence

from backbox_host.board.flashing.late_code import late_modules, words_of
from backbox_host.board.flashing.modules import read_firmware, with_imports

RARER = {
    "backbox.game.api": {
        *("event", "hear_newest_first", "when_quiet", "block", "shows"),
        *("player_vars", "machine_vars", "players", "credits", "high_scores"),
    },
    "backbox.game.modes": {"at_start", "at_stop", "pause", "resume", "shows"},
}
_NAMES = set().union(*RARER.values())
_FIRMWARE_USE = re.compile(rf"(rules|game|mode|owner)\.({'|'.join(sorted(_NAMES))})\b".encode())
_HIDDEN_USE = re.compile(rb"getattr|backbox\.logic|import logic")


def names_none(needed: Sequence[str], rules: Sequence[bytes]) -> bool:
    """Of a machine that needs these modules."""
    words = words_of(rules)
    if not needed or words & _NAMES or any(map(_HIDDEN_USE.search, rules)):
        return False
    sources = dict(read_firmware())
    modules = with_imports(sources, needed) | late_modules(needed, words)
    return not any(_FIRMWARE_USE.search(sources[module]) for module in modules)


def without_rarer_members(module: str, source: bytes) -> bytes:
    if module not in RARER:
        return source
    lines = source.split(b"\n")
    for owner in ast.parse(source).body:
        for member in owner.body if isinstance(owner, ast.ClassDef) else ():
            if isinstance(member, ast.FunctionDef) and member.name in RARER[module]:
                first, last = member.lineno - 1 - len(member.decorator_list), member.end_lineno or 0
                lines[first:last] = [b""] * (last - first)
    return b"\n".join(lines)
