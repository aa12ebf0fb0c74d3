"""Turns the board's log of sample changes into the edges of switches."""

from collections.abc import Iterator, Sequence

from backbox.reflex.header import CLOCK_MASK, FAR, SCAN_US, scans_between
from backbox_host.machine.compiler import input_position
from backbox_host.machine.model import MachineFile
from backbox_host.traces.edges import RawEdge

START_US = 1_000_000


class RawEdges:
    """`scan` is the board's clock at `now_us`. An edge is dated halfway between the sample that saw it and the last."""

    def __init__(self, machine: MachineFile, scan: int) -> None:
        self._positions = [input_position(machine, switch.input) for switch in machine.switches.values()]
        self._closed: list[bool | None] = [None] * len(self._positions)
        self.scan = scan
        self.now_us = START_US

    def time_us(self, scan: int) -> int:
        return self.now_us + scans_between(self.scan, scan) * SCAN_US

    def move_to(self, scan: int) -> None:
        """Time only goes forward, but for a short way back: a log's entries may be days apart."""
        if (scans := (scan - self.scan) & CLOCK_MASK) < CLOCK_MASK - FAR:
            self.scan, self.now_us = (self.scan + scans) & CLOCK_MASK, self.now_us + scans * SCAN_US

    def levels(self, halves: Sequence[int], time_us: int) -> Iterator[RawEdge]:
        for half, levels in enumerate(halves):
            yield from self._changes(half, levels, time_us)

    def entries(self, words: Sequence[int]) -> Iterator[RawEdge]:
        for scan, word in zip(words[::2], words[1::2], strict=True):
            self.move_to(scan)
            yield from self._changes(word >> 16, word, self.now_us - SCAN_US // 2)

    def _changes(self, half: int, levels: int, time_us: int) -> Iterator[RawEdge]:
        for switch, position in enumerate(self._positions):
            if position >> 4 == half and (closed := not levels >> (position & 15) & 1) != self._closed[switch]:
                self._closed[switch] = closed
                yield time_us, switch, closed
