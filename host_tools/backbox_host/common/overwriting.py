"""Keeps a command's outputs off the files that a user cannot make again."""

import os
import shutil
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from backbox_host.common.errors import InputError, located
from backbox_host.common.trace_comments import RECORDED, remarks

_SOURCES = (".toml", ".py", ".yaml", ".log")


def require_free(path: Path, force: bool) -> None:
    if os.path.isfile(path) and not force:
        raise InputError(located(path, None, "it exists already. Choose another name, or add --force to replace it."))


def keep_copies(paths: Iterable[Path], home: Path, stem: str) -> Path | None:
    """Copies the files, which are under `home`, to a new folder there. Returns that, if there were any."""
    if not (files := list(paths)):
        return None
    folder = next(each for number in count(1) if not os.path.lexists(each := home / f"{stem}-{number}"))
    for path in files:
        copy = folder / path.relative_to(home)
        try:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, copy)
        except OSError as error:
            raise InputError(located(path, None, f"it cannot be copied to {folder}: {error.strerror}.")) from error
    return folder


def spare_sources(outputs: Mapping[str, str | Path | None], read: Iterable[str | Path | None] = ()) -> None:
    """`outputs` holds what each flag names. None may be `read`, another output, a source file or a recording."""
    taken = {os.path.realpath(path): "this command reads it" for path in read if path}
    for flag, path in outputs.items():
        if path is None or (os.path.exists(path) and not os.path.isfile(path)):  # a device can be shared
            continue
        why = taken.get(real := os.path.realpath(path))
        if not why and os.path.isfile(path) and real.lower().endswith(_SOURCES):
            why = "it is a file of your own"
        if not why and f"# {RECORDED}" in remarks(Path(path)):
            why = "it is a recording of a real run"
        if why:
            raise InputError(located(path, None, f"{why}. Give {flag} another name."))
        taken[real] = f"{flag} writes it too"
