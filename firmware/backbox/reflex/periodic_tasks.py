"""The reflex's slow work: it lets the windings cool, and keeps stored times from wrapping round to the present.

It runs twice a second while any winding is warm, and otherwise every nine minutes.
"""

from backbox.loading import boot_only
from backbox.reflex.gate import COIL_WORDS, COOLING, COOLING_SCANS, HEAT
from backbox.reflex.header import CLOCK_MASK, COILS, COILS_END, FAR, MOMENTS, MOMENTS_END, NOW, OLDEST_SCANS, UPKEEP_AT
from backbox.viper import micropython, ptr32


@boot_only
def install(m: "list[int]", moments: "list[int]") -> None:
    """`moments` are the addresses of the times that may be left unused for days."""
    m[MOMENTS] = len(m)
    m += moments
    m[MOMENTS_END] = len(m)
    m[UPKEEP_AT] = (m[NOW] + FAR) & CLOCK_MASK


@micropython.viper
def run(memory: object):
    m = ptr32(memory)
    at = m[COILS]
    now = m[NOW]
    wait = FAR
    while at < m[COILS_END]:
        if m[at + HEAT] >> 16:
            m[at + HEAT] -= (m[at + HEAT] >> 16) * m[at + COOLING]
            wait = COOLING_SCANS
        at += COIL_WORDS
    m[UPKEEP_AT] = (now + wait) & CLOCK_MASK
    at = m[MOMENTS]
    while at < m[MOMENTS_END]:
        age = (now - m[m[at]]) & CLOCK_MASK
        if age > OLDEST_SCANS and age < 2 * OLDEST_SCANS:  # beyond that it is in the future
            m[m[at]] = (now - OLDEST_SCANS) & CLOCK_MASK
        at += 1
