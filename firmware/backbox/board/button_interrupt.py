"""The flipper buttons' interrupt: a routine in RAM, straight on the vector table, so that it waits for no flash.

It filters out spikes, sets the output bits that the last scan granted, and notes the press for the next scan to book.
It is written in the Thumb instructions that both chips have, whose names `asm_thumb` supplies. Only a machine with
flippers loads it.
"""

# ruff: noqa: F821
# mypy: disable-error-code="name-defined, return, call-overload"

from array import array

from machine import mem32
from uctypes import addressof

from backbox.board import interrupts, registers
from backbox.board.interrupts import (
    ACTIVE_LOW,
    BUTTONS,
    CHAIN_EMPTY,
    CHAIN_FIFO,
    CHAIN_STATUS,
    EDGES,
    FIRED,
    FIRST_ROW,
    GPIO_IN,
    MOST_AGE_US,
    NVIC_DISABLE,
    NVIC_ENABLE,
    ON_PINS,
    PIN_EVENTS,
    PIN_IRQ_BIT,
    PINS_FIFO,
    PRESSED,
    ROWS_END,
    SCANNED_US,
    TIMER_US,
    state,
)
from backbox.board.interrupts import shared as words
from backbox.loading import boot_only
from backbox.reflex.flippers import FLIPPER_WORDS, GRANT, GRANTED_BITS, press
from backbox.reflex.header import FLIPPERS, FLIPPERS_END
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.tables import Compiled

_SPIKE_US = const(11)  # a button must stay closed for longer than this
_FALLING = const(4)
_RISING = const(8)

# ldr r0, [pc, 4];  ldr r1, [pc, 8];  bx r1;  and then those two words: `words`, and the routine.
_entry = array("I", (0x49024801, 0x00004708, 0, 0))
_vector = mem32[registers.VECTOR_TABLE_POINTER] + 4 * (16 + registers.PIN_IRQ)
_micropythons_handler = mem32[_vector]
_events_enabled = registers.PIN_EVENTS_ENABLED


@micropython.asm_thumb
def _routine() -> int:
    """Called from Python, it only returns the address of its handler, which expects `words` in r0."""
    mov(r0, pc)
    b(END)

    push({r4, r5, r6, r7, lr})
    ldr(r1, [r0, 4 * PIN_EVENTS])  # forget the edges first, so that a later one interrupts again
    ldr(r2, [r0, 4 * EDGES])
    str(r2, [r1, 0])
    ldr(r2, [r0, 4 * EDGES + 4])
    str(r2, [r1, 4])
    ldr(r2, [r0, 4 * EDGES + 8])
    str(r2, [r1, 8])
    ldr(r2, [r0, 4 * EDGES + 12])
    str(r2, [r1, 12])

    ldr(r1, [r0, 4 * TIMER_US])
    ldr(r2, [r1, 0])  # r2: the time at the start
    ldr(r3, [r0, 4 * SCANNED_US])
    sub(r3, r2, r3)
    ldr(r4, [r0, 4 * MOST_AGE_US])
    cmp(r3, r4)
    bhi(DONE)

    ldr(r4, [r0, 4 * BUTTONS])  # r4: the buttons that have been active throughout
    ldr(r5, [r0, 4 * GPIO_IN])
    ldr(r6, [r0, 4 * ACTIVE_LOW])
    label(FILTER)
    ldr(r7, [r1, 0])
    ldr(r3, [r5, 0])
    eor(r3, r6)
    and_(r4, r3)
    beq(DONE)
    sub(r7, r7, r2)
    cmp(r7, _SPIKE_US)
    bls(FILTER)
    ldr(r3, [r0, 4 * PRESSED])
    orr(r3, r4)
    str(r3, [r0, 4 * PRESSED])

    ldr(r5, [r0, 4 * ON_PINS])  # r5 to r7: the outputs
    ldr(r6, [r0, 4 * ON_PINS + 4])
    ldr(r7, [r0, 4 * ON_PINS + 8])
    ldr(r1, [r0, 4 * FIRST_ROW])
    ldr(r3, [r0, 4 * ROWS_END])
    label(FLIPPER)
    ldr(r2, [r1, 4 * GRANT])
    tst(r2, r4)
    beq(NEXT)
    str(r2, [r0, 4 * FIRED])
    ldr(r2, [r1, 4 * GRANTED_BITS])
    orr(r5, r2)
    ldr(r2, [r1, 4 * GRANTED_BITS + 4])
    orr(r6, r2)
    ldr(r2, [r1, 4 * GRANTED_BITS + 8])
    orr(r7, r2)
    label(NEXT)
    add(r1, 4 * FLIPPER_WORDS)
    cmp(r1, r3)
    bcc(FLIPPER)
    ldr(r2, [r0, 4 * FIRED])
    cmp(r2, 0)
    beq(DONE)

    ldr(r1, [r0, 4 * PINS_FIFO])
    str(r5, [r1, 0])
    str(r5, [r0, 4 * ON_PINS])
    str(r6, [r0, 4 * ON_PINS + 4])
    str(r7, [r0, 4 * ON_PINS + 8])
    ldr(r1, [r0, 4 * CHAIN_STATUS])  # the spike filter outlasts the scan's own words in this FIFO
    ldr(r1, [r1, 0])
    ldr(r2, [r0, 4 * CHAIN_EMPTY])
    tst(r1, r2)
    beq(DONE)
    ldr(r1, [r0, 4 * CHAIN_FIFO])
    mov(r2, 8)
    lsl(r7, r2)
    lsl(r6, r2)
    str(r7, [r1, 0])
    str(r6, [r1, 0])
    label(DONE)
    pop({r4, r5, r6, r7, pc})
    label(END)


@micropython.viper
def _book_presses(memory: object):
    s = ptr32(state)
    b = ptr32(words)
    ptr32(s[NVIC_DISABLE])[0] = s[PIN_IRQ_BIT]
    pins = b[PRESSED]
    b[PRESSED] = 0
    b[FIRED] = 0
    ptr32(s[NVIC_ENABLE])[0] = s[PIN_IRQ_BIT]
    press(memory, pins)


@boot_only
def attach(table: "Compiled", memory: "list[int]") -> None:
    """Call it after the scan's own `attach`. It takes over the pins' interrupt if there is a GPIO button."""
    interrupts.add_buttons(_book_presses)
    for flipper in table["flippers"]:
        pin, active_low = flipper["pin"], table["switches"]["active_low"][flipper["button"]]
        if pin is not None:
            words[BUTTONS] |= 1 << pin
            words[ACTIVE_LOW] |= active_low << pin
            words[EDGES + (pin >> 3)] |= (_FALLING if active_low else _RISING) << 4 * (pin & 7)
    words[FIRST_ROW] = addressof(memory) + 4 * memory[FLIPPERS]
    words[ROWS_END] = addressof(memory) + 4 * memory[FLIPPERS_END]
    words[PIN_EVENTS], words[GPIO_IN] = registers.PIN_EVENTS, registers.GPIO_IN
    if words[BUTTONS]:
        _entry[2], _entry[3] = addressof(words), _routine() | 1
        for word in range(4):
            mem32[registers.PIN_EVENTS_ENABLED + 4 * word] = 0
        mem32[_vector] = addressof(_entry) | 1
        for word in range(4):
            mem32[registers.PIN_EVENTS + 4 * word] = words[EDGES + word]
            mem32[registers.PIN_EVENTS_ENABLED + 4 * word] = words[EDGES + word]


@micropython.viper
def detach():
    """Must come before a soft reset, which frees the routine and expects its own handler. It allocates nothing."""
    enabled = ptr32(int(_events_enabled))
    for word in range(4):
        enabled[word] = 0
    ptr32(int(_vector))[0] = int(_micropythons_handler)
