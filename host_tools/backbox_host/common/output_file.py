"""Writes a file so that a failed run leaves the old one in place."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from backbox_host.common.errors import InputError, located


def unwritable(path: Path, error: OSError) -> InputError:
    return InputError(located(path, None, f"cannot be written: {error.strerror or error}. Choose another path."))


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file beside `path` that takes its place if the block succeeds. A device or a pipe is written directly."""
    try:
        file, draft = _open(path)
    except OSError as error:
        raise unwritable(path, error) from error
    try:
        yield file
        try:
            file.close()
            if draft:
                if path.exists():
                    shutil.copymode(path, draft)
                draft.replace(os.path.realpath(path))
        except OSError as error:
            raise unwritable(path, error) from error
    finally:
        with suppress(OSError):
            file.close()
        if draft:
            draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    """`replacing`, for bytes. It makes the folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.buffer.write(content)


def _open(path: Path) -> tuple[TextIO, Path | None]:
    if path.exists():
        if not path.is_file():
            return path.open("w", encoding="utf-8", newline="\n"), None
        if not os.access(path, os.W_OK):  # a rename would go round the file's own protection
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = Path(os.path.realpath(path)).with_name(f".backbox-{os.urandom(4).hex()}.part")
    return draft.open("x", encoding="utf-8", newline="\n"), draft
