"""What the page's Outputs view offers to test, and the mechanisms that its Coils view does."""

from collections.abc import Iterator
from typing import NamedTuple

from backbox_host.board.link.output_tests import output_tests
from backbox_host.machine.kinds.reels import Reels
from backbox_host.machine.kinds.sounds import tracks_of
from backbox_host.machine.model import MachineFile


class Output(NamedTuple):
    of: str
    name: str
    detail: str = ""
    needs_arming: bool = False
    zero_switch: str | None = None


class Mechanism(NamedTuple):
    name: str
    coils: list[str]  # as the coil test names them: a servo goes by its own name


def mechanisms_of(machine: MachineFile) -> Iterator[Mechanism]:
    for _, name, device in machine.every_device():
        if device.route_positions() or device.coil_tests():
            coils = {*device.coil_tests(), *(use.coil for use in device.coil_uses(name))}
            yield Mechanism(name, sorted(coils) or [name])


def outputs_of(machine: MachineFile) -> Iterator[Output]:
    """A reel goes by its coil, and is stepped by the coil test."""
    yield from (Output("display", name) for name in output_tests(machine)["display"])
    for row in machine.devices(Reels).values():
        for coil, switch, value in zip(row.coils, row.switches, row.values, strict=True):
            yield Output("reel", coil, f"player {row.player}, {value:,}s", True, switch)
    for name, track in tracks_of(machine).items():
        yield Output("sound", name, f"track {track}{', music' * machine.sounds[name].music}")
    for name, light in machine.lights.items():
        place = f"coil {light.coil}" if light.coil else f"lamp {light.lamp}" if light.lamp else f"LED {light.led}"
        yield Output("light", name, place + ", GI" * light.gi, bool(light.coil or light.gi))
