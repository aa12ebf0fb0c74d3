"""Mistakes in how a game's parts fit together."""

from collections.abc import Iterator

from backbox_host.machines.model import MachineFile
from backbox_host.schema.game import MAX_LEDS
from backbox_host.schema.keys import Mistake


def check_game(machine: MachineFile) -> Iterator[Mistake]:
    yield from _lights(machine)
    if (
        machine.game
        and machine.game.free_play is False
        and all(row.kind != "coin" for row in machine.switches.values())
    ):
        yield ("game", "free_play"), 'nobody could pay. Add a switch of kind "coin", or remove this.'


def _lights(machine: MachineFile) -> Iterator[Mistake]:
    for name, light in machine.lights.items():
        if light.led + light.count > MAX_LEDS:
            yield ("lights", name, "count"), f"it runs past the last LED. Keep to {MAX_LEDS} LEDs."
    sda, scl = machine.board.display_sda, machine.board.display_scl
    if machine.display and (sda % 2 or scl != sda + 1):
        yield ("board", "display_sda"), "I2C needs an even pin for SDA, and the next for SCL. Use 0 and 1, say."
