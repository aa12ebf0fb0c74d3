"""The reflex's slow work: it lets the windings cool, and keeps stored times from wrapping round to the present.

It runs twice a second while any winding is warm, and otherwise every nine minutes.
"""

from backbox.viper import const, micropython, ptr32

_CLOCK_MASK = const(0x3FFFFFFF)
_FAR = const(0x100000)
_OLDEST_SCANS = const(0x10000000)
_NOW = const(0)
_COILS = const(19)
_COILS_END = const(20)
_MOMENTS = const(30)
_MOMENTS_END = const(31)
_UPKEEP_AT = const(32)
_HEAT = const(6)
_COOLING = const(18)
_COIL_WORDS = const(19)
_COOLING_SCANS = const(1000)


def install(m: "list[int]", moments: "list[int]") -> None:
    """`moments` are the addresses of the times that may be left unused for days."""
    m[_MOMENTS] = len(m)
    m += moments
    m[_MOMENTS_END] = len(m)
    m[_UPKEEP_AT] = (m[_NOW] + _FAR) & _CLOCK_MASK


@micropython.viper
def run(memory: object):
    m = ptr32(memory)
    at = m[_COILS]
    now = m[_NOW]
    wait = _FAR
    while at < m[_COILS_END]:
        if m[at + _HEAT] >> 16:
            m[at + _HEAT] -= (m[at + _HEAT] >> 16) * m[at + _COOLING]
            wait = _COOLING_SCANS
        at += _COIL_WORDS
    m[_UPKEEP_AT] = (now + wait) & _CLOCK_MASK
    at = m[_MOMENTS]
    while at < m[_MOMENTS_END]:
        age = (now - m[m[at]]) & _CLOCK_MASK
        if age > _OLDEST_SCANS and age < 2 * _OLDEST_SCANS:  # beyond that it is in the future
            m[m[at]] = (now - _OLDEST_SCANS) & _CLOCK_MASK
        at += 1
