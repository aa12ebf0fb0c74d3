"""Finds shorted lines in a switch matrix, so that the sensors can ignore them and no coil fires.

A short closes a whole line at once, which no ball can. So a line is shorted from the sample in which all its switches
are closed and three of its places closed together, until it is no longer all closed. Places with no switch count, since
only a short can close them.
"""

from backbox.loading import boot_only
from backbox.reflex.events import SHORTED_LINE, post
from backbox.reflex.header import (
    CLOCK_MASK,
    MATRIX,
    MATRIX_FIRST_POSITION,
    MATRIX_LANES,
    MATRIX_SHORTED,
    NOW,
    OTHER_WAIT,
    SAMPLE,
    URGENT_WAIT,
)
from backbox.viper import const, micropython, ptr32

# The table:  | 4 lanes ignored | changed_at | lines shorted | 8 bytes last | 8 bytes settled | 8 bytes used |
_IGNORED = const(0)
_CHANGED_AT = const(4)
_LAST = const(6)  # closed in the last sample
_SETTLED = const(14)  # closed in the last sample that stood for two scans, but not by a short, which may bounce
_USED = const(22)
_WORDS = const(30)


@boot_only
def install(m: "list[int]", positions: "list[int]", moments: "list[int]") -> None:
    table = m[MATRIX] = len(m)
    m += [0] * _WORDS
    m[table + _CHANGED_AT] = m[NOW]
    moments.append(table + _CHANGED_AT)
    for position in positions:
        if 0 <= position - MATRIX_FIRST_POSITION < 16 * MATRIX_LANES:
            m[table + _USED + (position - MATRIX_FIRST_POSITION >> 3)] |= 1 << (position & 7)


@boot_only
def seed(m: "list[int]") -> None:
    for byte in range(8):
        closed = (m[m[SAMPLE] + 1 + (byte >> 2)] >> 8 * (byte & 3) & 0xFF) ^ 0xFF
        m[m[MATRIX] + _LAST + byte] = m[m[MATRIX] + _SETTLED + byte] = closed


def line_name(line: int) -> str:
    """For the index of a SHORTED_LINE event."""
    return "matrix %s %d" % ("row" if line < 8 else "column", 7 - (line & 7))


@micropython.viper
def check(memory: object):
    m = ptr32(memory)
    table = m[MATRIX]
    moved = 0
    for byte in range(8):
        moved |= (m[m[SAMPLE] + 1 + (byte >> 2)] >> 8 * (byte & 3) & 0xFF) ^ 0xFF ^ m[table + _LAST + byte]
    if not moved:
        return
    stood = (m[NOW] - m[table + _CHANGED_AT]) & CLOCK_MASK >= 2
    m[table + _CHANGED_AT] = m[NOW]
    before = m[table + MATRIX_SHORTED]
    shorted = 0
    whole_rows = 0xFF
    used_rows = 0
    once = 0  # the rows with at least one, two and three new closures
    twice = 0
    thrice = 0
    for byte in range(8):
        if stood:
            ignored = m[table + _IGNORED + (byte >> 1)] >> 8 * (byte & 1)
            m[table + _SETTLED + byte] = m[table + _LAST + byte] & (ignored ^ 0xFF)
        closed = (m[m[SAMPLE] + 1 + (byte >> 2)] >> 8 * (byte & 3) & 0xFF) ^ 0xFF
        m[table + _LAST + byte] = closed
        used = m[table + _USED + byte]
        new = closed & (m[table + _SETTLED + byte] ^ 0xFF)
        whole_rows &= closed | (used ^ 0xFF)
        used_rows |= used
        thrice |= twice & new
        twice |= once & new
        once |= new
        new &= new - 1
        if used and closed & used == used and (new & (new - 1) or before & 0x100 << byte):
            shorted |= 0x100 << byte
    shorted |= whole_rows & used_rows & (thrice | before)
    m[table + MATRIX_SHORTED] = shorted
    for lane in range(MATRIX_LANES):
        ignored = (shorted & 0xFF) * 0x101
        if shorted & 0x100 << 2 * lane:
            ignored |= 0xFF
        if shorted & 0x200 << 2 * lane:
            ignored |= 0xFF00
        m[table + _IGNORED + lane] = ignored
    m[URGENT_WAIT] = 0
    m[OTHER_WAIT] = 0
    if shorted != before:
        for line in range(16):
            if (shorted & (before ^ 0xFFFF)) >> line & 1:
                post(memory, SHORTED_LINE, line)
