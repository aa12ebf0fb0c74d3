"""Shows the screen on a 20x4 HD44780 behind a PCF8574, without ever waiting for the bus.

Each transfer fits the I2C controller's FIFO, and a later pass of the main loop looks at how it went. It begins by
reading the PCF8574, whose pins are all high after power-on: that finds a display that was unplugged only briefly.
"""

from time import ticks_diff, ticks_ms

from backbox.board import i2c
from backbox.board.i2c import DATA, READ, STOP
from backbox.loading import boot_only
from backbox.reflex.header import FAR
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.screen import Screen
    from backbox.parts import Parts
    from backbox.tables import Compiled
    from backbox.viper import ptr32 as ptr8

# The PCF8574's pins. P1 is R/W, which stays low, and P4 to P7 are D4 to D7.
_RS = const(1)
_E = const(4)
_BACKLIGHT = const(8)

_COLUMNS = const(20)
_CELLS = const(80)
_RETRY_MS = const(250)
_POWER_UP_MS = const(50)
_COMMAND_MS = const(6)
_REST_MS = const(40)
_TRANSFER_SCANS = const(4)

# Three times 8-bit mode, which works from any state; 4-bit mode; two lines; display on; left to right; home.
_START_UP = b"\x30\x30\x30\x20\x28\x0c\x06\x02"
_SINGLE_NIBBLES = const(4)
_READY = const(8)
_UNSEEN = const(-1)


@micropython.viper
def _send(controller: object, nibbles: int, count: int):
    """Sends `count` nibbles from the top of 24 bits: two of a command, and then characters."""
    r = ptr32(controller)
    r[DATA] = READ | STOP
    pins = _BACKLIGHT
    r[DATA] = pins if count else pins | STOP
    for at in range(count):
        if at == 2:
            pins |= _RS
            r[DATA] = pins  # RS has to settle before E rises
        levels = pins | (nibbles >> 16 & 0xF0)
        nibbles = (nibbles & 0xFFFFF) << 4
        r[DATA] = levels | _E
        r[DATA] = levels | STOP if at == count - 1 else levels


@micropython.viper
def _copy_line(cells: object, at: int, line: object, characters: int):
    """Pads or cuts the line. Each character that is not printable ASCII becomes a question mark."""
    c = ptr8(cells)
    utf8 = ptr8(line)
    byte = 0
    for column in range(_COLUMNS):
        code = 0x20
        if column < characters:
            while utf8[byte] & 0xC0 == 0x80:
                byte += 1
            code = utf8[byte]
            byte += 1
        c[at + column] = code if code >= 0x20 and code < 0x7F else 0x3F


@micropython.viper
def _take_change(cells: object) -> int:
    """The nibbles that draw the first pair of cells that is out of date, or 0."""
    c = ptr8(cells)
    at = 0
    while at < _CELLS:
        if c[at] != c[at + _CELLS] or c[at + 1] != c[at + _CELLS + 1]:
            c[at + _CELLS] = c[at]
            c[at + _CELLS + 1] = c[at + 1]
            address = at if at < 2 * _COLUMNS else at - 2 * _COLUMNS + 0x40
            return (0x80 | address) << 16 | c[at] << 8 | c[at + 1]
        at += 2
    return 0


class Lcd:
    @boot_only
    def __init__(self, sda: int, scl: int, address: int, screen: "Screen") -> None:
        self._wires = i2c.Wires(sda, scl)
        self._controller = self._wires.controller
        self._address = address
        self._screen = screen
        self._cells = bytearray(2 * _CELLS)  # wanted, then shown; in the display's own order of lines: 0, 2, 1, 3
        self._step = _UNSEEN  # of the start-up
        self._sending = self._drawing = False
        self._since_ms, self._wait_ms = ticks_ms(), 0

    def service(self) -> int:
        return _TRANSFER_SCANS if self._work() else FAR

    def is_sending(self) -> bool:
        if self._sending:
            pins = i2c.outcome(self._controller, 1)
            if pins == i2c.BUSY and ticks_diff(ticks_ms(), self._since_ms) < i2c.TIMEOUT_MS:
                return True
            self._sending, self._since_ms = False, ticks_ms()
            if pins < 0 or (pins & _E and self._step > 0):
                self._step, self._wait_ms, self._drawing = _UNSEEN, _RETRY_MS, False
        return False

    def _work(self) -> bool:
        """Does a little of the work, and says whether the next pass should come soon."""
        if self.is_sending():
            return self._drawing
        if 0 <= ticks_diff(ticks_ms(), self._since_ms) < self._wait_ms:
            return False
        if self._step == _UNSEEN:
            self._wires.free()
        i2c.aim(self._controller, self._address)
        if self._step == _READY:
            self._draw()
        else:
            self._start_up()
        self._sending, self._since_ms = True, ticks_ms()
        return self._drawing

    def is_up_to_date(self) -> bool:
        """One that is unplugged or still starting counts as up to date."""
        return self._step != _READY or not (self._screen.changed or self._drawing)

    def _start_up(self) -> None:
        step = self._step
        self._step += 1
        if step == _UNSEEN:
            _send(self._controller, 0, 0)
            self._wait_ms = _POWER_UP_MS
            return
        _send(self._controller, _START_UP[step] << 16, 1 if step < _SINGLE_NIBBLES else 2)
        self._wait_ms = _COMMAND_MS
        if self._step == _READY:
            for cell in range(_CELLS, 2 * _CELLS, 2):
                self._cells[cell] = 0
            self._screen.changed = True

    def _draw(self) -> None:
        screen, cells = self._screen, self._cells
        if screen.changed and not self._drawing:
            screen.changed = False
            lines = screen.lines()
            for row in range(4):
                _copy_line(cells, _COLUMNS * (2 * (row & 1) + (row >> 1)), lines[row], len(lines[row]))
        nibbles = _take_change(cells)
        self._drawing = nibbles != 0
        _send(self._controller, nibbles, 6 if nibbles else 0)
        self._wait_ms = 0 if nibbles else _REST_MS


@boot_only
def build(table: "Compiled", parts: "Parts") -> Lcd:
    pins, display = table["board"], table["display"]
    assert display
    return Lcd(pins["display_sda"], pins["display_scl"], display["address"], parts.screen)
