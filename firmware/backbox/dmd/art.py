"""Reads `art.bin`, which holds a machine's slides, pictures, animations and fonts. The host writes it.

Numbers are little-endian. An offset counts bytes from the start of the file. A colour is 0xRGB, four bits each.

The file
    4 bytes   MAGIC
    u16       VERSION
    u16       how many entries follow
    u32       the checksum: crc32 of everything after these 12 bytes
    entries   each u32 key, u32 offset, u32 size, of a JSON object in UTF-8. A slide's key is the crc32 of its name.
    the JSON objects, images and fonts, in any order

The settings, under the key SETTINGS. Each may be left out, and the display board keeps its own here too.
    {"colours": {"score": 0xFA0, "text": 0xFFF, "accent": 0x0AF}}

A slide. Its widgets are drawn in order. `transition` is one of TRANSITIONS, and brings the slide in.
    {"opaque": true, "transition": "none", "transition_ms": 300, "widgets": [...]}

A widget has "x", "y" and "anchor". x counts from the left and y from the top. The anchor, one of ANCHORS, is the point
of the widget that is put there, so x = 128 with "right" touches the right edge. It also has one of these:
    {"text": "JACKPOT {value}", "font": "large", "colour": 0xFFF}    "font" is a built-in's name, or a font's offset.
                                                                     `{{` and `}}` are braces. Text is one line.
    {"image": offset, "loop": true}                                  A picture is an image of one frame.
    {"bar": "left", "width": 100, "height": 4, "colour": 0xFFF, "full": 0}
                                                                     It is full when the value `left` is "full". With
                                                                     0, at the most that it has been since it went up.

An image, of at most 128 by 32 dots
    u8 width, u8 height, u16 how many frames
    frames    each u32 offset, u16 size in bytes, u16 milliseconds (at least 1). Two frames may share their runs.
    A frame is runs of u16, row by row, and no run passes the end of a row:
        0xNRGB with N from 0 to 14    N + 1 dots of that colour
        0xF000 + n                    n transparent dots

A font
    u8 height (at most 32), u8 blank columns between glyphs, u16 how many glyphs, u32 the size of the columns in bytes
    glyphs    each u16 code point, u16 width in columns, u32 where its first column is among the columns, in bytes
    columns   each (height + 7) // 8 bytes. Bit 0 of the first byte is the top dot.
"""

import json
import struct
from binascii import crc32

from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAGIC = b"BBXA"
VERSION = const(1)
SETTINGS = const(0)
HEADER = "<4sHHI"
ENTRY = "<III"
IMAGE = "<BBH"
FRAME = "<IHH"
FONT = "<BBHI"
GLYPH = "<HHI"
LONGEST_RUN = const(15)
TRANSPARENT = const(0xF000)
_PIECE_BYTES = const(1024)

TRANSITIONS = ("none", "fade", "wipe", "push_left", "push_right", "push_up", "push_down")
ANCHORS = ("top_left", "top", "top_right", "left", "centre", "right", "bottom_left", "bottom", "bottom_right")


class Art:
    """With no file, one of another version or one that `is_damaged`, it holds nothing and its checksum is 0."""

    def __init__(self, file: "Any") -> None:
        self._file = file
        self.checksum, self._count, self.is_damaged = 0, 0, False
        header = self.read(0, struct.calcsize(HEADER)) if file else b""
        if len(header) == struct.calcsize(HEADER):
            magic, version, count, checksum = struct.unpack(HEADER, header)
            if (magic, version) == (MAGIC, VERSION):
                self.is_damaged = self._checksum_of_the_rest() != checksum
                if not self.is_damaged:
                    self.checksum, self._count = checksum, count

    def _checksum_of_the_rest(self) -> "int | None":
        """None if the file cannot be read."""
        checksum, piece = 0, memoryview(bytearray(_PIECE_BYTES))
        try:
            while size := self._file.readinto(piece):
                checksum = crc32(piece[:size], checksum)
        except OSError:
            return None
        return checksum

    def read(self, offset: int, size: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(size)  # type: ignore[no-any-return]

    def read_into(self, offset: int, buffer: "Any") -> None:
        self._file.seek(offset)
        self._file.readinto(buffer)

    def row(self, offset: int, count: int, form: str, key: bytes) -> "tuple[int, ...] | None":
        """In a table of `count` rows of this form, the one that starts with `key`."""
        size = struct.calcsize(form)
        table = self.read(offset, count * size)
        at = table.find(key)
        while at > 0 and at % size:
            at = table.find(key, at + 1)
        return struct.unpack_from(form, table, at) if at >= 0 else None

    def find(self, key: int) -> "Any":
        """The JSON object with this key, or None."""
        row = self._count and self.row(struct.calcsize(HEADER), self._count, ENTRY, struct.pack("<I", key))
        return json.loads(self.read(row[1], row[2])) if row else None
