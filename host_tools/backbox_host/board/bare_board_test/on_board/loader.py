"""Runs the board's half of `backbox test-board`. The host sends this file to the REPL, and calls `main`
with a global `host`.

The flash's filesystem is unmounted, so nothing can change it. In its place, each file is fetched from the host as it
is opened. Every way out is a reset: if the host goes away in the middle of a file, the watchdog's.
"""

import gc
import io
import json
import select
import struct
import sys
from binascii import crc32
from time import sleep_ms

import vfs
from machine import WDT, mem32, reset
from micropython import kbd_intr
from uctypes import addressof

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FETCH_MS = 8000


class Host:
    """Hears the results, and is the board's filesystem."""

    def __init__(self, plan: "dict[str, Any]") -> None:
        self.plan = plan
        self.names = b""
        self.is_loading = True  # afterwards the watchdog is the firmware's
        self._last_shutdown = mem32[plan["shutdown_register"]]
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)

    def tell(self, *message: object) -> None:
        print("test-board", json.dumps(message))

    def hide_shutdown(self) -> None:
        """Keeps the board's own firmware from reporting the end of this test as a fault of its last run."""
        mem32[self.plan["shutdown_register"]] = self._last_shutdown

    def _ask(self, request: str, path: str) -> "tuple[int, ...]":
        if self.is_loading:
            self.hide_shutdown()
            WDT(timeout=_FETCH_MS)
        self.tell(request, path)
        # Asleep, an emulated chip would race through the watchdog's time. `ipoll` leaves the heap as it is.
        while not any(self._input.ipoll(0)):
            pass
        answer = struct.unpack("<III", sys.stdin.buffer.read(12))  # mode, size and checksum
        if not answer[0]:
            raise OSError(2)
        return answer

    def mount(self, *_: object) -> None:
        pass

    def stat(self, path: str) -> "tuple[int, ...]":
        mode, size, _ = self._ask("stat", path)
        return mode, 0, 0, 0, 0, 0, size, 0, 0, 0

    def open(self, path: str, mode: str) -> "Any":
        _, size, checksum = self._ask("open", path)
        content = sys.stdin.buffer.read(size)
        if crc32(content) != checksum:
            raise ValueError("USB damaged " + path)
        return io.BytesIO(content) if "b" in mode else io.StringIO(content.decode())


def _hold_names(host: Host) -> None:
    """The firmware reads this file in place, so it stays in RAM."""
    from backbox.loading import code_blocks

    with open("code.bin", "rb") as file:
        host.names = file.read()
    code_blocks.extend(addressof(host.names) + offset for offset in host.plan["code_blocks"])


def _boot_if_bare(host: Host) -> None:
    from backbox.board import carrier

    if carrier.is_main_board():
        host.tell("main_board")
        return
    for pin in (host.plan["button"], host.plan["coil"], host.plan["heartbeat"]):
        if carrier.is_held_high(pin) or carrier.is_held_low(pin):
            host.tell("wired", pin)
            return
    _hold_names(host)
    gc.collect()
    with open("main.py") as file:
        exec(file.read(), {})


def main(host: Host) -> None:
    try:
        kbd_intr(-1)  # a file may hold any byte
        for _, folder in vfs.mount():
            vfs.umount(folder)
        vfs.mount(host, "/")
        sys.path[:] = ["", ".frozen"]
        _boot_if_bare(host)
    except Exception as error:
        sys.print_exception(error)
    finally:
        host.hide_shutdown()
        host.tell("stopped")
        sleep_ms(50)  # for that to get out before USB goes down
        reset()
