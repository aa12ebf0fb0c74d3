"""The dot-matrix display's panels, on the pins of an emulated display board. js/hub75.js follows the pins."""

from array import array
from base64 import b64decode
from typing import Any, NamedTuple

from backbox.display_board.layout import FULL_LIGHT, LIGHT
from backbox_host.emulator.chip import EmulatedChip

# The Interstate 75's, apart from the firmware's own list so that a mistake there shows: colours, rows, CLK, LAT, /OE.
_PINS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13)


class Refresh(NamedTuple):
    start_us: float
    end_us: float
    lit_us: float  # for how long any row was on
    dots: tuple[int, ...]  # 0xRGB, row by row


class Hub75Panels:
    """`violations` describes whatever would show as a ghost, an uneven row or a level that there should not be."""

    def __init__(self, chip: EmulatedChip) -> None:
        self.refreshes: list[Refresh] = []
        self.registers: dict[int, set[int]] = {}  # by the clocks of the latch: the values that the driver chips took
        self.violations: list[str] = []
        self._chip = chip
        chip.send("hub75", _PINS, chip.listener(self._told))

    def changes(self) -> list[Refresh]:
        """The first refresh of each frame."""
        befores = [None, *(each.dots for each in self.refreshes)]
        return [each for each, before in zip(self.refreshes, befores, strict=False) if each.dots != before]

    def latched(self) -> bytes:
        """The six colour bits of each column, which would light if /OE fell."""
        return bytes.fromhex(self._chip.ask("hub75_latched"))

    def _told(self, what: str, *values: Any) -> None:
        {"register": self._register, "refresh": self._refresh, "fault": self._fault}[what](*values)  # type: ignore[operator]

    def _fault(self, text: str) -> None:
        self.violations.append(f"{text}, at {self._chip.now_us:.0f} us")

    def _register(self, clocks: int, columns: list[int]) -> None:
        chips = [(columns[at : at + 16], pin) for at in range(0, len(columns), 16) for pin in range(6)]
        self.registers[clocks] = {int("".join(str(each >> pin & 1) for each in bits), 2) for bits, pin in chips}

    def _refresh(self, start_us: float, row_cycles: list[int], cycles_per_us: float, light: str | None) -> None:
        if len(set(row_cycles)) > 1:
            self._fault("the rows were lit for unequal times")
        if light is None:
            dots = self.refreshes[-1].dots
        else:
            levels = {max(row_cycles) * units / FULL_LIGHT: level for level, units in enumerate(LIGHT)}
            cycles = array("I", b64decode(light))
            if not levels.keys() >= set(cycles):
                self._fault("an LED was lit for a time that is no level")
            leds = iter([levels.get(each, 0) for each in cycles])
            dots = tuple(red << 8 | green << 4 | blue for red, green, blue in zip(leds, leds, leds, strict=True))
        self.refreshes.append(Refresh(start_us, self._chip.now_us, sum(row_cycles) / cycles_per_us, dots))
