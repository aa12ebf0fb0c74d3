"""Texts that the building blocks make of their names, and keep. One that is among the board's names takes no heap."""

import re
from collections.abc import Iterable

_MODE = re.compile(r'flow\.mode\(\s*"([\w-]+)"')
_BLOCK = re.compile(r'\b(Shot|TickTimer)\(\s*game,\s*mode,\s*"([\w-]+)"')


def made_names(sources: Iterable[bytes]) -> set[str]:
    """Of the blocks that are written as an import writes them."""
    names = set()
    for source in (each.decode(errors="replace") for each in sources):
        modes = _MODE.findall(source)
        for kind, name in _BLOCK.findall(source):
            if kind == "Shot":
                names |= {f"shot_{name}", f"shot_{name}_enabled"}
            else:
                names |= {f"{mode}_{name}_tick" for mode in modes}
    return names
