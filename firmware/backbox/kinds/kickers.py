"""Slingshots and bumpers, which the reflex runs. Here they only join in a ball search, and report chatter."""

from backbox.core.device import Device
from backbox.loading import boot_only
from backbox.reflex import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts
    from backbox.tables import KickerRow


class Kickers(Device):
    SEARCH_TURN = 0

    @boot_only
    def __init__(self, rows: "list[KickerRow]") -> None:
        self._coils = [row["coil"] for row in rows]

    def search_coils(self) -> "list[int]":
        return self._coils


@boot_only
def build(parts: "Parts", rows: "list[KickerRow]") -> "list[Kickers]":
    switches = [row["switch"] for row in rows]
    # With a count of 0, since `Chatter` counts it.
    parts.reports[events.MACHINE_GUN] = lambda at: parts.bus.fault("chatter", parts.switches.names[switches[at]], 0)
    return [Kickers(rows)]
