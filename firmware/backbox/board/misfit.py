"""Says why a machine may not start on the main board. A machine that is sure to suit its board never loads it."""

from time import ticks_diff, ticks_ms

from backbox.board import shutdown_reason
from backbox.board.straps import FIRST_REVISION, REVISION_BITS, SHUNT_SHIFT, SHUNTS_MILLIOHMS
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

    def __init__(self, lines: "tuple[str, ...]") -> None:
        self._lines = lines

    def lines(self) -> "tuple[str, ...]":
        return self._lines


def refuse_pins(table: "Compiled") -> bool:
    """Call it before any pin is in use. If it is True, it has said why, and no other pin may be touched."""
    pin = load("backbox.board.carrier").wrong_pin(table["board"]["hazards"])
    if pin is None:
        return False
    text = (
        "This is the main board, where the machine file's use of GPIO %d could hold a coil on. Run `backbox check`,"
        " and set the jumpers as `backbox wiring` says." % pin
    )
    _say(table, reasons.WRONG_PINS, text, "WRONG PINS", "GPIO %d DOES NOT FIT" % pin, "RUN BACKBOX CHECK")
    return True


def refuse_board(table: "Compiled", straps: int) -> None:
    """The board's `straps` are not among those that the table allows."""
    unfit = table["board"].get("unfit")
    if straps & REVISION_BITS:
        revision = FIRST_REVISION + (straps & REVISION_BITS)
        text = "The main board is revision %d, which this Backbox does not know. Update Backbox, and flash again."
        _say(table, reasons.LATER_BOARD, text % revision, "UNKNOWN BOARD", "REVISION %d" % revision, "UPDATE BACKBOX")
    elif unfit == reasons.WRONG_SUPPLY:
        text = "The machine file states a higher voltage than the main board can stand. Run `backbox check`."
        _say(table, reasons.WRONG_SUPPLY, text, "WRONG SUPPLY", "VOLTAGE TOO HIGH", "RUN BACKBOX CHECK")
    elif unfit == reasons.WRONG_MATRIX:
        text = "This main board takes a matrix through the matrix board. Set matrix_board = true, and flash again."
        _say(table, reasons.WRONG_MATRIX, text, "WRONG MATRIX", "SET MATRIX_BOARD", "AND FLASH AGAIN")
    elif unfit == reasons.NO_SENSING:
        text = "Only sensing can stop a driver board's shorted MOSFET. Set current_sense = true, and flash again."
        _say(table, reasons.NO_SENSING, text, "SENSING IS OFF", "SET CURRENT_SENSE", "AND FLASH AGAIN")
    else:
        shunt = SHUNTS_MILLIOHMS[straps >> SHUNT_SHIFT]
        text = "The main board has another shunt than the machine file. Set shunt_milliohms = %d, and flash again."
        _say(table, reasons.WRONG_SHUNT, text % shunt, "WRONG SHUNT", "SHUNT_MILLIOHMS = %d" % shunt, "AND FLASH AGAIN")


def _say(table: "Compiled", reason: int, text: str, *lines: str) -> None:
    shutdown_reason.record(reason)
    print("Backbox: the coils stay off.", text)
    if (display := table["display"]) and table["board"]["display_sda"] == _DISPLAY_SDA:
        notice = _Notice(tuple(" " * ((20 - len(line)) // 2) + line for line in ("OUT OF ORDER",) + lines))
        lcd = load("backbox.board.drivers.display").Lcd(0, 1, display["address"], notice)
        start_ms = ticks_ms()
        while ticks_diff(ticks_ms(), start_ms) < _DRAWING_MS:
            lcd.service()
