"""Polls a source of edges until the time is up or the user has had enough."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from backbox_host.board.flashing import decoded
from backbox_host.board.link import LinkLost
from backbox_host.board.live.source import EdgeSource
from backbox_host.traces.edges import RawEdge

POLL_S = 0.02
_ECHO_S = 0.5  # a wrapper such as `timeout` sends one signal twice


class Listener(Protocol):
    def take(self, edges: Sequence[RawEdge], now_us: int) -> None: ...


@dataclass
class CaptureStats:
    duration_ms: float = 0
    edges: int = 0  # without the levels at the start
    dropped: int = 0
    link_losses: int = 0
    link_up: bool = True
    traceback: str = ""  # the one that has been told of, while the link is down


def listen(
    source: EdgeSource, listeners: Sequence[Listener], seconds: float | None, *told: Callable[[str], None]
) -> CaptureStats:
    """Runs for `seconds` of this computer's time, or until Ctrl-C or SIGTERM. Each of `told` hears of every gap."""

    def note(text: str) -> None:
        for tell in told:
            tell(text)

    heard = CaptureStats()
    end_s = time.monotonic() + (seconds or float("inf"))
    with stop_requests() as stops:
        while True:
            began_s = time.monotonic()
            is_last = bool(stops) or began_s >= end_s
            if heard.link_up or not is_last:
                _poll(source, listeners, heard, note)
            if is_last:
                return heard
            if (spare_s := began_s + POLL_S - time.monotonic()) > 0:
                time.sleep(spare_s)


def _poll(source: EdgeSource, listeners: Sequence[Listener], heard: CaptureStats, note: Callable[[str], None]) -> None:
    try:
        edges = source.edges()
    except LinkLost as error:
        at = f"{source.now_us / 1e6:.3f} s"
        if error.traceback != heard.traceback:
            note(f"The firmware stopped at {at}. End this tool, and `backbox status` restarts it.")
            for line in decoded(error.traceback).splitlines():
                note(line)
        elif heard.link_up:
            note(f"The link was lost at {at}. Check the cable; it is being tried again.")
        heard.link_losses += heard.link_up
        heard.link_up, heard.traceback = False, error.traceback
        return
    if not heard.link_up:
        heard.link_up, heard.traceback = True, ""
        note(f"The link is back at {source.now_us / 1e6:.3f} s. Edges in between may be missing.")
    for listener in listeners:
        listener.take(edges, source.now_us)
    heard.edges += sum(time_us > 0 for time_us, _, _ in edges)
    heard.duration_ms = source.now_us / 1000
    if lost := source.dropped - heard.dropped:
        heard.dropped = source.dropped
        note(f"Edges were dropped before {source.now_us / 1e6:.3f} s: {lost:,}.")


@contextmanager
def stop_requests() -> Iterator[list[float]]:
    """The first signal is only noted, so that no edge in hand is lost. A later one interrupts as usual."""
    stops: list[float] = []

    def stop(*_: object) -> None:
        if stops and time.monotonic() - stops[0] > _ECHO_S:
            raise KeyboardInterrupt
        stops.append(time.monotonic())

    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, stop) for number in numbers}
    try:
        yield stops
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
