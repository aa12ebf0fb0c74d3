"""A row of rollover lanes. Events: `lit`, `changed` (by a flipper button), `complete`."""

from backbox.devices.lit_row import LitRow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.parts import Parts
    from backbox.tables import Compiled


class Lanes(LitRow):
    def __init__(self, parts: "Parts", table: "Compiled") -> None:
        super().__init__(parts, table)
        for lane, switch in enumerate(table["switches"]):
            parts.on_hit(switch, self._roll_over, lane)
        parts.on_hit(table["left_button"], self._rotate, 1)
        parts.on_hit(table["right_button"], self._rotate, -1)

    def _roll_over(self, lane: int) -> None:
        if self._parts.scoring and not self.lit[lane]:
            self._light(lane, "lit")

    def _rotate(self, step: int) -> None:
        if any(self.lit) and self._parts.scoring:
            self.show(self.lit[step:] + self.lit[:step])
            self._parts.bus.post(self.name, "changed")
