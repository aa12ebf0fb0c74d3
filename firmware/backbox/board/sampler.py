"""PIO and DMA sample every switch into the history ring, whatever the processor is doing."""

import time
from array import array

from machine import Pin
from rp2 import DMA, StateMachine
from uctypes import addressof

from backbox.board import programs, registers
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.reflex.control import Reflex
    from backbox.tables import Compiled

HISTORY_SCANS = const(900)  # 450 ms; a flash erase stops interrupts for 400 ms at most

# After an exception in a state machine's handler, MicroPython 1.28 writes to the handler of the machine that has the
# PIO's number. Unless that is this one, it writes through a null pointer.
_SAMPLER = const(0)
_PACER = const(1)


class Sampler:
    @boot_only
    def __init__(self, table: "Compiled", reflex: "Reflex") -> None:
        board = table["board"]
        for pin in board["input_pins"]:
            Pin(pin, Pin.IN, Pin.PULL_UP)
        chain = {}
        if table["sample_words"] > 1:
            Pin(board["in_data"], Pin.IN, Pin.PULL_UP)  # an unplugged chain reads as open switches
            chain = {
                "in_base": Pin(board["in_data"]),
                "set_base": Pin(board["in_load"]),
                "sideset_base": Pin(board["in_clock"]),
            }
        addressed, stepped = "matrix_a0" in board, "matrix_board" in board
        if addressed:
            chain["out_base"] = Pin(board["matrix_a0"])
        if stepped:  # a reset in mid-scan leaves a column on, and eight steps take it past the last
            Pin(board["in_clock"], Pin.OUT, value=0)
            for level in (1, 0) * 8 + (1,):
                Pin(board["in_load"], Pin.OUT, value=level)
        look_words = reflex.look_words
        self._pacer = StateMachine(_PACER, programs.pacer, freq=programs.PACER_HZ * (2 if look_words else 1))
        chain_words = table["sample_words"] - 1 - 2 * (addressed or stepped)
        program = programs.sampler(addressed, stepped, chain_words, look_words)
        self.machine = StateMachine(_SAMPLER, program, freq=programs.SHIFT_HZ, **chain)  # type: ignore[arg-type]

        # One channel fills the ring, and a second points it back at the start. The DMA's own ring mode would need a
        # buffer aligned to its size, which costs twice the memory.
        self.start_address = addressof(reflex.memory) + 4 * (reflex.history - look_words)
        self._start = array("I", [self.start_address])
        self._fill, self._rewind = fill, rewind = DMA(), DMA()
        fill_number, rewind_number = fill.channel, rewind.channel  # type: ignore[attr-defined]
        channel = registers.DMA + fill_number * registers.DMA_CHANNEL_BYTES
        self.write_address_register = channel + registers.DMA_WRITE_ADDRESS
        rewind.config(
            read=self._start,
            write=channel + registers.DMA_WRITE_ADDRESS_TRIGGER,
            count=1,
            ctrl=rewind.pack_ctrl(inc_read=False, inc_write=False),
        )
        fill.config(
            read=registers.PIO0 + registers.PIO_RX_FIFO + 4 * _SAMPLER,
            write=self.start_address,
            count=HISTORY_SCANS * (look_words + table["sample_words"]),
            ctrl=fill.pack_ctrl(inc_read=False, treq_sel=registers.DREQ_PIO0_RX + _SAMPLER, chain_to=rewind_number),
            trigger=True,
        )

    @boot_only
    def start(self) -> None:
        """Returns once the ring holds its first sample."""
        time.sleep_ms(2)  # the pull-ups have to charge the input filters
        self.machine.active(1)
        self._pacer.active(1)
        time.sleep_us(300)

    def stop(self) -> None:
        self._pacer.active(0)
        self.machine.active(0)
