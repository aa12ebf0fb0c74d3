"""Each player's count of an event, towards a goal."""

from backbox.core.lights import OFF, ON
from backbox.features.progress import Progress
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.features.feature import Row
    from backbox.parts import Parts


class Counter(Progress):
    EVENTS = ("counted", "complete")

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row, "goal", "lights")
        self._on(row["on"], self.add)

    @property
    def value(self) -> int:
        return self._number()

    def add(self, count: int = 1) -> None:
        if not isinstance(count, int):
            raise TypeError("%r is not a whole number" % (count,))
        if self._parts.scoring:
            value = max(0, self.value + count)
            is_complete = 0 < self._row["goal"] <= value
            self._keep(0 if is_complete else value)
            self._post("counted")
            if is_complete:
                self._post("complete", self._row["points"])

    def _paint(self, number: int) -> None:
        for at, light in enumerate(self._row["lights"]):
            self._parts.lights.set(light, ON if at < number else OFF)


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Counter]":
    return [Counter(parts, row) for row in rows]
