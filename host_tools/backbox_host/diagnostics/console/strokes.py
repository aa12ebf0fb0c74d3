"""Groups raw edges into strokes: what one switch did between two quiet spells, and which others began with it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from backbox_host.board.live.bounce import LONGEST_BOUNCE_US, Contact, Movement, longest_bounce_us
from backbox_host.machine.model import MachineFile
from backbox_host.traces.edges import RawEdge

_INSTANT_US = 1100  # two scans. No finger works two switches so nearly together, time after time.


@dataclass
class Stroke:
    """A firm press is two strokes of one movement each. A quick tap is one stroke of two."""

    switch: str
    quiet_us: int  # before it
    edges_us: list[int]
    movements: list[Movement] = field(default_factory=list)
    partners: set[str] = field(default_factory=set)
    is_whole: bool = True  # none of its edges can have been lost

    @property
    def bounce_us(self) -> int:
        """The longer of its movements'. A spike has none, nor has a run of closures too quick to tell apart."""
        return longest_bounce_us(self.movements)


class Strokes:
    """Levels at time 0 are the state at the start."""

    def __init__(self, machine: MachineFile) -> None:
        self._names = list(machine.switches)
        self._contacts = {name: Contact(machine, name) for name in self._names}
        self._ended_us = dict.fromkeys(self._names, 0)
        self._open: dict[str, Stroke] = {}

    def feed(self, edges: Iterable[RawEdge], now_us: int, some_were_lost: bool = False) -> list[Stroke]:
        """The whole strokes that have ended by `now_us`."""
        ended = []
        for time_us, switch, closed in edges:
            ended += self._end(time_us)
            name = self._names[switch]
            self._contacts[name].edge(time_us, closed)
            if time_us:
                if name in self._open:
                    self._open[name].edges_us.append(time_us)
                else:
                    self._begin(name, time_us)
        if some_were_lost:
            for stroke in (*ended, *self._open.values()):
                stroke.is_whole = False
        return [stroke for stroke in ended + self._end(now_us) if stroke.is_whole]

    def _begin(self, name: str, time_us: int) -> None:
        stroke = Stroke(name, time_us - self._ended_us[name], [time_us])
        for other in self._open.values():
            if time_us - other.edges_us[0] <= _INSTANT_US:
                other.partners.add(name)
                stroke.partners.add(other.switch)
        self._open[name] = stroke

    def _end(self, now_us: int) -> list[Stroke]:
        ended = [stroke for stroke in self._open.values() if now_us - stroke.edges_us[-1] > LONGEST_BOUNCE_US]
        for stroke in ended:
            stroke.movements = self._contacts[stroke.switch].wait(now_us)
            self._ended_us[stroke.switch] = stroke.edges_us[-1]
            del self._open[stroke.switch]
        return ended
