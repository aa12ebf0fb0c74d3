"""A figure that the ball hits. Every few hits, its coil makes it jump."""

from backbox.core.device import Device
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts


class BashToy(Device):
    EVENTS = ("jumped",)

    @boot_only
    def __init__(self, parts: "Parts", row: "dict[str, Any]") -> None:
        self._parts, self._row = parts, row
        self.name = row["name"]
        self._hits = 0
        parts.switches.on(row["switch"], True, self._hit)

    def _hit(self, _switch: int) -> None:
        parts = self._parts
        if not parts.scoring:  # no ball is in play, or the player has tilted
            return
        self._hits += 1
        if self._hits == self._row["hits"]:
            self._hits = 0
            parts.supply.pulse(self._row["coil"])
            parts.score(self._row["points"])
            parts.bus.post(self.name, "jumped")


@boot_only
def build(parts: "Parts", rows: "list[dict[str, Any]]") -> "list[BashToy]":
    return [BashToy(parts, row) for row in rows]
