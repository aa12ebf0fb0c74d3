"""An emulated game board's I2C bus, with a cheap model of the dot-matrix display beside the LCD and the segments."""

from backbox.dmd import slots
from backbox.dmd.packets import ADDRESS
from backbox.dmd.receiver import Receiver
from backbox_host.emulator.ht16k33 import Ht16k33
from backbox_host.emulator.lcd import Lcd


class DisplayBus(Lcd):
    """`arrivals` has the time, the number and the data of each slot that came whole."""

    def __init__(self, chip, board, lcd_address=0x27, segment_addresses=()):
        super().__init__(chip, board, lcd_address)
        self.segments = {address: Ht16k33() for address in segment_addresses}
        self.receiver, self.slots, self.arrivals = None, {}, []
        self.byte_us = 0  # for so long the display holds the clock after each byte
        self.bytes_to_lose = 0
        self._target = self._at = 0

    def start_dmd(self, art_crc):
        self.slots, self.receiver = {}, Receiver(art_crc, self._put)

    def fields(self, slot):
        return slots.fields(self.slots.get(slot, b""))

    def _put(self, slot, data):
        self.slots[slot] = data
        self.arrivals.append((self._chip.now_us, slot, data))

    def is_in_a_packet(self):
        return self._target == ADDRESS and 10 < self._at < 14

    def _end_byte(self, finish):
        end = super()._end_byte
        if self.byte_us and self._target == ADDRESS:
            self._chip.at(self._chip.now_us + self.byte_us, lambda: end(finish))
        else:
            end(finish)

    def _connect(self, target):
        self._target, self._at = target, 0
        return bool(self.receiver) if target == ADDRESS else target in self.segments or super()._connect(target)

    def _read(self):
        self._at += 1
        if self._target != ADDRESS:
            return super()._read()
        return self.receiver.status[self._at - 1] if self.receiver else 0xFF

    def _write(self, byte):
        self._at += 1
        if self._target in self.segments:
            self.segments[self._target].take(byte, self._at == 1)
            return True
        if self._target != ADDRESS:
            return super()._write(byte)
        if self.bytes_to_lose:
            self.bytes_to_lose -= 1
        elif self.receiver:
            self.receiver.feed(bytes([byte]))
        return bool(self.receiver)
