"""Sensor buffers: raw samples in, debounced `entered` and `exited` events out.

Switches are grouped in lanes of 16 bits of the sample. A lane holds its bits twice, as the last scan saw them and as
they stand debounced, and only the bits that moved or are still settling (the dirty ones) cost any work.

A switch changes state once it has read the new level for its closing or opening time without a break. The event is
dated at the first contact of that burst of bounces.
"""

from backbox.loading import boot_only
from backbox.reflex.events import ENTERED, post
from backbox.reflex.header import (
    ACT_WAIT,
    CLOCK_MASK,
    EVENT_HEAD,
    EVENT_TAIL,
    EVENTS,
    EVENTS_LOST,
    FAR,
    LANES,
    LANES_END,
    MATRIX,
    MATRIX_FIRST_POSITION,
    MATRIX_LANES,
    NOW,
    OTHER_WAIT,
    RAW_LOG,
    SAMPLE,
    URGENT_LANES_END,
    URGENT_WAIT,
    ZERO,
)
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.tables import SwitchColumns


# A lane:  | word | shift | mask | invert | raw | state | dirty | due | ignored | 16 slots |
SAMPLE_WORD = const(0)  # which word of the sample
SHIFT = const(1)  # which half of it
_MASK = const(2)  # the bits that have a switch
INVERT = const(3)  # the bits that read low when active
RAW = const(4)  # active in the last sample
STATE = const(5)  # active, debounced
_DIRTY = const(6)  # still settling
_DUE = const(7)  # the scan at which the first of those settles
_IGNORED = const(8)  # where the bits are that a shorted matrix line holds as they were
_SLOTS = const(9)  # where each bit's switch row is, in `_slot` order
_LANE_WORDS = const(25)

# A switch:  | settles_at | first_contact | to_close | to_open | index |
_SETTLES_AT = const(0)
_FIRST_CONTACT = const(1)
_TO_CLOSE = const(2)  # scans that must follow the first one at the new level
_TO_OPEN = const(3)
_INDEX = const(4)

_TO_FORGET = const(4)  # scans back at the old level, after which a contact was only a spike
_MAX_AGE = const(0x3FFF)
_DE_BRUIJN = const(0x09AF)  # times a single bit, it leaves a different number in bits 12 to 15 for each of the 16


@boot_only
def _slot(bit: int) -> int:
    return _SLOTS + (bit * _DE_BRUIJN >> 12 & 15)


@boot_only
def install(m: "list[int]", switches: "SwitchColumns", urgent: "set[int | None]") -> "list[int]":
    """Appends the lanes and rows. Returns each switch's place: the address of its debounced word << 4 | its bit."""
    positions = switches["position"]
    places = [0] * len(positions)
    m[LANES] = len(m)
    for is_urgent in (True, False):
        lanes: dict[int, int] = {}
        for index, position in enumerate(positions):
            if (index in urgent) == is_urgent:
                if position >> 4 not in lanes:
                    lanes[position >> 4] = len(m)
                    m += [position >> 5, position & 16] + [0] * (_LANE_WORDS - 2)
                    in_matrix = (position - MATRIX_FIRST_POSITION) >> 4
                    is_matrix = m[MATRIX] and 0 <= in_matrix < MATRIX_LANES
                    m[lanes[position >> 4] + _IGNORED] = m[MATRIX] + in_matrix if is_matrix else ZERO
                places[index] = (lanes[position >> 4] + STATE) << 4 | position & 15
        m[URGENT_LANES_END if is_urgent else LANES_END] = len(m)
    for index, place in enumerate(places):
        lane, bit = (place >> 4) - STATE, 1 << (place & 15)
        m[lane + _MASK] |= bit
        m[lane + INVERT] |= bit * switches["active_low"][index]
        m[lane + _slot(bit)] = len(m)
        m += [0, 0, switches["close_scans"][index] - 1, switches["open_scans"][index] - 1, index]
    return places


@boot_only
def seed(m: "list[int]") -> None:
    """Takes the current sample as the state at power-on. What is already active then is no hit, and fires nothing."""
    for lane in range(m[LANES], m[LANES_END], _LANE_WORDS):
        sample = m[m[SAMPLE] + m[lane + SAMPLE_WORD]] >> m[lane + SHIFT]
        m[lane + RAW] = m[lane + STATE] = (sample ^ m[lane + INVERT]) & m[lane + _MASK]


@boot_only
def force(m: "list[int]", index: int, place: int, active: bool) -> None:
    """Sets a switch whose edges come already debounced. The caller keeps the sample in step."""
    lane, bit = (place >> 4) - STATE, 1 << (place & 15)
    if bool(m[lane + STATE] & bit) != active:
        m[lane + STATE] ^= bit
        post(m, int(active), index)
    m[lane + RAW] = m[lane + RAW] & ~bit | m[lane + STATE] & bit
    m[lane + _DIRTY] &= ~bit


@micropython.viper
def scan(memory: object, urgent: int):
    """Debounces the current sample, for the switches of flippers and kickers or for all the others."""
    m = ptr32(memory)
    row = 0  # viper keeps its first two locals in registers
    now = m[NOW]
    lane = m[LANES] if urgent else m[URGENT_LANES_END]
    end = m[URGENT_LANES_END] if urgent else m[LANES_END]
    wait = FAR
    while lane < end:
        raw = (m[m[SAMPLE] + m[lane + SAMPLE_WORD]] >> m[lane + SHIFT] ^ m[lane + INVERT]) & m[lane + _MASK]
        raw ^= (raw ^ m[lane + STATE]) & m[m[lane + _IGNORED]]
        moved = raw ^ m[lane + RAW]
        dirty = m[lane + _DIRTY]
        if moved | dirty:
            state = m[lane + STATE]
            lane_wait = (m[lane + _DUE] - now) & CLOCK_MASK if dirty else FAR
            todo = moved
            if not lane_wait:
                todo |= dirty
                lane_wait = FAR
            while todo:
                bit = todo & (0 - todo)
                todo ^= bit
                row = m[lane + _SLOTS + (bit * _DE_BRUIJN >> 12 & 15)]
                if moved & bit:
                    if not dirty & bit:
                        dirty |= bit
                        m[row + _FIRST_CONTACT] = now
                    left = m[row + (_TO_CLOSE if raw & bit else _TO_OPEN)] if (raw ^ state) & bit else _TO_FORGET
                    m[row + _SETTLES_AT] = (now + left) & CLOCK_MASK
                else:
                    left = (m[row + _SETTLES_AT] - now) & CLOCK_MASK
                if left:
                    if left < lane_wait:
                        lane_wait = left
                    continue
                dirty ^= bit
                if (raw ^ state) & bit:
                    state ^= bit
                    # This is `events.post` written out: a call for each of 128 switches would outlast the scan.
                    head = m[EVENT_HEAD]
                    after = head + 2
                    if after == m[RAW_LOG]:
                        after = m[EVENTS]
                    if after == m[EVENT_TAIL]:
                        m[EVENTS_LOST] += 1
                    else:
                        age = (now - m[row + _FIRST_CONTACT]) & CLOCK_MASK
                        if age > _MAX_AGE:
                            age = _MAX_AGE
                        m[head] = age << 16 | (ENTERED << 8 if raw & bit else 0) | m[row + _INDEX]
                        m[head + 1] = now
                        m[EVENT_HEAD] = after
            if urgent and state != m[lane + STATE]:
                m[ACT_WAIT] = 0
            m[lane + RAW] = raw
            m[lane + STATE] = state
            m[lane + _DIRTY] = dirty
            if dirty:
                m[lane + _DUE] = (now + lane_wait) & CLOCK_MASK
                if lane_wait < wait:
                    wait = lane_wait
        lane += _LANE_WORDS
    m[URGENT_WAIT if urgent else OTHER_WAIT] = wait
