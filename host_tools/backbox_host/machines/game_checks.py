"""Mistakes in how a game's parts fit together."""

from collections.abc import Iterator

from backbox_host.machines.model import MachineFile
from backbox_host.machines.pricing import check_money
from backbox_host.schema.keys import Mistake


def check_game(machine: MachineFile) -> Iterator[Mistake]:
    if machine.game:
        yield from check_money(machine, machine.game)
