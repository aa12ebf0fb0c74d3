"""Makes each frame of a Pico's traceback stand for one place in the firmware, and decodes it.

A Pico has no heap for line numbers, and many of its functions share a name. So the functions of each name are numbered,
and a frame gives that number as its line. In place of a file it gives a hash of the numbering, which is the same for
every machine, so that a traceback from another version of the firmware is never misread:

    File "<backbox decode: 3fa2c1>", line 12, in _c
"""

import ast
import hashlib
import re
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache

from backbox_host.board.flashing import build_cache
from backbox_host.board.flashing.chips import PICO
from backbox_host.board.flashing.compiler import compile_firmware, compiler_version
from backbox_host.board.flashing.modules import Firmware, digest_of, path_of, read_firmware
from backbox_host.board.flashing.mpy_file import Code, MpyFile, Name
from backbox_host.board.flashing.outline import UNNAMED, Scope, outline_of
from backbox_host.board.flashing.pico.linking import LINKED, LINKED_REFLEX, origins, unnumbered
from backbox_host.board.flashing.pico.shortening import short_names

Place = tuple[str, Scope]  # a module, and a scope in it

_TOP = "<module>"
_UNNAMED = {
    UNNAMED[ast.Lambda]: "lambda: x",
    UNNAMED[ast.ListComp]: "[x for x in x]",
    UNNAMED[ast.SetComp]: "{x for x in x}",
    UNNAMED[ast.DictComp]: "{x: x for x in x}",
    UNNAMED[ast.GeneratorExp]: "(x for x in x)",
}
_FILE = "<backbox decode: {}>"
_FRAME = re.compile(f'File "{_FILE.format("([0-9a-f]+)")}", line ([0-9]+), in (<\\w+>|\\w+)')
_OTHER_VERSION = (
    "This traceback is from another version of the firmware, so its names cannot be decoded. "
    "Give it to `backbox decode` of the Backbox that flashed the board, or flash the board again."
)


def _numbered(firmware: Firmware) -> tuple[dict[str, list[Place]], dict[Place, int], str]:
    short = short_names(firmware)
    places = [(module, scope) for module, source in firmware for scope in outline_of(source).scopes]
    # What runs as a joint module loads cannot be told apart by the module that it came from.
    loading = sorted({scope for _, scope in places if not scope or scope[0].startswith("<")})
    places += [(joint, scope) for joint in (LINKED, LINKED_REFLEX) for scope in loading]
    by_name: dict[str, list[Place]] = {}
    lines = {}
    for module, scope in dict.fromkeys(places):
        on_board = tuple(short.get(name, name) for name in scope)
        namesakes = by_name.setdefault(unnumbered(on_board[-1]) if scope else _TOP, [])
        namesakes.append((module, scope))
        lines[module, on_board] = len(namesakes)
    return by_name, lines, hashlib.sha256(repr(by_name).encode()).hexdigest()[:6]


class Numbering:
    """Every place in the firmware that a frame can stand for. `lines` has each by its short names."""

    def __init__(self, firmware: Firmware) -> None:
        found = build_cache.cached_value(("numbering", digest_of(firmware)), lambda: _numbered(firmware))
        self._by_name, self.lines, self.version = found

    def place_of(self, line: int, name: str) -> Place | None:
        namesakes = self._by_name.get(unnumbered(name), [])
        return namesakes[line - 1] if 0 < line <= len(namesakes) else None

    @cached_property
    def stored_names(self) -> dict[Name, str]:
        return spellings(frozenset(scope[-1] for _, scope in self.lines if scope))


class NumberedBuild:
    """Compiles a Pico's `sources`, which are by module, with each function on the line that is its number."""

    def __init__(self, firmware: Firmware, sources: Mapping[str, bytes]) -> None:
        self._firmware, self._sources = firmware, sources

    def compiled(self, module: str) -> bytes:
        joined = origins(self._sources, module) if module in (LINKED, LINKED_REFLEX) else {}
        inputs = "numbered", compiler_version(), digest_of(self._firmware), module, self._sources[module], joined
        return build_cache.cached_value(inputs, lambda: self._marked(module, joined))

    def _marked(self, module: str, joined: Mapping[str, tuple[str, str]]) -> bytes:
        numbering = numbering_of(self._firmware)
        file = MpyFile(compile_firmware(path_of(module), self._sources[module], PICO))

        def mark(code: Code, home: str, scope: Scope) -> None:
            code.put_on_line(numbering.lines[home, scope])
            for child in code.children:
                if child.is_bytecode:
                    name = numbering.stored_names.get(stored := file.name_of(child), str(stored))
                    childs_home, name = (home, name) if scope else joined.get(name, (home, name))
                    mark(child, childs_home, (*scope, name))

        mark(file.top, module, ())
        return file.written(_FILE.format(numbering.version))


@cache
def spellings(names: frozenset[str]) -> dict[Name, str]:
    """These functions' names, by how an .mpy file stores each. Only the compiler knows which it stores as numbers."""
    samples = {name: f"def {name}(): pass" for name in sorted(names)} | _UNNAMED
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
