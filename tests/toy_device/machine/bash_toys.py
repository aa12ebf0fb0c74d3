"""Bash toys: figures that jump when the ball has hit them a few times."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import Mistake, Point, number, point, reference, whole
from backbox_host.machine.kinds.device import CoilUse, Device, Duty, Machine


@dataclass(frozen=True, kw_only=True)
class Figure(TablePart):
    """Where the toy stands on the table."""

    toy: str = field(metadata=reference("bash_toys"))
    at: Point = field(metadata=point())
    radius: float = field(default=20, metadata=number(5, 60))

    KEY = "bash_toys"
    MOVED_BY = "toy"


@dataclass(frozen=True, kw_only=True)
class BashToy(Device):
    switch: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))
    hits: int = field(default=3, metadata=whole(1, 20))
    points: int = field(default=500, metadata=whole(0, 1_000_000))

    LIMIT = 4
    CLAIMS = ("switch", "coil")
    TABLE_PARTS = (Figure,)

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        """The coil is only ever pulsed, so `backbox check` refuses a hold on it."""
        yield CoilUse(self.coil, Duty.PULSE, f"bash toy '{name}'")

    def coil_labels(self) -> dict[str, str]:
        return {self.coil: "bash toy"}

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, toy in machine.devices(cls).items():
            switch = machine.switches.get(toy.switch)
            if switch and switch.kind != "target":
                yield ("bash_toys", name, "switch"), f"a ball hits '{toy.switch}'. Give it kind = \"target\"."
