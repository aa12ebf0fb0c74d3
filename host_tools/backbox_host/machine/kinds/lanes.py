"""Lanes: a row of switches to light, which the flipper buttons can shift."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import POINTS, Mistake, flag, names, reference
from backbox_host.machine.kinds.device import Compiled, Device, Machine, check_a_light_each
from backbox_host.machine.kinds.flippers import side_buttons


@record
class Lanes(Device):
    switches: tuple[str, ...] = field(metadata=names("switches"))
    points: int = field(default=0, metadata=POINTS)
    lights: tuple[str, ...] = field(default=(), metadata=names("lights"))
    lane_change: bool = field(default=True, metadata=flag())
    left_button: str | None = field(default=None, metadata=reference("switches"))
    right_button: str | None = field(default=None, metadata=reference("switches"))

    LIMIT = 16
    AFTER = "spinners"

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, row in machine.devices(cls).items():
            yield from check_a_light_each("lanes", name, row.switches, row.lights)

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row in rows:
            if not row.pop("lane_change"):
                row["left_button"] = row["right_button"] = None
            elif row["left_button"] is None and row["right_button"] is None:
                row["left_button"], row["right_button"] = side_buttons(table["flippers"])
