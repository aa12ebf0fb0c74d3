"""Files that prove themselves whole: one line, `backbox-KIND VERSION CRC32`, and then JSON."""

import json
from binascii import crc32

from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class LaterVersion(ValueError):
    pass


def _first_line(kind: str, version: int, body: bytes) -> bytes:
    return ("backbox-%s %d %08x\n" % (kind, version, crc32(body))).encode()


def seal(kind: str, version: int, content: "dict[str, Any]") -> bytes:
    body = json.dumps(content, separators=(",", ":")).encode()
    return _first_line(kind, version, body) + body


@boot_only
def unseal(kind: str, version: int, first_line: bytes, body: bytes) -> "dict[str, Any]":
    if first_line == _first_line(kind, version, body):
        content: dict[str, Any] = json.loads(body)
        return content
    words = first_line.split()
    if len(words) == 3 and words[1].isdigit():
        stated = int(words[1].decode())
        if stated > version and first_line == _first_line(kind, stated, body):
            raise LaterVersion("it was made by a later Backbox")
    raise ValueError("it is damaged")
