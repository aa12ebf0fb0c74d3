"""Multiballs that each have their own balls, locks, ball save and events."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import Mistake, flag, names, number, whole
from backbox_host.machine.kinds.ball_devices import BallDevice
from backbox_host.machine.kinds.ball_rule import LONGEST_S, SECONDS, Saver
from backbox_host.machine.kinds.device import Compiled, Machine
from backbox_host.machine.kinds.locks import Lock


@record
class Multiball(Saver):
    balls: int = field(default=2, metadata=whole(1, 99))
    adds: bool = field(default=False, metadata=flag())
    locks: tuple[str, ...] = field(default=(), metadata=names("locks"))
    save_s: float = field(default=10, metadata=number(-1, LONGEST_S))
    added_save_s: float = field(default=5, metadata=number(-1, LONGEST_S))
    added_hurry_up_s: float = field(default=0, metadata=SECONDS)
    added_grace_s: float = field(default=2, metadata=SECONDS)
    restart_s: float = field(default=0, metadata=SECONDS)

    LIMIT = 32

    def mistakes(self, machine: Machine, name: str) -> Iterator[Mistake]:
        yield from super().mistakes(machine, name)
        if self.balls == 1 and not self.adds:
            yield ("balls",), "one ball in all is no multiball. Raise this, or say adds = true."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        super().compile(machine, rows, table)
        index, locks = list(machine.devices(BallDevice)).index, machine.devices(Lock)
        for row, multiball in zip(rows, machine.devices(cls).values(), strict=True):
            of_locks = [device for name in multiball.locks for device in locks[name].ball_devices]
            row["locks"] = list(multiball.locks)
            row["ball_devices"] = [index(name) for name in dict.fromkeys([*of_locks, *multiball.ball_devices])]
