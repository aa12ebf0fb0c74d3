"""Faults in the wiring between the contacts and the board, where one break or short touches several switches."""

from collections.abc import Collection

from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.injection import Fault

MATRIX_FAULTS = ("shorted_diode", "shorted_row", "shorted_column")


def sharing_a_wire(machine: MachineFile, fault: Fault) -> list[str]:
    """The switches on the faulty switch's row, or else on its column or its connector of eight."""
    port = machine.switches[fault.device].input
    part = 1 if fault.kind.endswith("_row") else 0
    return [
        name
        for name, switch in machine.switches.items()
        if switch.input.bus == port.bus and divmod(switch.input.number, 8)[part] == divmod(port.number, 8)[part]
    ]


class Matrix:
    """Turns the edges of a matrix's contacts into the edges that the board reads, through its shorts."""

    def __init__(self, machine: MachineFile, closed: Collection[int]) -> None:
        """`closed` are the switches whose contacts are closed now."""
        self._machine, rows = machine, machine.switches.values()
        self._numbers = {at: row.input.number for at, row in enumerate(rows) if row.input.bus == "matrix"}
        self._switches = {number: at for at, number in self._numbers.items()}
        self._closed = {number for at, number in self._numbers.items() if at in closed}
        self._read = set(self._closed)
        self._diodes: list[tuple[int, int]] = []
        self._lines: list[tuple[int, set[int]]] = []

    def short(self, fault: Fault, from_us: int) -> None:
        switches = self._machine.switches
        if fault.kind == "shorted_diode":
            self._diodes.append((from_us, switches[fault.device].input.number))
        else:
            self._lines.append(
                (from_us, {switches[name].input.number for name in sharing_a_wire(self._machine, fault)})
            )

    def mend_all(self) -> None:
        self._diodes, self._lines = [], []

    def read(self, time_us: int, switch: int, closed: bool) -> list[tuple[int, int, bool]]:
        if switch not in self._numbers:
            return [(time_us, switch, closed)]
        (self._closed.add if closed else self._closed.discard)(self._numbers[switch])
        read = set(self._closed)
        for from_us, diode in self._diodes:
            if time_us >= from_us and diode in self._closed:  # current runs backwards through it, to the fourth corner
                columns = [number // 8 for number in self._closed if number % 8 == diode % 8]
                rows = [number % 8 for number in self._closed if number // 8 == diode // 8]
                read.update(8 * column + row for column in columns for row in rows)
        for from_us, line in self._lines:
            if time_us >= from_us and line & self._closed:
                read |= line
        changed, self._read = sorted(read ^ self._read), read
        return [(time_us, self._switches[number], number in read) for number in changed if number in self._switches]
