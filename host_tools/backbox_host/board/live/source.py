"""Anything that gives raw switch edges as they happen."""

from typing import Protocol

from backbox_host.machine.model import MachineFile
from backbox_host.traces.edges import RawEdge


class EdgeSource(Protocol):
    machine: MachineFile
    dropped: int  # edges that were lost, so far

    @property
    def now_us(self) -> int:
        """Every edge up to this time has been given."""

    def edges(self) -> list[RawEdge]:
        """Those since the last call, in order. It never waits for one. The first call starts with each switch's
        level at time 0, and time then starts at 1 s, so that the whole is a trace."""

    def comments(self) -> list[str]:
        """Lines for the top of a recording."""
