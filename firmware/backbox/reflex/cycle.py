"""One scan of the reflex: `sense`, `react`, write the outputs, then `observe`.

Each part leaves the number of scans that it can wait, so a quiet scan does next to nothing, and the host can pass
`scans` above 1 to jump to the first one that has work. Whoever changes the sample zeroes the sensors' waits.
"""

from backbox.reflex.flippers import grant
from backbox.reflex.flippers import step as step_flippers
from backbox.reflex.gate import step as step_gate
from backbox.reflex.kickers import step as step_kickers
from backbox.reflex.matrix import check as check_matrix
from backbox.reflex.requests import step as step_requests
from backbox.reflex.sensors import scan
from backbox.reflex.upkeep import run as run_upkeep
from backbox.viper import const, micropython, ptr32

_CLOCK_MASK = const(0x3FFFFFFF)
_FAR = const(0x100000)
_NOW = const(0)
_URGENT_WAIT = const(2)
_OTHER_WAIT = const(3)
_ACT_WAIT = const(4)
_REQUEST_HEAD = const(14)
_REQUEST_TAIL = const(15)
_MATRIX = const(27)
_UPKEEP_AT = const(32)


@micropython.viper
def sense(memory: object, scans: int):
    """Moves the clock on, and debounces the switches of flippers and kickers."""
    m = ptr32(memory)
    m[_NOW] = (m[_NOW] + scans) & _CLOCK_MASK
    if m[_MATRIX] and not (m[_URGENT_WAIT] and m[_OTHER_WAIT]):
        check_matrix(memory)
    if m[_URGENT_WAIT] > scans:
        m[_URGENT_WAIT] -= scans
    else:
        scan(memory, 1)


@micropython.viper
def react(memory: object, scans: int):
    """Does all that can change a coil."""
    m = ptr32(memory)
    if m[_ACT_WAIT] > scans:
        m[_ACT_WAIT] -= scans
        return
    m[_ACT_WAIT] = _FAR
    step_flippers(memory)
    step_kickers(memory)
    if m[_REQUEST_HEAD] != m[_REQUEST_TAIL]:
        step_requests(memory)
    step_gate(memory)
    grant(memory)
    wait = (m[_UPKEEP_AT] - m[_NOW]) & _CLOCK_MASK
    if wait < m[_ACT_WAIT]:
        m[_ACT_WAIT] = wait


@micropython.viper
def observe(memory: object, scans: int):
    """Debounces the switches that fire no coil, and does the upkeep when it is due."""
    m = ptr32(memory)
    if m[_OTHER_WAIT] > scans:
        m[_OTHER_WAIT] -= scans
    else:
        scan(memory, 0)
    if m[_NOW] == m[_UPKEEP_AT]:
        run_upkeep(memory)
