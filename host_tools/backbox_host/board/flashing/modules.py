"""The firmware's modules as they are written, and what each imports."""

import ast
from collections.abc import Iterable, Mapping
from functools import cache

from backbox_host.board.flashing import board_paths
from backbox_host.common import bundle

Firmware = tuple[tuple[str, bytes], ...]  # each module's name and source


def read_firmware() -> Firmware:
    """A build works from one reading, so that a file that is edited meanwhile cannot spoil what is cached."""
    package = bundle.FIRMWARE_PACKAGE
    paths = {path: path.relative_to(package).with_suffix("").parts for path in sorted(package.rglob("*.py"))}
    return tuple((".".join((board_paths.PACKAGE, *parts)), path.read_bytes()) for path, parts in paths.items())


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
