"""Lets displays of different sorts take turns on the one I2C bus, a transfer at a time.

Each driver's `service` starts one transfer at most, and aims the controller first. Its `is_sending` looks at how that
went, and says whether it is still going. Each sees `screen.changed` as if it alone cleared it.
"""

from backbox.loading import boot_only, load
from backbox.reflex.header import FAR
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts

_TRANSFER_SCANS = const(2)


class SharedBus:
    @boot_only
    def __init__(self, drivers: "list[Any]", parts: "Parts") -> None:
        self._drivers, self._screen = drivers, parts.screen
        self._turn = 0
        self._unseen = 0  # a bit for each driver that has yet to see a change

    def _as_its_own(self, turn: int, asks: bool) -> "Any":
        screen, driver = self._screen, self._drivers[turn]
        if screen.changed:
            self._unseen = -1
        was_changed = screen.changed = bool(self._unseen >> turn & 1)
        result = driver.is_up_to_date() if asks else driver.service()
        if screen.changed and not was_changed:
            self._unseen = -1
        elif not screen.changed:
            self._unseen &= ~(1 << turn)
        screen.changed = False
        return result

    def is_up_to_date(self) -> bool:
        return all(self._as_its_own(turn, True) for turn in range(len(self._drivers)))

    def service(self) -> int:
        drivers, soonest = self._drivers, FAR
        if drivers[self._turn].is_sending():
            return _TRANSFER_SCANS
        for _ in range(len(drivers)):
            self._turn = (self._turn + 1) % len(drivers)
            soonest = min(soonest, self._as_its_own(self._turn, False))
            if drivers[self._turn].is_sending():
                return min(soonest, _TRANSFER_SCANS)
        return soonest


@boot_only
def build(table: "Any", parts: "Parts") -> SharedBus:
    names = table["board"]["displays"]
    return SharedBus([load("backbox.board.drivers." + name).build(table, parts) for name in names], parts)
