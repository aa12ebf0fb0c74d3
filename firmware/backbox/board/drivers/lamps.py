"""Lamps on 74HCT595s. They have a chain of their own, so that no lamp's bit ever passes through a coil's register.

The scan sends them, since a matrix must move on to its next column whatever the main loop is doing. The chain's /OE
is one of the guard's pins, so it goes dark when the scans stop.

    with a matrix:   Pico -> columns -> rows -> chain:0 to 7 -> chain:8 to 15 ...
"""

from array import array
from time import ticks_diff, ticks_ms

from machine import Pin

from backbox.board import interrupts, registers
from backbox.loading import boot_only
from backbox.reflex.header import FAR
from backbox.viper import const, micropython, ptr32, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts
    from backbox.tables import Compiled
    from backbox.viper import ptr32 as ptr8

# The scan's words:
_SET = const(0)  # the registers that set and clear pins
_CLEAR = const(1)
_DATA = const(2)  # the pins' bits
_CLOCK = const(3)
_LATCH = const(4)
_CHIPS = const(5)
_HAS_MATRIX = const(6)
_COLUMN = const(7)

# The levels, a byte a chip:  | columns | rows | 16 chips of lamps | the rows of each of the 8 columns |
FIRST_LAMP = const(2)
FIRST_COLUMN = const(18)

_COLUMN_SCANS = const(4)  # so the matrix is lit 62 times a second
_STEADY_SCANS = const(32)
_FRAME_MS = const(25)

_wiring = array("I", bytes(32))
_levels = bytearray(FIRST_COLUMN + 8)


@micropython.viper
def _shift():
    """In the scan's interrupt."""
    high = ptr32(ptr32(_wiring)[_SET])
    low = ptr32(ptr32(_wiring)[_CLEAR])
    w = ptr32(_wiring)
    levels = ptr8(_levels)
    data = w[_DATA]
    clock = w[_CLOCK]
    first = FIRST_LAMP
    if w[_HAS_MATRIX]:
        first = 0
        w[_COLUMN] = (w[_COLUMN] + 1) & 7
        levels[0] = 1 << w[_COLUMN]
        levels[1] = levels[FIRST_COLUMN + w[_COLUMN]]
    chip = FIRST_LAMP + w[_CHIPS]
    while chip > first:
        chip -= 1
        bits = levels[chip] << 1 | 1  # the last 1 marks the end
        while bits & 0xFF:
            low[0] = data | clock
            if bits & 0x100:
                high[0] = data
            bits <<= 1
            high[0] = clock
    high[0] = w[_LATCH]
    low[0] = data | clock
    low[0] = w[_LATCH]


@micropython.viper
def _pack(frame: object, places: object, count: int):
    """A lamp is lit by any colour but black. Each bit goes straight to its new level, since a scan may come between."""
    colours = ptr32(frame)
    place = ptr8(places)
    levels = ptr8(_levels)
    for lamp in range(count):
        bit = 1 << (place[lamp] & 7)
        others = levels[place[lamp] >> 3] | bit
        levels[place[lamp] >> 3] = others if colours[lamp] else others ^ bit


class Lamps:
    @boot_only
    def __init__(self, table: "Compiled", parts: "Parts") -> None:
        board, lights = table["board"], table["lights"]
        self._lights, self._first, self._places = parts.lights, lights["strip"], bytes(lights["lamps"])
        self._frame = words(len(self._places))
        self._drawn_ms = ticks_ms()
        _wiring[_SET], _wiring[_CLEAR] = registers.GPIO_SET, registers.GPIO_CLEAR
        for word, pin in ((_DATA, board["lamp_data"]), (_CLOCK, board["lamp_clock"]), (_LATCH, board["lamp_latch"])):
            Pin(pin, Pin.OUT, value=0)
            _wiring[word] = 1 << pin
        chips = [(place >> 3) - FIRST_LAMP + 1 for place in self._places if place >> 3 < FIRST_COLUMN]
        _wiring[_CHIPS], _wiring[_HAS_MATRIX] = max(chips + [0]), len(chips) < len(self._places)
        scans = _COLUMN_SCANS if _wiring[_HAS_MATRIX] else _STEADY_SCANS
        interrupts.add_lamps(_shift, scans, 1 << board["lamp_enable"])

    def is_up_to_date(self) -> bool:
        return True

    def service(self) -> int:
        if 0 <= ticks_diff(ticks_ms(), self._drawn_ms) < _FRAME_MS:
            return FAR
        self._lights.render(self._frame, self._first, self._first + len(self._frame))
        _pack(self._frame, self._places, len(self._frame))
        self._drawn_ms = ticks_ms()
        return 0


@boot_only
def build(table: "Compiled", parts: "Parts") -> Lamps:
    return Lamps(table, parts)
