"""Makes each frame of a Pico's traceback stand for one place in the firmware, and decodes it.

A Pico has no heap for line numbers, and many of its functions share a name. So the functions of each name are numbered,
and a frame gives that number as its line. In place of a file it gives a hash of the numbering, which is the same for
every machine, so that a traceback from another version of the firmware is never misread:

    File "<backbox decode: 3fa2c1>", line 12, in _c
"""

import ast
import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from backbox_host.board.flashing.chips import PICO
from backbox_host.board.flashing.compiler import compile_firmware
from backbox_host.board.flashing.inlining import inlined
from backbox_host.board.flashing.modules import Firmware, path_of, read_firmware
from backbox_host.board.flashing.mpy_file import Code, MpyFile, Name
from backbox_host.board.flashing.pico.linking import LINKED, LINKED_REFLEX, live_tree, origins, unnumbered
from backbox_host.board.flashing.pico.shortening import short_names

Scope = tuple[str, ...]  # a class, a method of it, a lambda in that, and so on. A module's top level is ().
Place = tuple[str, Scope]  # with its module

_TOP = "<module>"
_UNNAMED = {
    ast.Lambda: ("<lambda>", "lambda: x"),
    ast.ListComp: ("<listcomp>", "[x for x in x]"),
    ast.SetComp: ("<setcomp>", "{x for x in x}"),
    ast.DictComp: ("<dictcomp>", "{x: x for x in x}"),
    ast.GeneratorExp: ("<genexpr>", "(x for x in x)"),
}
_FILE = "<backbox decode: {}>"
_FRAME = re.compile(f'File "{_FILE.format("([0-9a-f]+)")}", line ([0-9]+), in (<\\w+>|\\w+)')
_OTHER_VERSION = (
    "This traceback is from another version of the firmware, so its names cannot be decoded. "
    "Give it to `backbox decode` of the Backbox that flashed the board, or flash the board again."
)


def _scopes(node: ast.AST, outer: Scope = ()) -> Iterator[Scope]:
    """Those that `node` holds or is. A decorator, a default or a comprehension's first iterable runs outside."""
    outside: list[ast.AST] = []
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            own, outside = (*outer, node.name), [*node.decorator_list, node.args]
        case ast.ClassDef():
            own, outside = (*outer, node.name), [*node.decorator_list, *node.bases]
        case ast.Lambda():
            own, outside = (*outer, _UNNAMED[ast.Lambda][0]), [node.args]
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            own, outside = (*outer, _UNNAMED[type(node)][0]), [node.generators[0].iter]
        case _:
            own = outer
    if own != outer:
        yield own
    for child in ast.iter_child_nodes(node):
        for part in ast.iter_child_nodes(child) if isinstance(child, ast.comprehension) else [child]:
            yield from _scopes(part, outer if part in outside else own)


class Numbering:
    """Every place in the firmware that a frame can stand for."""

    def __init__(self, firmware: Firmware) -> None:
        short = short_names(firmware)
        trees = {module: live_tree(inlined(source, firmware)) for module, source in firmware}
        places = [(module, scope) for module, tree in trees.items() for scope in ((), *_scopes(tree))]
        # What runs as a joint module loads cannot be told apart by the module that it came from.
        loading = sorted({scope for _, scope in places if not scope or scope[0].startswith("<")})
        places += [(joint, scope) for joint in (LINKED, LINKED_REFLEX) for scope in loading]
        self._by_name: dict[str, list[Place]] = {}
        self._lines: dict[Place, int] = {}  # by the place's short names
        for module, scope in dict.fromkeys(places):
            on_board = tuple(short.get(name, name) for name in scope)
            namesakes = self._by_name.setdefault(unnumbered(on_board[-1]) if scope else _TOP, [])
            namesakes.append((module, scope))
            self._lines[module, on_board] = len(namesakes)
        self.version = hashlib.sha256(repr(self._by_name).encode()).hexdigest()[:6]

    def place_of(self, line: int, name: str) -> Place | None:
        namesakes = self._by_name.get(unnumbered(name), [])
        return namesakes[line - 1] if 0 < line <= len(namesakes) else None

    def compiled(self, sources: Mapping[str, bytes]) -> dict[str, bytes]:
        """A Pico's `sources`, by module, compiled with each function on the line that is its number."""
        built_in = spellings(frozenset(scope[-1] for _, scope in self._lines if scope))
        joined = origins(sources)

        def mark(file: MpyFile, code: Code, place: Place) -> None:
            code.put_on_line(self._lines[place])
            module, scope = place
            for child in code.children:
                if child.is_bytecode:
                    name = built_in.get(stored := file.name_of(child), str(stored))
                    home, name = (module, name) if scope else joined.get((module, name), (module, name))
                    mark(file, child, (home, (*scope, name)))

        files = {module: MpyFile(compile_firmware(path_of(module), each, PICO)) for module, each in sources.items()}
        for module, file in files.items():
            mark(file, file.top, (module, ()))
        return {module: file.written(_FILE.format(self.version)) for module, file in files.items()}


@cache
def spellings(names: frozenset[str]) -> dict[Name, str]:
    """These functions' names, by how an .mpy file stores each. Only the compiler knows which it stores as numbers."""
    samples = {name: f"def {name}(): pass" for name in sorted(names)} | dict(_UNNAMED.values())
    file = MpyFile(compile_firmware("names.py", "\n".join(samples.values()).encode(), PICO))
    return {file.name_of(code): name for name, code in zip(samples, file.top.children, strict=True)}


@lru_cache(maxsize=4)
def numbering_of(firmware: Firmware) -> Numbering:
    return Numbering(firmware)


def undecoded_frames(text: str) -> int:
    return len(_FRAME.findall(text))


def decoded(text: str) -> str:
    """Anything that a board has printed, with the file, class and function in each frame that is a Pico's."""
    if not (versions := {frame[1] for frame in _FRAME.finditer(text)}):
        return text
    numbering = numbering_of(read_firmware())

    def spelt_out(frame: re.Match[str]) -> str:
        if frame[1] != numbering.version or not (place := numbering.place_of(int(frame[2][:9]), frame[3])):
            return frame[0]
        return f'File "{path_of(place[0])}", in {".".join(place[1]) or _TOP}'

    text = _FRAME.sub(spelt_out, text)
    return text if versions == {numbering.version} else f"{text.rstrip()}\n{_OTHER_VERSION}\n"
