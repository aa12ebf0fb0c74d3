"""Frames, the same in both directions: `$`, base64 of (version, JSON, CRC-32), and a newline.

They are plain text, so that none holds a Ctrl-C, and whatever else is on the line can be skipped.
"""

import json
from binascii import a2b_base64, b2a_base64, crc32

from backbox.json_pieces import pieces
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, AnyStr

    Message = dict[str, Any]

VERSION = const(1)
_START = const(0x24)
_END = const(0x0A)
_PIECE = const(192)  # a whole number of USB packets


class OtherVersion(Exception):
    pass


def in_blocks(texts: "Iterable[AnyStr]", size: int, empty: "AnyStr") -> "Iterator[AnyStr]":
    """The same text, cut so that each piece but the last has this size."""
    held, length = [], 0
    for text in texts:
        held.append(text)
        length += len(text)
        if length >= size:
            text = empty.join(held)
            while len(text) >= size:
                yield text[:size]
                text = text[size:]
            held, length = [text], len(text)
    if length:
        yield empty.join(held)


def _sealed(message: "Message") -> "Iterator[bytes]":
    checksum = crc32(data := bytes((VERSION,)))
    yield data
    for piece in pieces(message):
        checksum = crc32(data := piece.encode(), checksum)
        yield data
    yield checksum.to_bytes(4, "big")


def _framed(message: "Message") -> "Iterator[bytes]":
    yield b"$"
    for block in in_blocks(_sealed(message), _PIECE // 4 * 3, b""):
        yield b2a_base64(block, newline=False)
    yield b"\n"


def in_pieces(message: "Message") -> "list[bytes]":
    """A frame, however long, that needs no large block of the heap."""
    return list(in_blocks(_framed(message), _PIECE, b""))


def encode(message: "Message") -> bytes:
    return b"".join(in_pieces(message))


class Decoder:
    """Takes one byte at a time, and allocates nothing until a frame ends."""

    def __init__(self, longest: int) -> None:
        self._text = bytearray(longest)
        self._length = -1  # between frames
        self.rejected = 0  # frames that were cut short, too long or damaged

    def take(self, byte: int) -> "Message | None":
        length = self._length
        if byte == _START:
            self.rejected += length >= 0
            self._length = 0
        elif length >= 0:
            if byte != _END and length < len(self._text):
                self._text[length] = byte
                self._length += 1
                return None
            self._length = -1
            message = self._open(length) if byte == _END else None
            self.rejected += message is None
            return message
        return None

    def _open(self, length: int) -> "Message | None":
        try:
            data = a2b_base64(memoryview(self._text)[:length])  # type: ignore[arg-type, unused-ignore]
            if len(data) < 6 or crc32(data[:-4]).to_bytes(4, "big") != data[-4:]:
                return None
            if data[0] != VERSION:
                raise OtherVersion(data[0])
            message = json.loads(data[1:-4])
        except ValueError:
            return None
        return message if isinstance(message, dict) else None
