"""The one gate that every coil request passes: longest pulse, rest time, hold duty, longest hold, and heat.

Heat has two limits, and a coil may have either or both:

- The winding's account. Each pulse and each high time of a hold pays into `heat` before it begins, and none may take
  it past HEAT_LIMIT. `upkeep` lets it cool.
- The pulse budget, kept as the scan at which it will be whole again. Each scan of a pulse moves that moment on.

A timed hold spends `hold_left`, which comes back 30 times as fast while the coil is off. So letting go for an instant
does not begin a new hold.
"""

from backbox.loading import boot_only
from backbox.reflex.events import HELD_TOO_LONG, HOLD_INTERRUPTED, OVERHEATED, WARMER, post
from backbox.reflex.header import (
    ACT_WAIT,
    CLOCK_MASK,
    COILS,
    COILS_END,
    FAR,
    INHIBIT,
    NOW,
    OUT_GPIO,
    SHUTDOWN,
    STALE,
    UPKEEP_AT,
)
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.tables import CoilColumns

# How a request holds. TRIAL may be added: it asks what the answer would be, and changes nothing.
TIMED_HOLD = const(1)
BUTTON_HOLD = const(2)  # a flipper's, which has a time limit of its own
TRIAL = const(4)

GRANTED = const(0)
RESTING = const(1)
HOT = const(2)
BLOCKED = const(3)
CANNOT_HOLD = const(4)

HEAT_LIMIT = const(0x10000000)
COOLING_SCANS = const(1000)  # between upkeeps, while any winding is warm


# A coil:  | phase | until | holding | rested_at | cold_at | hold_left | heat | word | bit | COLUMNS | mark |
PHASE = const(0)
UNTIL = const(1)  # the scan that ends this phase, or that turned the coil off
_HOLDING = const(2)  # the kind of hold that follows it, or 0
_RESTED_AT = const(3)
_COLD_AT = const(4)
_HOLD_LEFT = const(5)
HEAT = const(6)
WORD = const(7)  # the output word, and the coil's bit in it
BIT = const(8)
LONGEST = const(9)  # this and the next six are in scans
_HIGH = const(10)  # one PWM period of a hold; no high time: the coil cannot be held
_LOW = const(11)  # no low time: it is held solid
_REST = const(12)
COST = const(13)  # of the pulse budget, for each scan of a pulse
BUDGET = const(14)
_LONGEST_HOLD = const(15)  # 0: the coil may stay on
PULSE_HEAT = const(16)  # for each scan of a pulse
HIGH_HEAT = const(17)  # for each high time of a hold
COOLING = const(18)  # the 65,536ths of its heat that it loses at each upkeep
ACCOUNT = const(19)  # the coil whose heat and mark it uses, in words from the first: a flipper's windings share them
HEAT_MARK = const(20)  # passing it posts WARMER, and sets it to CLOCK_MASK, which no heat reaches
COIL_WORDS = const(21)
COLUMNS = (
    "longest",
    "high",
    "low",
    "rest",
    "cost",
    "budget",
    "longest_hold",
    "pulse_heat",
    "high_heat",
    "cooling",
    "account",
)

_OFF = const(0)
PULSING = const(1)
_HOLD_HIGH = const(2)
_HOLD_LOW = const(3)

_PAUSE_SCANS = const(8)
_HOLD_WOULD_BE_LATE = const(1)
_HOLD_WOULD_BE_LONG = const(2)
PULSE_IS_ENDING = const(3)

_HOLD_REGAINED = const(30)  # for each scan off


@boot_only
def install(m: "list[int]", coils: "CoilColumns", moments: "list[int]") -> None:
    m[COILS] = len(m)
    now = m[NOW]
    for index, position in enumerate(coils["position"]):
        moments += [len(m) + UNTIL, len(m) + _RESTED_AT, len(m) + _COLD_AT]
        m += [_OFF, now, 0, now, now, coils["longest_hold"][index], 0]
        m += [OUT_GPIO + (position >> 5), 1 << (position & 31)]
        m += [coils[key][index] for key in COLUMNS] + [CLOCK_MASK]  # type: ignore[literal-required]
    m[COILS_END] = len(m)


def phase_address(m: "list[int]", coil: int) -> int:
    """Of a word that is 0 only while the coil is neither pulsed nor held."""
    return m[COILS] + coil * COIL_WORDS + PHASE


@micropython.viper
def request(memory: object, coil: int, pulse: int, how: int) -> int:
    """Asks for `pulse` scans at full power, or none, and then a hold if `how` names one.

    A pulse leaves a hold in place. A timed hold of a coil that is already pulsed or held takes no new pulse.
    """
    m = ptr32(memory)
    row = m[COILS] + coil * COIL_WORDS
    if m[STALE] | m[INHIBIT] | m[SHUTDOWN]:
        return BLOCKED
    hold = how & (TIMED_HOLD | BUTTON_HOLD)
    if hold and not m[row + _HIGH]:
        return CANNOT_HOLD
    now = m[NOW]
    phase = m[row + PHASE]
    if hold == TIMED_HOLD and (phase == PULSING or m[row + _HOLDING]):
        pulse = 0
    account = m[COILS] + m[row + ACCOUNT]
    owed = 0
    if pulse:
        longest = m[row + LONGEST]
        if phase == _HOLD_HIGH and m[row + _LOW]:
            longest -= m[row + _HIGH]  # the winding is on already
        # A moment that has passed reads as far in the future, and so falls outside its limit.
        resting = (m[row + _RESTED_AT] - now) & CLOCK_MASK
        if phase == PULSING or longest <= 0 or (resting and resting <= m[row + _REST]):
            return RESTING
        if pulse > longest:
            pulse = longest
        owed = (m[row + _COLD_AT] - now) & CLOCK_MASK
        if owed > m[row + BUDGET]:
            owed = 0
        owed += pulse * m[row + COST]
        if owed > m[row + BUDGET] or m[account + HEAT] + pulse * m[row + PULSE_HEAT] > HEAT_LIMIT:
            return HOT
    elif not hold:
        return GRANTED
    elif not phase and m[account + HEAT] + m[row + HIGH_HEAT] > HEAT_LIMIT:
        return HOT
    if how & TRIAL:
        return GRANTED

    if hold > m[row + _HOLDING]:
        m[row + _HOLDING] = hold
    left = m[row + _HOLD_LEFT]
    if not phase:
        off = (now - m[row + UNTIL]) & CLOCK_MASK
        left += _HOLD_REGAINED * (off if off < FAR else FAR)
        if left > m[row + _LONGEST_HOLD]:
            left = m[row + _LONGEST_HOLD]
    m[row + _HOLD_LEFT] = left - pulse if left > pulse else 0
    if pulse:
        m[row + _COLD_AT] = (now + owed) & CLOCK_MASK
        m[account + HEAT] += pulse * m[row + PULSE_HEAT]
        m[row + PHASE] = PULSING
        m[row + UNTIL] = (now + pulse) & CLOCK_MASK
        m[m[row + WORD]] |= m[row + BIT]
    elif not phase:
        m[row + PHASE] = _HOLD_LOW  # a hold starts with its low time, so that restarting it cannot raise the duty
        m[row + UNTIL] = (now + m[row + _LOW]) & CLOCK_MASK
    return GRANTED


@micropython.viper
def release(memory: object, coil: int, keep_hold: int):
    """Ends a pulse, and the hold too unless `keep_hold` is set."""
    m = ptr32(memory)
    row = m[COILS] + coil * COIL_WORDS
    now = m[NOW]
    if m[row + PHASE] == PULSING:
        unused = (m[row + UNTIL] - now) & CLOCK_MASK
        if unused <= m[row + LONGEST]:
            m[row + _COLD_AT] = (m[row + _COLD_AT] - unused * m[row + COST]) & CLOCK_MASK
            account = m[COILS] + m[row + ACCOUNT]
            heat = m[account + HEAT] - unused * m[row + PULSE_HEAT]
            m[account + HEAT] = heat if heat > 0 else 0
        m[row + UNTIL] = now
    if not keep_hold:
        m[row + _HOLDING] = 0
        if m[row + PHASE] == _HOLD_HIGH:
            m[row + UNTIL] = now


@micropython.viper
def step(memory: object):
    """Moves on each coil whose phase has run out. It must follow every `request` and `release` before any is due."""
    m = ptr32(memory)
    row = m[COILS]
    end = m[COILS_END]
    now = m[NOW]
    blocked = m[STALE] | m[INHIBIT] | m[SHUTDOWN]
    while row < end:
        if m[row + PHASE]:
            account = m[COILS] + m[row + ACCOUNT]
            left = (m[row + UNTIL] - now) & CLOCK_MASK
            if blocked or not left or left > FAR:
                phase = m[row + PHASE]
                if phase == PULSING:
                    m[row + _RESTED_AT] = (now + m[row + _REST]) & CLOCK_MASK
                if m[row + _LOW] and phase != _HOLD_LOW:
                    phase = _HOLD_LOW
                    left = m[row + _LOW]
                else:
                    phase = _HOLD_HIGH
                    left = m[row + _HIGH]
                hold = m[row + _HOLDING]
                if blocked:
                    if hold == TIMED_HOLD:
                        post(memory, HOLD_INTERRUPTED, (row - m[COILS]) // COIL_WORDS)
                    hold = 0
                if hold == TIMED_HOLD and m[row + _LONGEST_HOLD]:
                    if left > m[row + _HOLD_LEFT]:
                        left = m[row + _HOLD_LEFT]
                    m[row + _HOLD_LEFT] -= left
                    if not left:
                        hold = 0
                        post(memory, HELD_TOO_LONG, (row - m[COILS]) // COIL_WORDS)
                if hold and phase == _HOLD_HIGH:
                    if m[account + HEAT] + m[row + HIGH_HEAT] > HEAT_LIMIT:
                        hold = 0
                        post(memory, OVERHEATED, (row - m[COILS]) // COIL_WORDS)
                    else:
                        m[account + HEAT] += m[row + HIGH_HEAT]
                if not hold:
                    phase = _OFF
                    left = 0
                m[row + _HOLDING] = hold
                m[row + PHASE] = phase
                m[row + UNTIL] = (now + left) & CLOCK_MASK
                levels = m[m[row + WORD]] | m[row + BIT]
                m[m[row + WORD]] = levels if phase == _HOLD_HIGH else levels ^ m[row + BIT]
                if (m[UPKEEP_AT] - now) & CLOCK_MASK > COOLING_SCANS:
                    m[UPKEEP_AT] = (now + COOLING_SCANS) & CLOCK_MASK
            if left and left < m[ACT_WAIT]:
                m[ACT_WAIT] = left
            if m[account + HEAT] > m[account + HEAT_MARK]:
                m[account + HEAT_MARK] = CLOCK_MASK
                post(memory, WARMER, 0)
        row += COIL_WORDS


@micropython.viper
def harm_of_a_pause(memory: object) -> int:
    """The worst that would come of leaving the outputs as they are for the next few scans, or 0."""
    m = ptr32(memory)
    row = m[COILS]
    worst = 0
    while row < m[COILS_END]:
        if m[row + PHASE] and (m[row + UNTIL] - m[NOW]) & CLOCK_MASK < _PAUSE_SCANS:
            if m[row + PHASE] == PULSING:
                return PULSE_IS_ENDING
            if m[row + _LOW] and worst != _HOLD_WOULD_BE_LONG:
                worst = _HOLD_WOULD_BE_LONG if m[row + PHASE] == _HOLD_HIGH else _HOLD_WOULD_BE_LATE
        row += COIL_WORDS
    return worst
