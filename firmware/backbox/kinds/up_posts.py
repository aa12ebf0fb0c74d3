"""A post that rises from the playfield to stop a ball."""

from backbox.loading import boot_only
from backbox.mechanisms.coil_mechanism import TwoWay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.mechanisms.coil_mechanism import TwoWayRow
    from backbox.parts import Parts


class UpPost(TwoWay):
    EVENTS = ("up", "down")

    @property
    def is_up(self) -> bool:
        return self._is_on()

    def up(self, ms: "float | None" = None) -> None:
        self._turn_on(self._hold_ms if ms is None else ms)

    def down(self) -> None:
        self._ask(None)


@boot_only
def build(parts: "Parts", rows: "list[TwoWayRow]") -> "list[UpPost]":
    return [UpPost(parts, row) for row in rows]
