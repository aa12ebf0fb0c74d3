"""HT16K33s on the emulated chip's I2C bus."""

from backbox_host.emulator.chip import EmulatedChip
from backbox_host.emulator.i2c import I2cBus
from backbox_host.machine.model import BoardPins


class Ht16k33:
    """From power-on, when it is asleep, dark, and has rubbish in its memory."""

    def __init__(self) -> None:
        self._memory = bytearray(b"\xa5" * 16)
        self._is_awake = self._is_on = False
        self._pointer: int | None = None
        self.brightness = 15

    def take(self, byte: int, is_first: bool) -> None:
        if not is_first and self._pointer is not None:
            self._memory[self._pointer], self._pointer = byte, (self._pointer + 1) % 16
            return
        self._pointer = byte if byte < 0x10 else None
        if byte >> 4 == 0x2:
            self._is_awake = bool(byte & 1)
        elif byte >> 4 == 0x8:
            self._is_on = byte & 7 == 1  # and not blinking
        elif byte >> 4 == 0xE:
            self.brightness = byte & 15

    def rows(self, common: int) -> int:
        """A bit for each segment that is lit."""
        return int.from_bytes(self._memory[2 * common :][:2], "little") * (self._is_awake and self._is_on)


class Ht16k33s(I2cBus):
    """`plugged_in` is by address."""

    def __init__(self, chip: EmulatedChip, board: BoardPins, addresses: list[int]) -> None:
        self.plugged_in = {address: Ht16k33() for address in addresses}
        self._target, self._is_first = 0, True
        super().__init__(chip, board)

    def _connect(self, target: int) -> bool:
        self._target, self._is_first = target, True
        return target in self.plugged_in

    def _write(self, byte: int) -> bool:
        if display := self.plugged_in.get(self._target):
            display.take(byte, self._is_first)
        self._is_first = False
        return display is not None
