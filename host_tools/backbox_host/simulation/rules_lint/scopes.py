"""Which statement binds each name in the rules, and what the name held when `setup` ran."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: "Scope | None"
    bindings: dict[str, list[ast.AST]] = field(default_factory=lambda: defaultdict(list))
    seen: dict[str, list[object]] = field(default_factory=lambda: defaultdict(list))

    def home_of(self, name: str) -> "Scope | None":
        """The scope whose variable a use of `name` here is."""
        scope: Scope | None = self
        while scope and not (name in scope.bindings and (scope is self or not isinstance(scope.node, ast.ClassDef))):
            scope = scope.parent
        return scope


class Source:
    """One file of the rules. `scope_of` has every node that can run, in the order of the text."""

    def __init__(self, text: str) -> None:
        tree = ast.parse(text)
        self.top = Scope(tree, None)
        self.scope_of: dict[ast.AST, Scope] = {}
        self.parent_of: dict[ast.AST, ast.AST] = dict.fromkeys(tree.body, tree)
        self.functions: dict[tuple[str, int], list[Scope]] = defaultdict(list)  # by their code's name and first line
        self.rebound: set[str] = set()  # by `global` or `nonlocal`
        for statement in tree.body:
            self._visit(statement, self.top)

    def _visit(self, node: ast.AST, scope: Scope) -> None:
        self.scope_of[node] = scope
        for name in _bound_by(node):
            scope.bindings[name].append(node)
        if isinstance(node, ast.Global | ast.Nonlocal):
            self.rebound.update(node.names)
        inner = scope
        inside: list[Any] = []
        if isinstance(node, Function | ast.ClassDef):
            inner, inside = Scope(node, scope), node.body if isinstance(node.body, list) else [node.body]
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
            self.functions[getattr(node, "name", "<lambda>"), first].append(inner)
        if isinstance(node, Function):
            for argument in ast.iter_child_nodes(node.args):
                if isinstance(argument, ast.arg):
                    inner.bindings[argument.arg].append(argument)
        for child in ast.iter_child_nodes(node):
            self.parent_of[child] = node
            if not (isinstance(child, ast.expr_context) or _never_runs(child, node)):
                self._visit(child, inner if child in inside else scope)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent_of:
            node = self.parent_of[node]
            yield node


def _bound_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        return [node.id]
    if isinstance(node, ast.alias):
        return [(node.asname or node.name).partition(".")[0]]
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name:
        return [node.name]
    return []


def _never_runs(child: ast.AST, node: ast.AST) -> bool:
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return child in node.body
    return child in (getattr(node, "annotation", None), getattr(node, "returns", None))
