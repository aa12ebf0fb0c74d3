"""Sends the lights to a WS2812 strip. PIO and DMA do the sending, so interrupts stay on."""

from time import ticks_diff, ticks_ms

from machine import Pin, mem32
from rp2 import DMA, StateMachine
from uctypes import addressof

from backbox.board import programs, registers
from backbox.loading import boot_only
from backbox.reflex.header import FAR
from backbox.viper import const, micropython, ptr32, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.core.lights import Lights
    from backbox.parts import Parts
    from backbox.tables import Compiled

_LEDS = const(3)  # the state machine, of PIO0
_FRAME_MS = const(25)  # 512 LEDs take 15.4 ms, and latch after 0.3 ms of quiet


@micropython.viper
def _to_wire_order(frame: object, count: int):
    """From 0xRRGGBB to 0xGGRRBB00."""
    f = ptr32(frame)
    for led in range(count):
        colour = f[led]
        f[led] = (colour & 0xFF00) << 16 | colour >> 16 << 16 | (colour & 0xFF) << 8


class Leds:
    """Every frame is sent, changed or not, which also mends any LED that noise has upset."""

    @boot_only
    def __init__(self, pin: int, lights: "Lights", count: int) -> None:
        self._lights = lights
        self._frame = words(count)
        self._address = addressof(self._frame)
        self._sent_ms = ticks_ms()
        StateMachine(_LEDS, programs.ws2812, freq=programs.WS2812_HZ, sideset_base=Pin(pin)).active(1)
        self._dma = dma = DMA()
        dma.config(
            write=registers.PIO0 + registers.PIO_TX_FIFO + 4 * _LEDS,
            count=count,
            ctrl=dma.pack_ctrl(inc_write=False, treq_sel=registers.DREQ_PIO0_TX + _LEDS),
        )
        channel = registers.DMA + dma.channel * registers.DMA_CHANNEL_BYTES  # type: ignore[attr-defined]
        self._trigger = channel + registers.DMA_READ_ADDRESS_TRIGGER

    def is_up_to_date(self) -> bool:
        return True

    def service(self) -> int:
        """Starts a frame if one is due, which is work enough for one pass."""
        if 0 <= ticks_diff(ticks_ms(), self._sent_ms) < _FRAME_MS:
            return FAR
        frame = self._frame
        self._lights.render(frame, 0, len(frame))
        _to_wire_order(frame, len(frame))
        mem32[self._trigger] = self._address
        self._sent_ms = ticks_ms()
        return 0


@boot_only
def build(table: "Compiled", parts: "Parts") -> Leds:
    return Leds(table["board"]["leds"], parts.lights, table["lights"]["strip"])
