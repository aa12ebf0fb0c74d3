"""Runs mpy-cross on one file."""

import os
import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import mpy_cross

from backbox_host.board.flashing.chips import PICO, ChipType
from backbox_host.common import disk_cache
from backbox_host.common.errors import BackboxError, InputError, located


@cache
def compiler_version() -> str:
    return disk_cache.digest([Path(mpy_cross.mpy_cross).read_bytes()]).hex()


def compile_firmware(path: str, source: bytes, chip: ChipType) -> bytes:
    """Neither chip gets the assertions. A Pico gets no line numbers, which would take 8 kB of its heap or more."""
    return compile_source(path, source, chip, "-O3" if chip is PICO else "-O2")


@cache
def compile_source(path: str, source: bytes, chip: ChipType, level: str = "-O0") -> bytes:
    """Compiles `source`, which tracebacks on the board will call `path`."""
    inputs = [repr((compiler_version(), chip.arch, level, path)).encode(), source]
    return disk_cache.cached(inputs, lambda: _run_compiler(path, source, chip, level))


def _run_compiler(path: str, source: bytes, chip: ChipType, level: str) -> bytes:
    handle, scratch = tempfile.mkstemp(".py")  # the compiler reads all of it, and then writes its result there
    try:
        with open(handle, "wb") as file:
            # MicroPython does not skip the byte-order mark that some Windows editors write.
            file.write(source.removeprefix(b"\xef\xbb\xbf"))
        folder, name = os.path.split(scratch)
        arguments = (f"-march={chip.arch}", level, "-s", path, "-o", name, name)
        try:
            compiler = mpy_cross.run(*arguments, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        except OSError as error:
            raise BackboxError(f"cannot run mpy-cross: {error}. Reinstall Backbox.") from error
        report = compiler.communicate()[0].decode(errors="replace").strip()
        if compiler.returncode == 0:
            return Path(scratch).read_bytes()
    finally:
        os.unlink(scratch)
    if not report:
        raise BackboxError(f"mpy-cross stopped with status {compiler.returncode} on {path}. Reinstall Backbox.")
    line = re.search(r'File ".*", line (\d+)', report)
    problem = f"{report.splitlines()[-1]}. MicroPython cannot compile this: write it another way."
    raise InputError(located(path, int(line[1]) if line else None, problem))
