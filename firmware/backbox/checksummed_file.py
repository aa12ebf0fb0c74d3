"""Files that prove themselves whole: one line, `backbox-KIND VERSION CRC32`, and then JSON.

They are read and written in small pieces.
"""

import json
from binascii import crc32

from backbox.json_pieces import pieces
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, BinaryIO

_PIECE_BYTES = const(512)


@boot_only
class LaterVersion(ValueError):
    pass


def _first_line(kind: str, version: int, checksum: int) -> bytes:
    return ("backbox-%s %d %08x\n" % (kind, version, checksum)).encode()


def seal(kind: str, version: int, content: "dict[str, Any]") -> "Iterator[bytes]":
    """It goes through `content` twice, since the checksum comes first. The first time, its pieces are empty."""
    checksum = 0
    for piece in pieces(content):
        checksum = crc32(piece.encode(), checksum)
        yield b""
    yield _first_line(kind, version, checksum)
    for piece in pieces(content):
        yield piece.encode()


@boot_only
def unseal(kind: str, version: int, file: "BinaryIO") -> "dict[str, Any]":
    first_line, checksum = file.readline(_PIECE_BYTES), 0
    while piece := file.read(_PIECE_BYTES):
        checksum = crc32(piece, checksum)
    if first_line == _first_line(kind, version, checksum):
        file.seek(len(first_line))
        content: dict[str, Any] = json.load(file)
        return content
    words = first_line.split()
    if len(words) == 3 and words[1].isdigit():
        stated = int(words[1].decode())
        if stated > version and first_line == _first_line(kind, stated, checksum):
            raise LaterVersion("it was made by a later Backbox")
    raise ValueError("it is damaged")
