"""The display's part of the table that the game's board runs from."""

from backbox_host.machine.dmd.art_file import art_checksum
from backbox_host.machine.kinds.device import Compiled
from backbox_host.machine.model import MachineFile

_ROWS = 8


def compile_dmd(machine: MachineFile, table: Compiled) -> None:
    if machine.dmd:
        table["dmd"] = [{"art": art_checksum(machine), "slides": list(machine.slides), "grid": _grid(machine)}]
        table["board"]["drivers"].append("dmd")


def _grid(machine: MachineFile) -> list[list[int]]:
    """Each switch's number, or -1, by column: the matrix as it is wired, then the chain's chips, then the GPIOs."""
    ports = {row.input: number for number, row in enumerate(machine.switches.values())}
    columns: dict[tuple[int, int], list[int]] = {}
    if any(port.bus == "matrix" for port in ports):
        columns = {(0, column): [-1] * _ROWS for column in range(8)}
    gpios = sorted(port for port in ports if port.bus == "gpio")
    for port, number in ports.items():
        column, row = divmod(gpios.index(port) if port.bus == "gpio" else port.number, _ROWS)
        columns.setdefault((("matrix", "chain", "gpio").index(port.bus), column), [-1] * _ROWS)[row] = number
    if len(columns) > 16:  # the display has no room for the gaps
        matrix = [rows for (bus, _), rows in sorted(columns.items()) if bus == 0]
        rest = [number for (bus, _), rows in sorted(columns.items()) if bus for number in rows if number >= 0]
        return matrix + [(rest[at:] + [-1] * _ROWS)[:_ROWS] for at in range(0, len(rest), _ROWS)]
    return [rows for _, rows in sorted(columns.items())]
