"""The Python file for one config, as it grows."""

import ast
import builtins
import keyword
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import Entry, Source, UnfitError
from backbox_host.machine.mpf_import.events import our_event
from backbox_host.machine.mpf_import.job import Job
from backbox_host.machine.mpf_import.notes import plain
from backbox_host.machine.rules_file import NOT_CARRIED
from backbox_host.mpf.modes.expressions import formatted, translate
from backbox_host.mpf.modes.texts import conditional, event_list, literal, milliseconds

__all__ = ["NOT_CARRIED", "Project", "Writer", "literal"]

_RESERVED = ("game", "flow", "mode", "player", "machine", "setup", "attempt", "either", "both", "formatted")
_EVENT = re.compile(r"[\w-]+")
_NOT_FOR_VALUES = ("self", "_name", "_then")  # the calls that post events have arguments of these names

Statements = str | Sequence[str]


@dataclass
class Project:
    """What all the configs' writers share."""

    job: Job
    writers: list["Writer"] = field(default_factory=list)
    shared: dict[str, Any] = field(default_factory=dict)
    provided: dict[str, str] = field(default_factory=dict)  # our event, by MPF's
    heard: dict[str, None] = field(default_factory=dict)  # MPF's events that something listens for
    player_kinds: dict[str, type] = field(default_factory=dict)  # of the variables that are not always whole numbers
    machine_kinds: dict[str, type] = field(default_factory=dict)  # of those that always have a value
    settings: dict[str, tuple[str, type]] = field(default_factory=dict)  # the Python for each operator's setting
    why_unheard: Callable[[str], str | None] = lambda _: None  # for an event of MPF's own that is never posted here
    guard: Callable[[str, str], str | None] = lambda _section, _event: None  # a condition for a device to hear an event


def indented(statements: Statements) -> list[str]:
    return ["    " + line for statement in _listed(statements) for line in statement.split("\n")]


def only_if(condition: str | None, statements: Statements) -> list[str]:
    listed = _listed(statements)
    if not (condition and listed):
        return listed
    match ast.parse("\n".join(listed)).body:
        case [ast.If(test, body, [])]:
            both = ast.BoolOp(ast.And(), [ast.parse(condition, mode="eval").body, test])
            both.values = [each for side in both.values for each in _operands(side)]
            condition, listed = ast.unparse(both), [ast.unparse(each) for each in body]
    return ["\n".join([f"if {condition}:", *indented(listed)])]


def _operands(test: ast.expr) -> list[ast.expr]:
    return test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]


def _listed(statements: Statements) -> list[str]:
    return [statements] if isinstance(statements, str) else list(statements)


def keywords(values: dict[str, str]) -> str:
    """The Python of each value as further arguments of a call, each after a comma."""
    if taken := [key for key in values if key in _NOT_FOR_VALUES]:
        raise UnfitError(f"an event's value cannot be called {shown(taken[0])}.")
    is_plain = {key: key.isidentifier() and key.isascii() and not keyword.iskeyword(key) for key in values}
    named = "".join(f", {key}={value}" for key, value in values.items() if is_plain[key])
    others = ", ".join(f"{literal(key)}: {value}" for key, value in values.items() if not is_plain[key])
    return named + (f", **{{{others}}}" if others else "")


class Writer:
    """Its lines are those of a module that has `game`, `flow`, `mode`, `player` and `machine`."""

    def __init__(self, project: Project, source: Source, mode: str | None, folder: Path) -> None:
        self.project, self.source, self.mode, self.folder = project, source, mode, folder
        self.job, self.everyone, self.shared = project.job, project.writers, project.shared
        self.settings = source.settings("mode")
        self.priority = self.settings.whole("priority", 100, -(10**8), 10**8) if mode else 0
        self.game_mode = bool(mode) and self.settings.flag("game_mode", True)
        self.built_in = ""  # the name of MPF's own mode whose code it has
        self.lines: list[str] = []
        self.imports: set[tuple[str, str]] = set()
        self.section = ""
        self.entry: Entry | None = None  # that is being carried
        self.is_whole = True  # whether all of that has been, so far
        self.skipped: set[str] = set()  # and the parts that have not
        self._names = {*_RESERVED, *keyword.kwlist, *dir(builtins), "l", "I", "O"}

    def line(self, code: str) -> None:
        self.lines += code.split("\n")

    def comment(self, text: str) -> None:
        self.lines += ["# " + line for line in textwrap.wrap(plain(text, 600).encode("ascii", "replace").decode(), 110)]

    def need(self, module: str, name: str) -> None:
        self.imports.add((module, name))
        self._names.add(name)

    def name(self, wanted: str) -> str:
        """A fresh identifier."""
        wanted = re.sub(r"(_[a-z]+)\1$", r"\1", wanted)  # such as a profile that is already called one
        name = stem = re.sub(r"^(?=[0-9])|^$", "n", re.sub(r"[^a-z0-9]+", "_", wanted.lower())[:60].strip("_"))
        count = 1
        while name in self._names:
            count += 1
            name = f"{stem}_{count}"
        self._names.add(name)
        return name

    def _item(self, what: str = "") -> str:
        return ".".join(filter(None, (self.entry.item if self.entry else self.section, what)))

    def _note(self, effect: Any, what: str, text: str) -> None:
        item = f"modes.{self.mode}.{self._item(what)}" if self.mode else self._item(what)
        self.job.source.notes.add(effect, item, text, self.entry.place if self.entry else "")

    def skip(self, what: str, why: str) -> None:
        """A part of the entry is not carried, or all of it if `what` is empty."""
        self.is_whole = False
        self.skipped.add(what)
        self.comment(f"{NOT_CARRIED}: {self._item(what)}: {why}" + (f" ({self.entry.place})" if self.entry else ""))
        self._note("left_out", what, why)

    def remark(self, text: str) -> None:
        """The entry is carried, with a difference."""
        self._note("changed", "", text)

    def condition(self, text: Any, in_game: bool | None = None) -> str:
        return translate(text, self, bool, False, self.game_mode if in_game is None else in_game)

    def integer(self, text: Any) -> str:
        return translate(text, self, int, 0, self.game_mode)

    def number(self, text: Any) -> str:
        return translate(text, self, float, 0, self.game_mode)

    def string(self, text: Any) -> str:
        """For an expression whose result is text."""
        return translate(text, self, str, "", self.game_mode)

    def value(self, text: Any) -> str:
        return translate(text, self, object, None, self.game_mode)

    def text(self, text: str) -> str:
        """For text with placeholders in braces."""
        return formatted(text, self, self.game_mode)

    def ms(self, text: Any, unit: str = "ms") -> int:
        return milliseconds(text, unit)

    def split(self, text: str) -> tuple[str, str | None]:
        """The name and the Python condition of `name{condition}`."""
        name, condition, _ = conditional(text)
        return name, self.condition(condition) if condition else None

    def provide(self, theirs: str, ours: str) -> None:
        self.project.provided[theirs] = ours

    def ours(self, name: str) -> str:
        """Backbox's name for an event."""
        name = name.lower() if self.job.source.config.version == 4 else name
        native = our_event(self.job.draft, name) or "game."
        if native.startswith("game.") and not _EVENT.fullmatch(name):
            raise UnfitError(f"{shown(name)} is not the name of an event.")
        return self.project.provided.get(name) or (f"rules.{name}" if native.startswith("game.") else native)

    def event(self, name: str) -> str:
        """Backbox's name for an event that is to be listened for."""
        ours = self.ours(name)
        if ours.startswith("rules."):
            self.project.heard[ours.removeprefix("rules.")] = None
            if why := self.project.why_unheard(name):
                self.skip("", why)
        return ours

    def post(self, _name: str, /, **values: str) -> str:
        """The statement that posts an event. `values` are Python."""
        ours = self.ours(_name)
        if ours.startswith("rules."):
            return f"game.post({literal(ours.removeprefix('rules.'))}{keywords(values)})"
        return f"flow.pretend({literal(ours)}{keywords(values)})"

    def function(self, statements: Statements, wanted: str) -> str:
        """Python for a function that runs the statements. If a lambda cannot, it is defined here, with a name."""
        listed = _listed(statements) or ["pass"]
        match ast.parse("\n".join(listed)).body:
            case [ast.Expr(ast.Call(ast.Name() | ast.Attribute(ast.Name()) as function, [], []))]:
                return ast.unparse(function)
            case [ast.Expr(value)]:
                return f"lambda: {ast.unparse(value)}"
        name = self.name(wanted)
        self.lines += [f"def {name}() -> None:", *indented(listed)]
        return name

    def on(self, event: str, statements: Statements, priority: int = 0, delay_ms: int = 0) -> None:
        """`event` is as MPF writes it, or is a condition alone, in braces. `priority` is added to the mode's."""
        if event.startswith("{") and event.endswith("}"):
            self.watch(event, only_if('game.event["value"]', statements))
        elif self.section.endswith("_player"):
            self.listen("mode.on", event, statements, priority, delay_ms)
        else:
            self.listen("mode.control", event, statements, priority, delay_ms, ", early=True" * bool(self.mode))

    def watch(self, text: str, statements: Statements) -> None:
        """They run at the start, and whenever the placeholder changes. Its value is `game.event["value"]`."""
        self.line(f"mode.watch(lambda: {self.value(text)}, {self.function(statements, 'on_change')})")

    def on_events(self, entry: Entry, key: str, statements: Statements, default: str = "", priority: int = 0) -> int:
        """For a device's list of events, or its table of events and delays. Returns how many there are."""
        value = entry.get(key)
        if value is None and not any(given.lower() == key for given in entry.value or ()):
            value = default
        events = event_list(value)
        for event in events:
            delay_ms = milliseconds(value.get(event) if isinstance(value, dict) else None)
            guard = self.mode and self.project.guard(self.section, event)
            self.listen("mode.control", event, statements, 0 if delay_ms else priority, delay_ms, guard=guard)
        return len(events)

    def listen(
        self,
        call: str,
        event: str,
        statements: Statements,
        priority: int = 0,
        delay_ms: int = 0,
        more: str = "",
        guard: str | None = None,
    ) -> None:
        name, condition, delay = conditional(event)
        if delay:
            self.remark(f"MPF never hears {shown(event)}, so it is left out: a delay is written `{name}: {delay}`.")
            return
        name, _, extra = name.partition(".")
        if extra and not re.fullmatch(r"-?[0-9]{1,8}", extra):
            raise UnfitError(f"{shown(extra)}, after the dot in {shown(event)}, is no priority.")
        ours, priority = self.event(name), priority + int(extra or 0)
        if not _listed(statements):
            return
        if delay_ms:
            statements = f"mode.after({delay_ms}, {self.function(statements, f'after_{name}')})"
        test = condition and self.condition(condition, self.game_mode and call != "flow.on")
        handler = self.function(only_if(guard, only_if(test, statements)), f"on_{name}")
        self.line(f"{call}({literal(ours)}, {handler}{f', priority={priority}' if priority else ''}{more})")

    def on_start(self, statements: Statements) -> None:
        self.line(f"mode.at_start({self.function(statements, 'at_start')})")

    def on_stop(self, statements: Statements) -> None:
        self.line(f"mode.at_stop({self.function(statements, 'at_stop')})")
