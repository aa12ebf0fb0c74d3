"""The latest raw changes of the sample, bounces and all, for the link. The oldest entries are overwritten.

An entry is one word, of 30 bits. The clock's upper bits, its era, are written only when they change:

    a change:  | half | the scan's lower 10 bits | its 16 new levels |      `half` counts the sample's half words
    a mark:    | 14   | the era of the entries before this one       |

Readers get two words for each:  | scan | half << 16 | levels |.  No switch is in half 14, so a mark changes nothing.
"""

from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK, NOW, RAW_LOG, SAMPLE
from backbox.viper import const, micropython, ptr32

ENTRIES = const(512)
_ERA_SHIFT = const(10)
_IN_THE_ERA = const((1 << _ERA_SHIFT) - 1)
_HALF_SHIFT = const(16 + _ERA_SHIFT)
_MARK = const(14)


# The table:  | serial | halves | 14 masks | 14 last levels | 14 levels before the oldest entry |
#             | a word for overwritten marks | the newest entry's era | the entries |
_SERIAL = const(0)  # how many entries there have ever been
_HALVES = const(1)
_MASKS = const(2)
_LAST = const(16)
_OLDEST = const(30)
_ERA = const(45)
_RING = const(46)
WORDS = const(_RING + ENTRIES)


@boot_only
def seed(m: "list[int]", positions: "list[int]") -> None:
    table = m[RAW_LOG]
    for position in positions:
        m[table + _MASKS + (position >> 4)] |= 1 << (position & 15)
        m[table + _HALVES] = max(m[table + _HALVES], (position >> 4) + 1)
    for half in range(m[table + _HALVES]):
        levels = m[m[SAMPLE] + (half >> 1)] >> 16 * (half & 1) & m[table + _MASKS + half]
        m[table + _LAST + half] = m[table + _OLDEST + half] = levels


def serial(m: "list[int]") -> int:
    return m[m[RAW_LOG] + _SERIAL]


def levels(m: "list[int]") -> "list[int]":
    table = m[RAW_LOG]
    return list(m[table + _LAST : table + _LAST + m[table + _HALVES]])


def entries(m: "list[int]", first: int, count: int, table: int) -> "list[int]":
    """It works back from the newest, whose era is known."""
    end = era = -1
    while end != m[table + _SERIAL]:  # until no scan has come between the two
        end, era = m[table + _SERIAL], m[table + _ERA]
    pairs = [0] * (2 * count)
    for at in range(((end - first) & CLOCK_MASK) - 1, -1, -1):
        entry = m[table + _RING + (first + at) % ENTRIES]
        half, scan = entry >> _HALF_SHIFT, era << _ERA_SHIFT
        if half == _MARK:
            era = entry - (_MARK << _HALF_SHIFT)
        else:
            scan |= entry >> 16 & _IN_THE_ERA
        if at < count:
            pairs[2 * at], pairs[2 * at + 1] = scan, half << 16 | entry & 0xFFFF
    return pairs


@micropython.viper
def snapshot(memory: object, copy: object):
    """Copies the whole table, for `unpack`, unless the list is empty."""
    m = ptr32(memory)
    for word in range(WORDS if copy else 0):
        copy[word] = m[m[RAW_LOG] + word]  # type: ignore[index]


@boot_only
def unpack(copy: "list[int]") -> "tuple[list[int], list[int]]":
    """The levels before the oldest entry, and the entries from there on."""
    count = min(copy[_SERIAL], ENTRIES)
    return list(copy[_OLDEST : _OLDEST + copy[_HALVES]]), entries(copy, copy[_SERIAL] - count, count, 0)


@micropython.viper
def note(memory: object):
    """Logs how the current sample differs from the last that it saw."""
    m = ptr32(memory)
    table = m[RAW_LOG]
    half = 0
    while half < m[table + _HALVES]:
        levels = m[m[SAMPLE] + (half >> 1)] >> 16 * (half & 1) & m[table + _MASKS + half]
        if levels == m[table + _LAST + half]:
            half += 1
            continue
        if m[NOW] >> _ERA_SHIFT == m[table + _ERA]:
            entry = half << _HALF_SHIFT | (m[NOW] & _IN_THE_ERA) << 16 | levels
            m[table + _LAST + half] = levels
            half += 1
        else:  # the change itself follows, at the next turn
            entry = _MARK << _HALF_SHIFT | m[table + _ERA]
            m[table + _ERA] = m[NOW] >> _ERA_SHIFT
        count = m[table + _SERIAL]
        at = table + _RING + (count & (ENTRIES - 1))
        if count >= ENTRIES:
            m[table + _OLDEST + (m[at] >> _HALF_SHIFT)] = m[at] & 0xFFFF
        m[at] = entry
        m[table + _SERIAL] = (count + 1) & CLOCK_MASK
