"""Shows, which a board plays from flash."""

from collections.abc import Iterator
from dataclasses import field
from typing import Any

from backbox_host.machine.keys.events import EVENT, check_event, compile_event
from backbox_host.machine.keys.lights import led_ranges
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.show_file import pack
from backbox_host.machine.keys.show_steps import (
    DEEPEST,
    HOLD,
    PARAMETER,
    PARAMETERS,
    Members,
    Step,
    is_open,
    name_words,
    plain_words,
    player_words,
)
from backbox_host.machine.keys.values import Mistake, flag, rows, shown, suggest, text, whole
from backbox_host.machine.kinds.device import Compiled, Device, Machine
from backbox_host.machine.kinds.light_groups import members


@record
class Show(Device):
    steps: tuple[Step, ...] = field(metadata=rows(Step))
    parameters: dict[str, Any] | None = field(default=None, metadata=PARAMETERS)
    file: str | None = field(default=None, metadata=text(1000))
    overlay: bool = field(default=False, metadata=flag())
    on: str | None = field(default=None, metadata=EVENT)
    until: str | None = field(default=None, metadata=EVENT)
    times: int = field(default=1, metadata=whole(0, 10_000))
    attract: bool = field(default=False, metadata=flag())

    LIMIT = 1024
    needs_a_game = True

    @property
    def is_plain(self) -> bool:
        return not self.overlay and all(step.is_plain for step in self.steps)

    def files(self) -> list[str]:
        return [self.file] if self.file else []

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        if not (shows := machine.devices(cls)):
            return
        sounds = [name for section, name, _ in machine.every_device() if section in ("sounds", "sound_pools")]
        lights = ("lights", members(machine))
        known = {"lights": lights, "flash": lights, "pulse": ("coils", machine.coils), "sound": ("sounds", sounds)}
        known |= {"play": ("shows", shows), "stop": ("shows", shows)}
        for name, show in shows.items():
            if not machine.game:
                yield ("shows", name), "shows need a game. Add a [game] table."
            for key, what in (*show._wrong_starts(machine), *show._wrong_steps(known)):
                yield ("shows", name, *key), what
            if _depth(shows, {name}) > DEEPEST:
                yield ("shows", name), f"it plays itself, or shows inside shows over {DEEPEST} deep. Remove one."

    def _wrong_starts(self, machine: Machine) -> Iterator[Mistake]:
        yield from check_event(machine, ("on",), self.on)
        yield from check_event(machine, ("until",), self.until)
        if self.attract and (self.on or self.until or self.times != 1):
            yield ("attract",), "it plays for as long as there is no game. Remove on, until and times."
        elif not self.on and (self.until or self.times != 1):
            yield ("until" if self.until else "times",), "nothing here starts the show. Add on, or remove this."
        elif self.on and self.on == self.until:
            yield ("until",), "this event starts the show. Name another."

    def _wrong_steps(self, known: dict[str, tuple[str, Any]]) -> Iterator[Mistake]:
        if not self.steps:
            yield ("steps",), 'it has no step that will do. Write one as { ms = 100, lights = { a_light = "red" } }.'
        said: set[str] = set()
        for number, step in enumerate(self.steps, 1):
            if step.ms != HOLD and step.fade_ms > step.ms and not self.overlay:
                yield ("steps", str(number), "fade_ms"), f"it is longer than its step. Use {step.ms} or less."
            for key, what in self._wrong_names(step, known):
                if what not in said:
                    said.add(what)
                    yield ("steps", str(number), key), what

    def _wrong_names(self, step: Step, known: dict[str, tuple[str, Any]]) -> Iterator[tuple[str, str]]:
        named = {key: list(getattr(step, key)) for key in ("lights", "flash", "pulse", "sound", "stop", "post")}
        named["play"] = [inner.show for inner in step.play]
        values = [("lights", value) for change in step.changes() for value in change[1:] if is_open(value)]
        values += [("play", value) for inner in step.play for value in inner.parameters.values() if is_open(value)]
        for key, value in [(key, name) for key, names in named.items() for name in names] + values:
            if not is_open(value):
                if key in known and value not in known[key][1]:
                    yield key, f"[{known[key][0]}] has no {shown(value)}. {suggest(value, known[key][1])}"
                continue
            if is_open(PARAMETER.sub("", value)):
                yield key, f'{shown(value)} has a stray brace. Write a parameter as "{{name}}".'
            elif key == "play" and value in named["play"]:
                yield key, "a parameter cannot choose the show. Name one."
            for name in PARAMETER.findall(value):
                if name not in (self.parameters or ()):
                    yield key, f"the show has no parameter {shown(name)}. Add it to parameters, with its default."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        """The steps go in the file of shows. A show that plays by itself keeps a row, and so does the first that needs
        a `ShowPlayer`, so that the board loads one."""
        shows, encoded = machine.devices(cls), _encoded(machine)
        stored, places = pack(encoded)
        place_of = {name: place for (name, _), place in zip(encoded, places, strict=True)}
        first = next((name for name in shows if name not in place_of), None)
        table["lights"]["stored"] = stored.hex()
        rows[:] = [
            {"place": place_of.get(name, name), "times": show.times, "attract": show.attract}
            | {"on": compile_event(machine, show.on), "until": compile_event(machine, show.until)}
            for name, show in shows.items()
            if show.on or show.attract or name == first
        ]

    @classmethod
    def stored_shows(cls, machine: Machine) -> list[tuple[str, bytes]]:
        return _encoded(machine)

    @classmethod
    def trim_board_copy(cls, machine: Machine, document: dict[str, Any]) -> None:
        """No tool needs them, and they may be long."""
        document.pop("shows", None)


def _depth(shows: dict[str, Show], names: set[str]) -> int:
    depth = 0
    while names and depth <= DEEPEST:
        names = {inner.show for name in names & shows.keys() for step in shows[name].steps for inner in step.play}
        depth += 1
    return depth


_last: list[tuple[object, list[tuple[str, bytes]]]] = [(None, [])]  # one command compiles its machine several times


def _encoded(machine: Machine) -> list[tuple[str, bytes]]:
    """Each plain show under its name. Then, under "+NAME", each that the rules or another show may play by name."""
    shows = machine.devices(Show)
    numbers = {name: number for number, name in enumerate(machine.lights)}
    lights = {name: tuple(numbers[light] for light in each) for name, each in members(machine).items()}
    spans = [leds.stop << 16 | leds.start for leds in led_ranges(machine.lights).values()]
    given = dict(shows), lights, spans, bool(shows and machine.game and machine.game.rules)
    last_given, words = _last[0]
    if given != last_given:
        _last[0] = given, (words := _words_of(*given))
    return list(words)


def _words_of(shows: dict[str, Show], lights: Members, spans: list[int], has_rules: bool) -> list[tuple[str, bytes]]:
    plain = [(name, plain_words(show.steps, lights, spans)) for name, show in shows.items() if show.is_plain]
    if len(plain) == len(shows) and not has_rules:
        return plain
    return [*plain, ("+", name_words(lights))] + [
        (f"+{name}", player_words(show.steps, show.parameters or {}, show.overlay, lights, spans))
        for name, show in shows.items()
    ]
