"""Turns the firmware and a machine's files into the files that a board gets."""

import re
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from importlib import metadata
from pathlib import Path

import mpy_cross

from backbox_host import bundle
from backbox_host.errors import BackboxError, InputError, located
from backbox_host.flashing import build_cache, layout
from backbox_host.flashing.chips import PICO, ChipType, chip_named
from backbox_host.flashing.sources import firmware_sources
from backbox_host.machines import needed_code

MPY_ABI = (6, 3)  # the .mpy version and sub-version that the pinned mpy-cross writes
_PLAIN_PATH = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*")


def board_files(extra: Mapping[str, bytes], chip: str = "pico") -> dict[str, bytes]:
    """Every file that the board gets, by its path there. `extra` holds the machine's own files."""
    target = chip_named(chip)
    files = {layout.MAIN: bundle.MAIN_PY.read_bytes(), **machine_files(extra, target)}
    needed = tuple(extra.get(needed_code.FILE_NAME, b"").decode().split())
    for path, source in firmware_sources(needed, chip).items():
        files[_mpy_path(path)] = _compile_firmware(path, source, target)
    return dict(sorted(files.items()))


def machine_files(extra: Mapping[str, bytes], chip: ChipType) -> dict[str, bytes]:
    """`extra` with its Python source compiled."""
    files = {}
    for path, content in extra.items():
        if not _PLAIN_PATH.fullmatch(path) or path.split("/")[0] in (layout.MAIN, layout.PACKAGE, layout.SAVED):
            raise InputError(f"a machine's file cannot be called {path!r} on the board. Rename it.")
        if path.endswith(".py"):
            files[_mpy_path(path)] = _compile(path, content, chip)
        else:
            files[path] = content
    return files


@cache
def _compile_firmware(path: str, source: bytes, chip: ChipType) -> bytes:
    """Neither chip gets the assertions. A Pico gets no line numbers, which would take 5 kB of its heap."""
    # The board has the name of a Pico's file in its heap anyway.
    name, level = (_mpy_path(path), "-O3") if chip is PICO else (path, "-O2")
    inputs = [repr((_compiler_version(), chip.arch, level, name)).encode(), source]
    return build_cache.cached(inputs, lambda: _compile(name, source, chip, level))


@cache
def _compiler_version() -> str:
    return metadata.version("mpy-cross")


def require_compilable(name: str, source: str) -> None:
    """MicroPython's grammar is narrower than CPython's."""
    _compile(name, source.encode(), chip_named("pico"))


def _mpy_path(path: str) -> str:
    return path.removesuffix(".py") + ".mpy"


def _compile(path: str, source: bytes, chip: ChipType, *options: str) -> bytes:
    """Compiles `source`, which tracebacks on the board will call `path`."""
    with tempfile.TemporaryDirectory() as scratch:
        # MicroPython does not skip the byte-order mark that some Windows editors write.
        Path(scratch, "in.py").write_bytes(source.removeprefix(b"\xef\xbb\xbf"))
        arguments = (f"-march={chip.arch}", *options, "-s", path, "-o", "out.mpy", "in.py")
        try:
            compiler = mpy_cross.run(*arguments, cwd=scratch, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        except OSError as error:
            raise BackboxError(f"cannot run mpy-cross: {error}. Reinstall Backbox.") from error
        report = compiler.communicate()[0].decode(errors="replace").strip()
        if compiler.returncode == 0:
            return Path(scratch, "out.mpy").read_bytes()
    if not report:
        raise BackboxError(f"mpy-cross stopped with status {compiler.returncode} on {path}. Reinstall Backbox.")
    line = re.search(r'File ".*", line (\d+)', report)
    problem = f"{report.splitlines()[-1]}. MicroPython cannot compile this: write it another way."
    raise InputError(located(path, int(line[1]) if line else None, problem))
