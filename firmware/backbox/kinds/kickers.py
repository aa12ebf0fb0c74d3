"""Slingshots and bumpers, which the reflex runs. Here they only join in a ball search."""

from backbox.core.device import Device

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts
    from backbox.tables import KickerRow


class Kickers(Device):
    SEARCH_TURN = 0

    def __init__(self, rows: "list[KickerRow]") -> None:
        self._coils = [row["coil"] for row in rows]

    def search_coils(self) -> "list[int]":
        return self._coils


def build(_parts: "Parts", rows: "list[KickerRow]") -> "list[Kickers]":
    return [Kickers(rows)]
