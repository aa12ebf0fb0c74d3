"""Counters: each player's count of an event, towards a goal."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.events import EVENT
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import choice, names, whole
from backbox_host.machine.kinds.device import Machine
from backbox_host.machine.kinds.feature import Feature


@record
class Counter(Feature):
    on: str | None = field(default=None, metadata=EVENT)
    goal: int = field(default=0, metadata=whole(0, 10_000))
    lights: tuple[str, ...] = field(default=(), metadata=names("lights"))
    lasts: str = field(default="game", metadata=choice("ball", "game"))
    reset_on: str | None = field(default=None, metadata=EVENT)

    LIMIT = 32
    EVENT_KEYS = ("on", "reset_on")

    def mistakes(self, machine: Machine) -> Iterator[tuple[str, str]]:
        if self.points and not self.goal:
            yield "points", "they are paid at the goal, and there is none. Add a goal, or remove this."
        if self.on and machine.devices(Counter).get(self.on.partition(".")[0]) is self:
            yield "on", "a counter cannot count itself. Name another event."
