"""Requests and their answers, over a port that may garble them or go away."""

import random
import time
from contextlib import suppress
from typing import Any

import serial

from backbox.link import frames
from backbox_host.board.firmware_stamp import OtherFirmware
from backbox_host.board.link import ports
from backbox_host.board.link.crash_watch import CrashWatch
from backbox_host.common.errors import BackboxError

Message = dict[str, Any]

_LONGEST_ANSWER = 65_536
_TRIES = 3
_USB_WAIT_S = 1.0
_SOCKET_WAIT_S = 20.0  # an emulated chip can be many times slower than a real one


class LinkLost(BackboxError):
    """`traceback` is the one that the firmware died with, if it was heard. Pass it through `decoded` to show it."""

    def __init__(self, message: str, traceback: str = "") -> None:
        super().__init__(f"{message}\n{traceback}" if traceback else message)
        self.traceback = traceback


class Refused(BackboxError):
    pass


class OtherMachine(BackboxError):
    def __init__(self) -> None:
        super().__init__("The board now runs another machine, or its machine file has changed. Start this tool again.")


class Channel:
    def __init__(self, port: str | None) -> None:
        self._named = port
        self.port = port or ports.find_port()
        self._wait_s = _SOCKET_WAIT_S if ports.is_socket(self.port) else _USB_WAIT_S
        self._link: serial.Serial | None = self._open()
        self._decoder = frames.Decoder(_LONGEST_ANSWER)
        self._crashes = CrashWatch()
        self._unread = b""
        self._id = random.randrange(1 << 20)  # an answer left over from another program must not match

    def _open(self) -> serial.Serial:
        link = ports.open_port(self.port, 0.05)
        link.write_timeout = self._wait_s
        return link

    def close(self) -> None:
        if self._link:
            with suppress(OSError):
                ports.hang_up(self._link)
            self._link, self._unread = None, b""

    def ask(self, do: str, tries: int = _TRIES, **arguments: Any) -> Message:
        """Give `tries=1` for a request that must not be carried out twice."""
        for _ in range(tries):
            self._id += 1
            try:
                if self._link is None:
                    self.port = self._named or ports.find_port()  # it may come back under another name
                    self._link = self._open()
                self._link.write(frames.encode({"do": do, "id": self._id} | arguments))
                answer = self._await_answer(self._link)
            except frames.OtherVersion:
                raise OtherFirmware(self.port) from None
            except (OSError, BackboxError):
                self.close()
                time.sleep(0.3)
                continue
            if answer is not None and "other_machine" in answer:
                raise OtherMachine
            if answer is not None and "refused" in answer:
                raise Refused(f"The board refused: {answer['refused']}.".replace("?.", "?"))
            if answer is not None:
                return answer
        if traceback := self._crashes.traceback:
            raise LinkLost(f"The firmware on {self.port} has stopped. `backbox status` restarts it.", traceback)
        raise LinkLost(
            f"No answer from Backbox on {self.port}. Check the cable. Stop MPF if it is running. If the firmware has "
            "stopped, `backbox status` says why and restarts it."
        )

    def _read_on(self, link: serial.Serial) -> bytes:
        """What has come, up to the end of a line. The rest is kept, since a traceback may follow an answer."""
        data = self._unread or link.read(1)
        if data and b"\n" not in data and (waiting := link.in_waiting):
            data += link.read(waiting)
        line, end, self._unread = data.partition(b"\n")
        return line + end

    def _await_answer(self, link: serial.Serial) -> Message | None:
        deadline, rejected = time.monotonic() + self._wait_s, self._decoder.rejected
        while time.monotonic() < deadline:
            data = self._read_on(link)
            self._crashes.hear(data)
            for byte in data:
                # Once the firmware has stopped, MicroPython's prompt echoes each request, which is no answer.
                if (answer := self._decoder.take(byte)) and answer.get("id") == self._id and "do" not in answer:
                    self._crashes.answered()
                    return answer
            if not data and self._decoder.rejected != rejected:
                break  # it came, but damaged
        return None


def ask_for_text(channel: Channel, do: str) -> str:
    """For an answer that comes in parts."""
    text = ""
    while part := channel.ask(do, at=len(text))["part"]:
        text += part
    return text
