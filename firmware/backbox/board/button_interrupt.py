"""The flipper buttons' interrupt: a routine in RAM, straight on the vector table, so that it waits for no flash.

It filters out spikes, sets the output bits that the last scan granted, and notes the press for the next scan to book.
It is written in the Thumb instructions that both chips have, whose names `asm_thumb` supplies.
"""

# ruff: noqa: F821
# mypy: disable-error-code="name-defined, return, call-overload"

from array import array

from machine import mem32
from uctypes import addressof

from backbox.board import outputs, registers
from backbox.loading import boot_only
from backbox.reflex.flippers import FLIPPER_WORDS, GRANT, GRANTED_BITS
from backbox.reflex.header import FLIPPERS, FLIPPERS_END
from backbox.viper import const, micropython, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.tables import Compiled

# The routine's words. It shares these with the scan, which masks it to change more than one:
PRESSED = const(0)  # the pins that it has found pressed
FIRED = const(1)  # not 0: it has set bits that the gate has yet to book
ON_PINS = const(2)  # the three words that were last sent to the outputs
SCANNED_US = const(5)  # the timer at the last fresh scan
# The scan leaves these alone:
_BUTTONS = const(6)
_ACTIVE_LOW = const(7)
_EDGES = const(8)  # four words
MOST_AGE_US = const(12)
CHAIN_EMPTY = const(13)  # 0 on a machine with no chain
_FIRST_ROW = const(14)  # this and the rest are addresses
_ROWS_END = const(15)
_PIN_EVENTS = const(16)
TIMER_US = const(17)
_GPIO_IN = const(18)
PINS_FIFO = const(19)
CHAIN_FIFO = const(20)
CHAIN_STATUS = const(21)
_WORDS = const(22)


FRESH_US = const(1200)  # a press is taken only this soon after a scan, which proves the reflex alive
_SPIKE_US = const(11)  # a button must stay closed for longer than this
_FALLING = const(4)
_RISING = const(8)

words = array("I", bytes(4 * _WORDS))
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
    ldr(r1, [r0, 4 * _PIN_EVENTS])  # forget the edges first, so that a later one interrupts again
    ldr(r2, [r0, 4 * _EDGES])
    str(r2, [r1, 0])
    ldr(r2, [r0, 4 * _EDGES + 4])
    str(r2, [r1, 4])
    ldr(r2, [r0, 4 * _EDGES + 8])
    str(r2, [r1, 8])
    ldr(r2, [r0, 4 * _EDGES + 12])
    str(r2, [r1, 12])

    ldr(r1, [r0, 4 * TIMER_US])
    ldr(r2, [r1, 0])  # r2: the time at the start
    ldr(r3, [r0, 4 * SCANNED_US])
    sub(r3, r2, r3)
    ldr(r4, [r0, 4 * MOST_AGE_US])
    cmp(r3, r4)
    bhi(DONE)

    ldr(r4, [r0, 4 * _BUTTONS])  # r4: the buttons that have been active throughout
    ldr(r5, [r0, 4 * _GPIO_IN])
    ldr(r6, [r0, 4 * _ACTIVE_LOW])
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
    ldr(r1, [r0, 4 * _FIRST_ROW])
    ldr(r3, [r0, 4 * _ROWS_END])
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


@boot_only
def attach(table: "Compiled", memory: "list[int]") -> None:
    """Fills in `words`, which the scan needs too, and takes over the pins' interrupt if there is a GPIO button."""
    for flipper in table["flippers"]:
        pin, active_low = flipper["pin"], table["switches"]["active_low"][flipper["button"]]
        if pin is not None:
            words[_BUTTONS] |= 1 << pin
            words[_ACTIVE_LOW] |= active_low << pin
            words[_EDGES + (pin >> 3)] |= (_FALLING if active_low else _RISING) << 4 * (pin & 7)
    for word, value in (
        (MOST_AGE_US, FRESH_US),
        (CHAIN_EMPTY, outputs.CHAIN_FIFO_EMPTY * table["board"]["has_output_chain"]),
        (_FIRST_ROW, addressof(memory) + 4 * memory[FLIPPERS]),
        (_ROWS_END, addressof(memory) + 4 * memory[FLIPPERS_END]),
        (_PIN_EVENTS, registers.PIN_EVENTS),
        (TIMER_US, registers.TIMER_US),
        (_GPIO_IN, registers.GPIO_IN),
        (PINS_FIFO, outputs.PINS_FIFO),
        (CHAIN_FIFO, outputs.CHAIN_FIFO),
        (CHAIN_STATUS, registers.PIO0 + registers.PIO_FSTAT),
    ):
        words[word] = value
    if words[_BUTTONS]:
        _entry[2], _entry[3] = addressof(words), _routine() | 1
        for word in range(4):
            mem32[registers.PIN_EVENTS_ENABLED + 4 * word] = 0
        mem32[_vector] = addressof(_entry) | 1
        for word in range(4):
            mem32[registers.PIN_EVENTS + 4 * word] = words[_EDGES + word]
            mem32[registers.PIN_EVENTS_ENABLED + 4 * word] = words[_EDGES + word]


@micropython.viper
def detach():
    """Must come before a soft reset, which frees the routine and expects its own handler. It allocates nothing."""
    enabled = ptr32(int(_events_enabled))
    for word in range(4):
        enabled[word] = 0
    ptr32(int(_vector))[0] = int(_micropythons_handler)
