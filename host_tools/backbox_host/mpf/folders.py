"""Looks through a machine's folders, and through the links in them, as MPF does."""

import os
from collections.abc import Iterator
from pathlib import Path


def files_under(top: Path) -> Iterator[Path]:
    """In the order of their names. A link to a folder that it is itself inside is not followed."""
    for folder, inner, files in os.walk(top, followlinks=True):
        here = Path(folder)
        above = {each.resolve() for each in (here, *here.parents)}
        inner[:] = sorted(name for name in inner if (here / name).resolve() not in above)
        yield from (here / name for name in sorted(files))
