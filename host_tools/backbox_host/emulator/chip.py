"""A Pico or a Pico 2, in which every event has an exact emulated time, and every run repeats exactly."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any, NamedTuple

from backbox_host.board.flashing import decoded
from backbox_host.board.flashing.chips import chip_named
from backbox_host.common.errors import BackboxError
from backbox_host.emulator import image
from backbox_host.emulator.node import NodeProcess
from backbox_host.emulator.usb import UsbSerial

_SCRATCH_OFFSET = 0x0C  # from the watchdog's control register
_WATCHDOG_ENABLE = 1 << 30
_FIRST_IRQ_EXCEPTION = 16
_SCAN_AND_PIN_IRQS = {"pico": (7, 13), "pico2": (15, 21)}


class Step(NamedTuple):
    """The core as it begins an instruction."""

    time_us: float
    pc: int
    exception: int  # 0 outside any interrupt
    interrupts_off: bool


class EmulatedChip:
    """A board that has just been powered on, with MicroPython and `files` in its flash. For `tidy`, see `pack`.

    Without `translated` it uses the emulator's interpreter alone, which is many times slower.
    """

    def __init__(
        self, files: Mapping[str, bytes], tidy: bool = False, chip: str = "pico2", translated: bool = True
    ) -> None:
        self.type = chip_named(chip)
        self.name = chip
        self.scan_exception, self.pin_exception = (_FIRST_IRQ_EXCEPTION + irq for irq in _SCAN_AND_PIN_IRQS[chip])
        self.now_us = 0.0
        self.resets_us: list[float] = []
        self.usb = UsbSerial(self.send)
        self._filesystem = bytearray(image.pack(files, tidy, chip))
        self._flash_watchers: list[Callable[[], object]] = []
        self._listeners: dict[int, tuple[Callable[..., object], bool]] = {}
        self._numbers = count(1)
        self._is_late = False
        program = image.program(chip)
        self._node = NodeProcess()
        listeners = {
            "reset": self.listener(lambda: self.resets_us.append(self.now_us)),
            "usb": self.listener(lambda data: self.usb.received.extend(bytes.fromhex(data))),
            "flash": self.listener(self._flash_written),
        }
        self.send("power_on", self.type.mcu, listeners, translated)
        for offset, data in ((0, program), (image.FILESYSTEMS[chip].start, self._filesystem.rstrip(b"\xff"))):
            self.send("load_flash", offset, b64encode(data).decode())

    # Time

    def at(self, time_us: float, action: Callable[[], object]) -> None:
        """Calls `action` at an exact emulated time."""

        def once() -> None:
            del self._listeners[number]
            action()

        number = self.listener(once, answers=True)
        self.send("at", time_us, number)

    def run_to(self, time_us: float) -> None:
        """Runs to the end of the instruction that reaches `time_us`."""
        while self.now_us < time_us - 1e-6:
            self.ask("run", time_us)

    def run_for(self, duration_us: float) -> None:
        self.run_to(self.now_us + duration_us)

    def run_until(self, done: Callable[[], object], limit_us: float, what: str) -> None:
        deadline = self.now_us + limit_us
        while not done():
            if self.now_us > deadline:
                raise BackboxError(f"No {what} from the emulated chip, which said:\n{decoded(self.usb.text)}")
            self.run_for(200)

    def first_instruction_us(self, state_machine: int) -> float:
        """When a PIO state machine began its first instruction, since it was last started."""
        return float(self.ask("state_machine_start", state_machine))

    # Pins. One that nothing drives follows its pulls, and an output reads back its own level.

    def drive(self, pin: int, high: bool | None) -> None:
        """None lets go of the pin."""
        self.send("drive", pin, high)

    def jumper(self, pin: int, other: int) -> None:
        self.send("jumper", pin, other)

    def watch(self, pin: int, changed: Callable[[bool], object], undriven: bool = False, answers: bool = False) -> None:
        """Calls `changed` with each new level. A resistor holds the pin at `undriven` when the chip lets go.

        For `answers`, see `listener`.
        """
        self.send("watch", pin, undriven, answers, self.listener(changed, answers))

    # Memory and the core

    def read_word(self, address: int) -> int:
        return int(self.ask("read_word", address))

    def write_word(self, address: int, value: int) -> None:
        self.send("write_word", address, value)

    def read_memory(self, address: int, length: int) -> bytes:
        return bytes.fromhex(self.ask("read_memory", address, length))

    def scratch(self, word: int) -> int:
        """One of the watchdog's scratch registers, which outlive a reset."""
        return self.read_word(scratch_address(self.name, word))

    def set_scratch(self, word: int, value: int) -> None:
        self.write_word(scratch_address(self.name, word), value)

    def watchdog_is_on(self) -> bool:
        return bool(self.read_word(self.type.watchdog_ctrl) & _WATCHDOG_ENABLE)

    def time_in_us(self, exception: int) -> float:
        """How long the core has spent in this exception's handler since power-on."""
        return float(self.ask("time_in", exception))

    def follow(self, start_us: float, end_us: float) -> list[Step]:
        """A list that gains every instruction between these times, as the chip runs past them."""
        steps: list[Step] = []
        listener = self.listener(lambda *core: steps.append(Step(self.now_us, *core)))
        self.at(start_us, lambda: self.send("follow", end_us, listener))
        return steps

    # Flash

    def filesystem(self) -> bytes:
        return bytes(self._filesystem)

    def files(self) -> dict[str, bytes]:
        return image.unpack(self.filesystem())

    def watch_flash(self, written: Callable[[], object]) -> None:
        """Calls `written` after each erase and each page's write, so it sees every state that a power cut may leave."""
        self._flash_watchers.append(written)

    def stall_flash(self, erase_us: float, program_us: float = 0) -> None:
        """From now on each erase, and each page's write, holds the core up for this long. At first neither does."""
        self.send("stall_flash", erase_us, program_us)

    def _flash_written(self, offset: int, data: str) -> None:
        start, written = offset - image.FILESYSTEMS[self.name].start, bytes.fromhex(data)
        if 0 <= start < len(self._filesystem):
            self._filesystem[start : start + len(written)] = written
        for watcher in self._flash_watchers:
            watcher()

    # For the models of what is wired to the chip

    def listener(self, function: Callable[..., object], answers: bool = False) -> int:
        """The number by which the harness calls `function`. During the call, `now_us` is the time of the event.

        The chip waits only for a listener that `answers`. Any other is called later, and may not act on the chip.
        """
        number = next(self._numbers)
        self._listeners[number] = (function, answers)
        return number

    def send(self, *command: object) -> None:
        """One of the commands in js/main.js."""
        if self._is_late:
            raise RuntimeError("The chip has already run past this event. To act on it, listen with answers=True.")
        self._node.send(*command)

    def ask(self, *command: object) -> Any:
        """The same, for its result."""
        self.send(*command)
        before_us = self.now_us
        end_us, events, result = self._node.exchange()
        try:
            for self.now_us, number, *values in events:
                function, answers = self._listeners[number]
                self._is_late = not answers
                function(*values)
        finally:
            self._is_late = False
            self.now_us = end_us if command[0] == "run" else before_us
        return result


def scratch_address(chip: str, word: int) -> int:
    return chip_named(chip).watchdog_ctrl + _SCRATCH_OFFSET + 4 * word
