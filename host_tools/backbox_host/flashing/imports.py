"""Follows the imports at the top of the firmware's modules."""

import ast
from collections.abc import Iterable, Mapping
from functools import cache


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
