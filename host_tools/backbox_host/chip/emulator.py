"""An RP2040 at 125 MHz, stepped on the caller's thread so that every event has an exact emulated time."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from backbox_host.chip import image
from backbox_host.chip.usb import UsbSerial
from backbox_host.errors import BackboxError, InputError

_FLASH_ADDRESS = 0x10000000
_CYCLE_NS = 8
_LONGEST_SLEEP_CYCLES = 125_000
_BUS_METHODS = [f"{way}_uint{bits}" for way in ("read", "write") for bits in (8, 16, 32)]


def _spare_lookups(mcu: Any) -> None:
    """rp2040py's compiled code spends most of each instruction looking up attributes. This changes no result."""
    # The batch loop asks its simulator whether to stop. The core stands in for that, and stops when it sleeps.
    core_type = type(mcu.core)
    core_type.clock = property(attrgetter("rp2040.clock"))
    core_type.stopped = getattr(core_type, "waiting", property(attrgetter("waiting")))
    if not hasattr(core_type, "waiting"):  # rp2040py is not compiled for this platform
        return
    # Each memory access checks whether its method is overridden, which is quickest when it finds the bare function.
    # Only DMA calls those methods from Python, so it keeps them bound.
    bus = SimpleNamespace(**{name: getattr(mcu, name) for name in _BUS_METHODS})
    for channel in mcu.dma.channels:
        channel.rp2040 = bus
    for name in _BUS_METHODS:
        setattr(mcu, name, getattr(type(mcu), name))


class EmulatedChip:
    """A Pico that has just been powered on, with MicroPython and `files` in its flash. For `tidy`, see `pack`."""

    def __init__(self, files: Mapping[str, bytes], tidy: bool = False) -> None:
        try:
            from rp2040py.device.bootrom import BOOTROM_B1
            from rp2040py.device.load_flash import load_uf2
            from rp2040py.execute_batch import execute_batch
            from rp2040py.simulator import Simulator
            from rp2040py.utils.logging import ConsoleLogger, LogLevel
        except ImportError:
            raise InputError('The chip emulator is not installed. In a clone, run: pip install ".[chip]"') from None
        self.mcu = mcu = Simulator().rp2040
        _spare_lookups(mcu)
        mcu.load_bootrom(BOOTROM_B1)
        mcu.logger = ConsoleLogger(LogLevel.ERROR)
        load_uf2(image.find_image(), mcu)
        mcu.flash[image.FILESYSTEM_START : image.FILESYSTEM_END] = image.pack(files, tidy)
        mcu.watchdog.on_watchdog_trigger = self._watchdog_reset
        mcu.core.pc = _FLASH_ADDRESS
        self.usb = UsbSerial(mcu)
        self.resets_us: list[float] = []
        self._reset_due = False
        self._batch = execute_batch
        self._watchers: list[Callable[[], None]] = []

    @property
    def now_us(self) -> float:
        return float(self.mcu.clock.micros)

    def at(self, time_us: float, action: Callable[[], None]) -> None:
        """Calls `action` at an exact emulated time."""
        self.mcu.clock.create_alarm(action).schedule(max(0.0, time_us - self.now_us) * 1000)

    def drive(self, pin: int, high: bool) -> None:
        self.mcu.gpio[pin].set_input_value(high)

    def watch(self, pin: int, changed: Callable[[bool], None], undriven: bool = False) -> None:
        """Calls `changed` with each new level. A resistor holds the pin at `undriven` when the chip lets go."""
        gpio = self.mcu.gpio[pin]
        level = undriven

        def listen(state: int, _before: object = None) -> None:
            nonlocal level
            high = undriven if state > 1 else state == 1  # rp2040py's states: low, high, then the kinds of input
            if high != level:
                level = high
                changed(high)

        gpio.add_listener(listen)
        self._watchers.append(lambda: listen(gpio.value))

    def filesystem(self) -> bytes:
        return bytes(self.mcu.flash[image.FILESYSTEM_START : image.FILESYSTEM_END])

    def files(self) -> dict[str, bytes]:
        return image.unpack(self.filesystem())

    def run_to(self, time_us: float) -> None:
        """Runs to `time_us`, or a fraction of a millisecond past it: rp2040py ends a batch by the wall clock."""
        core, clock = self.mcu.core, self.mcu.clock
        while clock.micros < time_us:
            if self._reset_due:
                self._reset()
            elif core.waiting:
                self._sleep(time_us)
            else:
                self._batch(core, 1)

    def run_for(self, duration_us: float) -> None:
        self.run_to(self.now_us + duration_us)

    def run_until(self, done: Callable[[], object], limit_us: float, what: str) -> None:
        deadline = self.now_us + limit_us
        while not done():
            if self.now_us > deadline:
                raise BackboxError(f"No {what} from the emulated chip, which said:\n{self.usb.text}")
            self.run_for(200)

    def _sleep(self, until_us: float) -> None:
        """Jumps from one PIO instruction or alarm to the next. The batch loop would jump over PIO's work."""
        core, clock = self.mcu.core, self.mcu.clock
        running = [pio for pio in self.mcu.pio if not pio.stopped]
        while core.waiting and not self._reset_due and clock.micros < until_us:
            cycles = _LONGEST_SLEEP_CYCLES
            for pio in running:  # min() and max() would double the time of this loop
                if (due := (pio.next_due_fp - pio.cycle_fp) >> 8) < cycles:
                    cycles = due
            if cycles <= 1:
                cycles = 1
            elif (alarm_ns := clock.nanos_to_next_alarm) < cycles * _CYCLE_NS and clock.has_scheduled_alarm:
                cycles = int(alarm_ns // _CYCLE_NS) if alarm_ns > _CYCLE_NS else 1
            clock.tick(cycles * _CYCLE_NS)
            for pio in running:
                pio.advance(cycles)

    def _watchdog_reset(self) -> None:
        # The reset waits for the end of the instruction that may have asked for it.
        self._reset_due = self.mcu.core.waiting = True

    def _reset(self) -> None:
        self._reset_due = False
        self.resets_us.append(self.now_us)
        self.mcu.enter_reset(from_watchdog=True)
        # On silicon the reset also stops the watchdog, and the pins let go of what they drove.
        self.mcu.watchdog.write_uint32(0, 0)
        for look in self._watchers:
            look()
        self.usb.unplugged()
        self.mcu.leave_reset()
