"""One of the emulated chip's I2C buses. The emulator hands over whole bytes, so each is given its wire time here."""

from collections.abc import Callable
from functools import partial

from backbox_host.emulator.chip import EmulatedChip
from backbox_host.machine.main_board import IDENTITY_ADDRESS
from backbox_host.machine.model import BoardPins


class I2cBus:
    """A subclass is what is plugged into the display's pins. Its methods are called as each byte ends.

    Set `straps` to the levels of its four pins to put the main board's PCA9536 on the bus too.
    """

    def __init__(self, chip: EmulatedChip, board: BoardPins) -> None:
        self._chip, self._number = chip, board.display_sda // 2 % 2
        self.straps: int | None = None
        self._target, self._register = 0, 0xFF
        self.clock_hz = 0.0  # of the last byte
        chip.send("listen", f"i2c{self._number}", chip.listener(self._byte_begins, answers=True))
        chip.drive(board.display_sda, True)
        chip.drive(board.display_scl, True)

    def _connect(self, target: int) -> bool:
        """Says whether anything acknowledges the address."""
        return False

    def _write(self, byte: int) -> bool:
        """Says whether anything acknowledges the byte."""
        return False

    def _read(self) -> int:
        return 0xFF

    def _end_byte(self, finish: Callable[[], None]) -> None:
        finish()

    def _lose_transfer(self) -> None:
        self._chip.send("i2c", self._number, "arbitrationLost")

    def _byte_begins(self, step: str, value: int, hz: float) -> None:
        self.clock_hz = hz
        self._chip.at(self._chip.now_us + 9e6 / hz, partial(self._end_byte, partial(self._finish, step, value)))

    def _finish(self, step: str, value: int) -> None:
        if step == "onConnect":
            self._target = value
        if self.straps is not None and self._target == IDENTITY_ADDRESS:
            self._answer_for_the_board(step, value, self.straps)
        elif step == "onConnect":
            self._chip.send("i2c", self._number, "completeConnect", self._connect(value))
        elif step == "onWriteByte":
            self._chip.send("i2c", self._number, "completeWrite", self._write(value))
        else:
            self._chip.send("i2c", self._number, "completeRead", self._read())

    def _answer_for_the_board(self, step: str, value: int, straps: int) -> None:
        """Register 0 has the pins, under four bits that are always set."""
        if step == "onConnect":
            self._chip.send("i2c", self._number, "completeConnect", True)
        elif step == "onWriteByte":
            self._register = value
            self._chip.send("i2c", self._number, "completeWrite", True)
        else:
            self._chip.send("i2c", self._number, "completeRead", 0xFF if self._register else 0xF0 | straps)
