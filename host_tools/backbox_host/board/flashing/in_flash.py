"""Moves a large game's bytecode, names and texts to one file, from which a Pico 2 runs them without using its heap.

Each module keeps a stub, with its own name and constants. The firmware's board/code_in_flash.py draws both formats.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from backbox_host.board.flashing import board_paths
from backbox_host.board.flashing.chips import PICO2
from backbox_host.board.flashing.modules import read_firmware, with_imports
from backbox_host.board.flashing.mpy_file import Code, MpyFile, written_number

LARGE_RULES_BYTES = 20_000
_LOADER = "backbox.board.code_in_flash"
_NAME_LOADER = "backbox.board.names_in_flash"
_BLOCK_BYTES = 4096
MOST_BYTES = _BLOCK_BYTES - 48  # of one piece, so that any block of a 3 MB file holds it
_LONGEST_NAME = 255
_ENTER = b"\x18\x02"  # four words of stack, and one byte of info
_IMPORT, _GET = b"\x80\x52\x1b", b"\x13"  # each is followed by a name
_CALL_WITH_CHILD_AND_CALL = b"\x32\x00\x34\x01\x34\x00\x63"


def runs_in_flash(extra: Mapping[str, bytes], chip: str) -> bool:
    """`extra` is a machine's own files. Small rules run from RAM, which is a little faster."""
    rules_bytes = sum(len(source) for path, source in extra.items() if path.endswith(".py"))
    return chip == PICO2.name and rules_bytes > LARGE_RULES_BYTES


def moved_to_flash(files: Mapping[str, bytes], names: Iterable[str]) -> dict[str, bytes]:
    """`files` with stubs in place of the modules, and with the file of their code and of `names`."""
    image, stubs = _Image(), {}
    for path, content in sorted(files.items()):  # the rules come last, so an edit to them changes few stubs
        if path.endswith(".mpy") and is_movable(path, file := MpyFile(content)):
            stubs[path] = _stub(file, zlib.crc32(content), image)
    return {**files, **stubs, board_paths.CODE: image.finished(names)}


def is_movable(path: str, file: MpyFile) -> bool:
    """A module with machine code stays in RAM, so the interrupts run just as they do on any other machine."""
    is_first = path in _loaded_first() or path.endswith("__init__.mpy")
    return not is_first and all(code.is_bytecode for code in file.top.with_all_inside())


@cache
def _loaded_first() -> set[str]:
    """The boot takes its stack from a heap that is still nearly empty, so the names must come after that."""
    modules = with_imports(dict(read_firmware()), ["backbox.board.boot", _LOADER, _NAME_LOADER])
    return {board_paths.compiled_path(each) for each in modules}


def _stub(file: MpyFile, stamp: int, image: "_Image") -> bytes:
    table = struct.pack("<3I", 0x0200, image.add(struct.pack("<I", stamp), aligned=True), stamp)
    for code in file.top.with_all_inside():
        place = image.add(code.content) if len(code.content) <= MOST_BYTES else 0
        table += struct.pack("<2I", place, len(code.children))
        if place:
            code.content = code.signature()
    loader, function = (written_number(len(file.names) + at) for at in range(2))
    file.names += [_LOADER, "module_code"]
    calls = _ENTER + b"\x01" + _IMPORT + loader + _GET + function + _CALL_WITH_CHILD_AND_CALL
    file.top = Code.of_bytecode(calls, [Code.of_bytecode(table, [file.top])])
    return file.written(str(file.names[0]))


class _Image:
    """The blocks of a littlefs file. No piece crosses from one to the next, since those need not be neighbours."""

    def __init__(self) -> None:
        self._blocks = [bytearray(12)]

    def add(self, piece: bytes, aligned: bool = False) -> int:
        """Gives its place. At least one zero follows the last piece of a block."""
        block = self._blocks[-1]
        block += bytes(-len(block) % 4 * aligned)
        if len(block) + len(piece) >= _BLOCK_BYTES:
            self._blocks.append(block := bytearray(_link_bytes(len(self._blocks))))
        block += piece
        return (len(self._blocks) - 1) * _BLOCK_BYTES + len(block) - len(piece)

    def finished(self, names: Iterable[str]) -> bytes:
        places = [self.add(entry) for entry in _entries(names)]
        struct.pack_into("<2I", self._blocks[0], 4, len(places), places[0])
        rest = b"".join(
            block.ljust(_BLOCK_BYTES, b"\0")[_link_bytes(index) or 4 :] for index, block in enumerate(self._blocks)
        )
        return struct.pack("<I", zlib.crc32(rest)) + rest


def _link_bytes(index: int) -> int:
    return 4 * (index & -index).bit_length()


def can_be_a_name(text: str) -> bool:
    return 0 < len(text.encode()) <= _LONGEST_NAME and "\0" not in text


def _entries(names: Iterable[str]) -> Iterator[bytes]:
    for name in sorted({each.encode() for each in names if can_be_a_name(each)}):
        hashed = 5381
        for letter in name:
            hashed = (hashed * 33 ^ letter) & 0xFF
        yield bytes([hashed or 1, len(name)]) + name + b"\0"
