"""The latest raw changes of the sample, bounces and all, for the link. The oldest entries are overwritten.

an entry:  | scan | half << 16 | its 16 new levels |      `half` counts the sample's half words
"""

from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK, NOW, RAW_LOG, SAMPLE
from backbox.viper import const, micropython, ptr32

ENTRIES = const(512)


# The table:  | serial | halves | 14 masks | 14 last levels | 14 levels before the oldest entry | the entries |
_SERIAL = const(0)  # how many entries there have ever been
_HALVES = const(1)
_MASKS = const(2)
_LAST = const(16)
_OLDEST = const(30)
_RING = const(44)
WORDS = const(_RING + 2 * ENTRIES)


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


def entries(m: "list[int]", first: int, count: int) -> "list[int]":
    ring = m[RAW_LOG] + _RING
    return [m[ring + (2 * first + word) % (2 * ENTRIES)] for word in range(2 * count)]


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
    start = 2 * (copy[_SERIAL] - count)
    ring = [copy[_RING + (start + word) % (2 * ENTRIES)] for word in range(2 * count)]
    return list(copy[_OLDEST : _OLDEST + copy[_HALVES]]), ring


@micropython.viper
def note(memory: object):
    """Logs how the current sample differs from the last that it saw."""
    m = ptr32(memory)
    table = m[RAW_LOG]
    half = 0
    while half < m[table + _HALVES]:
        levels = m[m[SAMPLE] + (half >> 1)] >> 16 * (half & 1) & m[table + _MASKS + half]
        if levels != m[table + _LAST + half]:
            m[table + _LAST + half] = levels
            count = m[table + _SERIAL]
            entry = table + _RING + 2 * (count & (ENTRIES - 1))
            if count >= ENTRIES:
                m[table + _OLDEST + (m[entry + 1] >> 16)] = m[entry + 1] & 0xFFFF
            m[entry] = m[NOW]
            m[entry + 1] = half << 16 | levels
            m[table + _SERIAL] = (count + 1) & CLOCK_MASK
        half += 1
