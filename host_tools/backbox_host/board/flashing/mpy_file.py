"""Reads an .mpy file of version 6, as mpy-cross writes it, and writes it again once it has been changed.

file       4 bytes, the count of names, the count of constants, the names, the constants, the module's code
code       length << 3 | has children << 2 | kind, that many bytes, the count of children, the children
bytecode   signature, the sizes of info and cells, info, cells, instructions
info       the index of the function's name, those of its arguments, the table of line numbers
"""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

_BYTECODE, _NATIVE, _VIPER, _ASSEMBLER = range(4)
_NUMBERS_AFTER_CODE = {_BYTECODE: 0, _NATIVE: 1, _VIPER: 1, _ASSEMBLER: 3}
_TEXT, _BYTES, _TUPLE = 5, 6, 10  # kinds of constant. Those before _TEXT have no content.
_MORE = 0x80  # in each byte of a number but its last
_MOST_LINES_IN_ONE_BYTE, _MOST_LINES_IN_TWO = 3, 2047

Name = str | int  # a number stands for a name that is built into MicroPython
Constant = str | bytes | tuple["Constant", ...] | None  # a number is the bytes of its digits


@dataclass
class Code:
    """A module's top level, a class's body, a function, a lambda or a comprehension."""

    kind: int
    content: bytes
    trailer: bytes  # what machine code has after it
    children: list["Code"]

    @classmethod
    def of_bytecode(cls, content: bytes, children: list["Code"]) -> "Code":
        return cls(_BYTECODE, content, b"", children)

    @property
    def is_bytecode(self) -> bool:
        """Other code has no name, and never appears in a traceback."""
        return self.kind == _BYTECODE

    def _parts(self) -> tuple[bytes, bytes, int, bytes]:
        """The signature, the info, the count of cells, and all that follows the info."""
        file = io.BytesIO(self.content)
        signature, sizes = _number_bytes(file), _number_bytes(file)
        info_bytes = cells = 0
        for byte in reversed(sizes):
            info_bytes, cells = info_bytes << 6 | byte >> 1 & 0x3F, cells << 1 | byte & 1
        return signature, file.read(info_bytes), cells, file.read()

    def signature(self) -> bytes:
        return _number_bytes(io.BytesIO(self.content))

    def with_all_inside(self) -> Iterator["Code"]:
        """In the order of the file."""
        yield self
        for child in self.children:
            yield from child.with_all_inside()

    def name_index(self) -> int:
        file = io.BytesIO(self.content)
        _, _, index = _number(file), _number(file), _number(file)
        return index

    def put_on_line(self, line: int) -> None:
        """It must have been compiled with no lines. Line 1 costs nothing, lines 2 to 4 a byte, and the others two."""
        if not (step := line - 1):
            return
        signature, info, cells, rest = self._parts()
        if step > _MOST_LINES_IN_TWO:
            raise ValueError(f"line {line} needs more than one entry in the table of lines")
        if step > _MOST_LINES_IN_ONE_BYTE:
            info += bytes([0x80 | step >> 8 << 4, step & 0xFF])
        else:
            info += bytes([step << 5])
        count = max(-(-len(info).bit_length() // 6), cells.bit_length())
        sizes = [(len(info) >> 6 * at & 0x3F) << 1 | cells >> at & 1 for at in range(count)]
        self.content = signature + _continued(sizes) + info + rest

    def _written(self) -> Iterator[bytes]:
        yield written_number(len(self.content) << 3 | bool(self.children) << 2 | self.kind)
        yield self.content + self.trailer
        if self.children:
            yield written_number(len(self.children))
        for child in self.children:
            yield from child._written()


class MpyFile:
    def __init__(self, content: bytes) -> None:
        file = io.BytesIO(content)
        file.seek(4)
        name_count, self.constant_count = _number(file), _number(file)
        self._head = content[:4]
        self.names = [_name(file) for _ in range(name_count)]  # the first is the file's, as a traceback gives it
        start = file.tell()
        self.constants = [_constant(file) for _ in range(self.constant_count)]
        self._constants = content[start : file.tell()]
        self._code = file.read()

    @cached_property
    def top(self) -> Code:
        return _code(io.BytesIO(self._code))

    def all_constants(self) -> list[Constant]:
        """With those inside tuples."""
        found = list(self.constants)
        for each in found:
            found += each if isinstance(each, tuple) else ()
        return found

    def name_of(self, code: Code) -> Name:
        return self.names[code.name_index()]

    def written(self, file_name: str) -> bytes:
        counts = written_number(len(self.names)) + written_number(self.constant_count)
        names = b"".join(map(_written_name, [file_name, *self.names[1:]]))
        return self._head + counts + names + self._constants + b"".join(self.top._written())


def _written_name(name: Name) -> bytes:
    if isinstance(name, int):
        return written_number(2 * name + 1)
    return written_number(2 * len(name.encode())) + name.encode() + b"\0"


def _number_bytes(file: io.BytesIO) -> bytes:
    taken = file.read(1)
    while taken[-1] & _MORE:
        taken += file.read(1)
    return taken


def _number(file: io.BytesIO) -> int:
    value = 0
    while (byte := file.read(1)[0]) & _MORE:
        value = (value | byte ^ _MORE) << 7
    return value | byte


def _continued(digits: list[int]) -> bytes:
    return bytes([*(digit | _MORE for digit in digits[:-1]), digits[-1]])


@cache
def written_number(value: int) -> bytes:
    return _continued([value >> shift & 0x7F for shift in reversed(range(0, value.bit_length() or 1, 7))])


def _name(file: io.BytesIO) -> Name:
    value, is_built_in = divmod(_number(file), 2)
    return value if is_built_in else file.read(value + 1)[:-1].decode()


def _constant(file: io.BytesIO) -> Constant:
    kind = file.read(1)[0]
    if kind == _TUPLE:
        return tuple(_constant(file) for _ in range(_number(file)))
    if kind < _TEXT:
        return None
    content = file.read(_number(file))
    file.read(kind in (_TEXT, _BYTES))  # these end with a zero
    return content.decode(errors="replace") if kind == _TEXT else content


def _code(file: io.BytesIO) -> Code:
    head = _number(file)
    kind, content = head & 3, file.read(head >> 3)
    trailer = b"".join(_number_bytes(file) for _ in range(_NUMBERS_AFTER_CODE[kind]))
    return Code(kind, content, trailer, [_code(file) for _ in range(_number(file) if head & 4 else 0)])
