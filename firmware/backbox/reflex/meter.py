"""Compares the current in the coils' common return with what the driven coils explain, and catches lone pulses.

Each scan above the limit adds up to 4 to `excess`, and each scan below takes 1 away. So a plain fault trips in 16
scans, and one that shows only between the pulses of a hold still adds up. A trip turns every coil and the heartbeat
off, until the main loop has found out why. Currents and voltages here are the ADC's counts.
"""

from backbox.loading import boot_only
from backbox.reflex.events import METERED, post
from backbox.reflex.gate import BIT, COIL_WORDS, PHASE, PULSING, WORD
from backbox.reflex.header import (
    ACT_WAIT,
    COILS,
    COILS_END,
    INHIBIT,
    METER,
    OUT_CHAIN_HIGH,
    OUT_CHAIN_LOW,
    OUT_GPIO,
    OVERCURRENT,
    SHUTDOWN,
)
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.tables import SensingRow

FULL_SCALE = const(4095)
MOST_SAMPLES = const(64)
FEWEST_SAMPLES = const(6)
FIRST_REST_SAMPLE = const(32)  # after a trip, the samples from here on are always the latest
ALONE = const(8)  # a pulse overlaps no other if it should draw this many times as much as the rest
TRIP_SCANS = const(16)

# The table:  | the words below | samples, each rail << 16 | current | a row for each coil |
TRIPPED = const(0)  # 1, or 2 if the coils were off already. The main loop clears it.
CAPTURE = const(1)  # IDLE, CAPTURING or CAPTURED. The main loop sets the last back to the first.
COUNT = const(2)  # of samples
EXCESS = const(3)
NO_CURRENT = const(4)  # what the sensor reads then
MARGIN = const(5)  # for its noise
LIMIT = const(6)  # the driven coils' MOST
_EXPECTED = const(7)  # and their USUAL
LEVELS = const(8)  # the three output words that those are for
PULSED = const(11)  # the coil that is captured
OTHERS = const(12)  # the USUAL of those that are on beside it
QUIET = const(13)  # with no coil on, a current below this needs no `step`
SAMPLES = const(14)
ROWS = const(SAMPLES + MOST_SAMPLES)

# A coil:
USUAL = const(0)  # its current when cold
MOST = const(1)
MILLIOHMS = const(2)  # as the machine file states, or 0
OWN_MILLIVOLTS = const(3)  # 0 on the main supply
LOAD = const(4)
FUSE = const(5)  # its bank, or 0 for a fuse of its own
COLD = const(6)  # the least milliohms that it has had, or 0 before its first measurement
LATEST = const(7)
ROW_WORDS = const(8)

WINDING = const(0)
OTHER_LOAD = const(1)  # a bulb or a motor, whose resistance says little
UNMEASURED = const(2)  # its current is too small or too large for the sensor

IDLE = const(0)
CAPTURING = const(1)
CAPTURED = const(2)

_MOST_STEP = const(4)


@boot_only
def install(m: "list[int]", row: "SensingRow") -> None:
    m[METER] = len(m)
    m += [0] * ROWS
    m[m[METER] + MARGIN] = row["margin"]
    for coil in row["coils"]:
        m += coil + [0, 0]


@micropython.viper
def _follow_outputs(memory: object):
    """Works out the new limit. A change ends a capture, and one that starts a lone pulse begins one."""
    m = ptr32(memory)
    at = m[METER]
    for word in range(3):
        m[at + LEVELS + word] = m[OUT_GPIO + word]
    row = m[COILS]
    own = at + ROWS
    before = m[at + _EXPECTED]
    limit = 0
    expected = 0
    pulse = 0
    coil = 0
    end = m[COILS_END] if m[OUT_GPIO] | m[OUT_CHAIN_LOW] | m[OUT_CHAIN_HIGH] else 0
    while row < end:
        if m[m[row + WORD]] & m[row + BIT]:
            limit += m[own + MOST]
            expected += m[own + USUAL]
            if m[row + PHASE] == PULSING and m[own + USUAL] > pulse:
                pulse = m[own + USUAL]
                coil = own - at - ROWS
        row += COIL_WORDS
        own += ROW_WORDS
    m[at + LIMIT] = limit
    m[at + _EXPECTED] = expected
    if m[at + CAPTURE] == CAPTURING:
        m[at + CAPTURE] = IDLE
        if m[at + COUNT] >= FEWEST_SAMPLES:
            m[at + CAPTURE] = CAPTURED
            post(memory, METERED, 0)
    if m[at + CAPTURE] == IDLE and ALONE * before < pulse and ALONE * (expected - pulse) < pulse:
        m[at + CAPTURE] = CAPTURING
        m[at + COUNT] = 0
        m[at + PULSED] = coil >> 3  # ROW_WORDS, since viper's division is a call
        m[at + OTHERS] = expected - pulse


@micropython.viper
def step(memory: object, current: int, rail: int):
    """Call it between `sense` and `react`, while the outputs are still those that the readings were taken with."""
    m = ptr32(memory)
    at = m[METER]
    m[at + QUIET] = 0
    if not m[at + TRIPPED]:
        changed = m[OUT_GPIO] ^ m[at + LEVELS] | m[OUT_CHAIN_LOW] ^ m[at + LEVELS + 1]
        if changed | m[OUT_CHAIN_HIGH] ^ m[at + LEVELS + 2]:
            _follow_outputs(memory)
        over = current - m[at + NO_CURRENT] - m[at + MARGIN] - m[at + LIMIT]
        over = _MOST_STEP if over > _MOST_STEP else -1 if over < 0 else over
        excess = m[at + EXCESS] + over
        m[at + EXCESS] = excess if excess > 0 else 0
        if excess + TRIP_SCANS * over >= 2 * TRIP_SCANS * _MOST_STEP:  # so it trips on a sample that shows the fault
            m[at + TRIPPED] = 2 if m[INHIBIT] | m[SHUTDOWN] else 1
            m[at + COUNT] = 0
            post(memory, METERED, 0)
        elif m[at + CAPTURE] != CAPTURING:
            if excess <= 0 and not m[at + LIMIT]:
                m[at + QUIET] = m[at + NO_CURRENT] + m[at + MARGIN]
            return
    count = m[at + COUNT]
    m[at + SAMPLES + count] = rail << 16 | current
    count += 1
    if m[at + TRIPPED]:
        m[INHIBIT] |= OVERCURRENT  # at each scan, since the main loop writes this word too
        m[ACT_WAIT] = 0
        if count == MOST_SAMPLES:
            count = FIRST_REST_SAMPLE
    elif count == MOST_SAMPLES:
        m[at + CAPTURE] = CAPTURED
        post(memory, METERED, 0)
    m[at + COUNT] = count
