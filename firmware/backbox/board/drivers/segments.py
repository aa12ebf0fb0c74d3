"""Sends the segment displays' texts to their HT16K33s, one short transfer at a time.

One display is set up and drawn afresh at each rest, so one that has lost power, or was missing, comes back by itself.
"""

from binascii import unhexlify
from time import ticks_diff, ticks_ms

from machine import mem32

from backbox.board import i2c
from backbox.board.i2c import DATA, STOP
from backbox.loading import boot_only
from backbox.reflex.header import FAR
from backbox.viper import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts
    from backbox.tables import Compiled
    from backbox.viper import ptr32 as ptr8

# A display's transfers, in order. It has a bit for each that is due.
_OSCILLATOR = const(0)
_LEFT_RAM = const(1)  # and then the right: four digits of two bytes each
_BRIGHTNESS = const(3)
_SWITCH_ON = const(4)
_EVERYTHING = const(0x1F)

_RAM_BYTES = const(16)
_TRANSFER_SCANS = const(3)
_DRAW_MS = const(80)
_REFRESH_MS = const(400)


@micropython.viper
def _draw(ram: object, text: object, places: object, digits: int, font: object) -> int:
    """Returns the transfers that are due. `font` has two bytes for each character from the space to `_`."""
    levels = ptr8(ram)
    utf8 = ptr8(text)
    shapes = ptr8(font)
    byte = 0
    due = 0
    for digit in range(digits):
        shape = utf8[byte] - 0x20
        shape = 2 * (shape if shape >= 0 and shape < 0x40 else 0x1F)
        byte += 1
        while utf8[byte] & 0xC0 == 0x80:
            byte += 1
        point = 0
        if utf8[byte] == 0x2C or (digit == digits - 1 and utf8[byte] == 0x2E):
            point = 2 * 0x0E
            byte += 1
        at = 2 * ptr8(places)[digit]
        for half in range(2):
            lit = shapes[shape + half] | shapes[point + half]
            if levels[at + half] != lit:
                levels[at + half] = lit
                due |= 1 << _LEFT_RAM + (at >> 3)
    return due


class Ht16k33s:
    @boot_only
    def __init__(self, table: "Any", parts: "Parts") -> None:
        rows, fonts = table["board"]["segments"], {key: unhexlify(font) for key, font in table["fonts"].items()}
        self._wires = i2c.Wires(table["board"]["display_sda"], table["board"]["display_scl"])
        self._screen, self._displays = parts.screen, getattr(parts.segments, "chips", parts.segments)
        self._data = self._wires.controller + 4 * DATA
        self._rows = [
            (row["address"], row["brightness"], bytearray(_RAM_BYTES), bytes(row["positions"]), fonts[row["font"]])
            for row in rows
        ]
        self._due = bytearray([_EVERYTHING] * len(rows))
        self._sending = -1
        self._refreshed = 0
        self._sent_ms = self._drawn_ms = self._refreshed_ms = ticks_ms()
        self._wires.free()

    def is_up_to_date(self) -> bool:
        return not (self._screen.changed or any(self._due) or self._sending >= 0)

    def service(self) -> int:
        now_ms = ticks_ms()
        if self.is_sending():
            return _TRANSFER_SCANS
        for display in range(len(self._due)):
            if self._due[display]:
                self._transfer(display)
                self._sending, self._sent_ms = display, now_ms
                return _TRANSFER_SCANS
        if (self._screen.changed or self._displays.is_moving) and ticks_diff(now_ms, self._drawn_ms) >= _DRAW_MS:
            self._screen.changed, self._drawn_ms = False, now_ms
            self._draw_all()
            return 0
        if ticks_diff(now_ms, self._refreshed_ms) >= _REFRESH_MS:
            self._refreshed, self._refreshed_ms = (self._refreshed + 1) % len(self._due), now_ms
            self._due[self._refreshed] = _EVERYTHING
        return FAR

    def _draw_all(self) -> None:
        for display, text in enumerate(self._displays.texts()):
            _, _, ram, places, font = self._rows[display]
            self._due[display] |= _draw(ram, text, places, len(places), font)

    def is_sending(self) -> bool:
        """A display that does not answer is left until its next refresh."""
        if self._sending < 0:
            return False
        result = i2c.outcome(self._wires.controller, 0)
        if result == i2c.BUSY and ticks_diff(ticks_ms(), self._sent_ms) < i2c.TIMEOUT_MS:
            return True
        if result < 0:
            self._due[self._sending] = 0
            self._wires.free()
        self._sending = -1
        return False

    def _transfer(self, display: int) -> None:
        row, step = self._rows[display], 0
        while not self._due[display] >> step & 1:
            step += 1
        self._due[display] ^= 1 << step
        i2c.aim(self._wires.controller, row[0])
        if _LEFT_RAM <= step < _BRIGHTNESS:
            mem32[self._data] = first = 8 * (step - _LEFT_RAM)
            for at in range(first, first + 7):
                mem32[self._data] = row[2][at]
            last = row[2][first + 7]
        else:
            last = 0x21 if step == _OSCILLATOR else 0x81 if step == _SWITCH_ON else 0xE0 | row[1]
        mem32[self._data] = last | STOP


@boot_only
def build(table: "Compiled", parts: "Parts") -> Ht16k33s:
    return Ht16k33s(table, parts)
