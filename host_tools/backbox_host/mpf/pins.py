"""Gives the switches pins that nothing else has, and that fit the main board."""

import re

from backbox_host.machine.devices import wiring_of
from backbox_host.machine.main_board import COIL_PINS, SWITCH_PINS
from backbox_host.machine.model import MachineFile
from backbox_host.machine.mpf_import.draft import Draft
from backbox_host.machine.pins import board_pins
from backbox_host.machine.wiring import FlipperWindings

_BUTTON_PINS = [pin for pin in SWITCH_PINS if pin not in COIL_PINS]
_WILLIAMS_SWITCH = re.compile(r"s([1-9])([1-8])")
_P_ROC_SWITCH = re.compile(r"([0-9]{1,2})/([0-9]{1,2})")
_SIDE = 8


def assign_pins(draft: Draft, machine: MachineFile) -> None:
    """A flipper button on a GPIO acts from its pin interrupt. A switch in a matrix keeps its place."""
    taken = set(board_pins(machine).values())
    taken |= {port.number for _, _, device in machine.every_device() for port in device.pins().values()}
    buttons = dict.fromkeys(row.button for row in wiring_of(machine, FlipperWindings).values())
    pins = dict(zip(buttons, (pin for pin in _BUTTON_PINS if pin not in taken), strict=False))
    switches = draft.sections["switches"]
    for name, pin in pins.items():
        switches[name]["input"] = f"gpio:{pin}"
    places = _matrix_places(draft)
    draft.has_matrix_board = any(name not in pins for name in places)
    for name, place in places.items():
        if name in pins:
            draft.origins[name].note("changed", "take it out of the matrix: it has a GPIO, so that it flips sooner.")
        else:
            switches[name]["input"] = place
    for bit, name in enumerate(name for name in switches if name not in pins and name not in places):
        switches[name]["input"] = f"chain:{bit}"
    for name in buttons:
        if name not in pins:
            draft.origins[name].note("changed", "no GPIO is free for it, so it flips a little later.")


def _matrix_places(draft: Draft) -> dict[str, str]:
    """Williams' numbers give the column and the row from 1, and a P-ROC's `column/row` gives them from 0."""
    numbers = {name: draft.origins[name].text("number").lower() for name in draft.sections["switches"]}
    merely_counts = any(re.fullmatch("s[0-9]", number) for number in numbers.values())
    names: dict[str, str] = {}
    for name, number in numbers.items():
        if (found := _WILLIAMS_SWITCH.fullmatch(number)) and not merely_counts:
            column, row = int(found[1]) - 1, int(found[2]) - 1
        elif found := _P_ROC_SWITCH.fullmatch(number):
            column, row = int(found[1]), int(found[2])
        else:
            continue
        if max(column, row) >= _SIDE or names.setdefault(f"matrix:{column},{row}", name) != name:
            what = f"{name} was in the switch matrix, whose 8 by 8 places have no {number} free."
            draft.unfinished.append(f"{what} Wire it by itself.")
    return {name: place for place, name in names.items()}
