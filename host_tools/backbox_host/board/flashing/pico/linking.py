"""Joins the firmware modules that a machine runs into one, since each module costs a board about 250 bytes of heap.

Every joined module leaves a file that takes its names from the joint one, so it can still be imported. Two modules'
globals of the same name are told apart by a number, as `build` and `build_2`.
"""

import builtins
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from graphlib import TopologicalSorter
from itertools import count

from backbox_host.board.flashing.modules import imported_by, with_imports
from backbox_host.board.flashing.outline import Edit, Outline, edited, import_line, outline_of

LINKED = "backbox.linked"
LINKED_REFLEX = "backbox.linked_reflex"  # apart, since its memory must be taken before the rest is loaded
# With what they import, these are what checks the start and turns the coils off, and the reflex's interrupts.
_KEPT_APART = tuple(f"backbox.board.{name}" for name in ("boot", "start_checks", "interrupts", "button_interrupt"))
_ONE_BYTE_NAMES = 120  # bytecode names the first 128 in a module with one byte, and the others with two
_QUICK_BUILT_INS = {"len", "range", "min", "max", "int", "bool", "any", "sum", "isinstance", "enumerate"}

Origin = tuple[str, str]  # a module, and a name in it


class _Joint:
    """The joint module."""

    def __init__(self, name: str, outlines: Mapping[str, Outline]) -> None:
        self.name, self.modules, self._outlines = name, set(outlines), outlines
        self.origins = {module: dict(self._globals_of(module)) for module in outlines}
        self._names: dict[Origin, str] = {}
        self._taken = set(vars(builtins))
        self._attributes = Counter[str]()

    def _globals_of(self, module: str) -> Iterator[tuple[str, Origin]]:
        yield from ((name, (module, name)) for name in self._outlines[module].globals)
        for _, _, source, names, is_at_the_top, _ in self._outlines[module].imports:
            yield from ((alias, (source, name)) for name, alias in names if is_at_the_top or self.has(source, name))

    def has(self, module: str, name: str) -> bool:
        return module in self.modules or f"{module}.{name}" in self.modules

    def name_of(self, module: str, name: str) -> str:
        if (module, name) not in self._names:
            if module in self.modules and self.origins[module][name] != (module, name):
                spelling = self.name_of(*self.origins[module][name])
            else:
                spellings = (f"{name}_{number}" if number > 1 else name for number in count(1))
                self._taken.add(spelling := next(each for each in spellings if each not in self._taken))
            self._names[module, name] = spelling
        return self._names[module, name]

    def edits(self, module: str) -> Iterator[Edit]:
        """They give one module's globals their names in the joint one."""
        outline, origins = self._outlines[module], self.origins[module]
        whole = {name: joined for name, origin in origins.items() if (joined := ".".join(origin)) in self.modules}
        self._attributes.update(outline.attributes)

        def seen_from(scope: int, origin: Origin) -> str:
            if (name := self.name_of(*origin)) in outline.locals[scope]:
                raise NameError(f"a local variable hides {'.'.join(origin)}, once that is linked as {name}")
            return name

        for start, end, source, names, _, scope in outline.imports:
            kept = [(name, alias) for name, alias in names if not self.has(source, name)]
            kept = [(name, seen_from(scope, origins[alias]) if alias in origins else alias) for name, alias in kept]
            yield start, end, import_line(source, kept)
        for start, end, name, scope, member, member_end, is_set in outline.uses:
            if member and name in whole:
                self._attributes[member] -= 1
                joint_name = seen_from(scope, (whole[name], member))
                yield start, member_end, f"globals()[{joint_name!r}]" if is_set else joint_name
            elif name in origins and (joint_name := seen_from(scope, origins[name])) != name:
                yield start, end, joint_name

    def preamble(self) -> bytes:
        """Puts the commonest names first. Built-ins become globals, since missing a name in a large dict is slow."""
        common = ".".join(name for name, _ in (+self._attributes).most_common(_ONE_BYTE_NAMES)) or "x"
        called = {name for outline in self._outlines.values() for name in outline.called & _QUICK_BUILT_INS}
        return (f"if not __name__: self.{common}\n" + "".join(f"{name} = {name}\n" for name in sorted(called))).encode()

    def taking(self, module: str, names: Iterable[tuple[str, str]]) -> str:
        """The import of these names of a joined module, each with its new name."""
        return import_line(self.name, [(self.name_of(module, name), alias) for name, alias in names])

    def redirections(self, outline: Outline) -> Iterator[Edit]:
        """A module that stays apart takes its names straight from the joint one."""
        package, _, unit = self.name.rpartition(".")
        whole: dict[str, str] = {}  # the joined modules that it imports whole, by its name for each
        for start, end, source, names, _, _ in outline.imports:
            if source in self.modules:
                yield start, end, self.taking(source, names)
            elif joined := {alias: f"{source}.{name}" for name, alias in names if self.has(source, name)}:
                whole |= joined
                rows = (
                    (source, [each for each in names if each[1] not in joined]),
                    (package, [(unit, a) for a in joined]),
                )
                yield start, end, "; ".join(import_line(*row) for row in rows if row[1])
        for _, _, name, _, member, member_end, _ in outline.uses:
            if member and name in whole:
                yield member_end - len(member), member_end, self.name_of(whole[name], member)


def is_joined(source: bytes) -> bool:
    """Whether this is the file that a joined module has left."""
    return source.startswith((f"from {LINKED} ".encode(), f"from {LINKED_REFLEX} ".encode())) and b"\n" not in source


def origins(linked: Mapping[str, bytes], joint: str) -> dict[str, Origin]:
    """Where each global of a joint module came from."""
    start = f"from {joint} import ".encode()
    return {
        each.partition(" as ")[0]: (module, each.rpartition(" as ")[2])
        for module, source in linked.items()
        if source.startswith(start) and is_joined(source)
        for each in source[len(start) :].decode().split(", ")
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
    joint = _Joint(name, {module: outline_of(sources[module]) for module in TopologicalSorter(needs).static_order()})
    body = [edited(sources[module], joint.edits(module)) for module in joint.origins]
    linked = {name: joint.preamble() + b"\n".join(body)}
    for module, source in sources.items():
        if module in modules:
            own = [(each, each) for each, origin in joint.origins[module].items() if origin[0] == module]
            linked[module] = joint.taking(module, own).encode() if own else b""
        elif imported_by(source, anywhere=True) & modules:
            linked[module] = edited(source, joint.redirections(outline_of(source)))
        else:
            linked[module] = source
    return linked
