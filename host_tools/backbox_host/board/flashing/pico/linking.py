"""Joins the firmware modules that a machine runs into one, since each module costs a board about 250 bytes of heap.

Every joined module leaves a file that takes its names from the joint one, so it can still be imported. Two modules'
globals of the same name are told apart by a number, as `build` and `build_2`.
"""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import chain, count

from backbox_host.board.flashing.modules import imported_by, with_imports

LINKED = "backbox.linked"
LINKED_REFLEX = "backbox.linked_reflex"  # apart, since its memory must be taken before the rest is loaded
# With what they import, these are what checks the start and turns the coils off, and the reflex's interrupts.
_KEPT_APART = tuple(f"backbox.board.{name}" for name in ("boot", "start_checks", "interrupts", "button_interrupt"))
_ONE_BYTE_NAMES = 120  # bytecode names the first 128 in a module with one byte, and the others with two
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = (*_FUNCTIONS, ast.ClassDef, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

Origin = tuple[str, str]  # a module, and a name in it


class _Live(ast.NodeTransformer):
    """Takes out what only a type checker reads."""

    def visit_If(self, node: ast.If) -> ast.AST:
        return ast.Pass() if isinstance(node.test, ast.Constant) and not node.test.value else self.generic_visit(node)


def live_tree(source: bytes) -> ast.Module:
    tree: ast.Module = _Live().visit(ast.parse(source))
    return tree


def _written(tree: ast.AST) -> str:
    """MicroPython makes no tuple for `a, b = c, d`, but does once `ast.unparse` has put brackets round `c, d`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Tuple) and len(node.value.elts) > 1:
            node.value = ast.Name(", ".join(map(ast.unparse, node.value.elts)))
    return ast.unparse(tree)


def _defined_in(scope: ast.AST) -> Iterator[str]:
    """The names that a scope binds other than by an import."""
    for node in ast.iter_child_nodes(scope):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(_, str(name)):
                yield name
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
        if not isinstance(node, _SCOPES):
            yield from _defined_in(node)


class _Joint:
    """The globals of the joint module."""

    def __init__(self, name: str, trees: Mapping[str, ast.Module]) -> None:
        self.name, self.modules = name, set(trees)
        self.origins = {module: dict(self._globals_of(module, tree)) for module, tree in trees.items()}
        self._names: dict[Origin, str] = {}

    def _globals_of(self, module: str, tree: ast.Module) -> Iterator[tuple[str, Origin]]:
        yield from ((name, (module, name)) for name in _defined_in(tree))
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                for each in node.names:
                    if node in tree.body or self.has(str(node.module), each.name):
                        yield each.asname or each.name, (str(node.module), each.name)
            elif isinstance(node, ast.Import) and node in tree.body:
                yield from ((each.asname or each.name, ("", each.name)) for each in node.names)

    def has(self, module: str, name: str) -> bool:
        return module in self.modules or f"{module}.{name}" in self.modules

    def name_of(self, module: str, name: str) -> str:
        if module in self.modules and self.origins[module][name] != (module, name):
            return self.name_of(*self.origins[module][name])
        if (module, name) not in self._names:
            taken = {*self._names.values(), *vars(builtins)}
            spellings = chain([name], (f"{name}_{number}" for number in count(2)))
            self._names[module, name] = next(each for each in spellings if each not in taken)
        return self._names[module, name]


class _Joined(ast.NodeTransformer):
    """Gives one module's globals their names in the joint one."""

    def __init__(self, joint: _Joint, module: str) -> None:
        self._joint, self._origins = joint, joint.origins[module]
        self._scopes: list[tuple[ast.AST, set[str]]] = []

    def _is_local(self, name: str) -> bool:
        """A class's names are not seen from its methods."""
        seen = [names for scope, names in self._scopes[:-1] if not isinstance(scope, ast.ClassDef)]
        return any(name in names for names in (*seen, *(names for _, names in self._scopes[-1:])))

    def _global(self, module: str, name: str) -> str:
        if self._is_local(joint_name := self._joint.name_of(module, name)):
            raise NameError(f"a local variable hides {module}.{name}, once that is linked as {joint_name}")
        return joint_name

    def _renamed(self, name: str) -> str:
        return self._global(*self._origins[name]) if name in self._origins and not self._is_local(name) else name

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            node.name = self._renamed(node.name)
        if not isinstance(node, _SCOPES):
            changed: ast.AST = super().visit(node)
            return changed
        declared = {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}
        self._scopes.append((node, set(_defined_in(node)) - declared))
        self.generic_visit(node)
        self._scopes.pop()
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name(self._renamed(node.id), node.ctx)

    def visit_Global(self, node: ast.Global) -> ast.AST:
        return ast.Global([self._renamed(name) for name in node.names])

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        name = node.value.id if isinstance(node.value, ast.Name) else ""
        if (module := ".".join(self._origins.get(name, ()))) in self._joint.modules and not self._is_local(name):
            name = self._global(module, node.attr)
            return ast.Name(f"globals()[{name!r}]" if isinstance(node.ctx, ast.Store) else name)
        return self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        kept = [each for each in node.names if not self._joint.has(str(node.module), each.name)]
        names = [ast.alias(each.name, self._renamed(each.asname or each.name)) for each in kept]
        return ast.ImportFrom(node.module, names, 0) if names else ast.Pass()

    def visit_Import(self, node: ast.Import) -> ast.AST:
        return ast.Import([ast.alias(each.name, self._renamed(each.asname or each.name)) for each in node.names])


def _taking(joint: _Joint, module: str, names: Mapping[str, str]) -> ast.ImportFrom:
    """`names` gives each new name its name in `module`."""
    return ast.ImportFrom(joint.name, [ast.alias(joint.name_of(module, old), new) for new, old in names.items()], 0)


class _Redirected(ast.NodeTransformer):
    """A module that stays apart takes its names straight from the joint one."""

    def __init__(self, joint: _Joint) -> None:
        self._joint = joint
        self._modules: dict[str, str] = {}  # the joined ones that it imports whole, by its name for each

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.ImportFrom]:
        joint, names = self._joint, {each.asname or each.name: each.name for each in node.names}
        if node.module in joint.modules:
            return [_taking(joint, str(node.module), names)]
        whole = {new: module for new, old in names.items() if (module := f"{node.module}.{old}") in joint.modules}
        self._modules |= whole
        package, _, unit = joint.name.rpartition(".")
        others = [each for each in node.names if (each.asname or each.name) not in whole]
        rows = [(node.module, others), (package, [ast.alias(unit, new) for new in whole])]
        return [ast.ImportFrom(module, aliases, 0) for module, aliases in rows if aliases]

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and (module := self._modules.get(node.value.id)):
            node.attr = self._joint.name_of(module, node.attr)
        return self.generic_visit(node)


def _redirected(joint: _Joint, source: bytes) -> bytes:
    packages = {module.rpartition(".")[0] for module in joint.modules}
    if not any(f"from {package}".encode() in source for package in packages):
        return source
    return _written(_Redirected(joint).visit(live_tree(source))).encode()


def _preamble(body: Sequence[ast.AST]) -> str:
    """Puts the commonest names first. Built-ins become globals, since missing a name in a large dict is slow."""
    nodes = [node for each in body for node in ast.walk(each)]
    attributes = Counter(node.attr for node in nodes if isinstance(node, ast.Attribute))
    called = {node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)}
    common = ".".join(name for name, _ in attributes.most_common(_ONE_BYTE_NAMES)) or "x"
    quick = called & {"len", "range", "min", "max", "int", "bool", "any", "sum", "isinstance", "enumerate"}
    return f"if not __name__: self.{common}\n" + "".join(f"{name} = {name}\n" for name in sorted(quick))


def is_joined(source: bytes) -> bool:
    """Whether this is the file that a joined module has left."""
    return source.startswith((f"from {LINKED} ".encode(), f"from {LINKED_REFLEX} ".encode())) and b"\n" not in source


def origins(linked: Mapping[str, bytes]) -> dict[Origin, Origin]:
    """Where each global of a joint module came from."""
    rows = [(module, row) for module, source in linked.items() if is_joined(source) for row in ast.parse(source).body]
    return {
        (str(row.module), each.name): (module, each.asname or each.name)
        for module, row in rows
        if isinstance(row, ast.ImportFrom)
        for each in row.names
    }


def unnumbered(name: str) -> str:
    """What `build`, `build_2` and `build_2_2` have in common."""
    return re.sub(r"(_\d+)+$", "", name)


def link_for_machine(sources: Mapping[str, bytes], needed: Iterable[str]) -> dict[str, bytes]:
    used = with_imports(sources, needed)
    reflex = {module for module in used if module.startswith("backbox.reflex.")}
    return link(link(sources, reflex, LINKED_REFLEX), used - reflex - with_imports(sources, _KEPT_APART), LINKED)


def link(sources: Mapping[str, bytes], modules: set[str], name: str) -> dict[str, bytes]:
    """`sources`, by module, with `modules` joined as `name`. No module apart that they import may import them."""
    if not modules:
        return dict(sources)
    needs = {module: sorted(imported_by(sources[module]) & modules) for module in sorted(modules)}
    trees = {module: live_tree(sources[module]) for module in TopologicalSorter(needs).static_order()}
    joint = _Joint(name, trees)
    body = [_Joined(joint, module).visit(tree) for module, tree in trees.items()]
    linked = {name: (_preamble(body) + "\n".join(map(_written, body))).encode()}
    for module, source in sources.items():
        if module in modules:
            own = {each: each for each, origin in joint.origins[module].items() if origin[0] == module}
            linked[module] = ast.unparse(_taking(joint, module, own)).encode() if own else b""
        else:
            linked[module] = _redirected(joint, source)
    return linked
