"""The firmware's modules as they are written, and what each imports."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from backbox_host.common import disk_cache
from backbox_host.common.firmware_text import Firmware as Firmware
from backbox_host.common.firmware_text import read_both_firmwares as read_both_firmwares

DISPLAY_PACKAGES = ("backbox.display_board.", "backbox.dmd.")
_ON_BOTH_BOARDS = ("backbox.dmd.__init__", "backbox.dmd.slots", "backbox.dmd.packets")
_IMPORT = re.compile(rb"from[ \t]+([\w.]+)[ \t]+import\b[ \t]*(\((?:[^)#]|#.*)*|(?:\\\r?\n|[^\n;#])*)")
_TAKEN = re.compile(r"#.*|\bas\s+\w+|(\w+)")


def read_firmware() -> Firmware:
    """The game board's."""
    return _of_the_game_board(read_both_firmwares())


@cache
def _of_the_game_board(both: Firmware) -> Firmware:
    return tuple(each for each in both if each[0] in _ON_BOTH_BOARDS or not each[0].startswith(DISPLAY_PACKAGES))


@cache
def digest_of(firmware: Firmware) -> bytes:
    return disk_cache.digest(part for module, source in firmware for part in (module.encode(), source))


def path_of(module: str) -> str:
    return f"{module.replace('.', '/')}.py"


@cache
def imported_by(source: bytes, anywhere: bool = False) -> set[str]:
    """What importing this module imports. A name that is taken from a package may be a module too.

    With `anywhere`, its functions' imports count as well. A text that reads like an import counts as one.
    """
    found = set()
    for row in _IMPORT.finditer(source):
        before = source[source.rfind(b"\n", 0, row.start()) + 1 : row.start()]
        if anywhere or not before or (before.rstrip().endswith(b";") and not before[:1].isspace()):
            module, names = row[1].decode(), _TAKEN.findall(row[2].decode())
            found |= {module, *(f"{module}.{name}" for name in names if name)}
    return found


def with_imports(sources: Mapping[str, bytes], modules: Iterable[str]) -> set[str]:
    found, waiting = set(), list(modules)
    while waiting:
        if (module := waiting.pop()) not in found and module in sources:
            found.add(module)
            waiting += imported_by(sources[module])
    return found
