"""A WS2812B strip on a pin of the emulated chip, which holds the waveform to the datasheet's times."""

from backbox_host.emulator.chip import EmulatedChip

_HIGH_US = (0.40, 0.80)  # of a 0 and of a 1
_LOW_US = (0.85, 0.45)
_TOLERANCE_US = 0.15
_LATCH_US = 280  # what the newer parts need; the older ones latch after 50


class LedStrip:
    """`violations` describes each pulse, gap or frame that a real strip might misread."""

    def __init__(self, chip: EmulatedChip, pin: int) -> None:
        self.violations: list[str] = []
        self._chip = chip
        self._frames: list[list[int]] = []
        self._bits: list[int] = []
        self._edge_us = 0.0
        chip.watch(pin, self._edge)

    @property
    def frames(self) -> list[list[int]]:
        """Every frame latched so far, as the 0xRRGGBB of each LED."""
        self._latch_if_quiet()
        return self._frames

    def _edge(self, high: bool) -> None:
        lasted_us = self._chip.now_us - self._edge_us
        if high:
            self._latch_if_quiet()
            if self._bits:
                self._check("low", lasted_us, _LOW_US[self._bits[-1]])
        else:
            self._bits.append(int(lasted_us > sum(_HIGH_US) / 2))
            self._check("high", lasted_us, _HIGH_US[self._bits[-1]])
        self._edge_us = self._chip.now_us

    def _check(self, level: str, lasted_us: float, wanted_us: float) -> None:
        if abs(lasted_us - wanted_us) > _TOLERANCE_US:
            self.violations.append(f"{level} for {lasted_us:.3f} us, not {wanted_us}, at {self._edge_us:.0f} us")

    def _latch_if_quiet(self) -> None:
        if not self._bits or self._chip.now_us - self._edge_us < _LATCH_US:
            return
        bits, self._bits = "".join(map(str, self._bits)), []
        if len(bits) % 24:
            self.violations.append(f"a frame of {len(bits)} bits at {self._edge_us:.0f} us")
        leds = [bits[at : at + 24] for at in range(0, len(bits) - 23, 24)]
        self._frames.append([int(grb[8:16] + grb[:8] + grb[16:], 2) for grb in leds])
