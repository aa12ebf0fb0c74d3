"""Shot groups: shots that are completed together, and whose states can be moved along."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.events import EVENT
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import names
from backbox_host.machine.kinds.device import Compiled, Machine
from backbox_host.machine.kinds.feature import Feature
from backbox_host.machine.kinds.shots import Shot


@record
class ShotGroup(Feature):
    shots: tuple[str, ...] = field(metadata=names("shots"))
    rotate_left_on: str | None = field(default=None, metadata=EVENT)
    rotate_right_on: str | None = field(default=None, metadata=EVENT)

    LIMIT = 16
    EVENT_KEYS = ("rotate_left_on", "rotate_right_on")

    def mistakes(self, machine: Machine) -> Iterator[tuple[str, str]]:
        if len({len(shot.states) for name, shot in machine.devices(Shot).items() if name in self.shots}) > 1:
            yield "shots", "they could not swap their states. Give each the same number of states."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        super().compile(machine, rows, table)
        for row, group in zip(rows, machine.devices(cls).values(), strict=True):
            row["shots"] = list(group.shots)
