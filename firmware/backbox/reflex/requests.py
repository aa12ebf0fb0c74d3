"""The ring that carries the main loop's coil requests to the gate, which only the reflex may touch.

one word:  pulse scans << 16 | action << 8 | coil
"""

from backbox.reflex.events import HOLD_DEFERRED, OVERHEATED, post
from backbox.reflex.gate import HOT, RESTING, TIMED_HOLD, release, request
from backbox.reflex.header import ACT_WAIT, INHIBIT, REQUEST_HEAD, REQUEST_TAIL, REQUESTS, SHUTDOWN, STALE
from backbox.viper import const, micropython, ptr32

PULSE = const(0)
HOLD = const(1)
RELEASE = const(2)

SLOTS = const(64)


_MOST_PER_SCAN = const(2)  # the kickers' outputs wait while these run


def send(m: "list[int]", action: int, coil: int, pulse_scans: int) -> None:
    """Queues a request for the next scan. The last slots are kept for releases, which must never be lost."""
    head = m[REQUEST_HEAD]
    queued = (head - m[REQUEST_TAIL]) % SLOTS
    if queued >= (SLOTS - 1 if action == RELEASE else SLOTS - 16):
        raise RuntimeError("too many coil requests at once: spread them out with a timer")
    m[m[REQUESTS] + head] = pulse_scans << 16 | action << 8 | coil
    m[REQUEST_HEAD] = (head + 1) % SLOTS
    m[ACT_WAIT] = 0


@micropython.viper
def step(memory: object):
    m = ptr32(memory)
    blocked = m[STALE] | m[INHIBIT] | m[SHUTDOWN]
    for _ in range(SLOTS if blocked else _MOST_PER_SCAN):  # nothing fires late
        tail = m[REQUEST_TAIL]
        if tail == m[REQUEST_HEAD]:
            return
        word = m[m[REQUESTS] + tail]
        m[REQUEST_TAIL] = (tail + 1) & (SLOTS - 1)
        action = word >> 8 & 0xFF
        answer = RESTING
        if action == RELEASE:
            release(memory, word & 0xFF, 0)
        elif not blocked:
            answer = int(request(memory, word & 0xFF, word >> 16, TIMED_HOLD if action == HOLD else 0))
        if answer == HOT:
            post(memory, OVERHEATED, word & 0xFF)
        elif answer == RESTING and action == HOLD:
            post(memory, HOLD_DEFERRED, word & 0xFF)
    m[ACT_WAIT] = 0
