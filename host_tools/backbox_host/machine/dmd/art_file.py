"""Writes the file that the display's board draws from. `backbox.dmd.art` reads it, and gives its layout."""

import io
import json
import struct
import zlib
from typing import Any

from backbox.dmd import art
from backbox_host.machine.dmd.converted import Font, Image
from backbox_host.machine.dmd.widgets import BAR_HEIGHT, BAR_WIDTH, DEFAULT_FONT, font_key, font_of, image_of
from backbox_host.machine.keys.dmd import Dmd, Widget, level_of
from backbox_host.machine.model import MachineFile


def key_of(slide: str) -> int:
    return zlib.crc32(slide.encode())


def art_checksum(machine: MachineFile) -> int:
    return int(art.Art(io.BytesIO(art_file(machine))).checksum)


def art_file(machine: MachineFile) -> bytes:
    dmd = machine.dmd or Dmd()
    count = 1 + len(machine.slides)
    body = _Body(struct.calcsize(art.HEADER) + count * struct.calcsize(art.ENTRY))
    colours = {"score": dmd.score_colour, "text": dmd.text_colour, "accent": dmd.accent_colour}
    settings = {"colours": {key: _four_bits(colour) for key, colour in colours.items() if colour is not None}}
    entries = [body.entry(art.SETTINGS, settings)]
    for name, slide in machine.slides.items():
        keys = {"opaque": slide.opaque, "transition": slide.transition, "transition_ms": slide.transition_ms}
        widgets = [_widget(each, dmd, body) for each in slide.widgets]
        entries.append(body.entry(key_of(name), keys | {"widgets": widgets}))
    content = b"".join(entries) + body.data
    return struct.pack(art.HEADER, art.MAGIC, art.VERSION, count, zlib.crc32(content)) + content


class _Body:
    """What follows the entries. Each method returns an offset in the file, and what is added twice is stored once."""

    def __init__(self, start: int) -> None:
        self.data = bytearray()
        self._start = start
        self._offsets: dict[bytes, int] = {}
        self._fonts: dict[object, int] = {}

    def add(self, piece: bytes) -> int:
        if piece not in self._offsets:
            self._offsets[piece] = self._start + len(self.data)
            self.data += piece
        return self._offsets[piece]

    def entry(self, key: int, value: object) -> bytes:
        data = json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()
        return struct.pack(art.ENTRY, key, self.add(data), len(data))

    def image(self, image: Image) -> int:
        frames = [struct.pack(art.FRAME, self.add(runs), len(runs), ms) for runs, ms in image.frames]
        return self.add(struct.pack(art.IMAGE, image.width, image.height, len(frames)) + b"".join(frames))

    def font(self, widget: Widget) -> int:
        if (key := font_key(widget)) not in self._fonts:
            self._fonts[key] = self._font(font_of(widget))
        return self._fonts[key]

    def _font(self, font: Font) -> int:
        glyphs, columns = b"", b""
        for letter, own in font.glyphs.items():
            glyphs += struct.pack(art.GLYPH, ord(letter), len(own), len(columns))
            columns += b"".join(column.to_bytes((font.height + 7) // 8, "little") for column in own)
        return self.add(struct.pack(art.FONT, font.height, 0, len(font.glyphs), len(columns)) + glyphs + columns)


def _widget(widget: Widget, dmd: Dmd, body: _Body) -> dict[str, Any]:
    keys: dict[str, Any] = {"x": widget.at[0], "y": widget.at[1], "anchor": widget.anchor}
    if widget.text is None and widget.bar is None:
        return keys | {"image": body.image(image_of(widget)), "loop": widget.loop is not False}
    keys["colour"] = _four_bits(next(each for each in (widget.colour, dmd.text_colour, 0xFFFFFF) if each is not None))
    if widget.bar is not None:
        size = {"width": widget.width or BAR_WIDTH, "height": widget.height or BAR_HEIGHT}
        return keys | size | {"bar": widget.bar, "full": widget.full or 0}
    font = body.font(widget) if widget.font_file else widget.font or DEFAULT_FONT
    return keys | {"text": widget.text, "font": font}


def _four_bits(colour: int) -> int:
    """0xRRGGBB as 0xRGB."""
    red, green, blue = map(level_of, colour.to_bytes(3))
    return red << 8 | green << 4 | blue
