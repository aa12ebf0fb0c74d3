"""Keeps what the build makes, so that only what has changed is made again."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from backbox_host.common import disk_cache

_Plain = TypeVar("_Plain")

# A change to the code that rewrites the firmware outdates what that code has made.
_BUILDER = disk_cache.digest(file.read_bytes() for file in sorted(Path(__file__).parent.rglob("*.py")))


def cached_value(inputs: Any, make: Callable[[], _Plain]) -> _Plain:
    """`disk_cache.cached_value`, for what this package's own code makes."""
    return disk_cache.cached_value((_BUILDER, inputs), make)
