"""Events in order, each soon after the last."""

from backbox.features.feature import Feature
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.features.feature import Row
    from backbox.parts import Parts


class Combo(Feature):
    EVENTS = ("complete",)

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row)
        self._in_order(row["steps"], row["within_ms"], lambda: self._post("complete", self._row["points"]))


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Combo]":
    return [Combo(parts, row) for row in rows]
