"""MicroPython keeps every name in the code in a pool, and takes each new pool whole, at twice the size of the last.

After long play the heap may have no block of that size. So the names of the code that is loaded late are put into the
first file that the board imports, with a count of all the names, by which `board/name_pool.py` sizes the pool.
A game that runs in the flash has them all there instead, and its code's texts too.
"""

import string
from collections.abc import Iterable, Mapping
from functools import cache

from backbox import NAME_COUNT
from backbox.loading import SPARE_NAMES
from backbox_host.board.flashing import board_paths
from backbox_host.board.flashing.in_flash import can_be_a_name, runs_in_flash
from backbox_host.board.flashing.late_code import late_modules, libraries_of, words_of
from backbox_host.board.flashing.made_names import made_names
from backbox_host.board.flashing.mpy_file import MpyFile
from backbox_host.board.flashing.pico.linking import LINKED
from backbox_host.board.flashing.sources import loaded_modules, needed_by

FIRST_IMPORTED = f"{board_paths.PACKAGE}/__init__.mpy"
_MOUNTED = "/firmware"  # see board/quick_import.py
_BYTES_EACH, _BYTES_EACH_IN_FLASH = 6, 4
_IN_THE_IMAGE = 145  # of the firmware's names, less those that booting adds. Measured: 140 to 185.
_LETTERS = set(string.printable[:-5])  # taking one letter from a text makes a name of it


@cache
def names_in(compiled: bytes, with_texts: bool = False) -> set[str]:
    """Without those that every MicroPython has."""
    file = MpyFile(compiled)
    texts = [each for each in file.all_constants() if isinstance(each, str) and can_be_a_name(each)] * with_texts
    return {name for name in (*file.names, *texts) if isinstance(name, str)}


class Names:
    """Those of a machine's code. `extra` is its own files as they are written, and `files` all that the board gets."""

    def __init__(self, extra: Mapping[str, bytes], files: Mapping[str, bytes], chip: str) -> None:
        needed, self._in_flash = needed_by(extra), runs_in_flash(extra, chip)
        rules = [path for path in extra if path.endswith(".py")]
        started = libraries_of(extra[path] for path in rules)
        late = started | late_modules([*needed, *started], words_of(extra[path] for path in rules))
        self._files, self._joint = files, loaded_modules(needed, chip) & {LINKED}
        self._at_start = self._of(loaded_modules(needed, chip, started))
        self._at_start |= {name for path in rules for name in names_in(files[f"{path[:-3]}.mpy"], self._in_flash)}
        self._at_start |= made_names(extra[path] for path in rules) if self._in_flash else set()
        self.in_all = self._at_start | self._of(loaded_modules(needed, chip, late)) | _LETTERS

    def _of(self, modules: Iterable[str]) -> set[str]:
        paths = {module: board_paths.compiled_path(module) for module in modules}
        names = {name for path in paths.values() for name in names_in(self._files[path], self._in_flash)}
        as_imported = {path.replace(board_paths.PACKAGE, _MOUNTED, 1) for path in paths.values() if self._in_flash}
        return {*names, *paths, *paths.values(), *as_imported}

    def _count(self) -> int:
        return len(self.in_all) - _IN_THE_IMAGE

    def pool_bytes(self) -> int:
        return (_BYTES_EACH_IN_FLASH if self._in_flash else _BYTES_EACH) * (self._count() + SPARE_NAMES)

    def early(self) -> set[str]:
        """The late code's names, which the board takes as it starts."""
        return set() if self._in_flash else self.in_all - self._at_start

    def before_the_saved_data(self) -> set[str]:
        """Some of those that the board is sure to have by the time that it reads its saved data."""
        return self.in_all if self._in_flash else self.early() | self._of(self._joint)

    def first_file(self) -> bytes:
        file = MpyFile(self._files[FIRST_IMPORTED])
        file.names = [
            str(0 if self._in_flash else self._count()) if name == NAME_COUNT else name for name in file.names
        ]
        file.names += sorted(self.early())
        return file.written(str(file.names[0]))
