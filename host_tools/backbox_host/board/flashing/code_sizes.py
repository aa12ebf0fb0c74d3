"""What compiled code takes of a board's heap once it is loaded. The factors are fitted on the emulated chips."""

from collections.abc import Iterable, Mapping
from functools import cache

from backbox_host.board.flashing import board_paths
from backbox_host.board.flashing.in_flash import is_movable, stays_in_ram
from backbox_host.board.flashing.interned import names_in
from backbox_host.board.flashing.mpy_file import MpyFile
from backbox_host.board.flashing.object_sizes import blocks

_MODULE_BYTES = 100  # beside its code and its variables
_FIRMWARE_FACTOR = 1.32  # heap for each byte of .mpy, without its names and texts
_LATE_FACTOR = 1.45  # and for code that has no functions to drop once the board has started
_RULES_FACTOR = 1.3
_FUNCTION_BYTES, _CONSTANT_BYTES = 32, 24  # more for each of imported rules, in which they are many and small
_STUB_FUNCTION_BYTES = 33  # its object, and its share of the dicts of its class and its module
_LOADER_BYTES = 10_500  # with all else that does not grow with the code


class CodeSizes:
    def __init__(self, files: Mapping[str, bytes], in_flash: bool) -> None:
        """`files` are as the compiler wrote them."""
        self._files, self._in_flash = files, in_flash

    def at_start(self, modules: Iterable[str]) -> int:
        return sum(self._module(each, _FIRMWARE_FACTOR) for each in modules) + _LOADER_BYTES * self._in_flash

    def late(self, modules: Iterable[str]) -> int:
        return sum(self._module(each, _LATE_FACTOR) for each in modules)

    def _module(self, module: str, factor: float) -> int:
        path = board_paths.compiled_path(module)
        if self._in_flash and is_movable(path):
            return _MODULE_BYTES + _firmware_stub_bytes(self._files[path])
        return _MODULE_BYTES + int(factor * _without_names(self._files[path]))

    def rules(self, paths: list[str], is_imported: bool) -> int:
        """Without their functions and variables, which are priced as objects."""
        total = 2 * _MODULE_BYTES * len(paths[1:])
        for path in (f"{path[:-3]}.mpy" for path in paths):
            file = MpyFile(self._files[path])
            if self._in_flash and is_movable(path):
                total += _stub_bytes(file) + _MODULE_BYTES
            else:
                pieces = _FUNCTION_BYTES * len([*file.top.with_all_inside()]) + _CONSTANT_BYTES * file.constant_count
                total += int(_RULES_FACTOR * _without_names(self._files[path])) + pieces * is_imported
        return total


@cache
def _without_names(compiled: bytes) -> int:
    """Their letters stay in the flash. Each leaves about two bytes, as it has in the file."""
    return len(compiled) - len("".join(names_in(compiled)).encode())


@cache
def _firmware_stub_bytes(compiled: bytes) -> int:
    file = MpyFile(compiled)
    return _stub_bytes(file) + _STUB_FUNCTION_BYTES * len([*file.top.with_all_inside()])


def _stub_bytes(file: MpyFile) -> int:
    """Its tables of names and constants, its tuples, and what its functions need to make their inner ones."""
    sizes = [2 * len(file.names) + 4 * file.constant_count]
    for each in file.all_constants():
        sizes += [8 + 4 * len(each)] if isinstance(each, tuple) else [16, len(each)] if isinstance(each, bytes) else []
    for code in [*file.top.with_all_inside()][1:]:
        sizes += [16, 4 * len(code.children)] * bool(code.children)
        sizes += [len(code.content)] * stays_in_ram(code)
    return blocks(*sizes)
