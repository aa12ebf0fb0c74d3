"""A contact's movements and their bounce, for the monitor, the scope, the doctor and the report.

The firmware defines them, in `backbox.core.bounce`. This gives it times in microseconds, where a board has scans.
"""

from typing import NamedTuple

from backbox.core import bounce
from backbox.reflex.header import SCAN_US
from backbox_host.machine.model import MachineFile

LONGEST_BOUNCE_US = bounce.LONGEST_BOUNCE * SCAN_US
SOUND_BOUNCE_US = bounce.BOUNCE_LIMIT * SCAN_US
SPIKE_US = bounce.LONGEST_SPIKE * SCAN_US
_LONGEST_WAIT_US = 3 * LONGEST_BOUNCE_US  # a quick hit's two bounces, and its stay


class Movement(NamedTuple):
    start_us: int
    closed: bool
    bounce_us: int

    @property
    def end_us(self) -> int:
        return self.start_us + self.bounce_us


def longest_bounce_us(movements: list[Movement]) -> int:
    return max((movement.bounce_us for movement in movements), default=0)


def with_movements(record: int, movements: list[Movement]) -> int:
    """A contact's record of bounces, as the firmware keeps it. The two halves of a quick hit count as one."""
    return bounce.with_movement(record, -(-longest_bounce_us(movements) // SCAN_US)) if movements else record


class Contact:
    """Takes one switch's raw edges. The level at time 0 is the state at the start."""

    def __init__(self, machine: MachineFile, switch: str) -> None:
        self._closed = machine.switches[switch].normally_closed
        self._burst: list[int] = []
        self._last_us = 0
        self.record = 0  # as a board would keep it

    @property
    def undecided_from_us(self) -> int | None:
        """The first edge that may yet be in a movement."""
        if self._burst and self._burst[bounce.SPAN] <= _LONGEST_WAIT_US:
            return self._burst[bounce.START]
        return None

    def edge(self, time_us: int, closed: bool) -> list[Movement]:
        """Returns what is now known: a closing, an opening, or both halves of a quick hit."""
        if closed == self._closed:
            return []
        movements = self.wait(time_us)
        self._closed, self._last_us = closed, time_us
        if self._burst:
            bounce.add_edge(self._burst, time_us)
        elif time_us:
            self._burst = [time_us, 0, 0, 0, 1]
        return movements

    def wait(self, now_us: int) -> list[Movement]:
        if not self._burst or now_us - self._last_us <= LONGEST_BOUNCE_US:
            return []
        burst, self._burst = self._burst, []
        if not (found := bounce.bounces_of(burst, SCAN_US)):
            return []
        last = Movement(self._last_us - found[-1], self._closed, found[-1])
        movements = [Movement(burst[bounce.START], not self._closed, found[0]), last] if len(found) == 2 else [last]
        self.record = with_movements(self.record, movements)
        return movements
