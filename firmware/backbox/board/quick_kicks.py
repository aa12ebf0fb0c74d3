"""The scan's short cuts to a kicker's coil, on a board that takes looks between its samples.

Each runs the kickers through the gate as usual, and sends their outputs at once, ahead of the rest of the scan's work.
"""

from backbox.board import interrupts
from backbox.board.interrupts import (
    CHAIN_EMPTY,
    CHAIN_FIFO,
    CHAIN_STATUS,
    DMA_WRITE_ADDRESS,
    LOOK_WORDS,
    NVIC_DISABLE,
    NVIC_ENABLE,
    ON_PINS,
    PIN_IRQ_BIT,
    PINS_FIFO,
    RING_ADDRESS,
    RING_START,
    RING_WORDS,
    SAMPLE_WORDS,
    TIMER_US,
    shared,
    state,
)
from backbox.loading import boot_only
from backbox.reflex.early_kicks import find
from backbox.reflex.header import CLOCK_MASK, NOW, OUT_CHAIN_HIGH, OUT_CHAIN_LOW, OUT_GPIO, SAMPLE, SCAN_US
from backbox.reflex.kickers import step as step_kickers
from backbox.viper import const, micropython, ptr32

_CHAIN_TRIES = const(100)  # far longer than the chain takes to shift


@micropython.viper
def _kick(memory: object):
    """It only adds the new kicks to what is on the pins. The next `react` steps the gate."""
    m = ptr32(memory)
    b = ptr32(shared)
    s = ptr32(state)
    pins = m[OUT_GPIO]
    low = m[OUT_CHAIN_LOW]
    high = m[OUT_CHAIN_HIGH]
    step_kickers(memory)
    pins ^= m[OUT_GPIO]
    low ^= m[OUT_CHAIN_LOW]
    high ^= m[OUT_CHAIN_HIGH]
    tries = _CHAIN_TRIES if pins | low | high else 0
    while tries:  # a flipper's press may have just filled the chain's FIFO
        tries -= 1
        ptr32(s[NVIC_DISABLE])[0] = s[PIN_IRQ_BIT]
        b[ON_PINS] |= pins
        b[ON_PINS + 1] |= low
        b[ON_PINS + 2] |= high
        ptr32(b[PINS_FIFO])[0] = b[ON_PINS]
        if not low | high:
            tries = 0
        elif ptr32(b[CHAIN_STATUS])[0] & b[CHAIN_EMPTY]:
            ptr32(b[CHAIN_FIFO])[0] = b[ON_PINS + 2] << 8
            ptr32(b[CHAIN_FIFO])[0] = b[ON_PINS + 1] << 8
            tries = 0
        ptr32(s[NVIC_ENABLE])[0] = s[PIN_IRQ_BIT]


@micropython.viper
def _kick_at_the_sample(memory: object):
    """Call it before `sense`. It fires the kickers whose switches that is about to close, by the clock it will set."""
    m = ptr32(memory)
    if int(find(memory, m[SAMPLE], m[SAMPLE])):
        now = m[NOW]
        m[NOW] = (now + 1) & CLOCK_MASK
        _kick(memory)
        m[NOW] = now


@micropython.viper
def _kick_at_the_look(memory: object):
    """If a kicker may fire at the look after this scan's sample, it waits for that look."""
    m = ptr32(memory)
    s = ptr32(state)
    before = m[SAMPLE] - s[LOOK_WORDS]
    if not int(find(memory, before, 0)):
        return
    first = s[RING_START] - s[LOOK_WORDS]
    after = m[SAMPLE] + s[SAMPLE_WORDS]
    if after == first + s[RING_WORDS]:
        after = first
    timer = ptr32(ptr32(shared)[TIMER_US])
    start_us = timer[0]
    taken = 0
    while taken < s[LOOK_WORDS] or taken == s[RING_WORDS]:
        if timer[0] - start_us > SCAN_US:
            return
        taken = ((ptr32(s[DMA_WRITE_ADDRESS])[0] - s[RING_ADDRESS]) >> 2) + first - after
        if taken < 0:
            taken += s[RING_WORDS]
    if int(find(memory, before, after)):
        _kick(memory)


@boot_only
def attach() -> None:
    interrupts.add_quick_kicks(_kick_at_the_sample, _kick_at_the_look)
