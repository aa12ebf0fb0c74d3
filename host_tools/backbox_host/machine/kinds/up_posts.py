"""Posts that rise from the playfield to stop a ball. MPF has no such kind, and uses a diverter."""

from collections.abc import Iterator
from dataclasses import field

from backbox.mechanisms.coil_mechanism import LONGEST_MS
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import Mistake, Point, flag, number, point, reference, whole
from backbox_host.machine.kinds.device import Compiled, Device, Machine
from backbox_host.machine.kinds.mechanism import check_armable, check_hold, finish_two_way_rows


@record
class RisingPost(TablePart):
    up_post: str = field(metadata=reference("up_posts"))
    at: Point = field(metadata=point())
    radius: float = field(default=6, metadata=number(2, 30))

    KEY = "up_posts"
    MOVED_BY = "up_post"
    AFTER = "magnets"


@record
class UpPost(Device):
    coil: str = field(metadata=reference("coils"))
    switch: str | None = field(default=None, metadata=reference("switches"))
    hold_ms: int = field(default=3000, metadata=whole(1, LONGEST_MS))
    move_ms: int = field(default=100, metadata=whole(0, 5000))
    at_ball_start: bool = field(default=False, metadata=flag())

    LIMIT = 8
    TABLE_PARTS = (RisingPost,)
    CLAIMS = ("coil",)
    SHARES = ("switch",)
    RESTS_ACTIVE = ("switch",)

    def coil_tests(self) -> dict[str, str]:
        return {self.coil: "hold"}

    def route_positions(self) -> tuple[str, ...]:
        return ("up", "down")

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, row in machine.devices(cls).items():
            path = ("up_posts", name)
            yield from check_armable(*path, "a switch", row.at_ball_start, row.switch)
            yield from check_hold(machine, (*path, "hold_ms"), row.coil, f"up-post '{name}'", row.hold_ms / 1000)

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        finish_two_way_rows(machine, rows, table, ("down", "up"))
