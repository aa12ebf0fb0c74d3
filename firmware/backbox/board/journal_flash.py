"""Programs a journal's record straight into the sector that holds its file, with the coils live.

That stops the interrupts for 0.4 ms, and 3 ms at most. The outputs stay as they are meanwhile, so it waits for a
moment at which none has to change. The filesystem keeps no checksum of a file's bytes, and moves them only when the
file is rewritten.
"""

from time import ticks_diff, ticks_ms

from machine import disable_irq, enable_irq

from backbox.board import interrupts
from backbox.board.interrupts import PRESSED
from backbox.board.interrupts import shared as words
from backbox.game.journal import HEAD_BYTES, SECTOR_BYTES
from backbox.loading import boot_only
from backbox.reflex.gate import PULSE_IS_ENDING, harm_of_a_pause
from backbox.reflex.header import CLOCK_MASK, NOW
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.journal import Journal

_PAGE_BYTES = const(256)
_TAG = const(18)  # where it starts in a file's first line
_BEATING_SCANS = const(8)  # between two writes, so that the heartbeat is never thin for long
_PATIENCE_MS = const(12)  # for each degree of harm
_DEAD_MS = const(3)


class JournalFlash:
    @boot_only
    def __init__(self, journal: "Journal", memory: "list[int]") -> None:
        from rp2 import Flash

        self._flash: Any = Flash()
        self._journal, self._m, self._at, self._scan = journal, memory, 0, 0
        journal.program = self._program  # type: ignore[method-assign]

    def _find(self, head: bytes) -> int:
        """Only a sector that is the one match can be the file's."""
        view = memoryview(self._flash)
        if bytes(view[self._at : self._at + HEAD_BYTES]) != head:
            found = [
                at
                for at in range(0, len(view), SECTOR_BYTES)
                if view[at + _TAG] == head[_TAG] and bytes(view[at : at + HEAD_BYTES]) == head
            ]
            if len(found) != 1:
                raise OSError("its journal is not in the flash")
            self._at = found[0]
        return self._at

    def _program(self, sector: int, offset: int, data: bytes) -> None:
        block = self._find(self._journal.heads[sector]) // SECTOR_BYTES
        while data:
            before = offset % _PAGE_BYTES
            part, data = data[: _PAGE_BYTES - before], data[_PAGE_BYTES - before :]
            page = b"\xff" * before + part + b"\xff" * (_PAGE_BYTES - before - len(part))  # ones change nothing
            interrupts.expect_a_pause(1)
            try:
                self._write(block, page, offset - before)
            finally:
                interrupts.expect_a_pause(0)
            offset, self._scan = offset + len(part), self._m[NOW]

    def _write(self, block: int, page: bytes, offset: int) -> None:
        """Just after a scan. The longer it has waited the less it asks for, but no pulse is ever stretched."""
        m, start_ms = self._m, ticks_ms()
        while True:
            scan, scan_ms = m[NOW], ticks_ms()
            bearable = min(ticks_diff(scan_ms, start_ms) // _PATIENCE_MS, PULSE_IS_ENDING - 1)
            if (scan - self._scan) & CLOCK_MASK < _BEATING_SCANS:
                bearable = -1
            while m[NOW] == scan and ticks_diff(ticks_ms(), scan_ms) < _DEAD_MS:
                pass
            # With no scans, no coil is on. A kick that the buttons' interrupt has begun must be booked first.
            now = m[NOW]
            if now != scan and (harm_of_a_pause(m) > bearable or words[PRESSED]):
                continue  # with the interrupts on, or every press during the wait would wait for that search
            state = disable_irq()
            try:
                if m[NOW] == now and (now == scan or not words[PRESSED]):
                    self._flash.writeblocks(block, page, offset)
                    return
            finally:
                enable_irq(state)
