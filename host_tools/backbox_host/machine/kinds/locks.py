"""Locks: they count the balls that enter their saucers, towards a multiball, and keep those that they can."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import Mistake, choice, flag, names, text, whole
from backbox_host.machine.kinds.ball_rule import Keeper, not_holders
from backbox_host.machine.kinds.device import Machine


@record
class Lock(Keeper):
    counts: str = field(default="per_player", metadata=choice("per_player", "physical", "lesser", "per_turn"))
    variable: str | None = field(default=None, metadata=text(100))
    replaces: int | None = field(default=None, metadata=whole(0, 99))
    replace_from: tuple[str, ...] = field(default=(), metadata=names("ball_devices"))
    empties: bool = field(default=False, metadata=flag())

    LIMIT = 32

    def mistakes(self, machine: Machine, name: str) -> Iterator[Mistake]:
        yield from super().mistakes(machine, name)
        yield from not_holders(machine, "replace_from", self.replace_from)
        if self.variable and self.counts in ("physical", "per_turn"):
            yield ("variable",), f"a count that is {self.counts} is no player's. Remove this."
