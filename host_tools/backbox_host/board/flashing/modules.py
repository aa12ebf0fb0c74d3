"""The firmware's modules as they are written, and what each imports."""

import ast
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from backbox_host.board.flashing import board_paths
from backbox_host.common import bundle

Firmware = tuple[tuple[str, bytes], ...]  # each module's name and source

DISPLAY_PACKAGES = ("backbox.display_board.", "backbox.dmd.")
_ON_BOTH_BOARDS = ("backbox.dmd.__init__", "backbox.dmd.slots", "backbox.dmd.packets")


def read_firmware() -> Firmware:
    """The game board's."""
    both = read_both_firmwares()
    return tuple(each for each in both if each[0] in _ON_BOTH_BOARDS or not each[0].startswith(DISPLAY_PACKAGES))


def read_both_firmwares() -> Firmware:
    """A build works from one reading, so that a file that is edited meanwhile cannot spoil what is cached."""
    return tuple((module, path.read_bytes()) for module, path in _paths_in(bundle.FIRMWARE_PACKAGE))


@cache
def _paths_in(package: Path) -> list[tuple[str, Path]]:
    paths = {path: path.relative_to(package).with_suffix("").parts for path in sorted(package.rglob("*.py"))}
    return [(".".join((board_paths.PACKAGE, *parts)), path) for path, parts in paths.items()]


def path_of(module: str) -> str:
    return f"{module.replace('.', '/')}.py"


@cache
def imported_by(source: bytes) -> set[str]:
    """What importing this module imports. A name that is taken from a package may be a module too."""
    rows = [node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)]
    return {name for row in rows for name in (str(row.module), *(f"{row.module}.{each.name}" for each in row.names))}


def with_imports(sources: Mapping[str, bytes], modules: Iterable[str]) -> set[str]:
    found, waiting = set(), list(modules)
    while waiting:
        if (module := waiting.pop()) not in found and module in sources:
            found.add(module)
            waiting += imported_by(sources[module])
    return found
