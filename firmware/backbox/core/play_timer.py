"""Timers that stand still while the game waits, as it does with the coin door open.

`bus.wait` runs for as long as that lasts. Each of these timers is then late by what `bus.wait` has left to run.
"""

from backbox.core.bus import Timer
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.bus import Bus

_WAIT_MS = const(3_600_000)


class PlayTimer(Timer):
    def start(self, ms: int) -> None:
        Timer.start(self, ms + self._bus().wait.left_ms)

    @property
    def left_ms(self) -> int:
        bus = self._bus()
        since = bus.wait.due if bus.wait.running else bus.now
        return ((self.due - since) & CLOCK_MASK) // SCANS_PER_MS if self.running else 0

    def extend(self, ms: int) -> None:
        if not self.running or self.left_ms < ms:
            self.start(ms)


def set_waiting(bus: "Bus", waiting: bool) -> None:
    timers, timer = [], bus.next
    while timer.running:
        if isinstance(timer, PlayTimer):
            timers.append((timer, timer.left_ms))
        timer = timer.next
    bus.wait.stop()
    if waiting:
        bus.wait.action = lambda: set_waiting(bus, True)
        bus.wait.start(_WAIT_MS)
    for timer, left_ms in timers:
        timer.start(left_ms)
