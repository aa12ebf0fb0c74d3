"""Hurry-ups: a value that falls until it is collected, or its time is up."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.events import EVENT
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import POINTS, reference, whole
from backbox_host.machine.kinds.device import Compiled, Machine
from backbox_host.machine.kinds.feature import Feature


@record
class HurryUp(Feature):
    points: int = field(default=100_000, metadata=POINTS)
    least: int = field(default=0, metadata=POINTS)
    seconds: int = field(default=15, metadata=whole(1, 600))
    start_on: str | None = field(default=None, metadata=EVENT)
    collect_on: str | None = field(default=None, metadata=EVENT)
    light: str | None = field(default=None, metadata=reference("lights"))

    LIMIT = 16
    EVENT_KEYS = ("start_on", "collect_on")

    def mistakes(self, machine: Machine) -> Iterator[tuple[str, str]]:
        if self.least > self.points:
            yield "least", f"the value falls from points ({self.points}) to this. Lower it."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        super().compile(machine, rows, table)
        for row in rows:
            row["ms"] = 1000 * row.pop("seconds")
