"""Runs firmware on MicroPython's unix port, where viper is compiled to machine code."""

import functools
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from backbox_host.board.flashing.inlining import inlined
from backbox_host.board.flashing.sources import firmware_sources
from backbox_host.machine.needed_code import needed_modules
from backbox_host.simulation import runner


@functools.cache
def _find():
    for path in (shutil.which("micropython"), shutil.which("micropython", path=Path(sys.prefix, "micropython", "bin"))):
        if path:
            said = subprocess.check_output([path, "-c", "import sys; print(sys.implementation.version)"], text=True)
            if tuple(map(int, re.findall(r"\d+", said)[:2])) >= (1, 28):
                return path
    return None


def run_script(script, given, folder, firmware=None):
    """Runs `script`, which reads the JSON file named by its argument, and returns the JSON that it prints.

    The firmware is linked as for the first table that it is given, unless its sources are given by path.
    """
    if not _find():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("NO MICROPYTHON 1.28+: put `micropython` on PATH")
    (folder / "given.json").write_text(json.dumps(given))
    tables = [case["table"] for case in given if "table" in case] if isinstance(given, list) else []
    needed = tuple(name for table in tables[:1] for name in needed_modules(table) if ".board." not in name)
    scripts = {"runner.py": Path(runner.__file__), "script.py": Path(script)}
    sources = firmware or firmware_sources(needed, "pico")
    sources = sources | {name: inlined(path.read_bytes()) for name, path in scripts.items()}
    for name, source in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source)
    done = subprocess.run(
        [_find(), "-X", "heapsize=256M", folder / "script.py", folder / "given.json"],
        env={"MICROPYPATH": str(folder)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)
