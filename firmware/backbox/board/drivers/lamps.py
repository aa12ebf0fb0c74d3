"""Lamps on 74HCT595s. They have a chain of their own, so that no lamp's bit ever passes through a coil's register.

The scan sends them, since a matrix must move on to its next column whatever the main loop is doing. The chain's /OE
is one of the guard's pins, so it goes dark when the scans stop. `lamp_matrix.py` adds the matrix.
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
_FIRST_CHIP = const(5)  # among the levels
_CHIPS_END = const(6)
_TIMER_US = const(7)
_LATCHED_US = const(8)

# The levels, a byte a chip:  | columns | rows | 16 chips of lamps | the rows of each of the 8 columns |
FIRST_LAMP = const(2)
FIRST_COLUMN = const(18)

_LEAST_US = const(50)  # from one latch to the next, which makes a matrix's dark gap
_LATCH_TICKS = const(2)  # of the timer, so 1 to 2 us
_STEADY_SCANS = const(32)
_FRAME_MS = const(25)

_wiring = array("I", bytes(36))
levels = bytearray(FIRST_COLUMN + 8)


@micropython.viper
def send():
    """In the scan's interrupt."""
    high = ptr32(ptr32(_wiring)[_SET])
    low = ptr32(ptr32(_wiring)[_CLEAR])
    w = ptr32(_wiring)
    timer = ptr32(w[_TIMER_US])
    chip = w[_CHIPS_END]
    while chip > w[_FIRST_CHIP]:
        chip -= 1
        bits = ptr8(levels)[chip] << 1 | 1  # the last 1 marks the end
        while bits & 0xFF:
            low[0] = w[_DATA] | w[_CLOCK]
            if bits & 0x100:
                high[0] = w[_DATA]
            bits = (bits << 1) + (timer[0] & 0)  # the timer is slow to read, which gives the data time to settle
            high[0] = w[_CLOCK]
    while (timer[0] - w[_LATCHED_US]) & 0xFFFF <= _LEAST_US:
        pass
    high[0] = w[_LATCH]
    w[_LATCHED_US] = timer[0]
    while (timer[0] - w[_LATCHED_US]) & 0xFFFF < _LATCH_TICKS:
        pass
    low[0] = w[_DATA] | w[_CLOCK] | w[_LATCH]


@micropython.viper
def _pack(frame: object, places: object, count: int):
    """A lamp is lit by any colour but black. Each bit goes straight to its new level, since a scan may come between."""
    colours = ptr32(frame)
    place = ptr8(places)
    level = ptr8(levels)
    for lamp in range(count):
        bit = 1 << (place[lamp] & 7)
        others = level[place[lamp] >> 3] | bit
        level[place[lamp] >> 3] = others if colours[lamp] else others ^ bit


class Lamps:
    @boot_only
    def __init__(self, table: "Compiled", parts: "Parts", first_chip: int) -> None:
        board, lights = table["board"], table["lights"]
        self._lights, self._first, self._places = parts.lights, lights["strip"], bytes(lights["lamps"])
        self._frame = words(len(self._places))
        self._drawn_ms = ticks_ms()
        _wiring[_SET], _wiring[_CLEAR] = registers.GPIO_SET, registers.GPIO_CLEAR
        for word, pin in ((_DATA, board["lamp_data"]), (_CLOCK, board["lamp_clock"]), (_LATCH, board["lamp_latch"])):
            Pin(pin, Pin.OUT, value=0)
            _wiring[word] = 1 << pin
        chips = [(place >> 3) + 1 for place in self._places if place >> 3 < FIRST_COLUMN]
        _wiring[_FIRST_CHIP], _wiring[_CHIPS_END] = first_chip, max(chips + [FIRST_LAMP])
        _wiring[_TIMER_US] = registers.TIMER_US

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
    interrupts.add_lamps(send, _STEADY_SCANS, 1 << table["board"]["lamp_enable"])
    return Lamps(table, parts, FIRST_LAMP)
