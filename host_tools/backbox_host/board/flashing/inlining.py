"""Puts the value of each firmware constant in place of its name, as MicroPython does only within one module.

Viper needs that, and the names then take no room on the board's heap. Every line stays at its number.
"""

from functools import cache

from backbox_host.board.flashing.modules import Firmware, read_firmware
from backbox_host.board.flashing.outline import edited, import_line, outline_of

_BUILT_IN = ("const", "micropython", "ptr32")  # the compiler knows these by name


def inlined(source: bytes, firmware: Firmware | None = None) -> bytes:
    """`source` is the project's own: a firmware module, or a probe that runs beside them."""
    return _inlined(source, firmware or read_firmware())


@cache
def _inlined(source: bytes, firmware: Firmware) -> bytes:
    outline, sources = outline_of(source), dict(firmware)
    values = dict(outline.constants)
    of_modules: dict[str, dict[str, object]] = {}
    edits = [(start, end, "pass") for start, end in outline.definitions]
    for start, end, module, names, _, _ in outline.imports:
        if module:
            theirs = outline_of(sources.get(module, b"")).constants
            values |= {alias: theirs[name] for name, alias in names if name in theirs}
            of_modules |= {alias: outline_of(sources.get(f"{module}.{name}", b"")).constants for name, alias in names}
            kept = [(name, alias) for name, alias in names if name not in theirs and name not in _BUILT_IN]
            edits.append((start, end, import_line(module, kept)))
    for start, end, name, _, member, member_end, _ in outline.uses:
        if member in of_modules.get(name, ()):
            edits.append((start, member_end, f"({of_modules[name][member]!r})"))
        elif name in values:
            edits.append((start, end, f"({values[name]!r})"))
    return edited(source, edits)
