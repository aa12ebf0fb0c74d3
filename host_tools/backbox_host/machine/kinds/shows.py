"""Light shows, which a board plays from flash."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from backbox.game.show_steps import LONGEST_FADE_MS, encode
from backbox_host.machine.keys.events import EVENT, check_event, compile_event
from backbox_host.machine.keys.lights import led_ranges
from backbox_host.machine.keys.show_file import pack
from backbox_host.machine.keys.values import Mistake, colour, colours, flag, rows, shown, suggest, whole
from backbox_host.machine.kinds.device import Compiled, Device, Machine


@dataclass(frozen=True, kw_only=True)
class Step:
    ms: int = field(metadata=whole(1, LONGEST_FADE_MS))
    lights: dict[str, str] = field(default_factory=dict, metadata=colours())
    fade_ms: int = field(default=0, metadata=whole(0, LONGEST_FADE_MS))


@dataclass(frozen=True, kw_only=True)
class Show(Device):
    steps: tuple[Step, ...] = field(metadata=rows(Step))
    on: str | None = field(default=None, metadata=EVENT)
    until: str | None = field(default=None, metadata=EVENT)
    times: int = field(default=1, metadata=whole(0, 10_000))
    attract: bool = field(default=False, metadata=flag())

    LIMIT = 256
    needs_a_game = True

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, show in machine.devices(cls).items():
            if not machine.game:
                yield ("shows", name), "shows need a game. Add a [game] table."
            for key, what in (*show._wrong_starts(machine), *show._wrong_steps(machine)):
                yield ("shows", name, *key), what

    def _wrong_starts(self, machine: Machine) -> Iterator[Mistake]:
        yield from check_event(machine, ("on",), self.on)
        yield from check_event(machine, ("until",), self.until)
        if self.attract and (self.on or self.until or self.times != 1):
            yield ("attract",), "it plays for as long as there is no game. Remove on, until and times."
        elif not self.on and (self.until or self.times != 1):
            yield ("until" if self.until else "times",), "nothing here starts the show. Add on, or remove this."
        elif self.on and self.on == self.until:
            yield ("until",), "this event starts the show. Name another."

    def _wrong_steps(self, machine: Machine) -> Iterator[Mistake]:
        if not self.steps:
            yield ("steps",), 'it has no step that will do. Write one as { ms = 100, lights = { a_light = "red" } }.'
        unknown: set[str] = set()
        for number, step in enumerate(self.steps, 1):
            if step.fade_ms > step.ms:
                yield ("steps", str(number), "fade_ms"), f"it is longer than its step. Use {step.ms} or less."
            for light in sorted(step.lights.keys() - machine.lights.keys() - unknown):
                unknown.add(light)
                what = f"[lights] has no {shown(light)}. {suggest(light, machine.lights)}"
                yield ("steps", str(number), "lights"), what

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        """The steps go in the file of shows. Only a show that plays by itself keeps a row."""
        stored, places = pack(_encoded(machine))
        table["lights"]["stored"] = stored.hex()
        rows[:] = [
            {"place": place, "times": show.times, "attract": show.attract}
            | {"on": compile_event(machine, show.on), "until": compile_event(machine, show.until)}
            for place, show in zip(places, machine.devices(cls).values(), strict=True)
            if show.on or show.attract
        ]

    @classmethod
    def stored_shows(cls, machine: Machine) -> list[tuple[str, bytes]]:
        return _encoded(machine)

    @classmethod
    def trim_board_copy(cls, machine: Machine, document: dict[str, Any]) -> None:
        """No tool needs them, and they may be long."""
        document.pop("shows", None)


def _encoded(machine: Machine) -> list[tuple[str, bytes]]:
    """Each show's name and words."""
    numbers = {name: number for number, name in enumerate(machine.lights)}
    spans = [leds.stop << 16 | leds.start for leds in led_ranges(machine.lights).values()]
    parse = colour()["parse"]

    def words(show: Show) -> bytes:
        steps = [
            (step.ms, {numbers[light]: parse(value) for light, value in step.lights.items()}, step.fade_ms)
            for step in show.steps
        ]
        return encode(spans.__getitem__, steps)

    return [(name, words(show)) for name, show in machine.devices(Show).items()]
