"""The link on the USB serial port, which must never hold the main loop up, nor let noise stop the firmware.

MicroPython's own Ctrl-C is off, since one stray byte would end a game. Two things stop the firmware in its place:

- At any time, the whole request with which mpremote and the tools ask for the raw REPL, followed by silence.
- With no game on, and not in LISY mode, a Ctrl-C as a terminal sends it: alone, twice, or after a carriage return, on a
  line that has carried no garbage lately.
"""

import io
import os
import select
import sys
from time import ticks_diff, ticks_ms

from backbox.link.shared_line import SharedLine
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.game.game import Game
    from backbox.link.lisy import Lisy
    from backbox.link.responder import Responder

_CTRL_C = const(3)
_HARMLESS = b"\r\n\x02"  # what tools send around a Ctrl-C
_REQUEST = b"\r\x03\r\x01"  # an older mpremote repeats the Ctrl-C
_AFTER_REQUEST_MS = const(50)
_CLEAN_MS = const(500)
_ALONE_MS = const(4)
_MOST_BYTES_A_PASS = const(64)
# The port tells only that it has some room, and a write beyond that blocks. It drains a packet at a time, so as long
# as every write is one whole packet, some room means room for another.
_PACKET = const(64)


class Port:
    """Bytes in and out, without waiting or allocating."""

    @boot_only
    def __init__(self) -> None:
        self._byte = bytearray(1)
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable.register(sys.stdout, select.POLLOUT)
        self._read = sys.stdin.buffer.readinto  # type: ignore[union-attr, unused-ignore]
        self.write = sys.stdout.buffer.write
        self.can_write()  # a poll's first use allocates
        for _ in self._readable.ipoll(0):
            pass

    def read_byte(self) -> int:
        """-1 when there is none."""
        for _ in self._readable.ipoll(0):
            self._read(self._byte)
            return self._byte[0]
        return -1

    def can_write(self) -> bool:
        for _ in self._writable.ipoll(0):
            return True
        return False


class UsbLink:
    @boot_only
    def __init__(self, responder: "Callable[[], Responder]", lisy: "Lisy | None", game: "Game | None") -> None:
        self._port = Port()
        self._lisy, self._game = lisy, game
        self._matched = 0  # so many of the latest bytes are the start of `_REQUEST`
        self._line = SharedLine(responder, lisy)
        self._chunk = _PACKET
        self._answer = b""
        self._sent = 0
        self._last_byte = 0
        self._garbage = False  # whether the line has carried any since it was last quiet, or had a good frame
        self._heard_ms = ticks_ms()

    def service(self) -> bool:
        """Returns whether there is more to do at once. A new request replaces an answer that nobody is reading."""
        try:
            return self._exchange()
        except MemoryError:
            self._answer = b""  # the host asks again
            self._line.rest.clear()
            return False

    def _exchange(self) -> bool:
        port, rest = self._port, self._line.rest
        while (self._sent < len(self._answer) or rest) and port.can_write():
            if self._sent >= len(self._answer):
                self._send(rest.pop(0), True)
            port.write(self._answer[self._sent : self._sent + self._chunk] if len(self._answer) > 1 else self._answer)
            self._sent += self._chunk
        quiet_ms = ticks_diff(ticks_ms(), self._heard_ms)
        for count in range(_MOST_BYTES_A_PASS):
            byte = port.read_byte()
            if byte < 0:
                if count == 0 and self._matched == len(_REQUEST) and quiet_ms >= _AFTER_REQUEST_MS:
                    # The request's Ctrl-A is meant for the REPL. This is the one way to put a byte back in its input.
                    os.dupterm(io.BytesIO(b"\x01"))  # type: ignore[attr-defined, arg-type, unused-ignore]
                    os.dupterm_notify(None)  # type: ignore[attr-defined, unused-ignore]
                    raise KeyboardInterrupt
                if count == 0 and self._last_byte == _CTRL_C and not self._garbage:
                    if quiet_ms >= _ALONE_MS:
                        raise KeyboardInterrupt
                    return True
                if count == 0 and quiet_ms > _CLEAN_MS:
                    self._garbage, self._last_byte = False, 0
                    self._line.forget()
                return count > 0
            self._heard_ms = ticks_ms()
            if self._hear(byte):
                break
        return True

    def _hear(self, byte: int) -> bool:
        """Returns whether there is a new answer."""
        lisy, game, matched = self._lisy, self._game, self._matched
        if 0 < matched < len(_REQUEST) and byte == _REQUEST[matched]:
            self._matched += 1
        elif matched != 2 or byte != _CTRL_C:
            self._matched = int(byte == 0x0D and not (lisy and lisy.pending))  # never inside one of MPF's commands
        if lisy or (game and (game.play.ball or game.menu)):
            self._garbage = True  # so no Ctrl-C counts. In LISY, a 3 is a command or a number.
        elif byte == _CTRL_C:
            if not self._garbage and (self._last_byte == _CTRL_C or self._last_byte == 0x0D):
                raise KeyboardInterrupt
        elif byte not in _HARMLESS:
            self._garbage = True
        self._last_byte = byte
        answer = self._line.take(byte)
        if not answer:
            return False
        is_frame = len(answer) > 8
        self._garbage = self._garbage and not is_frame
        if not is_frame and self._line.rest:
            self._line.rest.clear()
        self._send(answer, is_frame)
        return True

    def _send(self, answer: bytes, is_frame: bool) -> None:
        self._answer = answer + b"\n" * (-len(answer) % _PACKET) if is_frame else answer
        self._sent, self._chunk = 0, _PACKET if is_frame else 1
