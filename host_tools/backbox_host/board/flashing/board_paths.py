"""Which paths on a board belong to Backbox."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from backbox.core import shows
from backbox.game.error_location import MODULES

MAIN = "main.py"
MAIN_MARK = b'"""Backbox: what the board boots.'  # how our main.py starts
PACKAGE = "backbox"
RULES = "rules.mpy"
RULES_MODULES = MODULES.rstrip("/")
CODE = "code.bin"
OPTIONAL = (RULES, RULES_MODULES, shows.FILE_NAME)  # what only some machines have
SAVED = "saved"


def is_ours(path: str) -> bool:
    """Whether `path` is to be removed when a flash does not bring it."""
    return path in OPTIONAL or path.startswith((f"{PACKAGE}/", MODULES))


def compiled_path(module: str) -> str:
    return f"{module.replace('.', '/')}.mpy"


def folders_of(paths: Iterable[str]) -> list[str]:
    """The folders that `paths` need, each before those inside it."""
    return sorted({str(folder) for path in paths for folder in PurePosixPath(path).parents} - {"."})
