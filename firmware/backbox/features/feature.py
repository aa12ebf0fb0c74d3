"""What shots, combos, counters and their like share. They have no coil, and hear events only in a live ball."""

from backbox.core.device import Device
from backbox.core.play_timer import PlayTimer
from backbox.features.listening import listen
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.core.bus import Handler
    from backbox.parts import Parts

    Row = dict[str, Any]  # the keys of its section
    Event = list[Any]  # a device and its event, or a switch's number and whether it is a hit


class Feature(Device):
    @boot_only
    def __init__(self, parts: "Parts", row: "Row", *keys: str) -> None:
        """Of its row it keeps only `points` and the `keys`."""
        self._parts, self.name = parts, row["name"]
        self._row = {key: row[key] for key in keys + ("points",)}

    @boot_only
    def _on(self, event: "Event | None", handler: "Handler") -> None:
        listen(self._parts, event, handler, True)

    @boot_only
    def _in_order(self, events: "list[Event]", ms: int, then: "Handler") -> None:
        """Each step has its own timer, so that a second ball on the first step does not spoil the first ball's run."""
        if len(events) == 1:
            self._on(events[0], then)
            return
        timer = PlayTimer(self._parts.bus, bool)

        def step() -> None:
            if timer.running:
                timer.stop()
                then()

        self._parts.bus.on("game", "ball_started", timer.stop)
        self._on(events[-1], step)  # before the earlier steps, so that one event never makes two
        self._in_order(events[:-1], ms, lambda: timer.start(ms))

    def _light(self, effect: int) -> None:
        if self._row["light"] is not None:
            self._parts.lights.set(self._row["light"], effect)

    def _post(self, event: str, points: int = 0) -> None:
        self._parts.score(points)
        self._parts.bus.post(self.name, event)
