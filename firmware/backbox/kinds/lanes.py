"""A row of rollover lanes. `changed` is a flipper button moving the lit ones."""

from backbox.loading import boot_only
from backbox.mechanisms.lit_row import LitRow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.mechanisms.lit_row import LitRowRow
    from backbox.parts import Parts

    class Row(LitRowRow):
        left_button: int | None
        right_button: int | None


class Lanes(LitRow):
    EVENTS = ("lit", "changed", "complete")

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row)
        for switch in self._switches:
            parts.switches.on(switch, True, self._roll_over)
        self._left_button = row["left_button"]
        for button in (row["left_button"], row["right_button"]):
            parts.switches.on(button, True, self._rotate)

    def _roll_over(self, switch: int) -> None:
        lane = self._switches.index(switch)
        if self._parts.scoring and not self.lit[lane]:
            self._light(lane, "lit")

    def _rotate(self, button: int) -> None:
        if any(self.lit) and self._parts.scoring:
            step = 1 if button == self._left_button else -1
            self.show(self.lit[step:] + self.lit[:step])
            self._parts.bus.post(self.name, "changed")


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Lanes]":
    return [Lanes(parts, row) for row in rows]
