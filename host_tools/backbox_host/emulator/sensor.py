"""The coils' circuit at the emulated chip's ADC. Its cut-off follows the heartbeat pin."""

from collections.abc import Sequence

from backbox_host.electronics.circuit.coil_model import CoilCircuit
from backbox_host.emulator.chip import EmulatedChip
from backbox_host.machine.model import MachineFile

_FIRST_ADC_PIN = 26
_LONGEST_BEAT_US = 1500


class Sensor:
    def __init__(self, chip: EmulatedChip, machine: MachineFile, heartbeat_us: Sequence[float]) -> None:
        self._chip, self._heartbeat_us = chip, heartbeat_us
        self.circuit = circuit = CoilCircuit(machine, seed=1)
        self._readers = {machine.board.sense_current: circuit.read_current, machine.board.sense_rail: circuit.read_rail}
        chip.send("listen", "adc", chip.listener(self._read, answers=True))

    def _read(self, channel: int) -> None:
        now_us, beats = self._chip.now_us, self._heartbeat_us
        self.circuit.run_to(now_us)
        self.circuit.set_heartbeat(bool(beats) and now_us - beats[-1] < _LONGEST_BEAT_US)
        self._chip.send("adc", channel, self._readers.get(_FIRST_ADC_PIN + channel, int)())

    def short_driver(self, coil: str) -> None:
        self.circuit.run_to(self._chip.now_us)
        self.circuit.coils[coil].is_shorted = True
        self.circuit.changed(coil)
