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
    paused = 0  # or else the ms that it has left

    def start(self, ms: float) -> None:
        self.stop()
        wait = self.next.wait
        Timer.start(self, ms + wait.ms_left() if wait.running else ms)

    def stop(self) -> None:
        if self.paused:
            self.paused = 0
        Timer.stop(self)

    def pause(self) -> None:
        if self.running:
            left_ms = self.left_ms or 1
            self.stop()
            self.paused = left_ms

    def resume(self) -> None:
        if self.paused:
            self.start(self.paused)

    @property
    def left_ms(self) -> int:
        bus = self._bus()
        since = bus.wait.due if bus.wait.running else bus.now
        return ((self.due - since) & CLOCK_MASK) // SCANS_PER_MS if self.running else self.paused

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
