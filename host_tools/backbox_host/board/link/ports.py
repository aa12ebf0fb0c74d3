"""Finds the board's serial port and opens it, with a remedy for each way that fails."""

import errno
import ipaddress
import re
import socket
from typing import cast
from urllib.parse import urlsplit

import serial
from serial.tools import list_ports
from serial.urlhandler import protocol_socket

from backbox_host.common.errors import BackboxError, InputError

MICROPYTHON_USB_ID = (0x2E8A, 0x0005)
CALL_TO_REPL = b"\r\x03\r\x01"  # Ctrl-C and Ctrl-A
NO_REPL = b"simulator: no REPL\r\n"  # what `sim --serve` answers to that
_BAUD = 115200  # USB serial ignores it
_MOST_WAITING = 65_536


class _SocketPort(protocol_socket.Serial):
    _socket: socket.socket

    def open(self) -> None:
        super().open()
        # Nagle's algorithm would hold each short write back for 40 ms, and pyserial has no setting for it.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    @property
    def in_waiting(self) -> int:
        """pyserial's own is never more than 1, which has every byte read by itself."""
        return super().in_waiting and max(1, len(self._socket.recv(_MOST_WAITING, socket.MSG_PEEK)))

    def hang_up(self) -> None:
        self.is_open = False
        self._socket.close()


def is_socket(port: str) -> bool:
    """Whether `port` names an emulated or simulated board rather than a serial device."""
    return port.lower().startswith("socket://")


def serial_ports() -> list[str]:
    """Every serial device of this computer."""
    return sorted(info.device for info in list_ports.comports())


def board_ports() -> list[str]:
    """The serial device of every Pico that runs MicroPython."""
    return sorted(info.device for info in list_ports.comports() if (info.vid, info.pid) == MICROPYTHON_USB_ID)


def find_port() -> str:
    """The serial device of the only Pico that is plugged in."""
    found = board_ports()
    if not found:
        raise BackboxError(
            "no board found. Plug the Pico in with a USB cable that carries data, or name its port with --port. "
            "If it has no MicroPython yet, hold BOOTSEL while you plug it in, mount its drive and run `backbox flash`."
        )
    if len(found) > 1:
        raise InputError(f"{len(found)} boards found: {', '.join(found)}. Choose one with --port.")
    return found[0]


def open_port(port: str, timeout: float | None) -> serial.Serial:
    """Opens a serial device, for this program alone, or `socket://127.0.0.1:PORT`.

    `timeout` is the longest that a read waits, in seconds.
    """
    if "://" in port or re.fullmatch(r"(localhost|[\d.]*):?\d+", port):
        socket_address(port)
    try:
        opener = _SocketPort if is_socket(port) else serial.serial_for_url
        return cast(serial.Serial, opener(port, baudrate=_BAUD, timeout=timeout, exclusive=True))
    except (OSError, ValueError) as error:
        raise _explain(port, error) from error


def hang_up(link: serial.Serial) -> None:
    """Closes it at once. A socket's own `close` then waits 0.3 s, which only a board that is restarting needs."""
    if isinstance(link, _SocketPort):
        link.hang_up()
    else:
        link.close()


def socket_address(url: str) -> tuple[str, int]:
    malformed = InputError(f"{url} is not a port. Give a serial device or socket://127.0.0.1:PORT.")
    try:
        parts = urlsplit(url)
        host, number = parts.hostname, parts.port
    except ValueError:
        raise malformed from None
    if not is_socket(url) or not host or not number or parts.query or parts.path.strip("/"):
        raise malformed
    if not _is_loopback(host):
        raise InputError(f"{url} is not on this computer. A socket port must be socket://127.0.0.1:PORT.")
    return host, number


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _explain(port: str, error: Exception) -> BackboxError:
    # On Windows pyserial keeps only the text of the cause, and "access is denied" there means that the port is taken.
    code, text = getattr(error, "errno", None), str(error)
    if isinstance(error.__context__, ConnectionRefusedError):
        return BackboxError(f"nothing is listening at {port}. Start the emulator or simulator, or check the number.")
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return BackboxError(
            f"{port} is busy. Close the program that has it open, such as Thonny, mpremote or `backbox monitor`."
        )
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in text:
        return InputError(f"there is no port {port}. Check the cable, or leave out --port to find the board by USB id.")
    if code in (errno.EACCES, errno.EPERM):
        return BackboxError(
            f"no permission to open {port}. Join the group that owns it (usually dialout or uucp) and log in again."
        )
    if code == errno.EISDIR or "Could not configure port" in text:
        return InputError(f"{port} is not a serial port. Leave out --port to find the board by USB id.")
    return BackboxError(f"cannot open {port}: {text}. Unplug the board and plug it in again.")
