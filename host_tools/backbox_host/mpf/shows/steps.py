"""Turns the steps of one of MPF's shows into those of a show of the machine file."""

import keyword
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from backbox_host.machine.keys.show_steps import HOLD, LONGEST_STEP_MS, NOT_PARAMETERS
from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.config import words
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.entries import UnfitError
from backbox_host.machine.reader import MOST_ROWS
from backbox_host.mpf.modes.texts import event_list
from backbox_host.mpf.shows.lights import fade_ms, light_setting, settings_of, time_ms

TOKEN = re.compile(r"\(([^)]+)\)")
_DEFAULTS = {"colour": "on", "fade": 0}
_PLAYERS = {"variables": "variable_player", "score_queues": "score_queue_player", "events": "event_player"}
_PICTURES = ("slides", "widgets")


@dataclass
class Converted:
    name: str
    steps: list[Row] = field(default_factory=list)
    roles: dict[str, str] = field(default_factory=dict)  # what each of MPF's tokens stands for
    left_out: dict[str, None] = field(default_factory=dict)  # why, in order
    slides: list[tuple[int, str, Any]] = field(default_factory=list)  # a step's index, its section, and what that has
    rules: list[tuple[str, str, Any]] = field(default_factory=list)  # an event, MPF's player for it, and its entry
    depth: int = 1  # of shows inside shows

    @property
    def parameters(self) -> Row:
        return {parameter_name(token): _DEFAULTS.get(role, "") for token, role in self.roles.items()}


class Names(Protocol):
    def value(self, role: str, text: str) -> Any: ...
    def show(self, name: str) -> Converted: ...


def parameter_name(token: str) -> str:
    name = re.sub(r"[^A-Za-z0-9_]|^(?=[0-9])", "_", token)
    return f"{name}_" if name in NOT_PARAMETERS or keyword.iskeyword(name) else name


def whole_number(key: str, text: Any, default: int = 0) -> int:
    if text is None:
        return default
    if not re.fullmatch("[-+]?[0-9]{1,8}", str(text)):
        raise UnfitError(f"{key}: {shown(text)} is no whole number.")
    return int(text)


def times_of(loops: Any) -> int:
    """MPF counts the repeats, and has -1 for ever."""
    return max(0, whole_number("loops", loops, -1) + 1)


def speed_of(speed: Any) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?|\.[0-9]+", text := str(speed or "1")) or not float(text):
        raise UnfitError(f"speed: {shown(text)} is no number above 0.")
    value = min(max(float(text), 0.001), 1000.0)
    return int(value) if value.is_integer() else value


def _timed(steps: list[dict[str, Any]]) -> Iterator[tuple[float, dict[str, Any]]]:
    """A step lasts for its `duration`, or until the next step's `time`, or else for a second."""
    elapsed = time_ms(steps[0].get("time") or "0", "s")
    if elapsed > 0:
        yield elapsed, {}
    for at, (step, following) in enumerate(zip(steps, [*steps[1:], {}], strict=True)):
        ms = 1000.0
        if step.get("duration") is not None:
            ms = time_ms(step["duration"], "s")
        elif (time := following.get("time")) is not None:
            ms = time_ms(time, "s") - (0 if str(time).startswith("+") else elapsed)
        elif at and at == len(steps) - 1 and list(step) == ["time"]:
            return
        elapsed += ms
        yield ms, step


def _needs_a_rule(section: str, value: Any) -> bool:
    """A step can post a plain event by itself. A rule cannot know the show's tokens."""
    if section not in _PLAYERS or re.search(r"\(\w+\)", repr(value)):
        return False
    has_values = isinstance(value, dict) and any(value.values())
    return section != "events" or has_values or any(re.search("[{|]", event) for event in event_list(value))


class StepConverter:
    def __init__(self, names: Names, show: Converted) -> None:
        self._names, self._show = names, show
        self._sections: dict[str, Callable[[Row, str, Any], None]] = {
            "lights": self._light,
            "leds": self._light,
            "gis": self._light,
            "flashers": self._flasher,
            "coils": self._coil,
            "sounds": self._sound,
            "events": self._event,
            "shows": self._inner_show,
        }

    def convert(self, steps: Any) -> None:
        if not (isinstance(steps, list) and steps and all(isinstance(step, dict) for step in steps)):
            raise UnfitError("it is no list of steps.")
        if len(steps) >= MOST_ROWS:
            raise UnfitError(f"it has {MOST_ROWS} steps or more.")
        for ms, step in _timed(steps):
            row: Row = {"ms": max(1, round(ms)) if 0 < ms <= LONGEST_STEP_MS else HOLD}
            for section, value in step.items():
                self._section(row, section, value)
            _share_the_fade(row)
            self._show.steps.append(row)

    def _section(self, row: Row, section: str, value: Any) -> None:
        if section in _PICTURES:
            self._show.slides.append((len(self._show.steps), section, value))
        elif value and _needs_a_rule(section, value):
            event = f"{self._show.name}_step_{len(self._show.steps) + 1}_{section}"
            self._show.rules.append((event, _PLAYERS[section], value))
            row.setdefault("post", []).append(event)
        elif section in self._sections:
            for name, settings in settings_of(value).items():
                try:
                    self._sections[section](row, name, settings)
                except UnfitError as error:
                    self._show.left_out[str(error)] = None
        elif section not in ("time", "duration") and value:
            self._show.left_out[f"a step cannot hold {shown(section)}."] = None

    def _value(self, role: str, text: str) -> Any:
        """A token becomes a parameter. One that is only a part of a name is filled in as it is given."""
        if "{" in text or "}" in text:
            raise UnfitError(f"a step cannot hold a condition, as {shown(text)} does.")
        if not (tokens := TOKEN.findall(text)):
            return self._names.value(role, text)
        is_whole = bool(TOKEN.fullmatch(text))
        if not is_whole and role in _DEFAULTS:
            raise UnfitError(f"a token cannot be a part of a {role}, as in {shown(text)}.")
        for token in tokens:
            self._show.roles.setdefault(token, role if is_whole else "text")
        return TOKEN.sub(lambda found: f"{{{parameter_name(found[1])}}}", text)

    def _lights(self, text: str) -> list[str]:
        values = [self._value("light", name) for name in words(text)]
        return [light for value in values for light in (value if isinstance(value, list) else [value]) if light]

    def _light(self, row: Row, name: str, settings: Any) -> None:
        colour, fade, priority = light_setting(settings)
        if priority != "0":
            self._show.left_out["a light in a step has the show's priority, not one of its own."] = None
        change = [self._value("colour", colour), 0 if fade == "0" else self._value("fade", fade)]
        for light in self._lights(name):
            row.setdefault("lights", {}).pop(light, None)
            row["lights"][light] = change

    def _flasher(self, row: Row, name: str, settings: Any) -> None:
        ms = (settings.get("ms") if isinstance(settings, dict) else settings) or "100"
        if isinstance(settings, dict) and settings.get("color") not in (None, "on"):
            self._show.left_out["a flasher in a step has its own colour."] = None
        for light in self._lights(name):
            row.setdefault("flash", {})[light] = max(1, self._names.value("fade", str(ms)))

    def _coil(self, row: Row, name: str, settings: Any) -> None:
        given = settings if isinstance(settings, dict) else {"action": settings}
        if (action := str(given.get("action") or "pulse").lower()) != "pulse":
            raise UnfitError(f"a step can pulse a coil, but not {shown(action)} it.")
        if given.keys() & {"pulse_ms", "pulse_power"}:
            self._show.left_out["a step gives a coil its usual pulse."] = None
        self._append(row, "pulse", "coil", name)

    def _sound(self, row: Row, name: str, settings: Any) -> None:
        if (action := (settings.get("action") if isinstance(settings, dict) else settings) or "play") != "play":
            raise UnfitError(f"a step can play a sound, but not {shown(action)} it.")
        if isinstance(settings, dict) and (others := sorted(settings.keys() - {"action"})):
            self._show.left_out[f"a step plays {shown(name)} without {', '.join(others)}."] = None
        self._append(row, "sound", "sound", name)

    def _event(self, row: Row, name: str, settings: Any) -> None:
        if settings and isinstance(settings, dict):
            self._show.left_out[f"a step posts {shown(name)} without its values."] = None
        self._append(row, "post", "event", name)

    def _append(self, row: Row, key: str, role: str, names: str) -> None:
        for name in words(names):
            value = self._value(role, name)
            row.setdefault(key, []).append(value)

    def _inner_show(self, row: Row, name: str, settings: Any) -> None:
        given = settings if isinstance(settings, dict) else {"action": settings}
        inner, action = self._names.show(str(given.get("show") or name)), given.get("action") or "play"
        if action == "stop":
            row.setdefault("stop", []).append(inner.name)
            return
        if action != "play":
            raise UnfitError(f"a step can play or stop a show, but not {shown(action)} it.")
        if others := sorted(given.keys() - {"show", "action", "loops", "speed", "show_tokens", "priority", "sync_ms"}):
            self._show.left_out[f"a step plays {inner.name} without {', '.join(others)}."] = None
        tokens = settings_of(given.get("show_tokens")).items()
        values = {parameter_name(t): self._value(inner.roles[t], str(v)) for t, v in tokens if t in inner.roles and v}
        self._show.depth = max(self._show.depth, inner.depth + 1)
        call: Row = {"show": inner.name, "times": min(times_of(given.get("loops")), 10_000)}
        priority = whole_number("priority", given.get("priority"))
        call |= {"speed": speed_of(given.get("speed")), "priority": min(max(priority, -(10**6)), 10**6)}
        call |= {"sync_ms": fade_ms(given.get("sync_ms") or "0"), "parameters": values}
        row.setdefault("play", []).append({key: value for key, value in call.items() if value or key == "times"})


def _share_the_fade(row: Row) -> None:
    """Says it once, if all the step's lights have the same."""
    lights = row.get("lights", {})
    fades = {fade for _, fade in lights.values()}
    shared = next(iter(fades)) if len(fades) == 1 and isinstance(next(iter(fades)), int) else 0
    for light, (colour, fade) in lights.items():
        lights[light] = colour if fade == shared else [colour, fade]
    if shared:
        row["fade_ms"] = shared
