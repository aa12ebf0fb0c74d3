"""Leaves the rarer members of the rules' API out of a Pico's firmware, if nothing on the machine names any of them.

It is all or none, so that a machine has only two builds whatever its rules are.
"""

import ast
import re
from collections.abc import Mapping

from backbox_host.board.flashing.late_code import late_modules, words_of
from backbox_host.board.flashing.modules import read_firmware, with_imports
from backbox_host.machine import needed_code

WITHOUT_THEM = "no rarer members"  # stands among a machine's needed modules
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


def needed_by(extra: Mapping[str, bytes]) -> tuple[str, ...]:
    """The modules that a machine's own files list, and `WITHOUT_THEM` if that holds."""
    needed = tuple(extra.get(needed_code.FILE_NAME, b"").decode().split())
    rules = [source for path, source in extra.items() if path.endswith(".py")]
    words = words_of(rules)
    if not needed or words & _NAMES or any(map(_HIDDEN_USE.search, rules)):
        return needed
    sources = dict(read_firmware())
    modules = with_imports(sources, needed) | late_modules(needed, words)
    return needed if any(_FIRMWARE_USE.search(sources[module]) for module in modules) else (*needed, WITHOUT_THEM)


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
