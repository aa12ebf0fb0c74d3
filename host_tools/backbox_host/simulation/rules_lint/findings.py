"""The mistakes themselves, each with its place and its remedy."""

import ast
import builtins
import inspect
import re
from collections.abc import Iterable, Iterator
from types import MethodType
from typing import Any, NamedTuple

from backbox.core.colours import COLOURS
from backbox.game import api
from backbox_host.common.errors import located
from backbox_host.machine.dmd.widgets import value_names
from backbox_host.machine.keys.values import closest, suggest
from backbox_host.machine.model import MachineFile
from backbox_host.machine.rules_file import rules_paths, rules_sources
from backbox_host.simulation.rules_lint.scopes import Source
from backbox_host.simulation.rules_lint.setup_dry_run import SetupDryRun, is_api
from backbox_host.simulation.rules_lint.values import Values
from backbox_host.simulation.rules_lint.variable_names import VariableNames

_IMPORT = ast.Import | ast.ImportFrom


class Finding(NamedTuple):
    text: str
    is_sure: bool  # that it raises, whenever it is reached


def lint_rules(machine: MachineFile, dry_run: SetupDryRun) -> list[Finding]:
    sources = {name: Source(text) for name, text in rules_sources(machine).items()}
    if not sources:
        return []
    reader, paths = _Reader(sources, dry_run), rules_paths(machine)
    findings = [
        Finding(located(paths[name].name, getattr(node, "lineno", 0), text), is_sure and not _is_guarded(source, node))
        for name, source in sources.items()
        for node in source.scope_of
        for text, is_sure in reader.read(source, node)
    ]
    for event in sorted(set(_texts(dry_run.run.table))):
        findings += [Finding(f"in the machine file, {text}", False) for text, _ in reader.unposted(event)]
    return list(dict.fromkeys(findings))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from () if key in ("rules", "message") else _texts(each)


def _is_guarded(source: Source, node: ast.AST) -> bool:
    """Whether the rules may be ready for it to fail, or make sure that it is not reached."""
    return any(
        (isinstance(each, ast.Try) and each.handlers)
        or (
            isinstance(each, ast.If | ast.IfExp | ast.BoolOp)
            and re.search(r"\b(hasattr|isinstance)\(|^(False|0|[A-Z_]+)$", ast.unparse(getattr(each, "test", each)))
        )
        for each in source.ancestors(node)
    )


def _hint(wrong: str, known: Iterable[str], otherwise: str) -> str:
    close = closest(wrong, known)
    return f"Did you mean '{close}'?" if close else otherwise


class _Reader:
    def __init__(self, sources: dict[str, Source], dry_run: SetupDryRun) -> None:
        self._rules, self._file = dry_run.rules, dry_run.run.file
        self._values = Values(sources, dry_run)
        nodes = [(source, node) for source in sources.values() for node in source.scope_of]
        self._posted, self._late_modes = (self._first_arguments(nodes, name) for name in ("post", "mode"))
        if self._posted is not None:
            posts = {name for show in self._file.shows.values() for step in show.steps for name in step.post}
            self._posted = None if any("{" in name for name in posts) else self._posted | posts
        self._variables = VariableNames(nodes, self._values, dry_run)
        if any("backbox.logic" in ast.unparse(node) for _, node in nodes if isinstance(node, _IMPORT)):
            self._posted, self._variables.sees_every_use = None, False  # its blocks have events and variables too
        self._sets_by_name = any(isinstance(node, ast.Name) and node.id == "setattr" for _, node in nodes)
        self._given = {
            node.attr
            for source, node in nodes
            if isinstance(node, ast.Attribute)
            and isinstance(node.ctx, ast.Store)
            and not isinstance(source.parent_of[node], ast.AugAssign)
            and not self._is_the_rules_own(source, node.value)
        }

    def _is_the_rules_own(self, source: Source, node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id == "self" and not is_api(self._values.of(source, node))

    def _first_arguments(self, nodes: list[tuple[Source, ast.AST]], method: str) -> set[str] | None:
        """Of every call of a method by this name. None if any could be anything."""
        found = set()
        for source, node in nodes:
            if isinstance(node, ast.Attribute) and node.attr == method:
                call = source.parent_of[node]
                if not (isinstance(call, ast.Call) and call.func is node and call.args):
                    return None
                if not isinstance(name := self._values.of(source, call.args[0]), str):
                    return None
                found.add(name)
        return found

    def read(self, source: Source, node: ast.AST) -> Iterator[tuple[str, bool]]:
        yield from self._variables.read(source, node)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield from self._name(source, node)
        elif isinstance(node, ast.Attribute):
            yield from self._member(source, node)
        elif isinstance(node, ast.Call):
            yield from self._call(source, node)
            yield from self._slide_values(source, node)
            yield from self._unawaited(source, node)
            yield from self._without_a_handler(source, node)

    def _name(self, source: Source, node: ast.Name) -> Iterator[tuple[str, bool]]:
        if source.scope_of[node].home_of(node.id):
            return
        known = {*vars(builtins), *source.top.seen, *source.rebound, "__class__"}
        if node.id not in known:
            scopes = {source.scope_of.get(each, source.top) for each in [node, *source.ancestors(node)]}
            names = sorted(known.union(*(scope.bindings for scope in scopes)))
            is_sure = (
                bool(source.top.seen) and "*" not in source.top.bindings and "globals" not in ast.dump(source.top.node)
            )
            yield f"nothing is named '{node.id}'. {_hint(node.id, names, 'Define it, or import it.')}", is_sure

    def _member(self, source: Source, node: ast.Attribute) -> Iterator[tuple[str, bool]]:
        owner = self._values.of(source, node.value)
        if not is_api(owner) or node.attr in dir(owner):
            return
        members, shown = [name for name in dir(owner) if not name.startswith("_")], ast.unparse(node.value)
        if node.attr not in self._given:
            remedy = _hint(node.attr, members, "The manual lists its members.")
            yield f"`{shown}` has no '{node.attr}'. {remedy}", not self._sets_by_name
        elif isinstance(node.ctx, ast.Store) and (close := closest(node.attr, members)):
            yield f"this gives `{shown}` a new '{node.attr}', which Backbox ignores. Did you mean '{close}'?", False

    def _call(self, source: Source, call: ast.Call) -> Iterator[tuple[str, bool]]:
        self._values.of(source, call)
        method = self._values.of(source, call.func)
        if call in self._values.refusals:
            error, is_of_its_form = self._values.refusals[call]
            said = f"`{ast.unparse(call.func)}`: {error}."
            if is_of_its_form:
                yield f"{said} It takes ({', '.join(inspect.signature(method).parameters)}).", True
            elif not (absent := re.match(r"there is no ([a-z ]+) '(.*)'", str(error))):
                yield f"{said} Mend that call.", True
            elif absent[1] != "event":
                yield f"{said} {self._remedy(absent[1], absent[2])}", True
            elif not self._may_be_a_late_mode(absent[2]):
                yield f"{said} {self._remedy('event', absent[2])}", self._late_modes is not None
        elif _api_name(method) in ("on", "wait_for") and call.args:
            event = self._values.of(source, call.args[0])
            yield from self.unposted(event)
            yield from self._variables.unchanging(event)

    def _slide_values(self, source: Source, call: ast.Call) -> Iterator[tuple[str, bool]]:
        """A call that takes a slide down needs none."""
        if _api_name(self._values.of(source, call.func)) != "slide" or not call.args:
            return
        name, given = self._values.of(source, call.args[0]), {each.arg: each.value for each in call.keywords}
        ms = call.args[1] if len(call.args) > 1 else given.get("ms")
        if not (isinstance(name, str) and name in self._file.slides) or None in given:
            return
        if ms is None or self._values.of(source, ms) != 0:
            for lacking in sorted(value_names(self._file.slides[name]) - given.keys()):
                yield f"the slide '{name}' shows {{{lacking}}}, which this call does not give. Add `{lacking}=`.", False
            widgets = self._file.slides[name].widgets
            if bars := sorted({each.bar for each in widgets if each.bar} - given.keys()):  # which then show the time
                texts = "".join(each.text or "" for each in widgets)
                known = {"ms", "priority", *(each.bar for each in widgets)}
                for unused in (key for key in given if key not in known and f"{{{key}}}" not in texts):
                    yield f"the slide '{name}' has no use for `{unused}=`, and its bar '{bars[0]}' has no value.", False

    def _may_be_a_late_mode(self, event: str) -> bool:
        name = event.partition(".")[0]
        return name in (self._late_modes or ()) and not self._rules._events_of(name)

    def _remedy(self, what: str, wrong: str) -> str:
        file, parts = self._file, self._rules.parts
        devices = [device.name for device in parts.devices if device.name]
        posters = ["game", *devices, *file.switches, *file.awards, *(mode.name for mode in self._rules.modes)]
        known: dict[str, Iterable[str]] = {
            "light": [*file.lights, *file.light_groups],
            "coil": file.coils,
            "switch": file.switches,
            "effect": api._EFFECTS,
            "colour": COLOURS,
            "device": devices,
            "saucer or lock": [device.name for device in parts.balls.holders],
            "flipper or kicker": [*file.flippers, *file.kickers],
            "event": (f"{name}.{event}" for name in posters for event in self._rules._events_of(name)),
        }
        if what == "slide":
            wanted = f"[slides.{wrong}]" if file.dmd else f"[dmd] and [slides.{wrong}]"
            return _hint(wrong, file.slides, f"Add {wanted} to the machine file.")
        if what in known:
            return suggest(wrong, known[what])
        return _hint(wrong, [name for _, name, _ in file.every_device()], "Look at the machine file's names.")

    def unposted(self, event: object) -> Iterator[tuple[str, bool]]:
        if not (isinstance(event, str) and event.startswith("rules.")) or self._posted is None:
            return
        name = event.removeprefix("rules.")
        if name not in self._posted and name not in self._rules._events_of("rules"):
            remedy = _hint(name, sorted(self._posted), f'Call game.post("{name}") somewhere.')
            yield f"nothing posts the event '{event}'. {remedy}", False

    def _without_a_handler(self, source: Source, call: ast.Call) -> Iterator[tuple[str, bool]]:
        """Imported rules may leave it out, but only in a decorator."""
        given = len(call.args) > 1 or any(isinstance(each, ast.Starred) for each in call.args)
        if given or any(each.arg in ("handler", None) for each in call.keywords):
            return
        method = self._values.of(source, call.func)
        if isinstance(source.parent_of[call], ast.Expr) and _api_name(method) in ("on", "control"):
            handler = inspect.signature(method).parameters.get("handler")
            if handler and handler.default is not handler.empty:
                yield (
                    f"`{ast.unparse(call.func)}` has no handler. Give it one, or put `@` before it, above a `def`.",
                    False,
                )

    def _unawaited(self, source: Source, call: ast.Call) -> Iterator[tuple[str, bool]]:
        """A result that is kept or returned may be awaited elsewhere."""
        parent, callee = source.parent_of[call], self._values.callee(source, call)
        is_dropped = isinstance(parent, ast.Expr | ast.If | ast.While | ast.UnaryOp | ast.BoolOp)
        is_wait = _api_name(self._values.of(source, call.func)) in ("wait", "wait_for")
        if is_dropped and (is_wait or (callee and isinstance(callee[0].node, ast.AsyncFunctionDef))):
            is_async = isinstance(source.scope_of[call].node, ast.AsyncFunctionDef)
            remedy = "Put `await` before it" + ("." if is_async else ", in a handler that is `async def`.")
            yield f"`{ast.unparse(call.func)}` does nothing unless it is awaited. {remedy}", False


def _api_name(method: Any) -> str:
    return method.__name__ if isinstance(method, MethodType) and is_api(method.__self__) else ""
