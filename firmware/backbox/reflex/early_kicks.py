"""Fires a kicker half a scan sooner, from a look at its switch between two samples.

    look     sample     look     sample
    -0.25      0        0.25      0.5 ms

Two samples in a row close a switch. A look, a sample and the next look span the same 0.5 ms, and so rule out the same
spikes. When all three find a kicker's switch closed, it fires without waiting for the second sample. Events still come
from the samples alone.

A look is the first words of a sample, as far as the last kicker's switch. Looks can double the history ring, so only a
Pico 2 takes them.
"""

from backbox.loading import boot_only
from backbox.reflex.header import KICKERS, KICKERS_END, MATRIX
from backbox.reflex.kickers import BIT, EARLY, FIRED_EARLY, MAY_FIRE_EARLY, ROW_WORDS, WORD
from backbox.reflex.sensors import INVERT, RAW, SAMPLE_WORD, SHIFT, STATE
from backbox.viper import micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.tables import Compiled


@boot_only
def install(m: "list[int]", table: "Compiled") -> int:
    """Returns the number of words in a look, or 0 if none is needed.

    A matrix takes too long to read twice. A kickback is left out, since it must have its switch's event for each kick.
    """
    switches, words = table["switches"], 0
    for index, kicker in enumerate(table["kickers"]):
        if switches["close_scans"][kicker["switch"]] == 2 and kicker.get("automatic", True) and not m[MATRIX]:
            m[m[KICKERS] + index * ROW_WORDS + EARLY] = MAY_FIRE_EARLY
            words = max(words, (switches["position"][kicker["switch"]] >> 5) + 1)
    return words


@micropython.viper
def find(memory: object, before: int, after: int) -> int:
    """Whether a kicker's switch is closing in the last scan's sample, and is closed in the look at `before`.

    Given the look at `after` too, it marks those that are still closed, for `kickers.step` to fire. Until that look has
    been taken, give it 0.
    """
    m = ptr32(memory)
    row = m[KICKERS]
    found = 0
    while row < m[KICKERS_END]:
        lane = m[row + WORD] - STATE
        closed = m[lane + RAW] & (m[lane + STATE] ^ 0xFFFF) & m[row + BIT]
        if closed and m[row + EARLY] == MAY_FIRE_EARLY:
            closed &= m[before + m[lane + SAMPLE_WORD]] >> m[lane + SHIFT] ^ m[lane + INVERT]
            if after:
                closed &= m[after + m[lane + SAMPLE_WORD]] >> m[lane + SHIFT] ^ m[lane + INVERT]
                if closed:
                    m[row + EARLY] = FIRED_EARLY
            found |= closed
        row += ROW_WORDS
    return found
