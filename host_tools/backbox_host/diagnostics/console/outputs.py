"""What the page's Outputs view offers to test, and the mechanisms that its Coils view does."""

from collections.abc import Iterator
from typing import NamedTuple

from backbox_host.machine.devices import device_output_tests
from backbox_host.machine.kinds.device import OutputTest
from backbox_host.machine.model import MachineFile


class Mechanism(NamedTuple):
    name: str
    coils: list[str]  # as the coil test names them: a servo goes by its own name


def mechanisms_of(machine: MachineFile) -> Iterator[Mechanism]:
    for _, name, device in machine.every_device():
        if device.route_positions() or device.coil_tests():
            coils = {*device.coil_tests(), *(use.coil for use in device.coil_uses(name))}
            yield Mechanism(name, sorted(coils) or [name])


def outputs_of(machine: MachineFile) -> Iterator[OutputTest]:
    yield from device_output_tests(machine)
    for name, light in machine.lights.items():
        place = f"coil {light.coil}" if light.coil else f"lamp {light.lamp}" if light.lamp else f"LED {light.led}"
        yield OutputTest("light", name, place + ", GI" * light.gi, bool(light.coil or light.gi))
