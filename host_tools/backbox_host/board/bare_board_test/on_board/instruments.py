"""A finger and a logic analyser, made of state machines that the test's machine leaves idle.

They work at the pads, and need no processor, so they go on through a collection or with interrupts off.
"""

# ruff: noqa: F821
# mypy: disable-error-code="name-defined, untyped-decorator, call-overload, arg-type"

from array import array
from time import ticks_diff, ticks_us

from machine import Pin, mem32
from rp2 import DMA, PIO, StateMachine, asm_pio

from backbox.board.registers import PIO1, PIO_RX_FIFO

_FINGER = 3  # of PIO0, where the LEDs would be
_FINGER_HZ = 25_000_000
_COUNT_NS = 80  # two cycles
_MOST_COUNTS = 62_500  # 5 ms

_RECORDERS = (2, 3)  # of PIO1
_RECORDER_BITS = 0b1100  # which run them, in its first register
_RECORDER_HZ = 2_000_000  # two cycles a count
_FIRST_COUNT = 0x3FFFFFFF
_DREQ_PIO1_RX = 12
_MOST_EDGES = 1400


@asm_pio(set_init=PIO.OUT_HIGH, autopull=True, autopush=True)
def _finger() -> None:
    out(x, 32)
    label("wait")
    jmp(x_dec, "wait")[24]
    out(x, 32)
    set(pins, 0)
    label("count")
    jmp(pin, "kicked")
    jmp(x_dec, "count")
    label("kicked")
    in_(x, 32)
    out(x, 32)
    label("hold")
    jmp(x_dec, "hold")[24]
    set(pins, 1)


@asm_pio(autopush=True)
def _recorder() -> None:
    """Counts down on every path, and gives the count at each edge."""
    pull()
    mov(x, osr)
    label("low")
    jmp(pin, "rose")
    jmp(x_dec, "low")
    label("rose")
    in_(x, 32)
    jmp(x_dec, "risen")
    label("risen")
    jmp(x_dec, "high")
    label("high")
    jmp(pin, "risen")
    in_(x, 32)
    jmp(x_dec, "fallen")
    label("fallen")
    jmp(x_dec, "low")


class Finger:
    """Presses the button by driving its pin, and times the coil's answer."""

    def __init__(self, button: int, coil: int) -> None:
        self._machine = StateMachine(_FINGER, _finger, freq=_FINGER_HZ, set_base=Pin(button), jmp_pin=Pin(coil))
        self._machine.active(1)
        self._orders = array("I", (0, _MOST_COUNTS, 0))

    def aim(self, after_us: int, hold_us: int = 0) -> None:
        """The hold begins when the coil has answered."""
        self._orders[0], self._orders[2] = after_us, hold_us

    def press(self) -> None:
        self._machine.put(self._orders)

    def has_pressed(self) -> bool:
        return bool(self._machine.rx_fifo())

    def latency_ns(self) -> "int | None":
        """Waits for the press. None if the coil stayed off, or was on already."""
        counts = _MOST_COUNTS - self._machine.get()
        return counts * _COUNT_NS if counts > 0 else None


class Recorder:
    """Times the edges of two pins on one clock."""

    def __init__(self, *pins: int) -> None:
        self._pins = pins
        self._counts = [array("I", bytes(4 * _MOST_EDGES)) for _ in pins]
        self._channels = [DMA() for _ in pins]

    def start(self) -> None:
        for index, pin, counts, dma in zip(_RECORDERS, self._pins, self._counts, self._channels):
            StateMachine(4 + index, _recorder, freq=_RECORDER_HZ, jmp_pin=Pin(pin)).put(_FIRST_COUNT)
            control = dma.pack_ctrl(inc_read=False, treq_sel=_DREQ_PIO1_RX + index)
            dma.config(read=PIO1 + PIO_RX_FIFO + 4 * index, write=counts, count=_MOST_EDGES, ctrl=control, trigger=True)
        self._start_us = ticks_us()
        mem32[PIO1] |= _RECORDER_BITS

    def stop(self) -> "list[list[int]]":
        """Each pin's rises and falls by turns, in microseconds. It counts as low before the start and after the end."""
        mem32[PIO1] &= ~_RECORDER_BITS
        end_us = ticks_diff(ticks_us(), self._start_us)
        edges = []
        for counts, dma in zip(self._counts, self._channels):
            taken = _MOST_EDGES - dma.count  # type: ignore[attr-defined]
            times_us = [_FIRST_COUNT - counts[at] for at in range(taken)]
            edges.append(times_us + [end_us] * (len(times_us) % 2))
            dma.active(0)
        return edges
