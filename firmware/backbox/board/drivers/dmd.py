"""Sends the dot-matrix display its slots, a packet at a time, without ever waiting for the bus. See dmd/packets.py.

The lowest slot goes first, so a score waits for one transfer at most. The other slots are worked out again only once
all have been sent, so a slow display skips states and never falls behind.
"""

from time import ticks_diff, ticks_ms

from backbox.board import i2c
from backbox.board.i2c import DATA, READ, STOP
from backbox.dmd.packets import ADDRESS, HELLO, PACKET_BYTES, STATUS_BYTES, VERSION, checksum, pack
from backbox.dmd.slots import COUNT, STATUS
from backbox.loading import boot_only
from backbox.reflex.header import FAR
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts
    from backbox.viper import ptr32 as ptr8

_TRANSFER_SCANS = const(4)
_UPDATE_MS = const(40)
_LIVE_MS = const(100)
_ASK_MS = const(250)
_PATIENCE = const(20)  # so many failures in a row are a fault: the display may take longer to start than the game

_IDLE = const(0)
_WRITING = const(1)
_ASKING = const(2)


@micropython.viper
def _send(controller: object, packet: object, count: int, read: int):
    r = ptr32(controller)
    while count:
        count -= 1
        r[DATA] = (read if read else ptr8(packet)[PACKET_BYTES - 1 - count]) | (0 if count else STOP)


class DmdLink:
    @boot_only
    def __init__(self, table: "Any", parts: "Parts") -> None:
        self._wires = i2c.Wires(table["board"]["display_sda"], table["board"]["display_scl"])
        self._parts, self._dmd = parts, parts.dmd
        self._packet = bytearray(PACKET_BYTES)
        self._doing = _IDLE
        self._count = -1  # of packets since the HELLO, or -1 while the display is not in step
        self._count_when_asked = self._failures = 0
        self._is_stale = True
        self._sent_ms = self._updated_ms = self._asked_ms = ticks_ms()
        self._wires.free()

    def is_up_to_date(self) -> bool:
        """One that is missing counts as up to date."""
        is_behind = self._parts.screen.changed or self._is_stale or self._doing or any(self._dmd.unsent)
        return self._count < 0 or not is_behind

    def is_sending(self) -> bool:
        if self._doing:
            result = i2c.outcome(self._wires.controller, 0)
            if result == i2c.BUSY and ticks_diff(ticks_ms(), self._sent_ms) < i2c.TIMEOUT_MS:
                return True
            doing, self._doing = self._doing, _IDLE
            if result < 0 or (doing == _ASKING and not self._take_status()):
                self._wires.free()
                self._count, self._failures = -1, min(self._failures + 1, _PATIENCE)
                if self._failures == _PATIENCE:
                    self._report("display_missing")
        return self._doing != _IDLE  # a status may have been answered with a HELLO

    def service(self) -> int:
        dmd, screen, now_ms = self._dmd, self._parts.screen, ticks_ms()
        if self.is_sending():
            return _TRANSFER_SCANS - 2
        if screen.changed and self._count >= 0:
            screen.changed, self._is_stale = False, True
            dmd.update_scores()
        slot = 0 if self._count >= 0 else COUNT
        while slot < COUNT and not dmd.unsent[slot]:
            slot += 1
        if slot >= STATUS and not 0 <= ticks_diff(now_ms, self._asked_ms) < _ASK_MS:
            self._asked_ms = now_ms
            return self._begin(_ASKING)
        if slot < COUNT:
            is_last = pack(self._packet, slot, dmd.slots[slot], dmd.unsent[slot] - 1)
            dmd.unsent[slot] = 0 if is_last else dmd.unsent[slot] + 1
            self._count = self._count + 1 & 0xFF
            return self._begin(_WRITING)
        if self._count >= 0 and (self._is_stale or dmd.is_live):
            if 0 <= ticks_diff(now_ms, self._updated_ms) < (_UPDATE_MS if self._is_stale else _LIVE_MS):
                return FAR
            self._is_stale, self._updated_ms = False, now_ms
            dmd.update()
            return 0
        return FAR

    def _begin(self, doing: int) -> int:
        controller, asks = self._wires.controller, doing == _ASKING
        i2c.aim(controller, ADDRESS)
        _send(controller, self._packet, STATUS_BYTES if asks else PACKET_BYTES, READ * asks)
        self._doing, self._sent_ms = doing, ticks_ms()
        return _TRANSFER_SCANS

    def _take_status(self) -> bool:
        """The display's count may lag, so it is judged only if nothing has been sent since it was last asked."""
        status = self._packet
        for at in range(STATUS_BYTES):
            status[at] = i2c.outcome(self._wires.controller, 1) & 0xFF
        if checksum(status, STATUS_BYTES):
            return False
        self._failures, matches = 0, status[0] == VERSION
        for at in range(4):
            matches &= status[3 + at] == self._dmd.art[at]
        self._report("" if matches else "display_mismatch")
        has_lost = self._count == self._count_when_asked != status[2]
        self._count_when_asked = self._count
        if status[0] != VERSION:
            self._count = -1
        elif self._count < 0 or has_lost or not status[1]:
            self._dmd.update()
            self._dmd.unsent[:] = b"\1" * COUNT
            self._count, self._count_when_asked = 0, -1
            pack(status, HELLO, b"", 0)
            self._begin(_WRITING)
        return True

    def _report(self, code: str) -> None:
        """Each of the two faults lasts for just as long as its cause."""
        bus = self._parts.bus
        for fault in bus.faults:
            if fault.code != code and fault.code in ("display_missing", "display_mismatch"):
                bus.faults.remove(fault)
                self._parts.screen.changed = True
                bus.post("machine", "fault_cleared")
        if code:
            bus.fault(code, "dmd", 0)


@boot_only
def build(table: "Any", parts: "Parts") -> DmdLink:
    return DmdLink(table, parts)
