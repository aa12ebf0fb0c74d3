"""Two chained HUB75 panels, which PIO and DMA refresh whatever the processor is doing."""

from array import array
from time import sleep_ms, sleep_us

from machine import Pin
from rp2 import DMA, StateMachine
from uctypes import addressof

from backbox.board import registers
from backbox.display_board import planes, program
from backbox.display_board.layout import ADDRESS_PIN, CLOCK_PIN, COLOUR_PIN, COLUMNS, CYCLE_HZ, DARK_PIN, LATCH_PIN
from backbox.viper import const

_MACHINE = const(0)
_TWO_REFRESHES_MS = const(9)

# An FM6126A stays dark until these are written: its current gain, and outputs on. It tells its registers apart by the
# clocks for which the latch is high. Other driver chips take them for dots, which are never lit.
_FM6126A_REGISTERS = ((0x7FFF, 11), (0x0040, 12))


def _wake_driver_chips() -> None:
    Pin(DARK_PIN, Pin.OUT, value=1)
    clock, latch = Pin(CLOCK_PIN, Pin.OUT, value=0), Pin(LATCH_PIN, Pin.OUT, value=0)
    colours = [Pin(COLOUR_PIN + number, Pin.OUT, value=0) for number in range(6)]
    for value, latched_clocks in _FM6126A_REGISTERS:
        for column in range(COLUMNS):
            for pin in colours:
                pin.value(value >> 15 - column % 16 & 1)
            latch.value(column >= COLUMNS - latched_clocks)
            clock.on()
            clock.off()
        latch.off()


class Panels:
    """They are dark until the first `show`."""

    def __init__(self, unit_cycles: int, colour_order: str) -> None:
        _wake_driver_chips()
        self._tables = planes.colour_tables(colour_order)
        self._front, self._back, self._dark = (planes.dark_refresh(unit_cycles) for _ in range(3))
        self._dark_address = addressof(self._dark)
        self._next = array("I", [self._dark_address])  # is read once, between two refreshes
        pins = {"out_base": Pin(COLOUR_PIN), "set_base": Pin(ADDRESS_PIN), "sideset_base": Pin(CLOCK_PIN)}
        self._machine = StateMachine(_MACHINE, program.refresh, freq=CYCLE_HZ, **pins)  # type: ignore[arg-type]
        self._feed, self._rewind = DMA(), DMA()

    def start(self) -> None:
        """One channel feeds the state machine a refresh, and a second points it at the next."""
        feed, rewind = self._feed, self._rewind
        feed_number, rewind_number = feed.channel, rewind.channel  # type: ignore[attr-defined]
        feed.config(
            write=registers.PIO0 + registers.PIO_TX_FIFO + 4 * _MACHINE,
            count=len(self._dark) // 4,
            ctrl=feed.pack_ctrl(inc_write=False, treq_sel=registers.DREQ_PIO0_TX + _MACHINE, chain_to=rewind_number),
        )
        rewind.config(
            read=self._next,
            write=registers.DMA + feed_number * registers.DMA_CHANNEL_BYTES + registers.DMA_READ_ADDRESS_TRIGGER,
            count=1,
            ctrl=rewind.pack_ctrl(inc_read=False, inc_write=False),
            trigger=True,
        )
        self._machine.active(1)

    def show(self, dots: object) -> None:
        """From the next refresh on. It first waits, for one refresh at most, until the last frame has begun to show."""
        back, start = self._back, addressof(self._back)
        while start <= self._feed.read <= start + len(back):  # type: ignore[attr-defined]
            sleep_us(100)
        planes.fill(back, dots, self._tables)
        self._next[0] = start
        self._front, self._back = back, self._front

    def darken(self) -> None:
        """From the next refresh on. A hard interrupt may call it."""
        self._next[0] = self._dark_address

    def stop(self) -> None:
        """It leaves no dot in the panels' latches, since a reset lets go of /OE."""
        try:
            self.darken()
            sleep_ms(_TWO_REFRESHES_MS)
        finally:
            Pin(DARK_PIN, Pin.OUT, value=1)
            self._machine.active(0)  # the DMA then waits for room in its FIFO, until a reset
