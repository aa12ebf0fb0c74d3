"""The ring that carries events from the reflex to the main loop.

    word 0:  age << 16 | kind << 8 | index     age: scans since the first contact
    word 1:  the scan that noticed it

It lies from EVENTS up to RAW_LOG, and its head and tail are addresses.

Only the scan writes here, never the pin interrupt. A full ring drops the new event and counts it.
"""

from backbox.reflex.header import EVENT_HEAD, EVENT_TAIL, EVENTS, EVENTS_LOST, NOW, RAW_LOG
from backbox.viper import const, micropython, ptr32

EXITED = const(0)  # index: a switch
ENTERED = const(1)
EOS_MISSING = const(2)  # index: a flipper
KNOCKED_DOWN = const(3)
MACHINE_GUN = const(4)  # index: a kicker
OVERHEATED = const(5)  # index: a coil
SCANS_LOST = const(6)
SHORTED_LINE = const(7)  # index: a line of the matrix
STUCK_BUTTON = const(8)  # index: a flipper
HELD_TOO_LONG = const(9)  # index: a coil
HOLD_DEFERRED = const(10)  # index: a coil that was resting or blocked, and so did not take its hold
HOLD_INTERRUPTED = const(11)  # index: a coil
METERED = const(12)  # the meter has tripped, or has caught a pulse
WARMER = const(13)  # a coil's heat has passed its mark
KIND_COUNT = const(14)

# The ring holds a 400 ms stall at 500 edges a second, and every switch of the machine closing and opening on top.
STALL_WORDS = const(2 * 256)
SWITCH_WORDS = const(2 * 2)


@micropython.viper
def post(memory: object, kind: int, index: int):
    m = ptr32(memory)
    head = m[EVENT_HEAD]
    after = head + 2
    if after == m[RAW_LOG]:
        after = m[EVENTS]
    if after == m[EVENT_TAIL]:
        m[EVENTS_LOST] += 1
    else:
        m[head] = kind << 8 | index
        m[head + 1] = m[NOW]
        m[EVENT_HEAD] = after
