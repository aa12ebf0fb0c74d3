"""What every trace reader yields, and the limits that they share."""

from collections.abc import Callable

# (time_us since power-on, switch, on, debounced, line number). A plain tuple, because a trace can hold millions.
# `on` is a closed contact in a raw edge, and an active switch in a debounced one.
Edge = tuple[int, str, bool, bool, int]

Warn = Callable[[int, str], None]  # (line number, text)

CSV_VERSION = 1
MAX_DAYS = 30
DAY_US = 86_400_000_000
MAX_TIME_US = MAX_DAYS * DAY_US
MAX_SWITCHES = 1000
MAX_NAME_CHARS = 100

PAST_THE_LIMIT = f"is past the {MAX_DAYS} days that a trace may last"


def quoted(text: str) -> str:
    """Text from a file, made short and printable enough for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


RawEdge = tuple[int, int, bool]  # microseconds, the switch's index, and whether its contact is closed
