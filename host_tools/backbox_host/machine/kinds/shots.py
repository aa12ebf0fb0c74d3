"""Shots: a switch, or several in order, with a state for each player."""

from collections.abc import Iterator
from dataclasses import field

from backbox.core import lights
from backbox_host.machine.keys.events import EVENT
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import choice, flag, names, reference, shown, suggest, texts, whole
from backbox_host.machine.kinds.device import Compiled, Machine
from backbox_host.machine.kinds.feature import MOST_STEPS, Feature

_EFFECTS = {
    "off": lights.OFF,
    "on": lights.ON,
    "blink": lights.BLINK,
    "flash": lights.FLASH,
    "chase": lights.CHASE,
    "rainbow": lights.RAINBOW,
}


@record
class Shot(Feature):
    switches: tuple[str, ...] = field(metadata=names("switches"))
    within_ms: int = field(default=2000, metadata=whole(1, 60_000))
    states: tuple[str, ...] = field(default=("off", "on"), metadata=texts(20))
    light: str | None = field(default=None, metadata=reference("lights"))
    advance: bool = field(default=True, metadata=flag())
    lasts: str = field(default="game", metadata=choice("ball", "game"))
    reset_on: str | None = field(default=None, metadata=EVENT)

    LIMIT = 64
    EVENT_KEYS = ("reset_on",)

    def mistakes(self, machine: Machine) -> Iterator[tuple[str, str]]:
        if len(self.switches) > MOST_STEPS:
            yield "switches", f"{len(self.switches)} are too many. Keep to {MOST_STEPS}."
        if len(self.states) < 2:
            yield "states", 'give two or more, such as ["off", "on"].'
        for effect in self.states:
            if effect not in _EFFECTS:
                yield "states", f"{shown(effect)} is no effect of a light. {suggest(effect, _EFFECTS)}"

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        super().compile(machine, rows, table)
        for row in rows:
            row["states"] = [_EFFECTS[effect] for effect in row["states"]]
