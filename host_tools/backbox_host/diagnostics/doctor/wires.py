"""Which switches share a wire or a connector."""

from collections import defaultdict
from typing import Any

from backbox_host.machine.model import MachineFile


def matrix_places(machine: MachineFile) -> dict[str, tuple[int, int]]:
    """Each matrix switch's column and row."""
    return {name: divmod(row.input.number, 8) for name, row in machine.switches.items() if row.input.bus == "matrix"}


def matrix_lines(machine: MachineFile) -> dict[str, list[str]]:
    lines = defaultdict(list)
    for name, (column, row) in matrix_places(machine).items():
        lines[f"matrix column {column}"].append(name)
        lines[f"matrix row {row}"].append(name)
    return dict(lines)


def connectors(machine: MachineFile) -> dict[str, list[str]]:
    """The inputs of each 74HC165, and the matrix as a whole."""
    groups = defaultdict(list)
    for name, switch in machine.switches.items():
        if switch.input.bus == "chain":
            first = switch.input.number // 8 * 8
            groups[f"chain inputs {first} to {first + 7}"].append(name)
        elif switch.input.bus == "matrix":
            groups["the matrix"].append(name)
    return dict(groups)


def with_wiring(fault: dict[str, Any], machine: MachineFile) -> dict[str, Any]:
    """Adds where a fault's switches or coil are wired. A flipper, bank or ball device stands for its own."""
    names = list(fault.get("switches") or [fault["device"]])
    for section in (machine.flippers, machine.drop_targets, machine.ball_devices):
        if row := section.get(fault["device"]):
            names = row.named_by(*(key for key in ("switches", "eos", "coil", "hold_coil") if key in vars(row)))
    ports = {name: (row.input, "input", row.wire) for name, row in machine.switches.items()}
    ports |= {name: (row.output, "output", row.wire) for name, row in machine.coils.items()}
    wiring = [
        {"name": name, "port": str(port), "port_in_words": port.in_words(role), "wire": wire}
        for name in names
        if name in ports
        for port, role, wire in [ports[name]]
    ]
    switch = machine.switches.get(fault["device"])
    return fault | {"wiring": wiring} | ({"input": str(switch.input), "wire": switch.wire} if switch else {})


def wiring_text(fault: dict[str, Any]) -> str:
    rows = fault.get("wiring", ())
    return "; ".join(
        f"{row['name']} on {row['port_in_words']}" + (f", wire {row['wire']}" if row["wire"] else "") for row in rows
    )
