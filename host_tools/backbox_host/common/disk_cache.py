"""Keeps the results of slow steps in the user's cache folder, each under a hash of all that it was made from.

An entry appears whole or not at all, so several processes can share the folder. It starts with a checksum, and one that
does not match is made again: a damaged entry must never reach a board. With no usable folder, all is made afresh.
"""

import hashlib
import marshal
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from backbox_host.common import bundle

_Plain = TypeVar("_Plain")

MOST_BYTES = 64_000_000
_BLOCK_BYTES = 4096  # the least that a file takes on a disk
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def digest(parts: Iterable[bytes]) -> bytes:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).digest()


def cached(inputs: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    """What `make` returns, which must depend on nothing but `inputs`."""
    key = digest(inputs)
    entry = os.path.join(folder := os.path.join(bundle.cache_folder(), "compiled"), key.hex())
    with suppress(OSError), open(entry, "rb", buffering=0) as file:
        stored = file.read()
        if stored[:_CHECKSUM_BYTES] == digest([key, content := stored[_CHECKSUM_BYTES:]]):
            with suppress(OSError):
                os.utime(entry)
            return content
    content = make()
    with suppress(OSError):
        _write(entry, digest([key, content]) + content)
    with suppress(OSError):
        _trim(Path(folder), len(content))
    return content


def _write(entry: str, content: bytes) -> None:
    if not os.path.isdir(folder := os.path.dirname(entry)):
        os.makedirs(folder, exist_ok=True)
    draft = f"{entry}.{os.urandom(4).hex()}"
    try:
        with open(draft, "xb") as file:
            file.write(content)
        os.replace(draft, entry)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise


def cached_value(inputs: Any, make: Callable[[], _Plain]) -> _Plain:
    """The same, where both are made of built-in types. `inputs` may hold no set."""
    key = marshal.dumps((sys.version, inputs), 2)  # later versions write equal values in several ways
    value: _Plain = marshal.loads(cached([key], lambda: marshal.dumps(make())))  # type: ignore[arg-type]
    return value


def _trim(folder: Path, just_written: int) -> None:
    """Removes the entries that have gone longest unused. It leaves a tenth free, and looks again once that is used."""
    with open(tally := folder.with_suffix(".written"), "ab", buffering=0) as notches:  # one for each block
        notches.write(bytes(just_written // _BLOCK_BYTES + 2))
        if notches.tell() * _BLOCK_BYTES < MOST_BYTES // 10:
            return
    tally.unlink(missing_ok=True)
    entries = []
    for file in folder.iterdir():
        with suppress(FileNotFoundError):  # another process is trimming too
            status = file.stat()
            entries.append((status.st_mtime_ns, status.st_size + _BLOCK_BYTES, file))
    room = MOST_BYTES - MOST_BYTES // 10
    for _, size, file in sorted(entries, reverse=True):
        if (room := room - size) < 0:
            file.unlink(missing_ok=True)
