"""Names for several lights at once."""

from collections.abc import Iterator
from dataclasses import field
from typing import Any

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import Mistake, names
from backbox_host.machine.kinds.device import Device, Machine


@record
class LightGroup(Device):
    lights: tuple[str, ...] = field(metadata=names("lights"))

    LIMIT = 256

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        groups = machine.devices(cls)
        for name, group in groups.items():
            for member in [light for light in group.lights if light in groups]:
                yield ("light_groups", name, "lights"), f"'{member}' is a group. List its lights instead."
        for number, insert in enumerate(getattr(machine.table, "inserts", ()), 1):
            if insert.light in groups:
                yield ("table", "inserts", str(number), "light"), "an insert shows one light. Name one, not a group."


def members(machine: Any) -> dict[str, tuple[str, ...]]:
    """The lights that each name of a light or of a group stands for."""
    groups = {name: group.lights for name, group in machine.devices(LightGroup).items()}
    return {name: (name,) for name in machine.lights} | groups
