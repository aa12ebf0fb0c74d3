"""The host's half of the test: it serves the board its files, collects the times, and finds it again after a reset."""

import json
import stat
import struct
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from serial.tools import list_ports

from backbox_host.board.bare_board_test import plan
from backbox_host.board.flashing import board_paths
from backbox_host.board.flashing.identity import Identity, identify
from backbox_host.board.flashing.repl import LinkError, Repl
from backbox_host.board.link import ports
from backbox_host.common.errors import BackboxError

_ROUNDS = 40
_EMULATED_ROUNDS = 2
_PREFIX = "test-board "
_RESET_SILENCE_S = 2.0  # a hanging board speaks 40 times a second, and a socket stays open through a reset
_RETURN_S = 30.0
_POLL_S = 0.2


@dataclass
class Observations:
    board: Identity
    clock_mhz: int
    rounds: int
    heard: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))  # the board's messages, by kind
    printed: list[str] = field(default_factory=list)  # whatever else it said, such as a traceback
    problem: str | None = None  # why the test did not reach its end


def observe(port: str, say: Callable[[str], None]) -> Observations:
    """Runs the test, and restarts the board. Raises if it is on the main board, or has a wire on one of the pins."""
    serial_number = next((info.serial_number for info in list_ports.comports() if info.device == port), None)
    say(f"Stopping the board on {port}")
    with Repl(port) as repl:
        try:
            seen = _get_ready(repl)
            say(f"Found a {seen.board.chip.title} with MicroPython {seen.board.micropython}")
            files = plan.files(seen.board.chip)
        except (BackboxError, KeyboardInterrupt):
            with suppress(LinkError):
                repl.restart()
            raise
        try:
            repl.start(plan.program(seen.board.chip, seen.rounds, files))
            _listen(repl, files, seen, say)
        except LinkError as error:
            seen.problem = str(error)
        except KeyboardInterrupt:
            with suppress(LinkError):
                repl.interrupt()
            say("Stopped. The board restarts by itself within ten seconds.")
            raise
    if not seen.problem:
        say("Waiting for the board to come back from the watchdog's reset")
        _read_hang(port, serial_number, seen)
    return seen


def _get_ready(repl: Repl) -> Observations:
    board = identify(repl)
    hz = repl.exec(f"import machine\nmachine.mem32[{plan.hang_register(board.chip)}]=0\nprint(machine.freq())")
    return Observations(board, round(int(hz) / 1e6), _EMULATED_ROUNDS if ports.is_socket(repl.port) else _ROUNDS)


def _listen(repl: Repl, files: Mapping[str, bytes], seen: Observations, say: Callable[[str], None]) -> None:
    """Returns when the board has reset, or is about to."""
    folders = board_paths.folders_of(files)
    while True:
        try:
            line = repl.read_line(_RESET_SILENCE_S if seen.heard["silent_loop"] else None)
        except LinkError:
            if seen.heard["silent_loop"]:
                return
            raise
        if not line.startswith(_PREFIX):
            seen.printed.append(line)
            continue
        try:
            kind, *values = json.loads(line.removeprefix(_PREFIX))
        except ValueError:
            raise LinkError(f"the board on {repl.port} sent a damaged line. Try another cable.") from None
        if kind in ("stat", "open"):
            path = values[0].lstrip("/")
            mode, content = stat.S_IFREG if path in files else stat.S_IFDIR * (path in folders), files.get(path, b"")
            repl.write(struct.pack("<III", mode, len(content), zlib.crc32(content)) + content * (kind == "open"))
        elif kind == "stopped":
            _refuse_if_wired(seen)
            seen.problem = None if seen.heard["silent_loop"] else "the firmware stopped before the end of the test."
            return
        else:
            seen.heard[kind].append(values)
            if kind == "stall" and len(seen.heard[kind]) % 10 == 1:
                say(f"Measuring: round {len(seen.heard[kind])} of {seen.rounds}")


def _refuse_if_wired(seen: Observations) -> None:
    if seen.heard["main_board"]:
        raise BackboxError(
            "this Pico is on the main board, or on a circuit like it, so no pin was driven. "
            "Switch off, take the Pico out, and test it with only its USB cable."
        )
    if seen.heard["wired"]:
        raise BackboxError(
            f"something is wired to GPIO {seen.heard['wired'][0][0]}, so no pin was driven. Disconnect it, and try "
            "again. If nothing is, the pin is damaged or has a bridge of solder."
        )


def _read_hang(port: str, serial_number: str | None, seen: Observations) -> None:
    """A reset takes the port away, and it may come back under another name."""
    ask = f"import machine\nprint(machine.mem32[{plan.hang_register(seen.board.chip)}])"
    deadline = time.monotonic() + _RETURN_S
    while True:
        try:
            with Repl(_port_of(serial_number) if serial_number else port) as repl:
                try:
                    word = int(repl.exec(ask))
                finally:
                    repl.restart()
            break
        except BackboxError as error:
            if time.monotonic() > deadline:
                seen.problem = f"the board did not come back after the watchdog's reset: {error}"
                return
            time.sleep(_POLL_S)
    if word & ~0xFFFF == plan.HANG_MARK:
        seen.heard["hang"].append([word & 0xFFFF])
    else:
        seen.problem = "the board lost power, or was reset by something other than its watchdog."


def _port_of(serial_number: str) -> str:
    for info in list_ports.comports():
        if info.serial_number == serial_number:
            return info.device
    raise LinkError("it is not on USB. Unplug it, and plug it in again.")
