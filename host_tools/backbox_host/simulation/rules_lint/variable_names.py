"""Finds the players' and the machine's variables that are misspelt, or that have no default."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

from backbox.game.player import Player
from backbox_host.machine.keys.values import closest
from backbox_host.simulation.rules_lint.scopes import Source
from backbox_host.simulation.rules_lint.setup_dry_run import UNKNOWN, SetupDryRun
from backbox_host.simulation.rules_lint.values import Values


@dataclass
class _Kind:
    whose: str
    declarer: str
    declared: set[str]
    may_be_set: set[str] = field(default_factory=set)  # the rules set these, or ask whether they are set

    def finding(self, name: str) -> str:
        close = closest(name, sorted((self.declared | self.may_be_set) - {name}))
        remedy = f"Did you mean '{close}'?" if close else f"Give it a default with game.{self.declarer} in `setup`."
        return f"{self.whose} no variable '{name}'. {remedy}"


class VariableNames:
    def __init__(self, nodes: list[tuple[Source, ast.AST]], values: Values, dry_run: SetupDryRun) -> None:
        self._values, self._rules = values, dry_run.rules
        variables = self._rules._extras.get("variables")
        self._kinds = {
            "player": _Kind("players have", "player_vars", set(variables.player_defaults if variables else ())),
            "vars": _Kind("the machine has", "machine_vars", set(self._rules.vars) if variables else set()),
        }
        self.sees_every_use = True  # and so knows each name that may be set
        for source, node in nodes:
            if kind := self._kind_of(source, node):
                self._note(source, node, kind)

    def _kind_of(self, source: Source, node: ast.AST) -> _Kind | None:
        """If `node` is a `vars`, or a variable that was given one."""
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            given = _given_to(source, node)
            return self._kind_of(source, given) if isinstance(given, ast.Attribute) else None
        if isinstance(node, ast.Attribute) and node.attr == "vars":
            owner = self._values.of(source, node.value)
            if owner is self._rules:
                return self._kinds["vars"]
            if isinstance(owner, Player) or (owner is UNKNOWN and "player" in ast.unparse(node.value)):
                return self._kinds["player"]
            self.sees_every_use = False
        return None

    def _name_in(self, source: Source, node: ast.AST) -> object:
        """The name that the `vars` at `node` is asked for."""
        parent = source.parent_of[node]
        match parent, source.parent_of.get(parent):
            case (
                (ast.Subscript(_, key), _)
                | (ast.Compare(key, [ast.In() | ast.NotIn()]), _)
                | (ast.Attribute(_, "get" | "setdefault" | "pop"), ast.Call(_, [key, *_]))
            ):
                return self._values.of(source, key)
        return UNKNOWN

    def _note(self, source: Source, node: ast.AST, kind: _Kind) -> None:
        parent, name = source.parent_of[node], self._name_in(source, node)
        if isinstance(name, str):
            if not (_needs_a_value(source, parent) or getattr(parent, "attr", "") == "get"):
                kind.may_be_set.add(name)
        elif not (isinstance(parent, ast.Assign) and _given_to(source, parent.targets[0]) is node):
            self.sees_every_use = False

    def read(self, source: Source, node: ast.AST) -> Iterator[tuple[str, bool]]:
        """Rules that declare no variable are told only of one that they need, and never set."""
        kind = self._kind_of(source, node)
        if kind and isinstance(name := self._name_in(source, node), str) and name not in kind.declared:
            fails = self._is_never_set(kind, name) and _needs_a_value(source, source.parent_of[node])
            if kind.declared or fails:
                yield kind.finding(name), fails and bool(kind.declared)

    def _is_never_set(self, kind: _Kind, name: str) -> bool:
        return self.sees_every_use and name not in kind.may_be_set

    def unchanging(self, event: object) -> Iterator[tuple[str, bool]]:
        device, _, name = str(event).partition(".")
        kind = None if self._rules._events_of(device) or event == "player.score" else self._kinds.get(device)
        if kind and name not in kind.declared and (kind.declared or self._is_never_set(kind, name)):
            is_score = device == "player" and closest(name, ["score"])
            yield (
                f"there is no event '{event}'. Did you mean 'player.score'?" if is_score else kind.finding(name),
                False,
            )


def _needs_a_value(source: Source, use: ast.AST) -> bool:
    statement = source.parent_of.get(use)
    is_changed = isinstance(statement, ast.AugAssign) and statement.target is use
    return isinstance(use, ast.Subscript) and (is_changed or isinstance(use.ctx, ast.Load))


def _given_to(source: Source, name: ast.AST) -> ast.AST | None:
    """The value of a variable that is assigned only once."""
    home = source.scope_of[name].home_of(name.id) if isinstance(name, ast.Name) else None
    if not (home and isinstance(name, ast.Name)) or len(home.bindings[name.id]) > 1 or name.id in source.rebound:
        return None
    statement = source.parent_of[home.bindings[name.id][0]]
    return statement.value if isinstance(statement, ast.Assign) and len(statement.targets) == 1 else None
