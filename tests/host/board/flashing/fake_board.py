"""A board on a loopback socket that speaks MicroPython's raw REPL."""

import socket
import threading
from contextlib import suppress

from host.board.flashing.fake_chip import FakeChip, Reset

CTRL_A, CTRL_B, CTRL_C, CTRL_D = b"\x01", b"\x02", b"\x03", b"\x04"
BANNER = b"raw REPL; CTRL-B to exit\r\n>"
WINDOW = 128


class FakeBoard:
    """Each connection finds it running a program, with its watchdog on."""

    def __init__(self, chip: FakeChip):
        self.chip = chip
        self.missed_interrupts = 0  # as while it boots
        self.chatter = b""  # the running program's answer to each byte
        self.hangs_on = None  # a piece of code that it never comes back from
        self.connections = 0
        self._server = socket.create_server(("127.0.0.1", 0))
        self.port = f"socket://127.0.0.1:{self._server.getsockname()[1]}"
        self._idle = threading.Lock()
        self._closing = False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def settle(self):
        """Waits until it has dealt with all that was sent."""
        with self._idle:
            pass

    def close(self):
        self._closing = True
        socket.create_connection(self._server.getsockname()).close()
        self._thread.join()
        self._server.close()

    def _serve(self):
        while not self._closing:
            connection, _ = self._server.accept()
            with self._idle, connection, connection.makefile("rb") as self._input, suppress(Reset, OSError):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._send = connection.sendall
                self.connections += 1
                self.chip.boot()
                self._program()
                while True:
                    if self._byte() == CTRL_A:
                        self._raw_repl()

    def _byte(self):
        byte = self._input.read(1)
        if not byte:
            raise ConnectionError
        return byte

    def _program(self):
        for _ in range(self.missed_interrupts + 1):
            while self._byte() != CTRL_C:
                self._send(self.chatter)
        self._send(b"KeyboardInterrupt:\r\n>>> ")

    def _raw_repl(self):
        self._send(BANNER)
        line = b""
        while (byte := self._byte()) != CTRL_B:
            if byte == CTRL_A and line == b"\x05A":
                self._run(self._paste())
            elif byte == CTRL_A:
                self._send(BANNER)
            elif byte == CTRL_D and line:
                assert len(line) < 256, "too long to send without flow control"
                self._send(b"OK")
                self._run(line)
            elif byte == CTRL_D:
                self.chip.soft_reset()
                self._send(b"OK\r\nMPY: soft reboot\r\n" + BANNER)
            elif byte != CTRL_C:
                line += byte
                continue
            line = b""

    def _paste(self):
        self._send(b"R\x01" + WINDOW.to_bytes(2, "little") + b"\x01")
        code = bytearray()
        while (byte := self._byte()) != CTRL_D:
            code += byte
            if len(code) % WINDOW == 0:
                self._send(b"\x01")
        self._send(CTRL_D)
        return bytes(code)

    def _run(self, code):
        while self.hangs_on and self.hangs_on in code:
            self._byte()
        printed, traceback = self.chip.run(code)
        self._send(f"{printed}\x04{traceback}\x04>".replace("\n", "\r\n").encode())
