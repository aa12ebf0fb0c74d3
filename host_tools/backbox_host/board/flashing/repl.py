"""Runs code on a board through its raw REPL. The only importer of mpremote, whose Python API is unstable."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Self

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from backbox_host.board.flashing.chips import CHIPS
from backbox_host.board.flashing.pico.tracebacks import decoded
from backbox_host.board.link import ports
from backbox_host.common.errors import BackboxError, InputError

_INTERRUPT = b"\r\x03"
_LEAVE_RAW = b"\r\x02"
_RUN = b"\x04"  # on an empty line, a soft reset
_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"

# ENABLE is bit 30 of the watchdog's CTRL register. This is sent without flow control, so it must stay under 256 bytes.
_STOP_WATCHDOG = f"""import sys
if sys.platform=='rp2':
 import os,machine
 for m,a in {[(chip.mcu, chip.watchdog_ctrl) for chip in CHIPS.values()]}:
  if m in os.uname().machine:machine.mem32[a]&=0x3fffffff
print('stopped')""".encode()
_STOPPED = b"OKstopped\r\n\x04\x04"

# The pause lets the acknowledgement out before USB goes down.
_RESET = "import machine,time\ntime.sleep_ms(50)\nmachine.reset()"


@dataclass(frozen=True)
class Timeouts:
    """How long to wait for a board, in seconds."""

    interrupt_s: float  # between two Ctrl-Cs
    first_word_s: float  # for a port that has said nothing at all
    silence_s: float  # between two bytes, once it has
    command_s: float  # for a whole command, however much the board prints


USB_TIMEOUTS = Timeouts(interrupt_s=1.5, first_word_s=6, silence_s=15, command_s=120)
# An emulated chip can run many times slower than real time.
SOCKET_TIMEOUTS = Timeouts(interrupt_s=20, first_word_s=60, silence_s=240, command_s=1200)


class LinkError(BackboxError):
    """The board does not answer, or no longer does."""


class BoardError(BackboxError):
    """The code raised an exception on the board. `reason` is the last line of its traceback."""

    def __init__(self, port: str, traceback: str) -> None:
        self.traceback = decoded(traceback)
        self.reason = traceback.strip().splitlines()[-1]
        super().__init__(f"the board on {port} reported {self.reason}. Unplug it, plug it in and try again.")


class _Line:
    """A serial port whose reads raise when time is up. mpremote takes a short read for data, or tries for ever."""

    def __init__(self, link: serial.Serial, timeouts: Timeouts) -> None:
        self._link = link
        self._timeouts = timeouts
        self.write = link.write
        self.start_command()

    def start_command(self) -> None:
        self._deadline = time.monotonic() + self._timeouts.command_s

    def inWaiting(self) -> int:
        return self._link.in_waiting

    def read(self, size: int) -> bytes:
        data = self._link.read(size)
        if len(data) < size or time.monotonic() > self._deadline:
            raise TimeoutError
        return data


class _Transport(SerialTransport):  # type: ignore[misc]
    """mpremote's protocol on a port that is already open. Its own constructor hides why a port would not open."""

    def __init__(self, line: _Line) -> None:
        self.serial = line
        self.use_raw_paste = True
        self.is_pty = True  # makes it block in `read` instead of polling against time-outs of its own


class Repl:
    """A stopped board that runs the code it is sent.

    Entering interrupts the board's program, stops its watchdog and frees its heap with a soft reset.
    Leaving without `restart` leaves it idle at the ordinary prompt.
    """

    def __init__(self, port: str) -> None:
        self.port = port
        self._timeouts = SOCKET_TIMEOUTS if ports.is_socket(port) else USB_TIMEOUTS
        self.is_listening = False

    def __enter__(self) -> Self:
        self._link = ports.open_port(self.port, self._timeouts.interrupt_s / 10)
        try:
            with self._talking():
                self._link.write_timeout = self._timeouts.silence_s
                self._interrupt()
                self._link.timeout = self._timeouts.silence_s
                self._line = _Line(self._link, self._timeouts)
                self._transport = _Transport(self._line)
                self._stop_watchdog()
                self._soft_reset()
                self._stop_watchdog()  # a boot.py may have started it again
        except BaseException:
            self.__exit__()
            raise
        self.is_listening = True
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_listening:
            self.is_listening = False
            with suppress(OSError):
                self._link.write(_LEAVE_RAW)
        with suppress(OSError):
            self._link.close()

    def exec(self, code: str) -> str:
        """Runs `code` and returns what it printed, with `\\n` line ends. Its globals last until the next soft reset."""
        with self._talking():
            self._line.start_command()
            # An empty command would be a soft reset.
            printed, traceback = self._transport.exec_raw(code or "pass", timeout=None)
        if traceback:
            raise BoardError(self.port, _text(traceback))
        return _text(printed)

    def restart(self) -> None:
        """Resets the chip, so that it boots main.py. This ends the conversation."""
        self.start(_RESET)

    def start(self, code: str) -> None:
        """Starts code that never returns to the prompt. Only `read_line`, `write` and `interrupt` may follow."""
        with self._talking():
            self._line.start_command()
            self._transport.exec_raw_no_follow(code)
        self.is_listening = False

    def read_line(self, silence_s: float | None = None) -> str:
        """The next line that the started code prints. `silence_s` is for one that is due sooner than usual."""
        with self._talking():
            if self._link.timeout != (timeout := silence_s or self._timeouts.silence_s):
                self._link.timeout = timeout  # which sets the whole port up again
            self._line.start_command()
            line = b""
            while not line.endswith(b"\n"):
                line += self._line.read(1)
        return _text(line).removesuffix("\n")

    def write(self, data: bytes) -> None:
        with self._talking():
            self._line.write(data)

    def interrupt(self) -> None:
        self.write(_INTERRUPT)

    def _interrupt(self) -> None:
        """Gets to the raw REPL.

        A board that is still booting misses Ctrl-C, so it is repeated, but seldom, to let a shutdown finish.
        """
        heard = b""
        started = next_try = time.monotonic()
        while not heard.endswith(_RAW_BANNER):
            if heard.endswith(ports.NO_REPL):
                raise InputError(
                    f"{self.port} is the simulator, which has no flash or pins. Give a board's port. "
                    "To have the simulator follow your edits, start it with --watch."
                )
            now = time.monotonic()
            if now - started > (self._timeouts.silence_s if heard else self._timeouts.first_word_s):
                problem = "does not stop for Ctrl-C" if heard else "does not answer"
                raise LinkError(
                    f"the board on {self.port} {problem}. Check that it is the right port and that no other program "
                    "reads it. Then unplug the board and plug it in, holding BOOTSEL if it has no MicroPython."
                )
            if now >= next_try:
                self._link.write(ports.CALL_TO_REPL)
                next_try = now + self._timeouts.interrupt_s
            heard = heard[-len(_RAW_BANNER) :] + self._link.read(1)

    def _stop_watchdog(self) -> None:
        """Also skips the banners of repeated interrupts, so that the next byte is the prompt."""
        self._line.write(_STOP_WATCHDOG + _RUN)
        self._transport.read_until(1, _STOPPED, timeout=None)

    def _soft_reset(self) -> None:
        self._line.write(_RUN)
        self._transport.read_until(1, _RAW_BANNER, timeout=None)

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (OSError, TransportError) as error:
            self.is_listening = False
            silent = isinstance(error, TimeoutError | serial.SerialTimeoutException)
            problem = "stopped answering" if silent else "was disconnected, or another program is using its port"
            raise LinkError(f"the board on {self.port} {problem}. Check the cable and try again.") from error


def _text(output: bytes) -> str:
    return output.decode(errors="replace").replace("\r\n", "\n")
