"""A value that falls until it is collected, or its time is up."""

from backbox.core.lights import FLASH, OFF
from backbox.core.play_timer import PlayTimer
from backbox.features.feature import Feature
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.features.feature import Row
    from backbox.parts import Parts


class HurryUp(Feature):
    EVENTS = ("started", "collected", "expired")

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row, "least", "ms", "light")
        self._timer = PlayTimer(parts.bus, lambda: self._end("expired", 0))
        self._paid = 0
        self._on(row["collect_on"], self.collect)  # first, or an event that does both would collect at once
        self._on(row["start_on"], self.start)

    @property
    def running(self) -> bool:
        return self._timer.running

    @property
    def value(self) -> int:
        """It falls in tens. Once it is over, this is what it paid."""
        row = self._row
        fallen: int = (row["points"] - row["least"]) * (row["ms"] - self._timer.left_ms) // row["ms"]
        return row["points"] - fallen // 10 * 10 if self.running else self._paid

    def start(self) -> None:
        if self._parts.scoring and not self.running:
            self._timer.start(self._row["ms"])
            self._light(FLASH)
            self._post("started")

    def collect(self) -> None:
        if self._parts.scoring and self.running:
            self._end("collected", self.value)

    def stop(self) -> None:
        self._paid = 0
        self._timer.stop()
        self._light(OFF)

    def ball_ended(self, _kept: "dict[str, Any]") -> None:
        self.stop()

    def _end(self, event: str, points: int) -> None:
        self.stop()
        self._paid = points
        self._post(event, points)


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[HurryUp]":
    return [HurryUp(parts, row) for row in rows]
