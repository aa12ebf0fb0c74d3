"""Spinners."""

from backbox.devices.bus import Timer
from backbox.devices.device import Device
from backbox.loading import boot_only
from backbox.reflex.header import SCANS_PER_MS, scans_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from backbox.devices.parts import Parts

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
        self._idle = Timer(bus, self._stop)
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
        self._idle.start(self._idle_ms)
        self.spins += 1
        if before is None:
            self._bus.post(self.name, "started")
        elif scan != before:
            self._period_scans = scans_between(before, scan)
        self._score(self._points)
        self._bus.post(self.name, "spin")

    def _stop(self) -> None:
        was_spinning = self._spun_at is not None
        self._spun_at = None
        self._period_scans = self.direction = 0
        if was_spinning:
            self._bus.post(self.name, "stopped")


class TwoSensorSpinner(Spinner):
    """Two sensors, each active for half a turn, the second a quarter turn after the first. Each half turn is a spin.

    The plate is upright when the two agree. Once it has turned back it is only rocking, and scores nothing until it
    has stopped, or has made a whole turn one way, which takes a new hit.
    """

    @boot_only
    def _listen(self, row: "Row") -> None:
        self._pair = row["switch"], row["second_switch"] or 0
        self._travel = 0  # which way the plate last left upright
        self._last_step = 0
        self._rocking = False
        self._unscored = 0  # half turns made while rocking
        for switch in self._pair:
            self._switches.on_edges(switch, self._edge)

    def _edge(self, switch: int) -> None:
        first, second = self._pair
        upright = self._switches.active[first] == self._switches.active[second]
        step = 1 if upright == (switch == second) else -1  # forwards, the second sensor follows the first
        self._idle.start(self._idle_ms)
        if step == -self._last_step:
            self._rocking = self._rocking or self._spun_at is not None
            self._unscored = 0
        self._last_step = step
        if not upright:
            self._travel = step
            return
        went_over, self._travel = self._travel != -step, 0
        if went_over:
            self._unscored += 1
            if not self._rocking or self._unscored == 2:
                self._rocking = False
                self.direction = step
                while self._unscored:
                    self._unscored -= 1
                    self._spin(switch)

    def _stop(self) -> None:
        self._rocking = False
        self._last_step = self._unscored = 0
        super()._stop()


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Spinner]":
    return [(Spinner if row["second_switch"] is None else TwoSensorSpinner)(parts, row) for row in rows]
