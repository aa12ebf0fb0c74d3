"""Refuses a machine whose pins could hold a coil on, on the main board. Only a machine with such pins loads it."""

from time import ticks_diff, ticks_ms

from backbox.board import shutdown_reason
from backbox.loading import load
from backbox.reflex import reasons
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.tables import Compiled

_DISPLAY_SDA = const(0)
_DRAWING_MS = const(500)


class _Notice:
    """As much of a `Screen` as the display needs."""

    changed = True

    def __init__(self, pin: int) -> None:
        self._pin = pin

    def lines(self) -> "tuple[str, ...]":
        return "    OUT OF ORDER", "     WRONG PINS", "GPIO %d DOES NOT FIT" % self._pin, " RUN BACKBOX CHECK"


def refuse(table: "Compiled") -> bool:
    """Call it before any pin is in use. If it is True, it has said why, and no other pin may be touched."""
    board, display = table["board"], table["display"]
    pin = load("backbox.board.carrier").wrong_pin(board["hazards"])
    if pin is None:
        return False
    shutdown_reason.record(reasons.WRONG_PINS)
    print(
        "Backbox: the coils stay off. This is the main board, where the machine file's use of GPIO %d could hold a"
        " coil on. Run `backbox check`, and set the jumpers as `backbox wiring` says." % pin
    )
    if display and board["display_sda"] == _DISPLAY_SDA:
        lcd = load("backbox.board.drivers.display").Lcd(0, 1, display["address"], _Notice(pin))
        start_ms = ticks_ms()
        while ticks_diff(ticks_ms(), start_ms) < _DRAWING_MS:
            lcd.service()
    return True
