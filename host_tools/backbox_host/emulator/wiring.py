"""A machine wired to the emulated chip: switches on GPIO and 74HC165s, coils on GPIO and 74HCT595s.

It is built from the machine file, not from the firmware's table, so that a wrong table shows.
"""

from collections.abc import Callable, Sequence
from functools import partial

from backbox.reflex.header import SCAN_US
from backbox_host.emulator.chip import EmulatedChip
from backbox_host.emulator.sensor import Sensor
from backbox_host.machine.keys.values import INPUT_CHAIN_BITS, OUTPUT_CHAIN_BITS
from backbox_host.machine.model import BoardPins, MachineFile
from backbox_host.machine.pins import has_input_chain, has_matrix, has_output_chain

_PACER = 1  # the state machine whose first instruction set off the first sample


class InputChain:
    """74HC165s, with a switch matrix on the first if the machine has one. js/wiring.js models them."""

    def __init__(self, chip: EmulatedChip, board: BoardPins, with_matrix: bool) -> None:
        self._chip = chip
        stepped = with_matrix and board.matrix_board
        address = [board.matrix_a0 + bit for bit in range(3 * (with_matrix and not stepped))]
        chip.send("input_chain", [board.in_data, board.in_clock, board.in_load, *address], INPUT_CHAIN_BITS, stepped)

    def set_level(self, bus: str, number: int, high: bool) -> None:
        """`bus` is chain or matrix."""
        self._chip.send("chain_input", bus, number, high)


def watch_output_chain(chip: EmulatedChip, pins: Sequence[int], bits: int, changed: Callable[[int], None]) -> None:
    """74HCT595s on the data, clock, latch and enable `pins`. `changed` is given all outputs whenever any may change."""
    chip.send("output_chain", pins, bits, chip.listener(lambda outputs: changed(int(outputs, 2))))


class Wired:
    """Sets contacts, and keeps the time of every edge of the coils and the heartbeat."""

    def __init__(self, chip: EmulatedChip, machine: MachineFile) -> None:
        self.chip = chip
        self.machine = machine
        self.edges_us: dict[str, list[float]] = {name: [] for name in machine.coils}  # on, off, on, ...
        self.heartbeat_us: list[float] = []
        if has_input_chain(machine):
            self.inputs = InputChain(chip, machine.board, has_matrix(machine))
        for name, switch in machine.switches.items():
            self.set_contact(name, switch.normally_closed)
        if has_output_chain(machine):
            pins = (machine.board.out_data, machine.board.out_clock, machine.board.out_latch, machine.board.out_enable)
            watch_output_chain(chip, pins, OUTPUT_CHAIN_BITS, self._chain_changed)
        for name, coil in machine.coils.items():
            if coil.output.bus == "gpio":
                chip.watch(coil.output.number, partial(self._edge, name))
        chip.watch(machine.board.heartbeat, lambda _: self.heartbeat_us.append(chip.now_us))
        self.sensor = Sensor(chip, machine, self.heartbeat_us) if machine.board.current_sense else None

    def _chain_changed(self, outputs: int) -> None:
        for name, coil in self.machine.coils.items():
            if coil.output.bus == "chain" and outputs >> coil.output.number & 1 != self.is_on(name):
                self._edge(name, not self.is_on(name))

    def _edge(self, coil: str, on: bool) -> None:
        self.edges_us[coil].append(self.chip.now_us)
        if self.sensor:
            self.sensor.circuit.drive(self.chip.now_us, coil, on)

    def set_contact(self, switch: str, closed: bool) -> None:
        port = self.machine.switches[switch].input
        if port.bus == "gpio":
            self.chip.drive(port.number, not closed)
        else:
            self.inputs.set_level(port.bus, port.number, not closed)

    def contact_at(self, time_us: float, switch: str, closed: bool) -> None:
        self.chip.at(time_us, partial(self.set_contact, switch, closed))

    def is_on(self, coil: str) -> bool:
        return len(self.edges_us[coil]) % 2 == 1

    def on_times_us(self, coil: str) -> list[tuple[float, float]]:
        """Start and end of each time that the coil was on. One that is on still ends now."""
        edges = [*self.edges_us[coil], self.chip.now_us]
        return list(zip(edges[::2], edges[1::2], strict=False))

    def next_scan_us(self) -> float:
        """A moment just before the sampler takes its next sample."""
        since_us = self.chip.now_us - self.chip.first_instruction_us(_PACER)
        return self.chip.now_us + SCAN_US - since_us % SCAN_US - 2

    def boot(self, limit_us: float = 3e6) -> None:
        """Runs until the heartbeat has been going for a few scans."""
        before = len(self.heartbeat_us)
        self.chip.run_until(lambda: len(self.heartbeat_us) > before + 20, limit_us, "heartbeat")
