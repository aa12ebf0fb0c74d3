#!/usr/bin/env python3
"""Runs Backbox from a clone, with nothing installed but Python. It keeps what it needs in .venv.

python3 run.py test [pytest arguments]    lint, type-check and test
python3 run.py demo                       or any other `backbox` command
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PICO_STUBS = "micropython-rp2-rpi-pico-stubs==1.28.*"


def call(*command: str | Path, folder: Path | None = ROOT) -> None:
    if status := subprocess.call(command, cwd=folder):
        sys.exit(status)


def install(name: str, *what: str | Path) -> None:
    """Installs again only when pyproject.toml has changed."""
    stamp = VENV / f"installed-{name}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing {name} into .venv ...", file=sys.stderr, flush=True)
        call(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *what)
        stamp.write_text(wanted)


def install_micropython() -> None:
    """From conda-forge, where there is a tool for that. Without it the tests on real MicroPython skip, and say so."""
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    prefix = VENV / "micropython"
    if conda and not prefix.exists():
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.call([conda, "create", "--yes", "--quiet", "--prefix", prefix, *channel, "micropython>=1.28"])


def test(pytest_arguments: list[str]) -> None:
    install("test-tools", "--editable", ".[dev]")
    install("pico-stubs", "--upgrade", "--target", VENV / "pico-stubs", PICO_STUBS)
    install_micropython()
    if not pytest_arguments:
        call(PYTHON, "-m", "ruff", "check")
        call(PYTHON, "-m", "ruff", "format", "--check")
        call(PYTHON, "-m", "mypy")
        call(PYTHON, "-m", "mypy", "--config-file", "firmware/mypy.ini")
    # tests/conftest.py orders the tests, and shares them among the workers.
    call(PYTHON, "-m", "pytest", "--numprocesses=auto", "--dist=loadfile", "--no-loadscope-reorder", *pytest_arguments)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Backbox needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        test(arguments[1:])
    else:
        install("backbox", "--editable", ".")
        call(PYTHON, "-m", "backbox_host", *arguments, folder=None)


if __name__ == "__main__":
    main(sys.argv[1:])
