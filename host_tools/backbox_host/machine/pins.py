"""Which of the board's own pins a machine needs."""

from dataclasses import fields

from backbox_host.machine.keys.lights import strip_length
from backbox_host.machine.model import DEVICE_KINDS, BoardPins, MachineFile

_SETTINGS = ("matrix_board", "current_sense", "shunt_milliohms")
PIN_KEYS = tuple(key.name for key in fields(BoardPins) if key.name not in _SETTINGS)


def has_input_chain(machine: MachineFile) -> bool:
    return any(switch.input.bus != "gpio" for switch in machine.switches.values())


def has_matrix(machine: MachineFile) -> bool:
    return any(switch.input.bus == "matrix" for switch in machine.switches.values())


def has_matrix_board(machine: MachineFile) -> bool:
    """Its switch matrix is on the matrix board, which steps through the columns by itself."""
    return has_matrix(machine) and machine.board.matrix_board


def has_addressed_matrix(machine: MachineFile) -> bool:
    """Its switch matrix is wired by hand, and three pins choose the column."""
    return has_matrix(machine) and not machine.board.matrix_board


def has_output_chain(machine: MachineFile) -> bool:
    return any(coil.output.bus == "chain" for coil in machine.coils.values())


def has_lamps(machine: MachineFile) -> bool:
    return any(light.lamp for light in machine.lights.values())


def has_lamp_matrix(machine: MachineFile) -> bool:
    return any(light.lamp and light.lamp.bus == "matrix" for light in machine.lights.values())


def board_pins(machine: MachineFile) -> dict[str, int]:
    """The `[board]` keys that are in use, with their GPIO numbers."""
    used = {"heartbeat": True, "in": has_input_chain(machine), "out": has_output_chain(machine)}
    used |= {"matrix": has_addressed_matrix(machine), "lamp": has_lamps(machine)}
    used |= {"leds": bool(strip_length(machine.lights))}
    used |= {"display": bool(machine.display or machine.dmd), "sense": machine.board.current_sense}
    used |= {pins: True for kind in DEVICE_KINDS.values() if machine.devices(kind) for pins in kind.BOARD_PINS}
    return {key: getattr(machine.board, key) for key in PIN_KEYS if used.get(key.partition("_")[0])}
