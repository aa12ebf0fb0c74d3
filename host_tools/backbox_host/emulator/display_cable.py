"""The I2C cable to an emulated display board, from a test or from an emulated game board."""

from backbox_host.common.errors import BackboxError
from backbox_host.emulator.chip import EmulatedChip
from backbox_host.emulator.i2c import I2cBus
from backbox_host.machine.model import BoardPins

_PINS = (20, 21)  # SDA and SCL of the Interstate 75
_HELD = -1
_BYTE_US = 90  # at 100 kHz
_LOOK_US = 10
_GIVE_UP_US = 50_000


class DisplayPort:
    """The display board's I2C pins. `holds_us` has each time for which it held the clock low."""

    def __init__(self, chip: EmulatedChip) -> None:
        self.chip = chip
        self.holds_us: list[float] = []
        for pin in _PINS:
            chip.drive(pin, True)

    def step(self, name: str, value: int = 0) -> int:
        """One of those in js/i2c_target.js. The chip runs for as long as it holds the clock."""
        start_us = self.chip.now_us
        while (answer := int(self.chip.ask("i2c_target", _PINS, name, value))) == _HELD:
            if self.chip.now_us - start_us > _GIVE_UP_US:
                raise BackboxError("The emulated display board holds the I2C clock low.")
            self.chip.run_for(_LOOK_US)
        if self.chip.now_us > start_us:
            self.holds_us.append(self.chip.now_us - start_us)
        return answer

    def transfer(self, address: int, written: bytes = b"", read_bytes: int = 0) -> bytes | None:
        """A whole write or read, in its wire time. None if the address is not acknowledged."""
        answers = []
        for step in [("start", address), *(("write", byte) for byte in written), *[("read", 0)] * read_bytes]:
            self.chip.run_for(_BYTE_US)
            answers.append(self.step(*step))
            if not answers[0]:
                return None
        self.step("stop")
        return bytes(answers[1 + len(written) :])


class DisplayCable(I2cBus):
    """Joins a game board to a display board, which from then on runs in step with it.

    `written` has each write that was acknowledged, with the game's time as it ended.
    """

    def __init__(self, game: EmulatedChip, board: BoardPins, port: DisplayPort) -> None:
        super().__init__(game, board)
        self.written: list[tuple[float, bytes]] = []
        self.display_ahead_us = port.chip.now_us - game.now_us
        self._port, self._bytes = port, bytearray()
        game.send("listen", f"i2c{self._number}_stop", game.listener(self._stop))

    def catch_up(self) -> None:
        """Runs the display board to the game's time."""
        self._port.chip.run_to(self._chip.now_us + self.display_ahead_us)

    def _step(self, name: str, value: int = 0) -> int:
        self.catch_up()
        return self._port.step(name, value)

    def _connect(self, target: int) -> bool:
        return bool(self._step("start", target))

    def _write(self, byte: int) -> bool:
        self._bytes.append(byte)
        return bool(self._step("write", byte))

    def _read(self) -> int:
        return self._step("read")

    def _stop(self) -> None:
        if self._step("stop") and self._bytes:
            self.written.append((self._chip.now_us, bytes(self._bytes)))
        self._bytes.clear()
