"""Which of the board's own pins a machine needs."""

from dataclasses import asdict

from backbox_host.machine.keys.lights import strip_length
from backbox_host.machine.model import DEVICE_KINDS, MachineFile


def has_input_chain(machine: MachineFile) -> bool:
    return any(switch.input.bus != "gpio" for switch in machine.switches.values())


def has_matrix(machine: MachineFile) -> bool:
    return any(switch.input.bus == "matrix" for switch in machine.switches.values())


def has_output_chain(machine: MachineFile) -> bool:
    return any(coil.output.bus == "chain" for coil in machine.coils.values())


def has_lamps(machine: MachineFile) -> bool:
    return any(light.lamp for light in machine.lights.values())


def has_lamp_matrix(machine: MachineFile) -> bool:
    return any(light.lamp and light.lamp.bus == "matrix" for light in machine.lights.values())


def board_pins(machine: MachineFile) -> dict[str, int]:
    """The `[board]` keys that are in use, with their GPIO numbers."""
    used = {"heartbeat": True, "in": has_input_chain(machine), "out": has_output_chain(machine)}
    used |= {"matrix": has_matrix(machine), "leds": bool(strip_length(machine.lights)), "lamp": has_lamps(machine)}
    used |= {"display": bool(machine.display or machine.dmd), "sense": machine.board.current_sense}
    used |= {pins: True for kind in DEVICE_KINDS.values() if machine.devices(kind) for pins in kind.BOARD_PINS}
    return {key: pin for key, pin in asdict(machine.board).items() if used.get(key.partition("_")[0])}
