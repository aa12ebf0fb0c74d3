"""Mistakes in how a game's parts fit together."""

from collections.abc import Iterator

from backbox_host.machine.keys.game import DOOR_BUTTONS
from backbox_host.machine.keys.values import Mistake
from backbox_host.machine.model import MachineFile
from backbox_host.machine.pricing import check_money


def check_game(machine: MachineFile) -> Iterator[Mistake]:
    if machine.game:
        yield from check_money(machine, machine.game)
        if (has := machine.game.door_buttons) and (lacks := [key for key in DOOR_BUTTONS if key not in has]):
            yield ("game", next(iter(has))), f"the four buttons go together. Add {', '.join(lacks)}."
