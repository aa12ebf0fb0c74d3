"""The lamps' 74HCT595s and their bulbs, built from the machine file."""

from backbox_host.emulator.chip import EmulatedChip
from backbox_host.emulator.wiring import watch_output_chain
from backbox_host.machine.model import MachineFile
from backbox_host.machine.pins import has_lamp_matrix

_GLOW_US = 20_000  # a filament is seen for this long after its current


class Lamps:
    """`columns_us` has each time that a column of the matrix was on. One that is on still has no end."""

    def __init__(self, chip: EmulatedChip, machine: MachineFile) -> None:
        self._chip, board = chip, machine.board
        self._matrix_bits = 16 * has_lamp_matrix(machine)
        self._needs: dict[str, int] = {}  # the outputs that must be on
        for name, light in machine.lights.items():
            if light.lamp and light.lamp.bus == "matrix":
                self._needs[name] = 1 << light.lamp.number // 8 | 0x100 << light.lamp.number % 8
            elif light.lamp:
                self._needs[name] = 1 << self._matrix_bits + light.lamp.number
        self.outputs = 0
        self.most_columns = 0  # at once
        self.columns_us: list[list[float]] = []
        self._fed_us: dict[str, float] = {}
        pins = (board.lamp_data, board.lamp_clock, board.lamp_latch, board.lamp_enable)
        watch_output_chain(chip, pins, -(-max(self._needs.values()).bit_length() // 8) * 8, self._changed)

    def _fed(self) -> set[str]:
        return {name for name, bits in self._needs.items() if self.outputs & bits == bits}

    def _changed(self, outputs: int) -> None:
        now_us = self._chip.now_us
        self._fed_us |= dict.fromkeys(self._fed(), now_us)
        before, after = (each & 0xFF if self._matrix_bits else 0 for each in (self.outputs, outputs))
        self.outputs, self.most_columns = outputs, max(self.most_columns, after.bit_count())
        if before and before != after:
            self.columns_us[-1].append(now_us)
        if after and before != after:
            self.columns_us.append([now_us])

    def lit(self) -> set[str]:
        return self._fed() | {name for name, at_us in self._fed_us.items() if self._chip.now_us - at_us < _GLOW_US}
