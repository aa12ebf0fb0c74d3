"""Ball saves that each have their own time, events and light."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import Mistake, choice, flag, number, whole
from backbox_host.machine.kinds.ball_rule import SECONDS, Saver
from backbox_host.machine.kinds.device import Compiled, Machine


@record
class BallSave(Saver):
    seconds: float = field(default=10, metadata=SECONDS)
    timer_starts: str = field(default="at_once", metadata=choice("at_once", "at_launch", "by_rules"))
    balls: int = field(default=1, metadata=whole(0, 99))
    only_last_ball: bool = field(default=False, metadata=flag())
    auto_launch: bool = field(default=True, metadata=flag())
    serve_delay_s: float = field(default=0, metadata=number(0, 120))
    waits_to_serve: bool = field(default=False, metadata=flag())

    LIMIT = 32

    def mistakes(self, machine: Machine, name: str) -> Iterator[Mistake]:
        yield from super().mistakes(machine, name)
        if self.serve_delay_s and self.waits_to_serve:
            yield ("serve_delay_s",), "waits_to_serve leaves the time to the rules. Remove one of the two."
        if self.ball_devices and (self.serve_delay_s or self.waits_to_serve):
            yield ("ball_devices",), "a ball that is served late comes from the trough. Remove this, or the wait."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        super().compile(machine, rows, table)
        for row in rows:
            row["ms"] = round(1000 * row.pop("seconds"))
