"""Turns raw edges into the changes that a game would see, with the firmware's own debounce."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from backbox.reflex.header import CLOCK_MASK, SCAN_US
from backbox_host.board.live.bounce import Contact, Movement
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.keys.values import Port
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.runner import Runner
from backbox_host.traces.edges import RawEdge

_EDGES_KEPT = 256  # of each switch; a longer burst is dated by its first scan


class Change(NamedTuple):
    time_us: int  # of the first contact, as the firmware dates it
    switch: int
    active: bool
    bounce_us: int  # of the movement that it is part of. A worn contact can make several changes in one.
    lead_us: int = 0  # how long before `time_us` that movement began
    is_timed: bool = True  # a change among others too quick to tell apart, as a spinner's are, has no known bounce


class Debouncer:
    """Levels at time 0 are the state at the start, and no change."""

    def __init__(self, machine: MachineFile) -> None:
        switches = {
            name: replace(switch, input=Port("chain", at), stuck_s=0, points=0)
            for at, (name, switch) in enumerate(machine.switches.items())
        }
        self._runner = Runner(compile_machine(MachineFile(switches=switches)), lambda *_: None)
        self._runner.machine.switches.listener = self._settled
        self._times_us: list[deque[int]] = [deque(maxlen=_EDGES_KEPT) for _ in switches]
        self._contacts = [Contact(machine, name) for name in switches]
        self._movements: list[deque[Movement]] = [deque(maxlen=_EDGES_KEPT) for _ in switches]
        self._changes: deque[Change] = deque()

    def feed(self, edges: Iterable[RawEdge], now_us: int) -> list[Change]:
        """The changes that have stopped bouncing by `now_us`, in the order in which they counted."""
        changes = []
        for time_us, switch, closed in edges:
            self._runner.set_contact(time_us, switch, closed)
            self._movements[switch] += self._contacts[switch].edge(time_us, closed)
            if time_us:
                self._times_us[switch].append(time_us)
            changes += self._decided(time_us)
        if now_us:
            self._runner.run_to(now_us)
        return changes + self._decided(now_us)

    def _decided(self, now_us: int) -> list[Change]:
        changes = []
        while self._changes:
            change = self._changes[0]
            contact, movements = self._contacts[change.switch], self._movements[change.switch]
            movements += contact.wait(now_us)
            if contact.undecided_from_us is not None and contact.undecided_from_us <= change.time_us:
                break
            while movements and movements[0].end_us < change.time_us:
                movements.popleft()
            if movements and movements[0].start_us <= change.time_us:
                change = change._replace(
                    bounce_us=movements[0].bounce_us, lead_us=change.time_us - movements[0].start_us, is_timed=True
                )
            changes.append(change)
            self._changes.popleft()
        return changes

    def is_active(self, switch: int) -> bool:
        return bool(self._runner.machine.switches.active[switch])

    def hits(self, switch: int) -> int:
        """With any whose bounce is not known yet."""
        return self._runner.machine.switches.hits[switch]

    def _settled(self, switch: int) -> None:
        machine = self._runner.machine
        age = (machine.bus.now - machine.switches.changed_at[switch]) & CLOCK_MASK
        seen_us = (self._runner.scan - age) * SCAN_US
        first_us = next((time_us for time_us in self._times_us[switch] if time_us > seen_us - SCAN_US), seen_us)
        self._times_us[switch].clear()
        self._changes.append(Change(min(first_us, seen_us), switch, self.is_active(switch), 0, is_timed=False))
