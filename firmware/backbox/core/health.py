"""The verdict on a contact, from its record of bounces (see bounce.py). The board loads it only to show one."""

from backbox.core.bounce import BEST_SHIFT, HISTORY, MEAN_SHIFT, REMEMBERED
from backbox.viper import const

SOUND = const(0)
UNSURE = const(1)
WORN = const(2)
_FEWEST = const(4)  # movements for a verdict. A ball that rattles can make a sound contact's look too long.


def counts(record: int) -> "tuple[int, int]":
    """How many movements it remembers, and how many of those bounced for too long."""
    return record >> REMEMBERED & 15, bin(record & HISTORY).count("1")


def verdict(record: int) -> int:
    movements, too_long = counts(record)
    if too_long >= _FEWEST and 2 * too_long > movements:
        return WORN
    return SOUND if movements >= _FEWEST and 4 * too_long < movements else UNSURE


def mean_tenths(record: int) -> int:
    """Its recent bounce, in tenths of a millisecond."""
    return (10 * (record >> MEAN_SHIFT & 511) + 8) // 16


def is_worse(record: int) -> bool:
    """Whether it bounces for half as long again as at its best, and 2 ms more."""
    best_ms = record >> BEST_SHIFT
    return best_ms > 0 and mean_tenths(record) > 15 * best_ms + 20


def rank(record: int) -> int:
    """The worst has the highest: the worn, those that are getting worse, the doubtful, the sound, and the untried."""
    found = verdict(record)
    if found == WORN:
        group = 4
    elif is_worse(record):
        group = 3
    elif found == SOUND:
        group = 1
    else:
        group = 2 if record & HISTORY else 0
    return group << 9 | mean_tenths(record)
