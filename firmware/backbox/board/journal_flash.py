"""Programs a journal's record straight into the sector that holds its file, with the coils live.

That stops the interrupts for 0.4 ms, and 3 ms at most. The outputs stay as they are meanwhile, so it waits for a
moment at which none has to change. The filesystem keeps no checksum of a file's bytes, and moves them only when the
file is rewritten.
"""

from time import ticks_diff, ticks_ms

from backbox.board import interrupts
from backbox.game.journal import HEAD_BYTES, SECTOR_BYTES
from backbox.loading import boot_only
from backbox.reflex.gate import PULSE_IS_ENDING, harm_of_a_pause
from backbox.reflex.header import NOW
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.journal import Journal

_PAGE_BYTES = const(256)
_TAG = const(18)  # where it starts in a file's first line
_PATIENCE_MS = const(6)  # for each degree of harm, and before the first, so that the heartbeat is never thin for long
_DEAD_MS = const(3)


class JournalFlash:
    @boot_only
    def __init__(self, journal: "Journal", memory: "list[int]") -> None:
        from rp2 import Flash

        self._flash: Any = Flash()
        self._journal, self._m, self._at = journal, memory, 0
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
                self._wait()
                self._flash.writeblocks(block, page, offset - before)
            finally:
                interrupts.expect_a_pause(0)
            offset += len(part)

    def _wait(self) -> None:
        """Returns just after a scan. The longer it has waited the less it asks for, but no pulse is ever stretched."""
        m, start_ms = self._m, ticks_ms()
        while True:
            scan, scan_ms = m[NOW], ticks_ms()
            bearable = min(ticks_diff(scan_ms, start_ms) // _PATIENCE_MS - 1, PULSE_IS_ENDING - 1)
            while m[NOW] == scan:
                if ticks_diff(ticks_ms(), scan_ms) > _DEAD_MS:
                    return  # with no scans, no coil is on
            if harm_of_a_pause(m) <= bearable:
                return
