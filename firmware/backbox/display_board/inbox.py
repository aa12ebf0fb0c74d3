"""The I2C target. A hard interrupt takes the bytes as they come, so drawing and collecting never hold the game up."""

from machine import I2CTarget, Pin, disable_irq, enable_irq, mem32

from backbox.board import registers
from backbox.display_board.layout import SCL_PIN, SDA_PIN
from backbox.dmd.packets import ADDRESS
from backbox.dmd.receiver import Receiver
from backbox.viper import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.viper import ptr32 as ptr8

# What the bus can carry in 0.2 s. Beyond that bytes are dropped, which the game sees in the status, and sends again.
_RING_BYTES = const(2048)
_FIFO_BYTES = const(16)
_BUS = const(0)  # that the pins belong to
_RX_THRESHOLD = const(0x38)  # a register, which MicroPython sets so that every byte interrupts
_MOST_AT_ONCE = const(256)  # the receiver copies what is left after each packet


@micropython.viper
def _append(ring: object, ends: int, chunk: object, count: int) -> int:
    """`ends` has the tail above the head's 16 bits. Returns the new head."""
    kept = ptr8(ring)
    new = ptr8(chunk)
    head = ends & 0xFFFF
    for at in range(count):
        if head + 1 & _RING_BYTES - 1 != ends >> 16:
            kept[head] = new[at]
            head = head + 1 & _RING_BYTES - 1
    return head


class Inbox:
    def __init__(self, receiver: Receiver) -> None:
        self.is_read = False  # each read of the status sets it
        self._receiver = receiver
        self._status = bytes(receiver.status)  # a copy, so that a read never finds it half changed
        self._ring, self._chunk = bytearray(_RING_BYTES), bytearray(_FIFO_BYTES)
        self._head = self._tail = 0
        self._target = target = I2CTarget(_BUS, ADDRESS, sda=Pin(SDA_PIN), scl=Pin(SCL_PIN))
        self._irq = target.irq()
        target.irq(self._on_request, I2CTarget.IRQ_WRITE_REQ | I2CTarget.IRQ_READ_REQ, hard=True)
        mem32[registers.I2C[_BUS] + _RX_THRESHOLD] = _FIFO_BYTES // 2 - 1

    def _on_request(self, target: I2CTarget) -> None:
        if self._irq.flags() == I2CTarget.IRQ_READ_REQ:
            target.write(self._status)
            self.is_read = True
        else:
            self._empty_fifo()

    def _empty_fifo(self) -> None:
        count = self._target.readinto(self._chunk)
        self._head = _append(self._ring, self._tail << 16 | self._head, self._chunk, count)

    def deliver(self) -> None:
        """Gives the receiver all that has come."""
        state = disable_irq()
        try:
            self._empty_fifo()  # of bytes too few to interrupt
        finally:
            enable_irq(state)
        head = self._head
        while (tail := self._tail) != head:
            end = min(head if head > tail else _RING_BYTES, tail + _MOST_AT_ONCE)
            self._receiver.feed(self._ring[tail:end])
            self._tail = end % _RING_BYTES
            self._status = bytes(self._receiver.status)

    def close(self) -> None:
        self._target.deinit()
