"""Steps a lamp matrix through its columns. Its two chips come first in the lamps' chain:

Pico -> columns -> rows -> chain:0 to 7 -> chain:8 to 15 ...
"""

from backbox.board import interrupts
from backbox.board.drivers.lamps import FIRST_COLUMN, Lamps, levels, send
from backbox.loading import boot_only
from backbox.viper import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts
    from backbox.tables import Compiled
    from backbox.viper import ptr32 as ptr8

_COLUMNS = const(0)  # among the levels
_ROWS = const(1)
_COLUMN_SCANS = const(4)  # so the matrix is lit 62 times a second

_column = bytearray(1)


@micropython.viper
def _next_column():
    """In the scan's interrupt. A column's driver is slow to turn off, so all is dark before the next rows come on."""
    level = ptr8(levels)
    column = (ptr8(_column)[0] + 1) & 7
    ptr8(_column)[0] = column
    level[_COLUMNS] = 0
    level[_ROWS] = 0
    send()  # type: ignore[no-untyped-call]
    level[_COLUMNS] = 1 << column
    level[_ROWS] = level[FIRST_COLUMN + column]
    send()  # type: ignore[no-untyped-call]


@boot_only
def build(table: "Compiled", parts: "Parts") -> Lamps:
    interrupts.add_lamps(_next_column, _COLUMN_SCANS, 1 << table["board"]["lamp_enable"])
    return Lamps(table, parts, _COLUMNS)
