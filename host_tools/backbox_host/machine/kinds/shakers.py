"""Shaker motors, which rumble the cabinet for a moment and then rest."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.events import EVENT, check_event, compile_event
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import Mistake, reference, whole
from backbox_host.machine.kinds.device import Compiled, Device, Machine
from backbox_host.machine.kinds.mechanism import check_hold


@record
class Shaker(Device):
    coil: str = field(metadata=reference("coils"))
    ms: int = field(default=300, metadata=whole(20, 10_000))
    most_ms: int = field(default=2000, metadata=whole(20, 10_000))
    rest: int = field(default=1, metadata=whole(1, 20))
    on: str | None = field(default=None, metadata=EVENT)

    LIMIT = 2
    CLAIMS = ("coil",)
    needs_a_game = True

    def coil_labels(self) -> dict[str, str]:
        return {self.coil: "shaker motor"}

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, row in machine.devices(cls).items():
            path = ("shakers", name)
            if not machine.game:
                yield path, "it shakes only while a ball is in play. Add a [game] table."
            if row.ms > row.most_ms:
                yield (*path, "ms"), f"no shake lasts longer than most_ms, which is {row.most_ms}. Raise that."
            yield from check_event(machine, (*path, "on"), row.on)
            yield from check_hold(machine, (*path, "most_ms"), row.coil, f"shaker '{name}'", row.most_ms / 1000)

    @classmethod
    def warnings(cls, machine: Machine) -> Iterator[Mistake]:
        for row in machine.devices(cls).values():
            if not (machine.coils[row.coil].continuous or machine.coils[row.coil].ohms):
                remedy = "Give its ohms and volts, or continuous = true if the motor is rated to run without a break."
                yield ("coils", row.coil), f"its winding is unknown, so the heat limit may cut shakes short. {remedy}"

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row in rows:
            row["on"] = compile_event(machine, row["on"])
