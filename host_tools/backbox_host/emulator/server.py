"""Offers the emulated chip's USB serial port on a loopback socket, where the tools take it for a board."""

import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from backbox_host.emulator.chip import EmulatedChip

Result = TypeVar("Result")
_MOMENT_US = 200


class ChipServer:
    def __init__(self, chip: EmulatedChip, port: int = 0) -> None:
        self._chip = chip
        self._listener = socket.create_server(("127.0.0.1", port))
        self._listener.setblocking(False)
        self._client: socket.socket | None = None
        self._sent = len(chip.usb.received)
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def pump(self) -> None:
        """Runs the chip for a moment, and passes bytes both ways."""
        usb, real_end_s = self._chip.usb, time.monotonic() + _MOMENT_US / 1e6
        self._chip.run_for(_MOMENT_US)
        if (ahead_s := real_end_s - time.monotonic()) > 0:  # or the firmware's timeouts would outrun the tool
            time.sleep(ahead_s)
        if self._client is None:
            self._sent = len(usb.received)
            with suppress(BlockingIOError):
                self._client = self._listener.accept()[0]
                self._client.setblocking(False)
                self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return
        try:
            if self._sent < len(usb.received):
                self._sent += self._client.send(usb.received[self._sent :])
            if data := self._client.recv(4096):
                usb.send(data)
                return
        except BlockingIOError:
            return
        except ConnectionError:
            pass
        self._hang_up()

    def serve(self, tool: Callable[[str], Result]) -> Result:
        """Runs the chip for as long as `tool`, on another thread, is using the port that it is given."""
        with ThreadPoolExecutor(1) as pool:
            work = pool.submit(tool, self.url)
            try:
                while not work.done() or self._client:
                    self.pump()
            finally:
                self.close()
            return work.result()

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

    def close(self) -> None:
        self._hang_up()
        self._listener.close()
