"""Gives the switches pins that nothing else has, and that fit the main board."""

from backbox_host.machine.devices import wiring_of
from backbox_host.machine.main_board import COIL_PINS, SWITCH_PINS
from backbox_host.machine.model import MachineFile
from backbox_host.machine.mpf_import.draft import Draft
from backbox_host.machine.pins import board_pins
from backbox_host.machine.wiring import FlipperWindings

_BUTTON_PINS = [pin for pin in SWITCH_PINS if pin not in COIL_PINS]


def assign_pins(draft: Draft, machine: MachineFile) -> None:
    """A flipper button on a GPIO acts from its pin interrupt."""
    taken = set(board_pins(machine).values())
    taken |= {port.number for _, _, device in machine.every_device() for port in device.pins().values()}
    buttons = dict.fromkeys(row.button for row in wiring_of(machine, FlipperWindings).values())
    pins = dict(zip(buttons, (pin for pin in _BUTTON_PINS if pin not in taken), strict=False))
    switches = draft.sections["switches"]
    for name, pin in pins.items():
        switches[name]["input"] = f"gpio:{pin}"
    for bit, name in enumerate(name for name in switches if name not in pins):
        switches[name]["input"] = f"chain:{bit}"
        if name in buttons:
            draft.origins[name].note("changed", "no GPIO is free, so it is on the chain, and flips a little later.")
