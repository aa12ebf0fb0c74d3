"""The steps of a show: their keys, and the two forms in which a board keeps them."""

import json
import re
import struct
from collections.abc import Iterator, Mapping
from dataclasses import field
from functools import cache
from typing import Any

from backbox.features.light_layer import LIGHT_BITS, WORDS, colour_word
from backbox.features.show_library import checksum
from backbox.game.show_steps import LONGEST_FADE_MS, encode
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.values import Rule, colour, number, rows, shown, text, texts, whole

HOLD = "hold"
LONGEST_STEP_MS = 86_400_000
DEEPEST = 3  # shows inside shows, each of which takes room on the board's stack
PARAMETER = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")
NOT_PARAMETERS = (
    *("self", "name", "times", "speed", "priority", "key", "step"),
    *("manual", "paused", "sync_ms", "posts", "then"),
)

Members = Mapping[str, tuple[int, ...]]  # the numbers of the lights that each light's or group's name stands for

_MS, _FADE_MS, _COLOUR = whole(1, LONGEST_STEP_MS), whole(0, LONGEST_FADE_MS), colour()


def is_open(value: object) -> bool:
    """Whether a parameter fills it in."""
    return isinstance(value, str) and ("{" in value or "}" in value)


def _ms(value: Any) -> Any:
    return value if value == HOLD else _MS["parse"](value)


def _lights(value: Any) -> Any:
    if not isinstance(value, dict):
        raise ValueError(f'{shown(value)} will not do. Use a table of colours, such as {{ a_light = "red" }}.')
    for given in value.values():
        if isinstance(given, list) and len(given) != 2:
            raise ValueError(f'{shown(given)} will not do. Give a colour and the ms of its fade, as in ["red", 200].')
        its_colour, fade_ms = given if isinstance(given, list) else (given, 0)
        if not (is_open(its_colour) or (isinstance(its_colour, str) and its_colour in WORDS)):
            _COLOUR["parse"](its_colour)
        if not is_open(fade_ms):
            _FADE_MS["parse"](fade_ms)
    return value


def _flashes(value: Any) -> Any:
    if not isinstance(value, dict):
        raise ValueError(f"{shown(value)} will not do. Use a table of times in ms, such as {{ a_light = 100 }}.")
    return {name: _MS["parse"](ms) for name, ms in value.items()}


def _parameters(value: Any) -> Any:
    if not isinstance(value, dict):
        raise ValueError(f'{shown(value)} will not do. Use a table, such as {{ light = "arrow" }}.')
    for name, given in value.items():
        if not PARAMETER.fullmatch(f"{{{name}}}") or name in NOT_PARAMETERS:
            raise ValueError(f"a parameter cannot be called {shown(name)}. Rename it.")
        if not all(type(each) in (str, int) for each in (given if isinstance(given, list) else [given])):
            raise ValueError(f"{name} = {shown(given)} will not do. Use text, a whole number or a list of names.")
    return value


def _table_of(parse: Any) -> Rule:
    return {"parse": parse, "schema": {"type": "object"}}


PARAMETERS = _table_of(_parameters)


@record
class InnerShow:
    show: str = field(metadata=text())
    times: int = field(default=1, metadata=whole(0, 10_000))
    speed: float = field(default=1, metadata=number(0.001, 1000))
    priority: int = field(default=0, metadata=whole(-1_000_000, 1_000_000))
    sync_ms: int = field(default=0, metadata=_FADE_MS)
    parameters: dict[str, Any] = field(default_factory=dict, metadata=PARAMETERS)


@record
class Step:
    ms: Any = field(metadata={"parse": _ms, "schema": {"anyOf": [_MS["schema"], {"enum": [HOLD]}]}})
    lights: dict[str, Any] = field(default_factory=dict, metadata=_table_of(_lights))
    fade_ms: int = field(default=0, metadata=_FADE_MS)
    flash: dict[str, int] = field(default_factory=dict, metadata=_table_of(_flashes))
    pulse: tuple[str, ...] = field(default=(), metadata=texts())
    sound: tuple[str, ...] = field(default=(), metadata=texts())
    post: tuple[str, ...] = field(default=(), metadata=texts())
    play: tuple[InnerShow, ...] = field(default=(), metadata=rows(InnerShow))
    stop: tuple[str, ...] = field(default=(), metadata=texts())

    def changes(self) -> Iterator[tuple[str, str, Any]]:
        """Each light, its colour and the ms of its fade."""
        for light, given in self.lights.items():
            yield (light, given[0], given[1]) if isinstance(given, list) else (light, given, self.fade_ms)

    def cues(self) -> list[list[Any]]:
        """All but its lights, as the board keeps them."""
        return [
            *(["flash", light, ms] for light, ms in self.flash.items()),
            *([kind, name] for kind in ("pulse", "sound", "stop") for name in getattr(self, kind)),
            *(
                ["show", inner.show, inner.times, inner.speed, inner.parameters, inner.priority, inner.sync_ms]
                for inner in self.play
            ),
            *(["post", name] for name in self.post),
        ]

    @property
    def is_plain(self) -> bool:
        """Whether it only sets named lights to named colours, which needs no `ShowPlayer`."""
        given = self.lights.values()
        has_more = any(isinstance(each, list) or each in WORDS or is_open(each) for each in given)
        return not (
            self.ms == HOLD or self.ms > LONGEST_FADE_MS or has_more or any(map(is_open, self.lights)) or self.cues()
        )


_word = cache(colour_word)


def _fixed(step: Step, members: Members, in_order: bool) -> dict[int, tuple[int, int]]:
    """The colour and fade of each light that needs no parameter. Unless `in_order`, the smallest group wins."""
    changes = [change for change in step.changes() if not any(map(is_open, change))]
    if not in_order:
        changes.sort(key=lambda change: (-len(members[change[0]]), change[0]))
    return {light: (_word(its_colour), fade_ms) for name, its_colour, fade_ms in changes for light in members[name]}


def plain_words(steps: tuple[Step, ...], members: Members, spans: list[int]) -> bytes:
    """For `backbox.core.shows`."""
    colours = [{light: word for light, (word, _) in _fixed(step, members, False).items()} for step in steps]
    return encode(spans.__getitem__, [(step.ms, lit, step.fade_ms) for step, lit in zip(steps, colours, strict=True)])


def player_words(
    steps: tuple[Step, ...], parameters: dict[str, Any], overlay: bool, members: Members, spans: list[int]
) -> bytes:
    """For `backbox.features.show_library`, which gives the layout."""
    fixed = [_fixed(step, members, overlay) for step in steps]
    used = sorted(
        {light for lit in fixed for light in lit}, key=lambda at: ((spans[at] & 0xFFFF) - (spans[at] >> 16), at)
    )
    bodies: list[bytes] = []
    for step, lit in zip(steps, fixed, strict=True):
        changes = [*((light, (0, 0)) for light in used if not (overlay or bodies)), *lit.items()]
        cues = [["light", *change] for change in step.changes() if any(map(is_open, change))] + step.cues()
        cue_text = _json(cues)
        words = [word for light, (word_of_colour, ms) in changes for word in (ms << LIGHT_BITS | light, word_of_colour)]
        head = (0 if step.ms == HOLD else step.ms, len(words), len(cue_text))
        bodies.append(struct.pack(f"<{3 + len(words)}I", *head, *words) + cue_text)
    defaults = _json(parameters)
    places = [16 + 4 * len(steps) + len(defaults)]
    for body in bodies[:-1]:
        places.append(places[-1] + len(body))
    head_words = (len(steps), len(used), max(map(len, bodies)) // 4, len(defaults), *places)
    return struct.pack(f"<{len(head_words)}I", *head_words) + defaults + b"".join(bodies)


def name_words(members: Members) -> bytes:
    return struct.pack("<3I", len(members), 0, 0) + b"".join(map(checksum, members))


def _json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() if value else b""
