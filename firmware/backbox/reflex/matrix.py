"""Finds shorted lines in a switch matrix, so that the sensors can ignore them and no coil fires.

A short closes a whole line at once, which no ball can. So a line is shorted from the sample in which all its switches
are closed and three of its places closed together, until it is no longer all closed. Places with no switch count, since
only a short can close them.
"""

from backbox.reflex.events import post
from backbox.viper import const, micropython, ptr32

_CLOCK_MASK = const(0x3FFFFFFF)
_NOW = const(0)
_SAMPLE = const(1)
_URGENT_WAIT = const(2)
_OTHER_WAIT = const(3)
_MATRIX = const(27)
_SHORTED_LINE = const(7)

FIRST_POSITION = const(32)  # of the matrix in a sample: eight bytes, a column each, from column 7 down
LANES = const(4)

# The table:  | 4 lanes ignored | changed_at | lines shorted | 8 bytes last | 8 bytes settled | 8 bytes used |
_IGNORED = const(0)
_CHANGED_AT = const(4)
SHORTED = const(5)  # a bit for each row's bit in a byte, and above those one for each byte
_LAST = const(6)  # closed in the last sample
_SETTLED = const(14)  # closed in the last sample that stood for two scans
_USED = const(22)
_WORDS = const(30)


def install(m: "list[int]", positions: "list[int]", moments: "list[int]") -> None:
    table = m[_MATRIX] = len(m)
    m += [0] * _WORDS
    m[table + _CHANGED_AT] = m[_NOW]
    moments.append(table + _CHANGED_AT)
    for position in positions:
        if 0 <= position - FIRST_POSITION < 16 * LANES:
            m[table + _USED + (position - FIRST_POSITION >> 3)] |= 1 << (position & 7)


def seed(m: "list[int]") -> None:
    for byte in range(8):
        closed = (m[m[_SAMPLE] + 1 + (byte >> 2)] >> 8 * (byte & 3) & 0xFF) ^ 0xFF
        m[m[_MATRIX] + _LAST + byte] = m[m[_MATRIX] + _SETTLED + byte] = closed


def line_name(line: int) -> str:
    """For the index of a SHORTED_LINE event."""
    return "matrix %s %d" % ("row" if line < 8 else "column", 7 - (line & 7))


@micropython.viper
def check(memory: object):
    m = ptr32(memory)
    table = m[_MATRIX]
    moved = 0
    for byte in range(8):
        moved |= (m[m[_SAMPLE] + 1 + (byte >> 2)] >> 8 * (byte & 3) & 0xFF) ^ 0xFF ^ m[table + _LAST + byte]
    if not moved:
        return
    stood = (m[_NOW] - m[table + _CHANGED_AT]) & _CLOCK_MASK >= 2
    m[table + _CHANGED_AT] = m[_NOW]
    before = m[table + SHORTED]
    shorted = 0
    whole_rows = 0xFF
    used_rows = 0
    once = 0  # the rows with at least one, two and three new closures
    twice = 0
    thrice = 0
    for byte in range(8):
        if stood:
            m[table + _SETTLED + byte] = m[table + _LAST + byte]
        closed = (m[m[_SAMPLE] + 1 + (byte >> 2)] >> 8 * (byte & 3) & 0xFF) ^ 0xFF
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
    m[table + SHORTED] = shorted
    for lane in range(LANES):
        ignored = (shorted & 0xFF) * 0x101
        if shorted & 0x100 << 2 * lane:
            ignored |= 0xFF
        if shorted & 0x200 << 2 * lane:
            ignored |= 0xFF00
        m[table + _IGNORED + lane] = ignored
    m[_URGENT_WAIT] = 0
    m[_OTHER_WAIT] = 0
    if shorted != before:
        for line in range(16):
            if (shorted & (before ^ 0xFFFF)) >> line & 1:
                post(memory, _SHORTED_LINE, line)
