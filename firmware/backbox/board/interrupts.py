"""The hard interrupt that runs the reflex, once a scan.

The buttons' interrupt outranks it. The scan masks that one only for a few stores, with no call among them: a call
goes through MicroPython's code in flash.
"""

from array import array

from machine import mem32

from backbox.board import outputs, programs, registers, stack
from backbox.board.sampler import HISTORY_SCANS
from backbox.loading import boot_only
from backbox.reflex.cycle import observe, react, sense
from backbox.reflex.events import SCANS_LOST, post
from backbox.reflex.header import (
    ACT_WAIT,
    EVENT_HEAD,
    EVENT_TAIL,
    INHIBIT,
    METER,
    NOW,
    OTHER_WAIT,
    OUT_CHAIN_HIGH,
    OUT_CHAIN_LOW,
    OUT_GPIO,
    SAMPLE,
    SHUTDOWN,
    STALE,
    URGENT_WAIT,
)
from backbox.reflex.meter import QUIET
from backbox.reflex.raw_log import note
from backbox.reflex.reasons import MAIN_LOOP_SILENT
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.board.sampler import Sampler
    from backbox.reflex.control import Reflex
    from backbox.tables import Compiled


# The scan's own words. First the state:
SILENT_SCANS = const(0)  # since the main loop last showed that it is alive
_POWER = const(1)  # the heartbeat and chain enable bits, as they are on the pins
# Then what never changes:
RING_START = const(2)  # the first sample, in words of the reflex's memory
RING_WORDS = const(3)
RING_ADDRESS = const(4)
SAMPLE_WORDS = const(5)
_GPIO_SWITCHES = const(6)  # the bits of a sample's first word that are switches
_HEARTBEAT_BIT = const(7)
_CHAIN_ENABLE_BIT = const(8)
PIN_IRQ_BIT = const(9)
_GUARD_FEED = const(10)
# And the addresses of registers:
DMA_WRITE_ADDRESS = const(11)
NVIC_ENABLE = const(12)
NVIC_DISABLE = const(13)
_GUARD_FIFO = const(14)
_REASON = const(15)
# For lamps, which stay lit while the coils are only inhibited:
_LAMPS_ON = const(16)  # their enable bit, as it is on the pins
_LAMP_ENABLE_BIT = const(17)
_LAMP_SCANS = const(18)  # between two sendings, less 1
# For current sensing:
_ADC = const(19)  # its control register, which its result follows
_READ_CURRENT = const(20)
_EXCUSED_SCANS = const(21)  # more that it may fall behind, while the journal is being written
LOOK_WORDS = const(22)  # that come before each sample in the ring
_WORDS = const(23)

# The words that it shares with the buttons' routine. It masks that to change more than one of these:
PRESSED = const(0)  # the pins that the routine has found pressed
FIRED = const(1)  # not 0: the routine has set bits that the gate has yet to book
ON_PINS = const(2)  # the three words that were last sent to the outputs
SCANNED_US = const(5)  # the timer at the last fresh scan
# It leaves these alone:
BUTTONS = const(6)
ACTIVE_LOW = const(7)
EDGES = const(8)  # four words
MOST_AGE_US = const(12)
CHAIN_EMPTY = const(13)  # 0 on a machine with no chain
FIRST_ROW = const(14)  # this and the rest are addresses
ROWS_END = const(15)
PIN_EVENTS = const(16)
TIMER_US = const(17)
GPIO_IN = const(18)
PINS_FIFO = const(19)
CHAIN_FIFO = const(20)
CHAIN_STATUS = const(21)
_SHARED_WORDS = const(22)

_FRESH_US = const(1200)  # a press is taken only this soon after a scan, which proves the reflex alive
_SILENCE_LIMIT_SCANS = const(1000)
_STALE_SCANS = const(3)  # this far behind, the guard has dropped the outputs
_PAUSE_SCANS = const(7)
_PAUSE_FEED = const(30)  # the guard's rounds in that time
_HISTORY_US = const(449_000)

state = array("I", bytes(4 * _WORDS))
shared = array("I", bytes(4 * _SHARED_WORDS))
_memory: object = None
_send_lamps: "Callable[[], object]" = bool
_meter: "Any" = None
_book_presses: "Any" = None
_kick_at_the_sample: "Any" = None
_kick_at_the_look: "Any" = None


@micropython.viper
def _on_scan(_machine: object):
    s = ptr32(state)
    m = ptr32(_memory)
    b = ptr32(shared)
    memory = _memory
    gap_us = ptr32(b[TIMER_US])[0] - b[SCANNED_US]
    overrun = gap_us < 0 or gap_us > _HISTORY_US
    if overrun and not m[STALE]:
        post(memory, SCANS_LOST, 0)
    words = s[LOOK_WORDS] + s[SAMPLE_WORDS]
    backlog = -1
    while True:
        before = m[SAMPLE]
        sample = before + words
        if sample == s[RING_START] + s[RING_WORDS]:
            sample = s[RING_START]
        behind = ((ptr32(s[DMA_WRITE_ADDRESS])[0] - s[RING_ADDRESS]) >> 2) + s[RING_START] - sample
        if behind < 0:
            behind += s[RING_WORDS]
        if behind < words or behind == s[RING_WORDS]:
            return
        m[SAMPLE] = sample
        moved = (m[sample] ^ m[before]) & s[_GPIO_SWITCHES]
        word = 1
        while word < s[SAMPLE_WORDS]:
            moved |= m[sample + word] ^ m[before + word]
            word += 1
        if moved:
            m[URGENT_WAIT] = 0
            m[OTHER_WAIT] = 0

        stale = int(overrun or behind >= (_STALE_SCANS + s[_EXCUSED_SCANS]) * words)
        if backlog < 0:
            backlog = behind if s[_EXCUSED_SCANS] else 0
        late = int(backlog >= 2 * words and stale == 0)  # the outputs wait for the sample at which the pause ended
        backlog = backlog - words if late else 0
        overrun = False
        if stale != m[STALE]:
            m[STALE] = stale
            m[ACT_WAIT] = 0
        if not (m[INHIBIT] or stale):  # a save or a stall may hold the main loop up for longer, with the coils off
            s[SILENT_SCANS] += 1
        if s[SILENT_SCANS] > _SILENCE_LIMIT_SCANS and not m[SHUTDOWN]:
            m[SHUTDOWN] = MAIN_LOOP_SILENT
            m[ACT_WAIT] = 0
            ptr32(s[_REASON])[0] = MAIN_LOOP_SILENT

        if s[LOOK_WORDS] and m[URGENT_WAIT] <= 1 and not late:
            _kick_at_the_sample(memory)
        if b[PRESSED] and not late:
            _book_presses(memory)  # before the clock moves, so that the kick is never longer than its pulse
        if m[METER]:
            ptr32(s[_ADC])[0] = s[_READ_CURRENT]  # it takes 2 us, which is less than a call
        sense(memory, 1)
        if m[METER] and not (stale | late):
            any_on = m[OUT_GPIO] | m[OUT_CHAIN_LOW] | m[OUT_CHAIN_HIGH]
            if any_on or ptr32(s[_ADC])[1] >= m[m[METER] + QUIET]:
                _meter(memory, 0)
        react(memory, 1)
        if late:
            observe(memory, 1)
            if moved:
                note(memory)
            continue

        # A kick that began during this scan is booked too, or these levels would end it. Each grant fires once.
        ptr32(s[NVIC_DISABLE])[0] = s[PIN_IRQ_BIT]
        while b[FIRED]:
            ptr32(s[NVIC_ENABLE])[0] = s[PIN_IRQ_BIT]
            _book_presses(memory)
            ptr32(s[NVIC_DISABLE])[0] = s[PIN_IRQ_BIT]
        live = (stale | m[INHIBIT] | m[SHUTDOWN]) == 0
        s[_POWER] = s[_POWER] ^ s[_HEARTBEAT_BIT] if live else 0
        if stale | m[SHUTDOWN]:
            s[_LAMPS_ON] = 0
        if live or s[_LAMPS_ON]:
            ptr32(s[_GUARD_FIFO])[0] = s[_GUARD_FEED]
        b[ON_PINS] = m[OUT_GPIO] | s[_POWER] | s[_LAMPS_ON] if live else s[_LAMPS_ON]
        b[ON_PINS + 1] = m[OUT_CHAIN_LOW]
        b[ON_PINS + 2] = m[OUT_CHAIN_HIGH]
        ptr32(b[PINS_FIFO])[0] = b[ON_PINS]
        # The chain is written every scan, which also mends any bit that noise has flipped.
        if ptr32(b[CHAIN_STATUS])[0] & b[CHAIN_EMPTY]:
            ptr32(b[CHAIN_FIFO])[0] = m[OUT_CHAIN_HIGH] << 8
            ptr32(b[CHAIN_FIFO])[0] = m[OUT_CHAIN_LOW] << 8
        ptr32(s[NVIC_ENABLE])[0] = s[PIN_IRQ_BIT]
        if live:
            s[_POWER] |= s[_CHAIN_ENABLE_BIT]  # only after the chain has been given known levels
        if not stale:
            b[SCANNED_US] = ptr32(b[TIMER_US])[0]
        if s[LOOK_WORDS] and m[URGENT_WAIT] == 1:
            _kick_at_the_look(memory)
        observe(memory, 1)
        if moved:
            note(memory)
        if s[_LAMP_ENABLE_BIT] and not (stale | m[SHUTDOWN] | m[NOW] & s[_LAMP_SCANS]):
            _send_lamps()
            s[_LAMPS_ON] = s[_LAMP_ENABLE_BIT]


@micropython.asm_thumb
def _wait_for_interrupt() -> int:  # type: ignore[return]
    wfi()  # type: ignore[name-defined]  # noqa: F821


@micropython.viper
def sleep(most_scans: int):
    """Sleeps until there is an event, or an interrupt other than the scan's, or `most_scans` have passed."""
    m = ptr32(_memory)
    while most_scans > 0 and m[EVENT_HEAD] == m[EVENT_TAIL]:
        before = m[NOW]
        _wait_for_interrupt()
        if m[NOW] == before:
            return
        most_scans -= 1


@boot_only
def _set_priority(irq: int, priority: int) -> None:
    address, shift = registers.NVIC_PRIORITY + (irq & ~3), 8 * (irq & 3)
    mem32[address] = mem32[address] & ~(0xFF << shift) | priority << shift


@boot_only
def attach(table: "Compiled", reflex: "Reflex", sampler: "Sampler", chain_enable_bit: int) -> None:
    global _memory
    _memory = reflex.memory
    for word, value in (
        (RING_START, reflex.history),
        (RING_WORDS, HISTORY_SCANS * (reflex.look_words + table["sample_words"])),
        (LOOK_WORDS, reflex.look_words),
        (RING_ADDRESS, sampler.start_address),
        (SAMPLE_WORDS, table["sample_words"]),
        (_GPIO_SWITCHES, sum(1 << position for position in table["switches"]["position"] if position < 32)),
        (_HEARTBEAT_BIT, 1 << table["board"]["heartbeat"]),
        (_CHAIN_ENABLE_BIT, chain_enable_bit),
        (PIN_IRQ_BIT, 1 << registers.PIN_IRQ),
        (_GUARD_FEED, programs.GUARD_FEED),
        (DMA_WRITE_ADDRESS, sampler.write_address_register),
        (NVIC_ENABLE, registers.NVIC_ENABLE),
        (NVIC_DISABLE, registers.NVIC_DISABLE),
        (_GUARD_FIFO, outputs.GUARD_FIFO),
        (_REASON, registers.WATCHDOG_SCRATCH),
    ):
        state[word] = value
    shared[MOST_AGE_US], shared[TIMER_US] = _FRESH_US, registers.TIMER_US
    shared[PINS_FIFO], shared[CHAIN_FIFO] = outputs.PINS_FIFO, outputs.CHAIN_FIFO
    shared[CHAIN_STATUS] = registers.PIO0 + registers.PIO_FSTAT
    shared[CHAIN_EMPTY] = outputs.CHAIN_FIFO_EMPTY * table["board"]["has_output_chain"]
    _set_priority(registers.PIN_IRQ, 0x00)
    _set_priority(registers.SCAN_IRQ, 0x40)  # ahead of USB


@boot_only
def add_buttons(book_presses: "Callable[[object], object]") -> None:
    global _book_presses
    _book_presses = book_presses


@boot_only
def add_quick_kicks(at_the_sample: "Callable[[object], object]", at_the_look: "Callable[[object], object]") -> None:
    global _kick_at_the_sample, _kick_at_the_look
    _kick_at_the_sample, _kick_at_the_look = at_the_sample, at_the_look


@boot_only
def add_lamps(send: "Callable[[], object]", scans: int, enable_bit: int) -> None:
    """The scan calls `send` once in `scans`, which is a power of two."""
    global _send_lamps
    _send_lamps, state[_LAMP_SCANS], state[_LAMP_ENABLE_BIT] = send, scans - 1, enable_bit


@boot_only
def add_meter(sample: "Callable[[object, int], object]", read_current: int) -> None:
    global _meter
    _meter, state[_ADC], state[_READ_CURRENT] = sample, registers.ADC, read_current


def start(sampler: "Sampler") -> None:
    shared[SCANNED_US] = mem32[shared[TIMER_US]] & 0xFFFFFFFF
    sampler.machine.irq(_on_scan, hard=True)
    stack.give_the_scan_its_share()


def expect_a_pause(expected: int) -> None:
    """Give it 1, and then 0. Between the two, the scans may stop for 3.5 ms and no coil or press is lost."""
    state[_GUARD_FEED] += _PAUSE_FEED if expected else -_PAUSE_FEED
    state[_EXCUSED_SCANS] = _PAUSE_SCANS * expected
    shared[MOST_AGE_US] = _FRESH_US + 500 * _PAUSE_SCANS * expected


def detach(sampler: "Sampler") -> None:
    sampler.stop()
