"""Turns the firmware and a machine's files into the files that a board gets."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import lru_cache

from backbox.link.greeting import MACHINE_FILE
from backbox_host.board.firmware_stamp import stamped
from backbox_host.board.flashing import board_paths
from backbox_host.board.flashing.chips import PICO, ChipType, chip_named
from backbox_host.board.flashing.compiler import compile_firmware, compile_source
from backbox_host.board.flashing.in_flash import moved_to_flash, runs_in_flash
from backbox_host.board.flashing.interned import machine_names
from backbox_host.board.flashing.late_code import PRINTING, prints
from backbox_host.board.flashing.modules import Firmware, path_of, read_firmware
from backbox_host.board.flashing.pico.tracebacks import NumberedBuild
from backbox_host.board.flashing.sources import needed_by, rewritten
from backbox_host.common import bundle
from backbox_host.common.errors import InputError

MPY_ABI = (6, 3)  # the .mpy version and sub-version that the pinned mpy-cross writes
_PLAIN_PATH = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*")
_IMPORT_PRINT = f"\nfrom {PRINTING} import print\n".encode()  # last, so that every line keeps its number


def board_files(extra: Mapping[str, bytes], chip: str = "pico2") -> dict[str, bytes]:
    """Every file that the board gets, by its path there. `extra` holds the machine's own files."""
    files = compiled_files(extra, chip)
    names = machine_names(extra, files, chip)
    return dict(sorted(moved_to_flash(files, names, runs_in_flash(extra, chip)).items()))


def compiled_files(extra: Mapping[str, bytes], chip: str) -> Mapping[str, bytes]:
    """The same, with each module as the compiler wrote it."""
    target = chip_named(chip)
    files = {board_paths.MAIN: bundle.MAIN_PY.read_bytes(), **machine_files(extra, target)}
    if MACHINE_FILE in files:
        files[MACHINE_FILE] = stamped(files[MACHINE_FILE].decode()).encode()
    compiled = _compiled(read_firmware(), needed_by(extra) if target is PICO else (), target)
    return ChainMap(files, compiled)  # type: ignore[arg-type]


class _Compiled(Mapping[str, bytes]):
    """The firmware's files. Each is compiled when it is first asked for, and an estimate asks for few."""

    def __init__(self, firmware: Firmware, needed: tuple[str, ...], chip: ChipType) -> None:
        self._sources, self._chip = rewritten(firmware, needed, chip.name), chip
        self._modules = {_mpy_path(path_of(module)): module for module in self._sources}
        self._numbered = NumberedBuild(firmware, self._sources) if chip is PICO else None
        self._files: dict[str, bytes] = {}

    def __getitem__(self, path: str) -> bytes:
        if path not in self._files:
            module = self._modules[path]
            if self._numbered:
                self._files[path] = self._numbered.compiled(module)
            else:
                self._files[path] = compile_firmware(path_of(module), self._sources[module], self._chip)
        return self._files[path]

    def __contains__(self, path: object) -> bool:
        return path in self._modules

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)


_compiled = lru_cache(maxsize=32)(_Compiled)


def machine_files(extra: Mapping[str, bytes], chip: ChipType) -> dict[str, bytes]:
    """`extra` with its Python source compiled."""
    files = {}
    for path, content in extra.items():
        if not _PLAIN_PATH.fullmatch(path) or path.split("/")[0] in (
            board_paths.MAIN,
            board_paths.PACKAGE,
            board_paths.SAVED,
        ):
            raise InputError(f"a machine's file cannot be called {path!r} on the board. Rename it.")
        if path.endswith(".py"):
            files[_mpy_path(path)] = _compiled_rules(path, content, chip)
        else:
            files[path] = content
    return files


def _compiled_rules(path: str, source: bytes, chip: ChipType) -> bytes:
    """Only machine code differs between the chips, so most rules are compiled once."""
    source += _IMPORT_PRINT * prints(source)
    compiled = compile_source(path, source, PICO)
    return compile_source(path, source, chip) if compiled[2] >> 2 else compiled  # those bits name the processor


def require_compilable(name: str, source: str, path_on_a_board: str = "") -> None:
    """MicroPython's grammar is narrower than CPython's."""
    try:
        _compiled_rules(path := path_on_a_board or name, source.encode(), PICO)
    except InputError as error:
        raise InputError(name + str(error).removeprefix(path)) from None


def _mpy_path(path: str) -> str:
    return path.removesuffix(".py") + ".mpy"
