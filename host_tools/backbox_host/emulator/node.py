"""The Node.js process that emulates one chip: the npm package rp2350js, under our harness in js/."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from backbox_host.common import bundle
from backbox_host.common.errors import BackboxError, InputError

_PACKAGE, _VERSION = "rp2350js", "2.0.1"  # the harness reaches inside it, so no other version will do
_HARNESS = Path(__file__).parent / "js" / "main.js"


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise InputError(
        f"The emulated chip needs Node.js 18 or later, and `{name}` is not on PATH. See https://nodejs.org"
    )


def find_emulator() -> tuple[str, Path]:
    """Node.js, and the package's folder. The first call on a computer installs the package in the user's cache."""
    node, folder = _program("node"), bundle.cache_folder() / f"{_PACKAGE}-{_VERSION}"
    if not folder.exists():
        npm = _program("npm")
        print(f"Installing the chip emulator into {folder} ...", file=sys.stderr, flush=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            partial = Path(scratch, folder.name)
            partial.mkdir()
            options = ["--prefix", str(partial), "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]
            done = subprocess.run([npm, "install", *options, f"{_PACKAGE}@{_VERSION}"], capture_output=True, text=True)
            if done.returncode:
                raise InputError(f"npm could not install the chip emulator, {_PACKAGE}. It said:\n{done.stderr}")
            with suppress(OSError):  # another process got there first
                partial.rename(folder)
    return node, folder / "node_modules" / _PACKAGE


def _end(process: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:
        with suppress(BrokenPipeError), process:
            process.kill()


class NodeProcess:
    """Sends the commands that js/main.js lists.

    After `os.fork` the child has a copy of the chip, and the parent finds its own unchanged. They must take turns.
    """

    def __init__(self) -> None:
        node, package = find_emulator()
        command = [node, str(_HARNESS), str(package)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._lineage = [os.getpid()]
        self._commands: list[tuple[object, ...]] = []
        weakref.finalize(self, _end, self._process, os.getpid())

    def send(self, *command: object) -> None:
        """It goes with the next `exchange`."""
        self._commands.append(command)

    def exchange(self) -> tuple[float, list[list[Any]], Any]:
        """The chip's time after the commands, what happened during them, and the result of the last."""
        to_node, from_node = self._process.stdin, self._process.stdout
        assert to_node
        assert from_node
        if self._lineage[-1] != os.getpid():
            self._lineage.append(os.getpid())
        commands, self._commands = self._commands, []
        with suppress(BrokenPipeError):
            to_node.write(json.dumps([self._lineage, commands]).encode() + b"\n")
            to_node.flush()
        if not (reply := from_node.readline()):
            raise BackboxError("The chip emulator has ended. It needs Node.js 18 or later: see `node --version`.")
        now_us, events, result, error = json.loads(reply)
        if error:
            raise BackboxError(f"The chip emulator stopped: {error}")
        return now_us, events, result
