"""A spinner."""

from backbox.core.bus import Timer
from backbox.core.device import Device
from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK, SCANS_PER_MS, scans_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from backbox.parts import Parts

    class Row(TypedDict):
        name: str
        switch: int
        second_switch: int | None
        points: int
        idle_ms: int


class Spinner(Device):
    """One switch that closes once a turn. Each closure is a spin."""

    EVENTS = ("started", "spin", "stopped")

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        bus = self._bus = parts.bus
        self._switches, self._score = parts.switches, parts.score
        self.name, self._points, self._idle_ms = row["name"], row["points"], row["idle_ms"]
        self.spins = 0
        self.direction = 0  # 1 or -1 while a two-sensor spinner turns
        self._spun_at: int | None = None
        self._period_scans = 0
        self._moved_at = bus.now
        self._idle = Timer(bus, self._stop_if_idle)
        self._listen(row)

    @property
    def speed(self) -> float:
        """Spins a second, between the last two. It is 0 at rest."""
        return 1000 * SCANS_PER_MS / self._period_scans if self._period_scans else 0.0

    @boot_only
    def _listen(self, row: "Row") -> None:
        self._switches.on(row["switch"], True, self._spin)

    def _spin(self, switch: int) -> None:
        scan = self._switches.changed_at[switch]
        before, self._spun_at = self._spun_at, scan
        self._moved_at = self._bus.now
        if not self._idle.running:  # to start it again at each turn would be slow
            self._idle.start(self._idle_ms)
        self.spins += 1
        if before is None:
            self._bus.post(self.name, "started")
        elif scan != before:
            self._period_scans = (scan - before) & CLOCK_MASK
        self._score(self._points)
        self._bus.post(self.name, "spin")

    def _stop_if_idle(self) -> None:
        left_ms = self._idle_ms - scans_between(self._moved_at, self._bus.now) / SCANS_PER_MS
        if left_ms > 0:
            self._idle.start(left_ms)
        else:
            self._stop()

    def _stop(self) -> None:
        was_spinning = self._spun_at is not None
        self._spun_at = None
        self._period_scans = self.direction = 0
        if was_spinning:
            self._bus.post(self.name, "stopped")
