"""Works out what an expression in the rules stands for. Whatever could be two things is UNKNOWN."""

import ast
import inspect
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from types import FunctionType, MethodType, ModuleType
from typing import Any

from backbox.game.api import Rules
from backbox.game.error_location import is_of_the_rules
from backbox.game.modes import Mode
from backbox.logic.flow import Flow
from backbox_host.simulation.rules_lint.scopes import Function, Scope, Source
from backbox_host.simulation.rules_lint.setup_dry_run import UNKNOWN, SetupDryRun, is_api

_CALLS_DEEP = 3  # how far `game` is followed through helpers that only handlers call
_PLAIN = (str, int, float, type(None))


class Values:
    def __init__(self, sources: dict[str, Source], dry_run: SetupDryRun) -> None:
        self._sources, self._dry_run = sources, dry_run
        self._busy: set[ast.AST] = set()
        self._instances: dict[str, list[object]] = {}  # of the rules' own classes
        self.refusals: dict[ast.Call, tuple[Exception, bool]] = {}  # and whether the call's very form is wrong
        self._calls: dict[ast.Call, object] = {}
        stored = [
            (source, node)
            for source in sources.values()
            for node in source.scope_of
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
        ]
        self.stores = Counter(node.attr for _, node in stored)
        self._stores_in_modules = Counter(node.attr for source, node in stored if _is_a_module(source, node.value))
        for visit in dry_run.visits():
            source = sources[visit.file]
            scopes = [source.top] if visit.name == "<module>" else source.functions[visit.name, visit.line]
            for name, value in visit.variables.items():
                self._instances.setdefault(type(value).__name__, []).append(value)
                if len(scopes) == 1:
                    scopes[0].seen[name].append(value)
        self._with_several = {kind for kind, found in self._instances.items() if len(set(map(id, found))) > 1}
        self._all_calls = [
            (each, node) for each in sources.values() for node in each.scope_of if type(node) is ast.Call
        ]
        for _ in range(_CALLS_DEEP):
            has_learnt = self._follow_calls()
            self._calls.clear()
            self.refusals.clear()
            if not has_learnt:
                break

    def _follow_calls(self) -> bool:
        """Gives the parameters of the rules' own functions what their callers pass. It is True if any type is new."""
        passed: dict[tuple[Scope, str], list[object]] = {}
        for source, call in self._all_calls:
            if callee := self.callee(source, call):
                scope, skipped = callee
                assert isinstance(scope.node, Function)
                names = [each.arg for each in scope.node.args.posonlyargs + scope.node.args.args][skipped:]
                pairs = [*zip(names, call.args, strict=False), *((row.arg, row.value) for row in call.keywords)]
                for name, node in () if _is_starred(call) else pairs:
                    passed.setdefault((scope, str(name)), []).append(self.of(source, node))
        has_learnt = False
        for (scope, name), values in passed.items():
            known = [value for value in values if value is not UNKNOWN]
            has_learnt |= not set(map(type, known)) <= set(map(type, scope.seen[name]))
            scope.seen[name] += known
        return has_learnt

    def callee(self, source: Source, call: ast.Call) -> tuple[Scope, int] | None:
        """The function of the rules that is called, and how many of its parameters are bound already."""
        value = self.of(source, call.func)
        function = value.__func__ if isinstance(value, MethodType) else value
        if isinstance(function, FunctionType) and is_of_the_rules((code := function.__code__).co_filename):
            scopes = self._sources[code.co_filename].functions[code.co_name, code.co_firstlineno]
            return (scopes[0], int(function is not value)) if len(scopes) == 1 else None
        return None

    def of(self, source: Source, node: ast.AST) -> Any:
        if node in self._busy or node not in source.scope_of:
            return UNKNOWN
        self._busy.add(node)
        try:
            if isinstance(node, ast.Name):
                return self._name(source, node)
            if isinstance(node, ast.Attribute):
                return self._member(self.of(source, node.value), node.attr)
            if isinstance(node, ast.Call):
                if node not in self._calls:
                    self._calls[node] = self._call(source, node)
                return self._calls[node]
            return ast.literal_eval(node)
        except (ValueError, TypeError):
            return UNKNOWN
        finally:
            self._busy.remove(node)

    def _name(self, source: Source, node: ast.Name) -> object:
        home = source.scope_of[node].home_of(node.id)
        if not home or len(home.bindings[node.id]) > 1 or node.id in source.rebound:
            return UNKNOWN
        if home is source.top and self.stores[node.id] and not self._is_one_of_a_kind(home.seen[node.id]):
            return UNKNOWN  # another file may set it
        [binding], seen = home.bindings[node.id], home.seen[node.id]
        if isinstance(binding, ast.arg):
            return self._parameter(source, home, binding)
        statement = source.parent_of[binding]
        if isinstance(statement, ast.Assign | ast.AnnAssign) and isinstance(binding, ast.Name) and statement.value:
            value = self.of(source, statement.value)
            if (isinstance(value, _PLAIN) and value) or is_api(value):  # an empty one is likely to mean "leave it out"
                return value
        around = list(source.ancestors(binding))
        varies = any(isinstance(each, ast.For | ast.While | ast.comprehension) for each in around)
        value = _one_of(seen)
        is_object = not isinstance(value, (*_PLAIN, list, tuple, dict, set))
        return value if isinstance(value, Rules | Mode) or (is_object and not varies) else UNKNOWN

    def _is_one_of_a_kind(self, seen: list[object]) -> bool:
        return seen == [self._dry_run.rules] or [type(each) for each in seen] == [Flow]

    def _parameter(self, source: Source, scope: Scope, argument: ast.arg) -> object:
        """Only the game, a mode or `self`: a helper may well treat its other arguments each in its own way."""
        assert isinstance(scope.node, Function)
        arguments, seen = scope.node.args, scope.seen[argument.arg]
        owner = scope.parent.node if scope.parent else None
        if argument.arg == "self" and isinstance(owner, ast.ClassDef):
            return _one_of(seen or self._instances.get(owner.name, []))
        default = dict(zip(reversed(arguments.args), reversed(arguments.defaults), strict=False)).get(argument)
        value = _one_of(seen + ([self.of(source, default)] if default else []))
        if not seen and argument.annotation:
            name = ast.unparse(argument.annotation).strip("'")
            if name == "Rules" and source.top.seen.get(name, [Rules]) in ([], [Rules]):
                return self._dry_run.rules
        return value if isinstance(value, Rules | Mode) else UNKNOWN

    def _member(self, owner: object, name: str) -> object:
        if owner is UNKNOWN or isinstance(owner, (*_PLAIN, list, tuple, dict, set)):
            return UNKNOWN
        if self.stores[name] - self._stores_in_modules[name] * is_api(owner) > (
            0 if is_api(owner) or isinstance(owner, ModuleType) else 1
        ):
            return UNKNOWN
        value = inspect.getattr_static(owner, name, UNKNOWN)
        is_shared = type(owner).__name__ in self._with_several and not (is_api(owner) or isinstance(owner, ModuleType))
        if is_shared and is_api(value) and not isinstance(value, Rules | Mode):
            return UNKNOWN  # each instance may have another kind of device
        if isinstance(value, FunctionType) or (isinstance(value, property) and is_api(owner)):
            with suppress(Exception):
                value = getattr(owner, name)
        return value if is_api(value) or isinstance(value, FunctionType | MethodType) else UNKNOWN

    def _call(self, source: Source, call: ast.Call) -> object:
        method = self.of(source, call.func)
        if not (isinstance(method, MethodType) and is_api(method.__self__)) or _is_starred(call):
            return UNKNOWN
        listed = [self.of(source, node) for node in call.args]
        named = {str(row.arg): self.of(source, row.value) for row in call.keywords}
        given = None
        try:
            given = _signature_of(method).bind(*listed, **named)
            return self._dry_run.attempt(method, given)
        except (ValueError, TypeError, AttributeError) as error:
            self.refusals[call] = (error, given is None)
            return UNKNOWN


_signature_of = lru_cache(maxsize=1024)(inspect.signature)


def _is_a_module(source: Source, node: ast.AST) -> bool:
    if not (isinstance(node, ast.Name) and (home := source.scope_of[node].home_of(node.id))):
        return False
    return all(isinstance(source.parent_of.get(each), ast.Import) for each in home.bindings[node.id])


def _one_of(values: list[object]) -> object:
    return values[0] if len({type(value) for value in values}) == 1 else UNKNOWN


def _is_starred(call: ast.Call) -> bool:
    return any(isinstance(node, ast.Starred) for node in call.args) or any(not row.arg for row in call.keywords)
