"""All that the build needs to know of a module's source, found in one walk over it.

The build's passes edit the text at the places that an outline gives, so none of them parses a module again.
"""

import ast
import re
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from backbox_host.board.flashing import build_cache

Span = tuple[int, int]  # in bytes
Edit = tuple[int, int, str]
Scope = tuple[str, ...]  # a class, a method of it, a lambda in that, and so on. A module's top level is ().
# Its span, the module that it takes names from or "", each name with its name here, whether it is at the top level,
# and its scope's number.
Import = tuple[int, int, str, list[tuple[str, str]], bool, int]
# Its span, the name, its scope's number, and in `name.member`: the member, where that ends, and whether it is set.
Use = tuple[int, int, str, int, str, int, bool]

UNNAMED = {
    ast.Lambda: "<lambda>",
    ast.ListComp: "<listcomp>",
    ast.SetComp: "<setcomp>",
    ast.DictComp: "<dictcomp>",
    ast.GeneratorExp: "<genexpr>",
}
_DEFINED = re.compile(rb"(?:async\s+)?(?:def|class)\s+(\w+)")
_CAUGHT_AS = re.compile(rb"\bas\s+(\w+)")
_WORD = re.compile(rb"\w+")
_NO_NODES = ("ctx", "op", "ops", "name", "attr", "arg", "level", "is_async", "simple", "conversion", "type_comment")
_FIELDS = {  # of each kind of node, those that hold nodes
    kind: [name for name in kind._fields if name not in _NO_NODES]
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
}


class Outline(NamedTuple):
    """It leaves out what only a type checker reads."""

    constants: dict[str, object]
    definitions: list[Span]  # of the constants
    imports: list[Import]
    uses: list[Use]  # of names that are not local
    scopes: list[Scope]  # by number, as are the next
    locals: list[set[str]]  # those that the scope sees
    globals: list[str]  # those that it binds other than by an import
    bases: set[str]  # of its classes
    called: set[str]
    attributes: dict[str, int]  # how often each is named


@cache
def outline_of(source: bytes) -> Outline:
    return Outline._make(build_cache.cached_value(("outline", source), lambda: tuple(_Walk(source).outline())))


def edited(source: bytes, edits: Iterable[Edit]) -> bytes:
    """Every line stays at its number."""
    pieces, at, lost = list[bytes](), 0, 0
    for start, end, text in [*sorted(edits), (len(source), len(source), "")]:
        kept = source[at:start]
        if lost and b"\n" in kept:
            kept, lost = kept.replace(b"\n", b"\n" * (1 + lost), 1), 0
        pieces += kept, text.encode()
        at, lost = end, lost + source.count(b"\n", start, end)
    return b"".join(pieces)


def import_line(module: str, names: Iterable[tuple[str, str]]) -> str:
    listed = ", ".join(name if name == alias else f"{name} as {alias}" for name, alias in names)
    return "pass" if not listed else f"from {module} import {listed}" if module else f"import {listed}"


class _Names:
    """Those of one scope."""

    def __init__(self, number: int, scope: Scope, outer: "_Names | None", is_class: bool = False) -> None:
        self.number, self.scope, self.is_class = number, scope, is_class
        self.outer: _Names | None = outer.outer if outer and outer.is_class else outer  # a method sees no class's
        self.bound: dict[str, None] = {}
        self.declared_global: set[str] = set()

    def seen(self) -> set[str]:
        return ({*self.bound} | self.outer.seen()) - self.declared_global if self.outer else set()


class _Walk:
    def __init__(self, source: bytes) -> None:
        self._source, self._tree = source, ast.parse(source)
        self._line_starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]
        self._scopes = [_Names(0, (), None)]
        self._found = Outline({}, [], [], [], [], [], [], set(), set(), {})
        self._visitors: dict[type, Any] = {
            ast.Name: self._name,
            ast.Attribute: self._attribute,
            ast.Call: self._call,
            ast.arg: self._argument,
            ast.If: self._if,
            ast.Global: self._global,
            ast.ExceptHandler: self._handler,
            **dict.fromkeys((ast.Constant, ast.Nonlocal, type(None)), lambda *_: None),
            **dict.fromkeys((ast.Import, ast.ImportFrom), self._import),
            **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, *UNNAMED), self._scope),
        }

    def outline(self) -> Outline:
        found, top = self._found, self._scopes[0]
        for node in self._tree.body:
            match node:
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"))) | ast.Assign(
                    [ast.Name("TYPE_CHECKING" as name)]
                ):
                    value = compile(ast.Expression(node.value), "a constant", "eval")
                    found.constants[name] = eval(value, {"const": lambda x: x, "__builtins__": {}}, found.constants)
                    found.definitions.append(self._span(node))
                case _:
                    self._visit(node, top)
        self._visitors.clear()  # they refer to it, which would keep the whole tree until the next collection
        seen = [names.seen() for names in self._scopes]
        uses = [use for use in found.uses if use[2] not in seen[use[3]]]
        return found._replace(
            uses=uses, scopes=[each.scope for each in self._scopes], locals=seen, globals=[*top.bound]
        )

    def _span(self, node: Any) -> Span:
        return self._line_starts[node.lineno] + node.col_offset, self._end(node)

    def _end(self, node: Any) -> int:
        end: int = self._line_starts[node.end_lineno] + node.end_col_offset
        return end

    def _visit(self, node: Any, names: _Names) -> None:
        self._visitors.get(type(node), self._children)(node, names)

    def _children(self, node: ast.AST, names: _Names) -> None:
        visitors, children = self._visitors, self._children
        for field in _FIELDS[type(node)]:
            value = getattr(node, field)
            for child in value if type(value) is list else (value,):
                visitors.get(type(child), children)(child, names)

    def _use(self, span: Span, name: str, names: _Names) -> None:
        self._found.uses.append((*span, name, names.number, "", 0, False))

    def _name(self, node: ast.Name, names: _Names) -> None:
        if type(node.ctx) is ast.Store:
            names.bound[node.id] = None
        if node.id not in names.bound or not names.number or node.id in names.declared_global:
            self._use(self._span(node), node.id, names)

    def _attribute(self, node: ast.Attribute, names: _Names) -> None:
        counts, owner = self._found.attributes, node.value
        counts[node.attr] = counts.get(node.attr, 0) + 1
        if type(owner) is not ast.Name:
            self._visit(owner, names)
        elif owner.id != "self":
            member = node.attr, self._end(node), type(node.ctx) is ast.Store
            self._found.uses.append((*self._span(owner), owner.id, names.number, *member))

    def _call(self, node: ast.Call, names: _Names) -> None:
        if type(node.func) is ast.Name:
            self._found.called.add(node.func.id)
        self._children(node, names)

    def _argument(self, node: ast.arg, names: _Names) -> None:
        self._visit(node.annotation, names)

    def _if(self, node: ast.If, names: _Names) -> None:
        match node.test:
            case ast.Name("TYPE_CHECKING") | ast.Constant(False | 0):
                node.body = []
        self._children(node, names)

    def _global(self, node: ast.Global, names: _Names) -> None:
        names.declared_global.update(node.names)
        for word in [*_WORD.finditer(self._source, *self._span(node))][1:]:
            self._use(word.span(), word[0].decode(), names)

    def _handler(self, node: ast.ExceptHandler, names: _Names) -> None:
        if node.name:
            self._bind(_CAUGHT_AS.search(self._source, self._end(node.type)), names)
        self._children(node, names)

    def _bind(self, found: Any, names: _Names) -> None:
        names.bound[name := found[1].decode()] = None
        self._use(found.span(1), name, names)

    def _import(self, node: ast.Import | ast.ImportFrom, names: _Names) -> None:
        taken = [(each.name, each.asname or each.name) for each in node.names]
        is_at_the_top = node in self._tree.body
        self._found.imports.append((*self._span(node), getattr(node, "module", ""), taken, is_at_the_top, names.number))

    def _scope(self, node: Any, outer: _Names) -> None:
        """A decorator, a default, a base or a comprehension's first iterable runs outside."""
        if not (name := UNNAMED.get(type(node), "")):
            name = node.name
            self._bind(_DEFINED.match(self._source, self._span(node)[0]), outer)
        own = _Names(len(self._scopes), (*outer.scope, name), outer, isinstance(node, ast.ClassDef))
        self._scopes.append(own)
        self._found.bases.update(base.id for base in getattr(node, "bases", ()) if isinstance(base, ast.Name))
        if given := getattr(node, "args", None):
            every = (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
            own.bound |= {each.arg: None for each in every if each}
        for field in _FIELDS[type(node)]:
            value, names = getattr(node, field), own if field in ("body", "elt", "key", "value") else outer
            if field == "generators":
                for each in value:
                    self._visit(each.target, own)
                    self._visit(each.iter, outer if each is value[0] else own)
                    for test in each.ifs:
                        self._visit(test, own)
            else:
                for child in value if isinstance(value, list) else (value,):
                    self._visit(child, names)
