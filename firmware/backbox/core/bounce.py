"""What a contact's bounce is, and the record that is kept of it. The host's tools measure with this code too.

A burst is a run of raw edges with no pause longer than LONGEST_BOUNCE. One that leaves the contact at its other level
is a closing or an opening, and bounces from its first edge to its last. One that comes back is a quick hit: its longest
stay parts the closing from the opening, and it counts as one movement, by the longer of their bounces. A burst too long
to be either, such as a spinner's fast turns, says nothing of the contact.

Times are in scans, or in parts of a scan where a `scale` is given.
"""

from backbox.reflex.header import CLOCK_MASK
from backbox.viper import const

LONGEST_BOUNCE = const(44)
BOUNCE_LIMIT = const(14)  # a sound contact settles in about 6 ms at worst
LONGEST_SPIKE = const(3)  # a contact that comes back with no longer stay than this has not moved

# A burst is a list, which begins as [its first edge's time, 0, 0, 0, 1].
START = const(0)
SPAN = const(1)  # from there to its latest edge
_STAY_AT = const(2)  # from there to its longest stay at the other level
_STAY = const(3)
_IS_AWAY = const(4)  # whether it is at the other level now

# A record is one word:  | best, 5 bits | mean, 9 bits | count, 4 bits | a bit a movement, set if it was too long |
REMEMBERED = const(12)  # movements. The latest is bit 0.
HISTORY = const((1 << REMEMBERED) - 1)
MEAN_SHIFT = const(16)  # the running mean of the bounce, in eighths of a scan
BEST_SHIFT = const(25)  # the least that the mean has been, in ms rounded up. It is 0 until the count is full.
_LATEST_FOUR = const(15)


def add_edge(burst: "list[int]", time: int) -> None:
    span = (time - burst[START]) & CLOCK_MASK
    if burst[_IS_AWAY] and span - burst[SPAN] > burst[_STAY]:
        burst[_STAY_AT], burst[_STAY] = burst[SPAN], span - burst[SPAN]
    burst[SPAN] = span
    burst[_IS_AWAY] ^= 1


def bounces_of(burst: "list[int]", scale: int = 1) -> "tuple[int, ...]":
    """One for a closing or an opening, two for a quick hit, and none for anything else."""
    _, span, at, stay, is_away = burst
    found = (span,) if is_away else (at, span - at - stay)
    return found if (is_away or stay > LONGEST_SPIKE * scale) and max(found) <= LONGEST_BOUNCE * scale else ()


def with_movement(record: int, bounce: int) -> int:
    history = (record << 1 | (bounce > BOUNCE_LIMIT)) & HISTORY
    count = min((record >> REMEMBERED & 15) + 1, REMEMBERED)
    mean, best = record >> MEAN_SHIFT & 511, record >> BEST_SHIFT
    mean += (8 * bounce - mean + count // 2) // count
    if mean > 8 * BOUNCE_LIMIT and not history & _LATEST_FOUR:  # it has been cleaned
        mean = 8 * bounce
    if count == REMEMBERED:
        best = min(best or 31, (mean >> 4) + 1)
    return best << BEST_SHIFT | mean << MEAN_SHIFT | count << REMEMBERED | history
