"""The ring that carries the main loop's coil requests to the gate, which only the reflex may touch.

one word:  pulse scans << 16 | action << 8 | coil
"""

from backbox.reflex.events import post
from backbox.reflex.gate import release, request
from backbox.viper import const, micropython, ptr32

PULSE = const(0)
HOLD = const(1)
RELEASE = const(2)

SLOTS = const(64)

_ACT_WAIT = const(4)
_STALE = const(5)
_INHIBIT = const(6)
_SHUTDOWN = const(7)
_REQUEST_HEAD = const(14)
_REQUEST_TAIL = const(15)
_REQUESTS = const(26)
_TIMED_HOLD = const(1)
_RESTING = const(1)
_HOT = const(2)
_OVERHEATED = const(5)
_HOLD_DEFERRED = const(10)

_MOST_PER_SCAN = const(2)  # the kickers' outputs wait while these run


def send(m: "list[int]", action: int, coil: int, pulse_scans: int) -> None:
    """Queues a request for the next scan. The last slots are kept for releases, which must never be lost."""
    head = m[_REQUEST_HEAD]
    queued = (head - m[_REQUEST_TAIL]) % SLOTS
    if queued >= (SLOTS - 1 if action == RELEASE else SLOTS - 16):
        raise RuntimeError("too many coil requests at once: spread them out with a timer")
    m[m[_REQUESTS] + head] = pulse_scans << 16 | action << 8 | coil
    m[_REQUEST_HEAD] = (head + 1) % SLOTS
    m[_ACT_WAIT] = 0


@micropython.viper
def step(memory: object):
    m = ptr32(memory)
    blocked = m[_STALE] | m[_INHIBIT] | m[_SHUTDOWN]
    for _ in range(SLOTS if blocked else _MOST_PER_SCAN):  # nothing fires late
        tail = m[_REQUEST_TAIL]
        if tail == m[_REQUEST_HEAD]:
            return
        word = m[m[_REQUESTS] + tail]
        m[_REQUEST_TAIL] = (tail + 1) & (SLOTS - 1)
        action = word >> 8 & 0xFF
        answer = _RESTING
        if action == RELEASE:
            release(memory, word & 0xFF, 0)
        elif not blocked:
            answer = int(request(memory, word & 0xFF, word >> 16, _TIMED_HOLD if action == HOLD else 0))
        if answer == _HOT:
            post(memory, _OVERHEATED, word & 0xFF)
        elif answer == _RESTING and action == HOLD:
            post(memory, _HOLD_DEFERRED, word & 0xFF)
    m[_ACT_WAIT] = 0
