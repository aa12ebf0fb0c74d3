"""Judges contacts from the raw edges that it is given, as a board does from those of its whole life."""

from collections import deque
from collections.abc import Iterable

from backbox_host.link.health import Health, ranked
from backbox_host.live.bounce import Contact, Movement
from backbox_host.machines.model import MachineFile
from backbox_host.traces.edges import RawEdge

__all__ = ["Gauge", "Health", "ranked"]

_MOVEMENTS_KEPT = 40  # of each switch


class Gauge:
    def __init__(self, machine: MachineFile) -> None:
        self._names = list(machine.switches)
        self._contacts = {name: Contact(machine, name) for name in self._names}
        self._recent = {name: deque[Movement](maxlen=_MOVEMENTS_KEPT) for name in self._names}

    def feed(self, edges: Iterable[RawEdge], now_us: int) -> None:
        for time_us, switch, closed in edges:
            name = self._names[switch]
            self._recent[name] += self._contacts[name].edge(time_us, closed)
        for name, contact in self._contacts.items():
            self._recent[name] += contact.wait(now_us)

    def health(self, switch: str) -> Health:
        return Health.of(self._contacts[switch].record)

    def worst(self, switch: str) -> list[Movement]:
        """Its recent closings and openings, with the longest bounce first."""
        return sorted(self._recent[switch], key=lambda movement: -movement.bounce_us)

    def reset(self, switch: str | None = None) -> None:
        """Forgets one switch's movements, or every switch's."""
        for name in self._names if switch is None else [switch]:
            self._contacts[name].record = 0
            self._recent[name].clear()
