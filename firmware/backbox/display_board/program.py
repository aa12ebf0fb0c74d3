"""The PIO program that shifts one plane of a pair of rows into the panels, and lights it.

Its body is PIO assembly, whose names `rp2.asm_pio` supplies. `planes.py` makes the words that it reads.
"""

# ruff: noqa: F821
# mypy: disable-error-code="name-defined, untyped-decorator, call-overload, arg-type"

from rp2 import PIO, asm_pio

from backbox.viper import const

# The side-set pins are the clock, the latch and /OE.
_LIT = const(0b000)
_DARK = const(0b100)
_CLOCK = const(0b101)
_LATCH = const(0b110)

CHOOSE_ROW = const(0xE000 | _DARK << 10)  # `set(pins, row).side(_DARK)`, once the row is added


@asm_pio(
    out_init=(PIO.OUT_LOW,) * 6,
    set_init=(PIO.OUT_LOW,) * 5,
    sideset_init=(PIO.OUT_LOW, PIO.OUT_LOW, PIO.OUT_HIGH),
    out_shiftdir=PIO.SHIFT_RIGHT,
    autopull=True,
    fifo_join=PIO.JOIN_TX,
)
def refresh() -> None:
    # Only `out` can wait for data, and each is dark. So a row never stays lit, whatever becomes of the DMA.
    out(exec, 16).side(_DARK)
    out(y, 16).side(_DARK)
    label("column")
    out(pins, 8).side(_DARK)
    jmp(y_dec, "column").side(_CLOCK)
    out(x, 16).side(_LATCH)[1]
    out(y, 16).side(_DARK)[1]
    label("lit")
    jmp(x_dec, "lit").side(_LIT)
    label("dark")
    jmp(y_dec, "dark").side(_DARK)
