"""Keeps each switch's record of bounces (see core/bounce.py), from the raw log, in the main loop's spare time.

The reflex does no work for it. When there is no time to spare it skips edges, and judges no burst that it saw in part.
"""

from backbox.core.bounce import LONGEST_BOUNCE, SPAN, START, add_edge, bounces_of, with_movement
from backbox.loading import boot_only
from backbox.reflex import raw_log
from backbox.reflex.header import CLOCK_MASK, FAR, MATRIX, MATRIX_FIRST_POSITION, MATRIX_SHORTED, NOW, RAW_LOG
from backbox.viper import const, words

_AT_A_TIME = const(8)  # entries of the log, so that no event waits long
_MOST_WAITING = const(128)


class Wear:
    @boot_only
    def __init__(self, memory: "list[int]", positions: "list[int]") -> None:
        self._m, self._positions = memory, bytes(positions)
        self.records = words(len(positions))
        self._bursts: dict[int, list[int]] = {}  # those under way, by the switch's position
        self._serial = -FAR  # so that the first look starts afresh
        self._levels: list[int] = []
        self._since = 0  # the scan from which it has seen every edge
        self.shorted_lines = 0  # of the matrix, as in MATRIX_SHORTED. Each stays until its last burst has ended.

    def look(self) -> bool:
        """Returns whether it had edges to read. With none, and no burst under way, it allocates nothing."""
        m = self._m
        now = m[NOW]  # first: every edge up to `now` is then in the log
        shorted = m[MATRIX] and m[m[MATRIX] + MATRIX_SHORTED]  # and so are those of a short that has ended
        waiting = (raw_log.serial(m) - self._serial) & CLOCK_MASK
        try:
            if waiting > _MOST_WAITING:
                self._serial, self._levels, self._since = raw_log.serial(m), raw_log.levels(m), m[NOW]
                self._bursts.clear()
            elif waiting:
                self._read(min(waiting, _AT_A_TIME))
            elif self._bursts:
                for position in self._bursts:
                    if self._end(position, now):
                        return True
            else:
                self.shorted_lines = shorted
        except MemoryError:  # which must not end a game
            self._serial -= FAR
        return waiting > 0

    def _read(self, count: int) -> None:
        pairs = raw_log.entries(self._m, self._serial, count, self._m[RAW_LOG])
        self._serial = (self._serial + count) & CLOCK_MASK
        for at in range(0, 2 * count, 2):
            half = pairs[at + 1] >> 16
            if half < len(self._levels):  # or else it is a mark
                moved, position = (pairs[at + 1] ^ self._levels[half]) & 0xFFFF, 16 * half
                self._levels[half] ^= moved
                while moved:
                    if moved & 1:
                        self._edge(position, pairs[at])
                    moved >>= 1
                    position += 1

    def _edge(self, position: int, scan: int) -> None:
        if position in self._bursts and not self._end(position, scan):
            add_edge(self._bursts[position], scan)
        else:
            self._bursts[position] = [scan, 0, 0, 0, 1]

    def _end(self, position: int, scan: int) -> bool:
        """Ends a burst, if it has been quiet for long enough by `scan`."""
        burst = self._bursts[position]
        if (scan - burst[START]) & CLOCK_MASK <= burst[SPAN] + LONGEST_BOUNCE:
            return False
        del self._bursts[position]
        place = position - MATRIX_FIRST_POSITION
        if 0 <= place < 64 and self.shorted_lines & (1 << (place & 7) | 0x100 << (place >> 3)):
            return True  # the short's bounce is not the contact's
        if (burst[START] - self._since) & CLOCK_MASK > LONGEST_BOUNCE and (found := bounces_of(burst)):
            switch = self._positions.index(bytes((position,)))
            self.records[switch] = with_movement(self.records[switch], max(found))
        return True
