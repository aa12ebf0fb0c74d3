"""Kickers (slingshots and bumpers): one pulse a closure, and a lock-out when they machine-gun.

Each hit adds to a backlog that drains at three hits a second. A ball rattling among the bumpers stays well inside it.
A switch that its own kick closes again does not, and stays locked out until it has been quiet for two seconds.
"""

from backbox.loading import boot_only
from backbox.reflex.events import MACHINE_GUN, OVERHEATED, post
from backbox.reflex.gate import GRANTED, HOT, request
from backbox.reflex.header import ACT_WAIT, CLOCK_MASK, KICKERS, KICKERS_END, NOW
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.tables import KickerRow


# A kicker:  | enabled | pulse | switch word, bit | level | hit_at | backlog | locked | coil | index | kicks | early |
ENABLED = const(0)
PULSE = const(1)  # scans
WORD = const(2)
BIT = const(3)
_LEVEL = const(4)  # the switch at the last step
_HIT_AT = const(5)
_BACKLOG = const(6)  # scans
_LOCKED = const(7)
COIL = const(8)
_INDEX = const(9)
KICKS = const(10)  # how many it has made
EARLY = const(11)  # 0, or one of the next two: see `early_kicks`
ROW_WORDS = const(12)

MAY_FIRE_EARLY = const(1)
FIRED_EARLY = const(2)  # its switch counts as closed until the debounce agrees, so that one closure is one hit
_BOUNCE_SCANS = const(16)  # or for this long

SCANS_PER_HIT = const(667)
MOST_HITS = const(14)  # beyond the allowance; `core/chatter.py` holds every switch to it
_LOCK_OUT_BACKLOG = const(MOST_HITS * SCANS_PER_HIT)
_RECOVERY_SCANS = const(4000)


@boot_only
def install(m: "list[int]", kickers: "list[KickerRow]", places: "list[int]", moments: "list[int]") -> None:
    m[KICKERS] = len(m)
    for index, kicker in enumerate(kickers):
        place = places[kicker["switch"]]
        moments.append(len(m) + _HIT_AT)
        m += [0, kicker["pulse"], place >> 4, 1 << (place & 15), 0, m[NOW], 0, 0, kicker["coil"], index, 0, 0]
    m[KICKERS_END] = len(m)


@micropython.viper
def step(memory: object):
    m = ptr32(memory)
    row = m[KICKERS]
    end = m[KICKERS_END]
    while row < end:
        level = m[m[row + WORD]] & m[row + BIT]
        if m[row + EARLY] == FIRED_EARLY:
            if level or (m[row + _LEVEL] and (m[NOW] - m[row + _HIT_AT]) & CLOCK_MASK > _BOUNCE_SCANS):
                m[row + EARLY] = MAY_FIRE_EARLY
            else:
                level = m[row + BIT]
                m[ACT_WAIT] = 0
        if level ^ m[row + _LEVEL]:
            m[row + _LEVEL] = level
            if level and m[row + ENABLED]:
                quiet = (m[NOW] - m[row + _HIT_AT]) & CLOCK_MASK
                m[row + _HIT_AT] = m[NOW]
                if m[row + _LOCKED] and quiet >= _RECOVERY_SCANS:
                    m[row + _LOCKED] = 0
                    m[row + _BACKLOG] = 0
                if not m[row + _LOCKED]:
                    backlog = m[row + _BACKLOG] - quiet
                    m[row + _BACKLOG] = (backlog if backlog > 0 else 0) + SCANS_PER_HIT
                    if m[row + _BACKLOG] > _LOCK_OUT_BACKLOG:
                        m[row + _LOCKED] = 1
                        post(memory, MACHINE_GUN, m[row + _INDEX])
                    else:
                        answer = int(request(memory, m[row + COIL], m[row + PULSE], 0))
                        if answer == GRANTED:
                            m[row + KICKS] = (m[row + KICKS] + 1) & CLOCK_MASK
                        elif answer == HOT:
                            post(memory, OVERHEATED, m[row + COIL])
        row += ROW_WORDS
