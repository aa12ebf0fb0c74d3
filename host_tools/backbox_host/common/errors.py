"""The errors that a user is meant to read."""

from pathlib import Path


class BackboxError(Exception):
    """A failure whose text is the whole message: what went wrong, and the remedy."""

    exit_status = 1


class InputError(BackboxError):
    """A file, or the call itself, is wrong."""

    exit_status = 2


def located(file: str | Path, line: int | None, text: str) -> str:
    """`text` behind the `file:line:` prefix that editors can jump to."""
    return f"{file}:{line}: {text}" if line else f"{file}: {text}"
