"""The PIO programs. PIO0 runs the pacer, the sampler, the output chain and the LEDs; PIO1 owns the coil pins.

Their bodies are PIO assembly, whose names `rp2.asm_pio` supplies.
"""

# ruff: noqa: F821
# mypy: disable-error-code="name-defined, untyped-decorator, call-overload, arg-type"

from rp2 import PIO, asm_pio

from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each rate divides both 125 and 150 MHz, so the scan keeps exact time on both chips.
PACER_HZ = const(50_000)  # or twice that, with looks between the samples
SHIFT_HZ = const(5_000_000)  # two cycles a bit
GUARD_HZ = const(25_000)
GUARD_FEED = const(11)  # rounds of 120 us; the guard drops the outputs about 1.5 ms after the last feed

WS2812_HZ = const(8_000_000)  # ten cycles a bit


@asm_pio()
def pacer() -> None:
    irq(4)[24]


@boot_only
def sampler(addressed: bool, stepped: bool, chain_words: int, look_words: int) -> "Any":
    """Each scan: a word of all the GPIOs, the matrix, the 74HC165 chain, and then the interrupt.

    The matrix's rows are on the first 74HC165, so the rest of the chain follows its last column with no new load.
    The columns go from 7 down. A matrix that is wired by hand is `addressed` by three pins. The matrix board's is
    `stepped` as each load pulse ends: to column 7 if the clock is high then, and otherwise to the next.

    A look is the same words again, or the first of them, half a scan before a sample. The very first is taken at once.

    With a matrix board and a chain, or with looks at a chain, PIO0's 32 instructions are all in use.
    """
    has_matrix = addressed or stepped
    rest = PIO.OUT_HIGH if has_matrix or chain_words else None
    address = (PIO.OUT_LOW,) * 3 if addressed else None

    def shift_in(words: int, name: str) -> None:
        set(x, words - 1)
        label(name)
        set(y, 31)
        label(name + " bit")
        in_(pins, 1).side(0)
        jmp(y_dec, name + " bit").side(1)
        jmp(x_dec, name)

    @asm_pio(out_init=address, set_init=rest, sideset_init=rest, in_shiftdir=PIO.SHIFT_RIGHT, autopush=True)
    def program() -> None:
        if look_words:
            in_(pins, 32)
        if look_words > 1:
            set(pins, 0)[3]  # load
            set(pins, 1)
            shift_in(look_words - 1, "look")
        wait(1, irq, 4)
        in_(pins, 32)
        if stepped:
            set(pins, 0)[3]  # the clock rests high
            set(pins, 1)[7]
        if has_matrix:
            set(x, 7)
            label("column")
            if addressed:
                mov(pins, x)
                set(y, 7)  # 13 us to settle
            else:
                set(y, 10).side(0)  # 20 us, or 22 with the column before's shifting
            label("settle")
            jmp(y_dec, "settle")[7]
        if has_matrix or chain_words:
            set(pins, 0)[3]  # load
            set(pins, 1)
        if has_matrix:
            set(y, 7)
            label("row")
            in_(pins, 1).side(0)
            jmp(y_dec, "row").side(1)
            jmp(x_dec, "column")
        if chain_words:
            shift_in(chain_words, "word")
        irq(rel(0))
        if look_words:
            wait(1, irq, 4)

    return program


@asm_pio(out_init=PIO.OUT_LOW, set_init=PIO.OUT_LOW, sideset_init=PIO.OUT_LOW)
def output_chain() -> None:
    """Shifts the top 24 bits of two words into the 74HCT595 chain, and latches them."""
    set(x, 1)
    label("word")
    pull()
    set(y, 23)
    label("bit")
    out(pins, 1).side(0)
    jmp(y_dec, "bit").side(1)
    jmp(x_dec, "word")
    set(pins, 1)[1]
    set(pins, 0)


@asm_pio(sideset_init=PIO.OUT_LOW, autopull=True, pull_thresh=24)
def ws2812() -> None:
    """Sends the top 24 bits of each word: high for 375 ns for a 0, and for 750 ns for a 1. It rests low."""
    label("bit")
    out(x, 1).side(0)[3]
    jmp(not_x, "zero").side(1)[2]
    jmp("bit").side(1)[2]
    label("zero")
    nop().side(0)[2]


@asm_pio()
def output_pins() -> None:
    """Puts each word on the pins."""
    mov(osr, invert(null))
    out(pindirs, 32)
    wrap_target()
    pull()
    out(pins, 32)


@asm_pio()
def guard() -> None:
    """Counts down from the last word that it was fed. At zero it pulls the same pins low, again and again."""
    mov(pins, null)
    set(x, 0)
    label("count")
    pull(noblock)  # takes x when nothing was fed
    mov(x, osr)
    jmp(x_dec, "count")
