"""A 20x4 HD44780 behind a PCF8574, on the emulated chip's I2C bus."""

from collections.abc import Callable

from backbox_host.emulator.chip import EmulatedChip
from backbox_host.emulator.i2c import I2cBus
from backbox_host.machine.model import BoardPins

_RS, _READ, _E, _BACKLIGHT = 1, 2, 4, 8
_LINE_ADDRESSES = (0x00, 0x40, 0x14, 0x54)
_FASTEST_HZ = 100_000  # of the PCF8574


class Hd44780:
    """The controller from power-on, with only D4 to D7 wired. It ignores what comes while it is busy."""

    def __init__(self, now_us: float, violations: list[str]) -> None:
        self._violations = violations
        self._memory = bytearray(b" " * 128)
        self._address = 0
        self._step = 1
        self._high_nibble: int | None = None
        self._four_bits = self._two_lines = self._on = False
        self._busy_until_us = now_us + 40_000
        self._first_waits_us = [4100, 100]

    def lines(self) -> list[str]:
        if not (self._on and self._two_lines):
            return [""] * 4
        return [self._memory[at : at + 20].decode("latin-1").rstrip() for at in _LINE_ADDRESSES]

    def strobe(self, now_us: float, is_data: bool, nibble: int) -> None:
        if now_us < self._busy_until_us:
            self._violations.append(f"written to while busy, at {now_us:.0f} us")
        elif not self._four_bits:
            self._busy_until_us = now_us + self._execute(is_data, nibble << 4 | 0xF)
        elif self._high_nibble is None:
            self._high_nibble = nibble
        else:
            byte, self._high_nibble = self._high_nibble << 4 | nibble, None
            self._busy_until_us = now_us + self._execute(is_data, byte)

    def _execute(self, is_data: bool, byte: int) -> int:
        """Returns how many microseconds it takes."""
        if is_data:
            self._memory[self._address] = byte
            self._address = (self._address + self._step) % 128
        elif byte & 0x80:
            self._address = byte & 0x7F
        elif byte >> 5 == 1:
            self._four_bits, self._two_lines = not byte & 0x10, bool(byte & 0x08)
        elif byte >> 3 == 1:
            self._on = bool(byte & 0x04)
        elif byte >> 2 == 1:
            self._step = 1 if byte & 0x02 else -1
        elif byte < 4:
            self._address = 0
            if byte == 1:
                self._memory[:] = b" " * 128
            return 1520
        return self._first_waits_us.pop(0) if self._first_waits_us else 37


class Lcd(I2cBus):
    """It starts unplugged. `violations` describes whatever broke the rules of either datasheet."""

    def __init__(self, chip: EmulatedChip, board: BoardPins, address: int) -> None:
        self.violations: list[str] = []
        self._address, self._sda = address, board.display_sda
        self._controller: Hd44780 | None = None
        self._pins = 0xFF
        self._clock_held = False
        self._held_up: list[Callable[[], None]] = []
        self._clocks_to_free_data = 0
        super().__init__(chip, board)
        chip.watch(board.display_scl, self._clocked_by_hand, undriven=True, answers=True)

    def plug_in(self) -> None:
        self._controller, self._pins = Hd44780(self._chip.now_us, self.violations), 0xFF

    def unplug(self) -> None:
        self._controller, self._pins = None, 0xFF

    def hold_clock(self, held: bool) -> None:
        """While SCL is held low, no byte ends."""
        self._clock_held = held
        while self._held_up and not held:
            self._held_up.pop()()

    def hold_data(self, clocks: int) -> None:
        """Holds SDA low, so that no byte ends, until SCL has been pulsed this often. The transfer is then lost."""
        self._clocks_to_free_data = clocks
        self._chip.drive(self._sda, not clocks)
        if self._held_up and not clocks:
            self._held_up.clear()
            self._lose_transfer()

    def lines(self) -> list[str]:
        """What can be read, without the spaces at the end of each line."""
        return self._controller.lines() if self._controller and self._pins & _BACKLIGHT else [""] * 4

    def _clocked_by_hand(self, high: bool) -> None:
        if high and self._clocks_to_free_data:
            self.hold_data(self._clocks_to_free_data - 1)

    def _end_byte(self, finish: Callable[[], None]) -> None:
        if self.clock_hz > _FASTEST_HZ:
            self.violations.append(f"a clock of {self.clock_hz:.0f} Hz")
        if self._clock_held or self._clocks_to_free_data:
            self._held_up.append(finish)
        else:
            finish()

    def _connect(self, target: int) -> bool:
        return self._controller is not None and target == self._address

    def _read(self) -> int:
        return self._pins

    def _write(self, byte: int) -> bool:
        if self._controller:
            before, self._pins = self._pins, byte
            if byte & ~before & _E and (byte ^ before) & (_RS | _READ):
                self.violations.append(f"RS or R/W moved as E rose, at {self._chip.now_us:.0f} us")
            if before & ~byte & _E and not before & _READ:
                self._controller.strobe(self._chip.now_us, bool(before & _RS), before >> 4)
        return self._controller is not None
