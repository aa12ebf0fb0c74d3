"""The names and texts of a machine's code, which the board keeps in the flash: see its board/names_in_flash.py.

Those of the code that it may load later are among them, so that MicroPython never needs a large new pool in play.
"""

import string
from collections.abc import Mapping
from functools import cache

from backbox.loading import SPARE_NAMES
from backbox_host.board.flashing import board_paths
from backbox_host.board.flashing.in_flash import can_be_a_name
from backbox_host.board.flashing.late_code import late_modules, libraries_of, words_of
from backbox_host.board.flashing.made_names import made_names
from backbox_host.board.flashing.mpy_file import MpyFile
from backbox_host.board.flashing.sources import loaded_modules, needed_by

_MOUNTED = "/firmware"  # see board/quick_import.py
_ONLY_TO_START = ("backbox.board.quick_import", "backbox.board.start_checks")
_LOADED_BY_NAME = ("backbox.kinds.", "backbox.board.drivers.")
_BYTES_EACH, _SPARE_BYTES_EACH = 4, 6
_LETTERS = set(string.printable[:-5])  # taking one letter from a text makes a name of it


@cache
def names_in(compiled: bytes) -> list[str]:
    """With its texts, and without the names that every MicroPython has."""
    file = MpyFile(compiled)
    return [each for each in (*file.names, *file.all_constants()) if isinstance(each, str) and can_be_a_name(each)]


def machine_names(extra: Mapping[str, bytes], files: Mapping[str, bytes], chip: str) -> set[str]:
    """`extra` is the machine's own files as they are written, and `files` all that the board gets."""
    needed, rules = needed_by(extra), {path: source for path, source in extra.items() if path.endswith(".py")}
    started = libraries_of(rules.values())
    late = late_modules([*needed, *started], words_of(rules.values()))
    at_start = loaded_modules(needed, chip, [*started, *_ONLY_TO_START])
    by_name = [module for module in needed if module.startswith(_LOADED_BY_NAME)]  # even if a Pico has joined them
    at_start |= {module for module in by_name if board_paths.compiled_path(module) in files}
    modules = at_start | loaded_modules(needed, chip, late)
    paths = [*map(board_paths.compiled_path, modules), *(f"{path[:-3]}.mpy" for path in rules)]
    names = {name for path in paths for name in names_in(files[path])}
    for module in modules:  # an import makes names of the module's own, of each part of that, and of its file's
        folder = _MOUNTED if module in at_start else board_paths.PACKAGE
        names |= {module, *module.split("."), board_paths.compiled_path(module).replace(board_paths.PACKAGE, folder, 1)}
    return names | made_names(rules.values()) | _LETTERS


def pool_bytes(names: set[str]) -> int:
    """Of the board's heap."""
    return _BYTES_EACH * len(names) + _SPARE_BYTES_EACH * SPARE_NAMES
