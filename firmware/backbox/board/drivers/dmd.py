"""Sends the dot-matrix display its slots, a packet at a time, without ever waiting for the bus. See dmd/packets.py.

The lowest slot goes first, so a score waits for one transfer at most. A pass works out one other slot at most, and only
once all have been sent. So the main loop is never kept long, and a slow display skips states and never falls behind.
"""

from struct import unpack
from time import ticks_diff, ticks_ms

from backbox.board import i2c
from backbox.board.i2c import DATA, READ, STOP
from backbox.dmd.packets import ADDRESS, HELLO, PACKET_BYTES, STATUS_BYTES, VERSION, checksum, pack
from backbox.dmd.slots import COUNT, SCORES, SLIDES, STATUS
from backbox.loading import boot_only
from backbox.reflex.header import FAR
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts
    from backbox.viper import ptr32 as ptr8

_TRANSFER_SCANS = const(2)
_ROUND_MS = const(100)  # the least from one working out of the slots to the next
_ASK_MS = const(250)
_PATIENCE = const(20)  # so many failures in a row are a fault: the display may take longer to start than the game
_MISSING = const("display_missing")
_MISMATCH = const("display_mismatch")


@micropython.viper
def _send(controller: object, data: object, count: int):
    """It reads if `count` is a status's."""
    r = ptr32(controller)
    at = 0
    while at < count:
        word = READ if count == STATUS_BYTES else ptr8(data)[at]
        at += 1
        r[DATA] = word if at < count else word | STOP


class DmdLink:
    @boot_only
    def __init__(self, table: "Any", parts: "Parts") -> None:
        self._wires = i2c.Wires(table["board"]["display_sda"], table["board"]["display_scl"])
        self._parts = parts
        self._status, self._packet = bytearray(STATUS_BYTES), bytearray(PACKET_BYTES)
        self._sending: Any = None
        self._count = self._before = -1  # packets since the HELLO, now and at the last status; -1 if out of step
        self._failures = 0
        self._step = COUNT  # the slot to work out next
        self._changed = True  # since this round began
        self._sent_ms = self._drawn_ms = self._refreshed_ms = ticks_ms()
        self._wires.free()

    def is_up_to_date(self) -> bool:
        """One that is missing counts as up to date."""
        is_busy = self._parts.screen.changed or self._changed or self._step < COUNT or self._sending
        return self._count < 0 or not (is_busy or any(self._parts.dmd.due))

    def is_sending(self) -> bool:
        if data := self._sending:
            result = i2c.outcome(self._wires.controller, 0)
            if result == i2c.BUSY and ticks_diff(ticks_ms(), self._sent_ms) < i2c.TIMEOUT_MS:
                return True
            self._sending = None
            if result < 0 or (data is self._status and not self._take(data)):
                self._wires.free()
                self._count = -1
                self._failures += 1
                if self._failures >= _PATIENCE:
                    self._report(_MISSING)
        return bool(self._sending)  # a status may have been answered with a HELLO

    def service(self) -> int:
        dmd, screen, now_ms = self._parts.dmd, self._parts.screen, ticks_ms()
        if self.is_sending():
            return _TRANSFER_SCANS
        if screen.changed:
            screen.changed, self._changed = False, True
            dmd.update(SCORES + (self._parts.game.play.player.number - 1 if self._parts.game else 0))
        at = COUNT if self._count < 0 else 0
        while at < COUNT and not dmd.due[at]:
            at += 1
        if at >= STATUS and not 0 <= ticks_diff(now_ms, self._refreshed_ms) < _ASK_MS:
            self._refreshed_ms = now_ms
            self._transfer(self._status)
        elif at < COUNT:
            is_last = pack(self._packet, at, dmd.slots[at], dmd.due[at] - 1)
            dmd.due[at] = 0 if is_last else dmd.due[at] + 1
            self._count = self._count + 1 & 0xFF
            self._transfer(self._packet)
        elif self._step < COUNT:
            dmd.update(self._step)
            self._step += 1
            return 1
        else:
            if (self._changed or dmd.is_moving) and not 0 <= ticks_diff(now_ms, self._drawn_ms) < _ROUND_MS:
                self._step, self._changed, self._drawn_ms = 0 if self._changed else SLIDES, False, now_ms
                return 1
            return FAR
        return _TRANSFER_SCANS

    def _transfer(self, data: bytearray) -> None:
        i2c.aim(self._wires.controller, ADDRESS)
        _send(self._wires.controller, data, len(data))
        self._sending, self._sent_ms = data, ticks_ms()

    def _take(self, data: bytearray) -> bool:
        """A status. Its count may lag, so that is judged only if nothing has been sent since the last one."""
        for at in range(STATUS_BYTES):
            data[at] = i2c.outcome(self._wires.controller, 1) & 0xFF
        version, is_in_step, count, art, check = unpack("<BBBIH", data)
        if check != checksum(data[:-2]):
            return False
        self._report("" if version == VERSION and art == self._parts.dmd.art else _MISMATCH)
        is_lost = self._count < 0 or self._count == self._before != count or not is_in_step
        self._failures, self._before = 0, self._count
        if version != VERSION:
            self._count = -1
        elif is_lost:
            self._parts.dmd.due[:] = b"\1" * COUNT
            self._count, self._before = 0, -1
            pack(self._packet, HELLO, b"", 0)
            self._transfer(self._packet)
        return True

    def _report(self, code: str) -> None:
        """Each of its two faults lasts for just as long as its cause."""
        bus = self._parts.bus
        for fault in bus.faults:
            if fault.code != code and fault.code in (_MISSING, _MISMATCH):
                bus.faults.remove(fault)
                self._changed = True
                bus.post("machine", "fault_cleared")
        if code:
            bus.fault(code, "dmd", 0)


@boot_only
def build(table: "Any", parts: "Parts") -> DmdLink:
    return DmdLink(table, parts)
