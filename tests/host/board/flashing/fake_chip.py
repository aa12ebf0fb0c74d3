"""What code sent to a fake board runs against: MicroPython's modules, over a folder of the host."""

import binascii
import builtins
import hashlib
import io
import os
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

PICO = {"machine": "Raspberry Pi Pico with RP2040", "mpy": 0x1306, "watchdog": 0x40058000}
PICO2 = {"machine": "Raspberry Pi Pico2 with RP2350", "mpy": 0x1F06, "watchdog": 0x400D8000}
WATCHDOG_ENABLE = 1 << 30
BLOCK_BYTES = 4096


class Reset(BaseException):
    """The chip restarts, or loses power."""


class FakeChip:
    """Each command and each change to a file is a step. Power fails just before step number `cut_at`."""

    def __init__(self, root: Path, machine, mpy, watchdog, version=(1, 28, 0, "")):
        self.root = root
        self.watchdog = watchdog
        self.mem32 = defaultdict(int)
        self.steps = 0
        self.cut_at = None
        self.restarts = 0
        self.free_blocks = 300
        self.writable_bytes = 10**9
        self.corrupts = None
        self.written = []
        self._modules = {
            "binascii": binascii,
            "hashlib": hashlib,
            "machine": SimpleNamespace(mem32=self.mem32, reset=self._restart),
            "time": SimpleNamespace(sleep_ms=lambda _: None),
            "sys": SimpleNamespace(platform="rp2", implementation=SimpleNamespace(version=version, _mpy=mpy)),
            "os": SimpleNamespace(
                uname=lambda: SimpleNamespace(machine=machine),
                chdir=lambda _: None,
                stat=lambda path: tuple(self._path(path).stat()),
                statvfs=lambda _: (BLOCK_BYTES, BLOCK_BYTES, 352, self.free_blocks),
                listdir=lambda path: os.listdir(self._path(path)),
                remove=self._change(os.remove),
                rmdir=self._change(os.rmdir),
                mkdir=self._change(os.mkdir),
                rename=self._change(os.replace),
            ),
        }
        self.boot()

    def boot(self):
        self.mem32[self.watchdog] = WATCHDOG_ENABLE | 0x07000000
        self.soft_reset()

    def soft_reset(self):
        overrides = {"__import__": lambda name, *_: self._modules[name], "open": self._open, "print": self._print}
        self._globals = {"__builtins__": vars(builtins) | overrides}

    def run(self, code: bytes) -> tuple[str, str]:
        """What `code` prints, and its traceback."""
        self._step()
        self._printed = io.StringIO()
        try:
            exec(code, self._globals)
        except Exception as error:
            traceback = f'Traceback (most recent call last):\n  File "<stdin>"\n{type(error).__name__}: {error}\n'
            return self._printed.getvalue(), traceback
        if self.mem32[self.watchdog] & WATCHDOG_ENABLE:
            raise Reset  # the watchdog allows one command
        return self._printed.getvalue(), ""

    def _step(self):
        self.steps += 1
        if self.steps == self.cut_at:
            raise Reset

    def _restart(self):
        self.restarts += 1
        raise Reset

    def _print(self, *values):
        print(*values, file=self._printed)

    def _path(self, path):
        return self.root / path.lstrip("/")

    def _change(self, operation):
        def change(*paths):
            self._step()
            operation(*map(self._path, paths))

        return change

    def _open(self, path, mode):
        if mode == "rb":
            return self._path(path).open("rb")
        self._step()
        self._path(path).write_bytes(b"")
        self.written.append(path)

        def write(data):
            self._step()
            self.writable_bytes -= len(data)
            if self.writable_bytes < 0:
                raise OSError(28)
            with self._path(path).open("ab") as file:
                file.write(data[::-1] if path == self.corrupts else data)

        return SimpleNamespace(write=write, close=self._step)
