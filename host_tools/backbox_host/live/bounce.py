"""The one definition of a contact's movements and their bounce, for the monitor, the scope, the doctor and the report.

A movement is a closing or an opening: a burst of edges that leaves the contact at its other level. Its bounce runs from
the first edge of the burst to the last. A worn contact can rest for longer in the middle of a burst than a ball rests
on a sound one, so no length of quiet tells where a burst ends. Instead the edges are split into as few movements as
will hold them, each no longer than LONGEST_BOUNCE_US, and with as little bounce in all as that allows.
"""

from collections.abc import Sequence
from typing import NamedTuple

from backbox_host.kinds.spinners import spins
from backbox_host.machines.model import MachineFile

LONGEST_BOUNCE_US = 22_000
SOUND_BOUNCE_US = 7000  # a sound contact settles in about 6 ms at worst
SPIKE_US = 1500  # a contact that comes back with no longer stay than this has not moved
_SPINNER_BOUNCE_US = 3000  # its real turns come faster than a worn contact's bounces
_BURSTS_AHEAD = 3  # how far it looks before it splits edges that never pause


class Movement(NamedTuple):
    start_us: int
    closed: bool
    bounce_us: int

    @property
    def end_us(self) -> int:
        return self.start_us + self.bounce_us


class Contact:
    """Takes one switch's raw edges. The level at time 0 is the state at the start."""

    def __init__(self, machine: MachineFile, switch: str) -> None:
        self._longest_us = _SPINNER_BOUNCE_US if spins(machine, switch) else LONGEST_BOUNCE_US
        self._closed = self._settled = machine.switches[switch].normally_closed
        self._times_us: list[int] = []

    @property
    def undecided_from_us(self) -> int | None:
        """The first edge that is in no movement yet."""
        return self._times_us[0] if self._times_us else None

    def edge(self, time_us: int, closed: bool) -> list[Movement]:
        """Returns the movements that are now known."""
        if closed == self._closed:
            return []
        self._closed = closed
        if not time_us:
            self._settled = closed
            return []
        movements = self.wait(time_us)
        self._times_us.append(time_us)
        if time_us - self._times_us[0] > 2 * _BURSTS_AHEAD * self._longest_us:
            movements += self._decide(time_us - _BURSTS_AHEAD * self._longest_us)
        return movements

    def wait(self, now_us: int) -> list[Movement]:
        if self._times_us and now_us - self._times_us[-1] > self._longest_us:
            return self._decide(now_us)
        return []

    def _decide(self, before_us: int) -> list[Movement]:
        times_us, movements, first = self._times_us, [], 0
        ends = _split(times_us, self._longest_us)
        while first < len(times_us) and times_us[first] < before_us:
            end = ends[first]
            if end < len(times_us) and all(
                times_us[at + 1] - times_us[at] <= SPIKE_US for at in range(first, ends[end], 2)
            ):
                first = ends[end]
                continue
            self._settled = not self._settled
            movements.append(Movement(times_us[first], self._settled, times_us[end - 1] - times_us[first]))
            first = end
        del times_us[:first]
        return movements


def _split(times_us: Sequence[int], longest_us: int) -> list[int]:
    """For each edge, the index after the last edge of a movement that begins there."""
    count = len(times_us)
    costs, ends = [(0, 0)] * (count + 1), [count] * count  # movements and bounce, from each edge on
    for first in reversed(range(count)):
        options = []
        for last in range(first, count, 2):
            if (bounce_us := times_us[last] - times_us[first]) > longest_us:
                break
            options.append(((costs[last + 1][0] + 1, costs[last + 1][1] + bounce_us), last + 1))
        costs[first], ends[first] = min(options)
    return ends
