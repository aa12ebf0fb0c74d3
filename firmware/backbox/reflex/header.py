"""The first words of the reflex's memory, which all of its parts share.

The reflex keeps everything in one array of words, because each further buffer costs a viper function 2 us to open.
Each part appends its own table and notes here where that starts.

Viper words are 32 bits on the chip, 64 on unix and unbounded on CPython. All three agree as long as no stored word is
negative, and bits are handled 16 at a time.
"""

from backbox.viper import const

SCAN_US = const(500)
SCANS_PER_MS = const(2)
CLOCK_MASK = const(0x3FFFFFFF)  # the clock counts scans, and wraps every 6.2 days
FAR = const(0x100000)  # the wait, in scans, of a part with nothing to do
OLDEST_SCANS = const(0x10000000)  # 37 hours. A stored time that got much older would wrap round, and look recent.

NOW = const(0)  # the current scan
SAMPLE = const(1)  # where the current sample is
URGENT_WAIT = const(2)  # scans until the switches of flippers and kickers need a look
OTHER_WAIT = const(3)  # the same for all other switches
ACT_WAIT = const(4)  # the same for flippers, kickers, requests and the gate

# While any of these three is set, every coil is off.
STALE = const(5)  # the current sample is from the past
INHIBIT = const(6)  # the main loop's reasons, a bit each
SHUTDOWN = const(7)  # the first reason for a shutdown; never cleared

OUT_GPIO = const(8)  # coil levels, by GPIO number
OUT_CHAIN_LOW = const(9)  # chain outputs 0 to 23
OUT_CHAIN_HIGH = const(10)  # chain outputs 24 to 47

EVENT_HEAD = const(11)  # written by the reflex
EVENT_TAIL = const(12)  # written by the main loop
EVENTS_LOST = const(13)
REQUEST_HEAD = const(14)  # written by the main loop
REQUEST_TAIL = const(15)  # written by the reflex

# Where each table starts and ends.
LANES = const(16)
URGENT_LANES_END = const(17)
LANES_END = const(18)
COILS = const(19)
COILS_END = const(20)
FLIPPERS = const(21)  # 0 on a machine with none
FLIPPERS_END = const(22)
KICKERS = const(23)
KICKERS_END = const(24)
EVENTS = const(25)
REQUESTS = const(26)
MATRIX = const(27)  # 0 on a machine with none
RAW_LOG = const(28)
ZERO = const(29)  # for a table to point at when it means "nothing"
MOMENTS = const(30)
MOMENTS_END = const(31)

UPKEEP_AT = const(32)  # the scan of the next upkeep
METER = const(33)  # where its table is, or 0 on a machine with no current sensing

HEADER_WORDS = const(34)

OVERCURRENT = const(64)  # in INHIBIT: the one reason that the reflex sets. `control` has the others.

MATRIX_FIRST_POSITION = const(32)  # in a sample: eight bytes, a column each, from column 7 down
MATRIX_LANES = const(4)
MATRIX_SHORTED = const(
    5
)  # in the matrix's table: a bit for each row's bit in a byte, and above those one for each byte


def scans_between(earlier: int, later: int) -> int:
    """`later` minus `earlier`, across the clock's wrap."""
    scans = (later - earlier) & CLOCK_MASK
    return scans if scans <= CLOCK_MASK >> 1 else scans - CLOCK_MASK - 1


def aged(scan: int, now: int) -> int:
    """A past time, moved up to OLDEST_SCANS ago if it is older. Whoever keeps one for long calls this hourly."""
    return (now - OLDEST_SCANS) & CLOCK_MASK if scans_between(scan, now) > OLDEST_SCANS else scan
