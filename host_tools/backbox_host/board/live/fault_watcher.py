"""Shows each fault that a board has, once."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TextIO

from backbox_host.board.link import Board, LinkLost, Refused
from backbox_host.traces.edges import RawEdge

_POLL_US = 500_000


class FaultWatcher:
    """With no `out` it only keeps them. One that is cleared, and then raised again, is shown again."""

    def __init__(self, board: Board, out: TextIO | None) -> None:
        self._board, self._out = board, out
        self._standing: set[tuple[str, str]] = set()
        self._due_us = 0
        self.faults: list[dict[str, Any]] = []

    def take(self, _: Sequence[RawEdge], now_us: int) -> None:
        if now_us >= self._due_us:
            self._due_us = now_us + _POLL_US
            self.catch_up()

    def catch_up(self) -> None:
        with suppress(LinkLost, Refused):  # it asks again, and the next poll of the edges tells of a lost link
            faults = {(fault["code"], fault["device"]): fault for fault in self._board.state()["faults"]}
            for key, fault in faults.items():
                if key not in self._standing:
                    self._show(fault)
            self._standing = set(faults)

    def _show(self, fault: dict[str, Any]) -> None:
        self.faults.append(fault)
        if self._out:
            time = f"{fault['time_ms'] / 1000:.3f} s" if fault["time_ms"] else "at start"
            print(f"{time:>10}  Fault {fault['code']}: {fault['message']}", file=self._out, flush=True)
