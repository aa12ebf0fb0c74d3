"""Short records of what has changed since the last save. Adding one erases nothing, so it can be done in a ball.

The journal is a few files, each the size of one sector of flash. Each is a first line, `backbox-journal VERSION TAG
SERIAL`, and then erased bytes, which records fill in turn. A record is a line: a CRC32, and JSON. The CRC starts
from that of the first file's first line, so replacing that one file voids every record at once.
"""

import json
import os
from binascii import crc32

from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

_SECTORS = const(6)
SECTOR_BYTES = const(4096)
HEAD_BYTES = const(64)
SIZE = const(_SECTORS * SECTOR_BYTES)
_KEPT_BYTES = const(32)  # for the last record
_START = b"backbox-journal 1 "


def replace(path: str, pieces: "Iterable[bytes]", keep_alive: "Callable[[], object]") -> None:
    """The file is as it was until all of `pieces` are written."""
    folder = path.rpartition("/")[0]
    try:
        os.stat(folder)
    except OSError:
        os.mkdir(folder)
    draft = folder + "/new"
    with open(draft, "wb") as file:
        for piece in pieces:
            keep_alive()
            file.write(piece)
    getattr(os, "replace", os.rename)(draft, path)  # MicroPython's rename replaces


def _sealed(record: "dict[str, Any]", checksum: int) -> bytes:
    """With a newline at each end, so that one that is cut off spoils neither of its neighbours."""
    text = json.dumps(record, separators=(",", ":")).encode()
    return ("\n%08x" % crc32(text, checksum)).encode() + text + b"\n"


class Journal:
    """A board replaces `program`, since its filesystem would copy the whole sector to change a byte."""

    @boot_only
    def __init__(self, folder: str) -> None:
        self._path = folder + "/journal%d"
        self.heads = [b""] * _SECTORS  # each file's first line
        self.serial = -1  # of the save that the records follow
        self.used = SIZE
        self.is_damaged = False

    @boot_only
    def read(self) -> "Iterator[dict[str, Any]]":
        """Those that are whole. If a file is missing it takes no more until it is renewed."""
        used, is_whole, is_current = 0, True, True
        for sector in range(_SECTORS):
            try:
                with open(self._path % sector, "rb") as file:
                    head, body = file.read(HEAD_BYTES), file.read(SECTOR_BYTES)
            except OSError:
                is_whole = False  # which is no damage if the power went as they were first made, in order
                continue
            is_sound = head.startswith(_START) and len(body) == SECTOR_BYTES - HEAD_BYTES and head.split()[-1].isdigit()
            if not (is_whole and is_sound):
                self.is_damaged = True
                return
            self.heads[sector], body = head, body.rstrip(b"\xff")
            self.serial = int(self.heads[0].split()[-1].decode())
            is_current = is_current and used > sector * SECTOR_BYTES - SECTOR_BYTES // 2  # or a renewal was cut off
            if body or not sector:
                used = sector * SECTOR_BYTES + HEAD_BYTES + len(body)
            lines = body.split(b"\n")
            for at, line in enumerate(lines):
                if ("%08x" % crc32(line[8:], crc32(self.heads[0]))).encode() == line[:8]:
                    yield json.loads(line[8:])
                elif (
                    line and lines[at + 1 : at + 2] == [b""] and is_current
                ):  # it was not cut off, since it has its end
                    self.is_damaged = True
        if is_whole and not self.is_damaged:
            self.used = used

    @boot_only
    def program(self, sector: int, offset: int, data: bytes) -> None:
        with open(self._path % sector, "r+b") as file:
            file.seek(offset)
            file.write(data)

    def add(self, record: "dict[str, Any]") -> bool:
        """False if it is full. Its last record then says that every coil may be hot, since no more can be told."""
        data, at = _sealed(record, crc32(self.heads[0])), self.used
        if at % SECTOR_BYTES + len(data) >= SECTOR_BYTES:
            at += -at % SECTOR_BYTES + HEAD_BYTES
        fits = at + len(data) < SIZE - _KEPT_BYTES
        if not fits:
            data, at = _sealed({"hot": 1}, crc32(self.heads[0])), SIZE - _KEPT_BYTES
        if self.used < SIZE:
            self.used = at + len(data) if fits else SIZE
            self.program(at // SECTOR_BYTES, at % SECTOR_BYTES, data)
        return fits

    def renew(self, serial: int, records: "Iterable[dict[str, Any]]", keep_alive: "Callable[[], object]") -> None:
        """Starts again after a save, with `records`. It erases, so no coil may be able to fire."""
        used, self.used, self._length = self.used, SIZE, HEAD_BYTES
        for sector in range(_SECTORS):
            if sector * SECTOR_BYTES < used:
                tag = crc32(os.urandom(8), crc32(self.heads[0] + self.heads[sector - 1]))  # a board finds it by this
                head = _START + ("%08x %-36d\n" % (tag, serial)).encode()
                replace(self._path % sector, self._pieces(head, () if sector else records), keep_alive)
                self.heads[sector] = head
        self.program(0, HEAD_BYTES, b"")  # so that a board finds the new sector now, and not in a ball
        self.used = self._length

    def _pieces(self, head: bytes, records: "Iterable[dict[str, Any]]") -> "Iterator[bytes]":
        yield head
        length = HEAD_BYTES
        for record in records:
            data = _sealed(record, crc32(head))
            self._length = length = length + len(data)
            yield data
        for at in range(length, SECTOR_BYTES, 256):
            yield b"\xff" * min(256, SECTOR_BYTES - at)
