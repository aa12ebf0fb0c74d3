"""A kicker in an outlane, which the reflex fires only while it is armed."""

from backbox.core.device import Device
from backbox.core.lights import OFF, ON
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from backbox.parts import Parts

    class Row(TypedDict):
        name: str
        switch: int
        coil: int
        kicker: int  # its row among the reflex's kickers
        at_ball_start: bool
        once: bool
        light: int | None


class Kickback(Device):
    EVENTS = ("fired",)

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        self._parts, self._row = parts, row
        self.name = row["name"]
        self._armed = False
        self._kicks = 0
        parts.switches.on(row["switch"], True, self._hit)

    def ball_started(self, _kept: "dict[str, Any]") -> None:
        self.arm(self._row["at_ball_start"])

    def ball_ended(self, _kept: "dict[str, Any]") -> None:
        self.arm(False)

    def arm(self, on: bool) -> None:
        """It can be armed only while a ball is in play."""
        parts, light = self._parts, self._row["light"]
        self._armed = on and parts.scoring
        parts.reflex.enable_kicker(self._row["kicker"], self._armed)
        if light is not None:
            parts.lights.set(light, ON if self._armed else OFF)

    def _hit(self, _: int) -> None:
        kicks = self._parts.reflex.kicks(self._row["kicker"])
        if kicks != self._kicks:  # or else it was not armed, or the gate refused
            self._kicks = kicks
            if self._row["once"]:
                self.arm(False)
            self._parts.bus.post(self.name, "fired")


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Kickback]":
    return [Kickback(parts, row) for row in rows]
