"""The builder's rules and the modules beside them, as the host loads them."""

import ast
import builtins
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from backbox.game.error_location import MODULES, SOURCE_NAME
from backbox_host.common.errors import InputError, located
from backbox_host.common.text_files import read_text
from backbox_host.machine.interruptible_rules import CAUGHT, STOP, caught, compile_stoppable
from backbox_host.machine.model import MachineFile

NOT_CARRIED = "NOT CARRIED"  # begins the comment that an import leaves where it left something out
_MAX_BYTES, _MAX_SHOW_BYTES = 200_000, 1_000_000
# What both a Pico and CPython have. `time` is left out: the board would wait where a replay would not.
IMPORTABLE = (
    "backbox",
    "array",
    "binascii",
    "collections",
    "gc",
    "heapq",
    "json",
    "math",
    "random",
    "re",
    "struct",
    "sys",
)
# The board has modules of these names. It would import its own, or the firmware would import the builder's.
_TAKEN = re.compile(
    "rules|main|boot|u?(asyncio|bluetooth|builtins|cmath|cryptolib|ctypes|deflate|dht|ds18x20|errno|framebuf|hashlib|io"
    "|machine|micropython|neopixel|network|onewire|os|platform|rp2|select|socket|time|vfs)|_.*"
)
_IMPORTS_FLOW = re.compile(rb"(?m)^[^#\n]*\b(from|import) +backbox\.logic(\.flow| +import +(\([^)]*|[^#\n]*)\bflow)\b")
# In a process that plays a part of a longer run: the texts that the run began with, whatever has been saved since.
pinned_texts: dict[Path, str] = {}


@dataclass(frozen=True)
class _Source:
    path: Path
    text: str
    code: CodeType


def _imports(node: ast.AST) -> Iterator[tuple[str, int]]:
    """Each with its line, wherever it stands, but for those that only a type checker follows."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, node.lineno) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield node.module, node.lineno
    only_typed = node.body if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING" else []
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr) and child not in only_typed:
            yield from _imports(child)


@lru_cache(maxsize=256)
def _compiled(text: str, name: str) -> tuple[CodeType, tuple[tuple[str, int], ...]]:
    """The code, and its imports. One command asks for them many times."""
    tree = ast.parse(text, name)
    imports = tuple(_imports(tree))
    return compile_stoppable(tree, name), imports


def _text_of(path: Path) -> str:
    """One command reads the rules many times, and working out their encoding is slow."""
    with suppress(OSError), path.open("rb") as file:
        return _decoded(path, file.read(_MAX_BYTES + 1))
    return read_text(path, _MAX_BYTES)  # which says what is wrong


@lru_cache(maxsize=256)
def _decoded(path: Path, _content: bytes) -> str:
    return read_text(path, _MAX_BYTES)


def _sources(machine: MachineFile) -> dict[str, _Source]:
    """The rules and every module beside them that they import, by their paths on a board."""
    if not (machine.game and machine.game.rules and machine.mode == "standalone"):
        return {}
    main = Path(machine.game.rules)
    found: dict[str, _Source] = {}
    waiting = [(SOURCE_NAME, main)]
    while waiting:
        name, path = waiting.pop(0)
        if name in found:
            continue
        text = pinned_texts[path] if pinned_texts else _text_of(path)
        try:
            code, imports = _compiled(text, name)
        except SyntaxError as error:
            raise InputError(located(path, error.lineno, f"not valid Python ({error.msg}). Mend that line.")) from None
        found[name] = _Source(path, text, code)
        for module, line in imports:
            beside = main.with_name(f"{module}.py")
            if module in IMPORTABLE or "." in module:
                continue
            if not (beside in pinned_texts if pinned_texts else beside.is_file()):
                continue
            if beside == main:
                what = f"{main.name} cannot be imported. Move what is shared to another module."
                raise InputError(located(path, line, what))
            if _TAKEN.fullmatch(module) or not module.isascii():
                raise InputError(located(path, line, f"a board cannot import a module called {module}. Rename it."))
            waiting.append((MODULES + beside.name, beside))
    return found


def rules_sources(machine: MachineFile) -> dict[str, str]:
    """The text of the rules and of each of their modules, by its path on a board."""
    return {name: source.text for name, source in _sources(machine).items()}


def rules_paths(machine: MachineFile) -> dict[str, Path]:
    """The file of the rules and of each of their modules, by its path on a board."""
    return {name: source.path for name, source in _sources(machine).items()}


def rules_texts(machine: MachineFile) -> dict[Path, str]:
    """The text of the rules and of each of their modules, by its file."""
    return {source.path: source.text for source in _sources(machine).values()}


def is_imported(sources: Iterable[bytes]) -> bool:
    """Whether these files of rules run as `import-mpf` writes them to: on the `Flow` of `backbox.logic`."""
    return any(b"backbox.logic" in source and _IMPORTS_FLOW.search(source) for source in sources)


def gaps(machine: MachineFile) -> list[str]:
    """The file and line of each of those comments, in the rules and then in the shows' files."""
    texts = rules_texts(machine)
    shows = [Path(show.file) for show in machine.shows.values() if show.file]
    texts |= {path: read_text(path, _MAX_SHOW_BYTES) for path in shows if path.is_file()}
    return [
        f"{path.name}:{number}"
        for path, text in texts.items()
        if NOT_CARRIED in text
        for number, line in enumerate(text.split("\n"), 1)
        if line.lstrip().startswith(f"# {NOT_CARRIED}")
    ]


def switches_read(machine: MachineFile) -> list[str]:
    """Those that the rules name in a call of `is_active`."""
    named = {
        name for text in rules_sources(machine).values() for name in re.findall(r"""is_active\(\s*["']([\w-]+)""", text)
    }
    return [name for name in machine.switches if name in named]


class _Importer:
    """Imports as a board does. It keeps the builder's modules to itself, so no run sees those of another."""

    def __init__(self, sources: dict[str, _Source]) -> None:
        self._sources = sources
        self._modules: dict[str, ModuleType] = {}
        self._builtins = vars(builtins) | {
            "print": partial(print, file=sys.stderr),
            "__import__": self._import,
            STOP: [],
            CAUGHT: caught,
        }

    def run(self, name: str, path: str) -> ModuleType:
        module = self._modules[name] = ModuleType(name)
        vars(module)["__builtins__"] = self._builtins
        try:
            exec(self._sources[path].code, vars(module))
        except BaseException:
            del self._modules[name]
            raise
        return module

    def _import(self, name: str, *rest: Any, **named: Any) -> Any:
        if rest[3:] and rest[3]:
            raise ImportError("the rules are no package: import a module beside them by its name, with no dot")
        if (path := f"{MODULES}{name}.py") in self._sources:
            return self._modules.get(name) or self.run(name, path)
        if name.partition(".")[0] not in IMPORTABLE:
            allowed = f"the .py files beside them, {', '.join(IMPORTABLE)}"
            raise ImportError(f"rules run on the board too, so they may import {allowed}, but not {name}")
        return __import__(name, *rest, **named)


def rules_loader(machine: MachineFile) -> Callable[[], Any] | None:
    """A function that runs the rules' modules afresh, and returns their `setup`."""
    if not (sources := _sources(machine)):
        return None

    def load() -> Any:
        setup = getattr(_Importer(sources).run("rules", SOURCE_NAME), "setup", None)
        if not callable(setup) or inspect.iscoroutinefunction(setup):
            raise AttributeError("the rules need a `def setup(game)`")
        return setup

    return load
