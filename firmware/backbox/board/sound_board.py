"""What the sound boards' drivers share: a UART that only sends, and only when its FIFO is empty, so it never waits.

`machine.UART` would also take a pin to receive on, which may be a coil's.
"""

from time import ticks_diff, ticks_ms

from machine import Pin, freq, mem32

from backbox.board import registers
from backbox.loading import boot_only
from backbox.reflex.header import FAR
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.parts import Parts

_FLAGS = const(0x18)
_FIFO_EMPTY = const(0x80)
_DIVISOR = const(0x24)  # and then its 64ths
_LINE = const(0x2C)
_EIGHT_BITS_AND_A_FIFO = const(0x70)
_CONTROL = const(0x30)
_SENDING = const(0x101)

_LOOK_MS = const(250)  # at the volume setting
_WAIT_SCANS = const(4)


class SoundBoard:
    """A kind of board gives it `_step`, which sends up to 32 bytes and returns the ms that they need, or 0 for none."""

    @boot_only
    def __init__(self, parts: "Parts", pin: int, baud: int, ready_ms: int) -> None:
        """The board is deaf for `ready_ms` after power-on."""
        self._sounds = parts.sounds
        self._volume = self._music = -1  # as they were last sent
        self._sent_ms = ticks_ms()
        self._wait_ms = ready_ms - int(self._sent_ms)  # type: ignore[call-overload, unused-ignore]
        number = (pin + 4) >> 3 & 1
        self._uart = uart = registers.UART[number]
        mem32[registers.RESETS + registers.ATOMIC_CLEAR] = registers.UART_RESET << number
        while not mem32[registers.RESETS_DONE] & registers.UART_RESET << number:
            pass
        on_the_usb_clock = mem32[registers.PERIPHERAL_CLOCK] >> 5 & 7 == 2
        divisor = (48_000_000 if on_the_usb_clock else freq()) // (baud // 4)  # type: ignore[operator, call-overload, unused-ignore]
        mem32[uart + _CONTROL] = 0
        mem32[uart + _DIVISOR], mem32[uart + _DIVISOR + 4] = divisor >> 6, divisor & 63
        mem32[uart + _LINE] = _EIGHT_BITS_AND_A_FIFO
        mem32[uart + _CONTROL] = _SENDING
        self._flags = uart + _FLAGS
        Pin(pin, Pin.ALT, alt=registers.FUNCTION_UART)

    def _step(self) -> int:
        raise NotImplementedError

    def _send(self, *message: int) -> None:
        for byte in message:
            mem32[self._uart] = byte & 0xFF

    def is_up_to_date(self) -> bool:
        return not self._sounds.changed

    def service(self) -> int:
        waited_ms = ticks_diff(ticks_ms(), self._sent_ms)
        if not self._sounds.changed and waited_ms < _LOOK_MS:
            return FAR
        if waited_ms < self._wait_ms or not mem32[self._flags] & _FIFO_EMPTY:
            return _WAIT_SCANS
        self._sent_ms, self._wait_ms = ticks_ms(), self._step()
        self._sounds.changed = self._wait_ms > 0
        return _WAIT_SCANS if self._wait_ms else FAR
