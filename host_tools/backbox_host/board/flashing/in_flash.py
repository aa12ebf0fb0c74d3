"""Writes the file that has a machine's names and texts, and a large game's bytecode too, so that they take no heap.

Each module of a large game keeps a stub, with its own name and constants. The firmware's board/names_in_flash.py draws
the file, and board/code_in_flash.py a stub.
"""

import math
import struct
import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate

from backbox.loading import CODE_BLOCK_BYTES, CODE_LINK_BYTES
from backbox_host.board.flashing import board_paths
from backbox_host.board.flashing.chips import PICO2
from backbox_host.board.flashing.modules import read_firmware, with_imports
from backbox_host.board.flashing.mpy_file import Code, MpyFile, written_number
from backbox_host.machine.rules_file import is_imported

LARGE_RULES_BYTES = 20_000
_LOADER = "backbox.board.code_in_flash"
_NAME_LOADER = "backbox.board.names_in_flash"
MOST_BYTES = CODE_BLOCK_BYTES - CODE_LINK_BYTES  # of one piece
_LONGEST_NAME = 255
_ENTER = b"\x18\x02"  # four words of stack, and one byte of info
_IMPORT, _GET = b"\x80\x52\x1b", b"\x13"  # each is followed by a name
_CALL_WITH_CHILD_AND_CALL = b"\x32\x00\x34\x01\x34\x00\x63"


def runs_in_flash(extra: Mapping[str, bytes], chip: str) -> bool:
    """`extra` is a machine's own files. Small rules run from RAM, which is a little faster."""
    rules = [source for path, source in extra.items() if path.endswith(".py")]
    return chip == PICO2.name and (sum(map(len, rules)) > LARGE_RULES_BYTES or is_imported(rules))


def moved_to_flash(files: Mapping[str, bytes], names: Iterable[str], with_code: bool) -> dict[str, bytes]:
    """`files` and the file of `names`. `with_code` moves the modules' code to it too, and leaves stubs of them."""
    image, stubs = _Image(), {}
    for path, content in sorted(files.items()):  # the rules come last, so an edit to them changes few stubs
        if with_code and is_movable(path):
            stubs[path] = _stub(MpyFile(content), zlib.crc32(content), image)
    return {**files, **stubs, board_paths.CODE: image.finished(names)}


def is_movable(path: str) -> bool:
    return path.endswith(".mpy") and path not in _paths_of_the_loader() and not path.endswith("__init__.mpy")


def stays_in_ram(code: Code) -> bool:
    """Machine code does, so the interrupts run just as on any other machine."""
    return not code.is_bytecode or len(code.content) > MOST_BYTES


@cache
def _paths_of_the_loader() -> set[str]:
    return {board_paths.compiled_path(each) for each in with_imports(dict(read_firmware()), [_LOADER, _NAME_LOADER])}


def _stub(file: MpyFile, stamp: int, image: "_Image") -> bytes:
    table = struct.pack("<3I", 0x0200, image.add(struct.pack("<I", stamp), aligned=True), stamp)
    for code in file.top.with_all_inside():
        place = 0 if stays_in_ram(code) else image.add(code.content)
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
        self._blocks = [bytearray(CODE_LINK_BYTES + 8)]

    def add(self, piece: bytes, aligned: bool = False) -> int:
        """Gives its place. At least one zero follows the last piece of a block."""
        block = self._blocks[-1]
        block += bytes(-len(block) % 4 * aligned)
        if len(block) + len(piece) >= CODE_BLOCK_BYTES:
            self._blocks.append(block := bytearray(CODE_LINK_BYTES))
        block += piece
        return (len(self._blocks) - 1) * CODE_BLOCK_BYTES + len(block) - len(piece)

    def finished(self, names: Iterable[str]) -> bytes:
        in_order, pools = sorted({each.encode() for each in names if can_be_a_name(each)}), b""
        for pool in (in_order[at : at + MOST_BYTES] for at in range(0, len(in_order), MOST_BYTES)):
            columns = self.add(bytes(map(_hash, pool))), self.add(bytes(map(len, pool)))
            first, *_ = (self.add(name + b"\0") for name in pool)
            pools += struct.pack("<4I", len(pool), *columns, first)
        struct.pack_into("<I", self._blocks[0], CODE_LINK_BYTES + 4, self.add(pools + bytes(4), aligned=True))
        blocks = [block.ljust(CODE_BLOCK_BYTES, b"\0") for block in self._blocks]
        checked = b"".join(block[CODE_LINK_BYTES:] for block in blocks)[4:]
        struct.pack_into("<I", blocks[0], CODE_LINK_BYTES, zlib.crc32(checked))
        return b"".join(block[_link_bytes(index) :] for index, block in enumerate(blocks))


def block_offsets(file: bytes) -> list[int]:
    """Where each block would begin, if the file were in one piece. Its unused start overlaps the block before."""
    links = map(_link_bytes, range(math.ceil(len(file) / CODE_BLOCK_BYTES)))
    return [index * CODE_BLOCK_BYTES - left_out for index, left_out in enumerate(accumulate(links))]


def _link_bytes(index: int) -> int:
    """What littlefs keeps at the start of this block of a file: a word for each power of two that divides `index`."""
    return 4 * (index & -index).bit_length()


def can_be_a_name(text: str) -> bool:
    return 0 < len(text.encode()) <= _LONGEST_NAME and "\0" not in text


def _hash(name: bytes) -> int:
    """MicroPython's."""
    hashed = 5381
    for letter in name:
        hashed = (hashed * 33 ^ letter) & 0xFF
    return hashed or 1
