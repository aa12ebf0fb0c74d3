"""Combos: events in order, each soon after the last."""

from collections.abc import Iterator
from dataclasses import field

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import texts, whole
from backbox_host.machine.kinds.device import Machine
from backbox_host.machine.kinds.feature import MOST_STEPS, Feature


@record
class Combo(Feature):
    steps: tuple[str, ...] = field(metadata=texts(100))
    within_ms: int = field(default=4000, metadata=whole(1, 60_000))

    LIMIT = 32
    EVENT_KEYS = ("steps",)

    def mistakes(self, machine: Machine) -> Iterator[tuple[str, str]]:
        if not 2 <= len(self.steps) <= MOST_STEPS:
            yield "steps", f'give 2 to {MOST_STEPS} events, such as ["left_ramp.hit", "right_ramp.hit"].'
