"""The service menu's list of the switches by the health of their contacts, with the worst first."""

from backbox.core.bounce import BOUNCE_LIMIT
from backbox.loading import load
from backbox.reflex.header import SCANS_PER_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.service_menu import ServiceMenu


def build(menu: "ServiceMenu", title: str) -> None:
    """The order stays while the list is open, so that a switch can be watched as it is cleaned and tried."""
    parts: Any = menu.parts
    names, health = parts.switches.names, load("backbox.core.health")
    if not parts.saver.wear:
        menu.open(title, 1, lambda _: ("NOT KEPT", "no room on a Pico", ""))
        return
    records = parts.saver.wear.records
    order = bytes(row & 255 for row in sorted(-health.rank(records[at]) << 8 | at for at in range(len(names))))

    def item(at: int) -> "tuple[str, str, str]":
        record = records[order[at]]
        said = ("SOUND", "NOT SURE", "WORN")[health.verdict(record)] + ", WORSENING" * health.is_worse(record)
        figures = divmod(health.mean_tenths(record), 10) + (BOUNCE_LIMIT // SCANS_PER_MS,)
        return said, names[order[at]], "%d.%d ms, limit %d ms" % figures if record else "not moved yet"

    def clear(at: int) -> None:
        load("backbox.game.fault_clearing").clear_wear(parts, names[order[at]])
        parts.screen.message("RECORD CLEARED", 1000)

    menu.open(title, len(order), item, clear)
