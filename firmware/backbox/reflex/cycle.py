"""One scan of the reflex: `sense`, `react`, write the outputs, then `observe`.

Each part leaves the number of scans that it can wait, so a quiet scan does next to nothing, and the host can pass
`scans` above 1 to jump to the first one that has work. Whoever changes the sample zeroes the sensors' waits.
"""

from backbox.reflex.gate import step as step_gate
from backbox.reflex.header import (
    ACT_WAIT,
    CLOCK_MASK,
    FAR,
    FLIPPERS,
    MATRIX,
    NOW,
    OTHER_WAIT,
    REQUEST_HEAD,
    REQUEST_TAIL,
    UPKEEP_AT,
    URGENT_WAIT,
)
from backbox.reflex.kickers import step as step_kickers
from backbox.reflex.periodic_tasks import run as run_upkeep
from backbox.reflex.requests import step as step_requests
from backbox.reflex.sensors import scan
from backbox.viper import micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


# `Reflex` puts the real ones here, on a machine that has a matrix or flippers. No other machine loads their code.
check_matrix: "Callable[[object], object]" = bool
step_flippers: "Callable[[object], object]" = bool
grant: "Callable[[object], object]" = bool


@micropython.viper
def sense(memory: object, scans: int):
    """Moves the clock on, and debounces the switches of flippers and kickers."""
    m = ptr32(memory)
    m[NOW] = (m[NOW] + scans) & CLOCK_MASK
    if m[MATRIX] and not (m[URGENT_WAIT] and m[OTHER_WAIT]):
        check_matrix(memory)
    if m[URGENT_WAIT] > scans:
        m[URGENT_WAIT] -= scans
    else:
        scan(memory, 1)


@micropython.viper
def react(memory: object, scans: int):
    """Does all that can change a coil."""
    m = ptr32(memory)
    if m[ACT_WAIT] > scans:
        m[ACT_WAIT] -= scans
        return
    m[ACT_WAIT] = FAR
    if m[FLIPPERS]:
        step_flippers(memory)
    step_kickers(memory)
    if m[REQUEST_HEAD] != m[REQUEST_TAIL]:
        step_requests(memory)
    step_gate(memory)
    if m[FLIPPERS]:
        grant(memory)
    wait = (m[UPKEEP_AT] - m[NOW]) & CLOCK_MASK
    if wait < m[ACT_WAIT]:
        m[ACT_WAIT] = wait


@micropython.viper
def observe(memory: object, scans: int):
    """Debounces the switches that fire no coil, and does the upkeep when it is due."""
    m = ptr32(memory)
    if m[OTHER_WAIT] > scans:
        m[OTHER_WAIT] -= scans
    else:
        scan(memory, 0)
    if m[NOW] == m[UPKEEP_AT]:
        run_upkeep(memory)
