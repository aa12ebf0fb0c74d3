"""What shots, combos, counters and their like share: points, and keys that name events."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from typing import ClassVar

from backbox_host.machine.keys.events import check_event, compile_event
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import POINTS, Mistake
from backbox_host.machine.kinds.device import Compiled, Device, Machine

MOST_STEPS = 8  # of a shot or a combo: the board sets each up one call deeper


@record
class Feature(Device):
    points: int = field(default=0, metadata=POINTS)

    EVENT_KEYS: ClassVar[tuple[str, ...]] = ()  # each names an event, or a list of them

    def mistakes(self, machine: Machine) -> Iterable[tuple[str, str]]:
        """Each is one of its own keys, and what is wrong with it."""
        return ()

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for section, name, row in machine.every_device():
            if isinstance(row, cls):
                for key in cls.EVENT_KEYS:
                    given = getattr(row, key)
                    for event in given if isinstance(given, tuple) else (given,):
                        yield from check_event(machine, (section, name, key), event)
                yield from (((section, name, key), what) for key, what in row.mistakes(machine))

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row in rows:
            for key in cls.EVENT_KEYS:
                if isinstance(given := row[key], tuple):
                    row[key] = [compile_event(machine, event) for event in given]
                else:
                    row[key] = compile_event(machine, given)
