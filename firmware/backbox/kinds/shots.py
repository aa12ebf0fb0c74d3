"""A switch, or several in order, with a state for each player."""

from backbox.features.progress import Progress
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.features.feature import Row
    from backbox.parts import Parts


class Shot(Progress):
    EVENTS = ("hit", "advanced", "complete")

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row, "states", "light", "advance")
        self._in_order([[switch, True] for switch in row["switches"]], row["within_ms"], self._hit)

    @property
    def state(self) -> int:
        return self._number()

    @state.setter
    def state(self, state: int) -> None:
        if not isinstance(state, int) or not 0 <= state < len(self._row["states"]):
            raise ValueError("%s has no state %r" % (self.name, state))
        self._keep(state)

    @property
    def is_complete(self) -> bool:
        return self.state == len(self._row["states"]) - 1

    def advance(self) -> None:
        if self._parts.scoring and not self.is_complete:
            self.state += 1
            is_complete = self.is_complete  # now, since a handler of the first event may change it
            self._post("advanced")
            if is_complete:
                self._post("complete")

    def _hit(self) -> None:
        self._post("hit", self._row["points"])
        if self._row["advance"]:
            self.advance()

    def _paint(self, number: int) -> None:
        self._light(self._row["states"][number])


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Shot]":
    return [Shot(parts, row) for row in rows]
