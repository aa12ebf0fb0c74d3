"""A switch to reach from the plunger, before any other."""

from backbox.core.lights import BLINK, OFF
from backbox.features.feature import Feature
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.features.feature import Row
    from backbox.parts import Parts


class SkillShot(Feature):
    EVENTS = ("made", "missed")

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row, "switches", "light")
        self.running = False
        hit = self._hit  # one bound method for them all
        for switch in row["misses"] + row["switches"]:
            parts.switches.on(switch, True, hit)

    def ball_started(self, _kept: "dict[str, Any]") -> None:
        self.arm(True)

    def ball_ended(self, _kept: "dict[str, Any]") -> None:
        self.arm(False)

    def arm(self, on: bool) -> None:
        self.running = on and self._parts.scoring
        self._light(BLINK if self.running else OFF)

    def _hit(self, switch: int) -> None:
        if self.running and self._parts.scoring:
            self.arm(False)
            if switch in self._row["switches"]:
                self._post("made", self._row["points"])
            else:
                self._post("missed")


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[SkillShot]":
    return [SkillShot(parts, row) for row in rows]
