"""Writes the file that the display's board draws from. `backbox.dmd.art` reads it, and gives its layout."""

import io
import json
import struct
import zlib
from typing import Any

from backbox.dmd import art
from backbox_host.machine.keys.dmd import Dmd, Widget
from backbox_host.machine.model import MachineFile

DEFAULT_FONT = "medium"


def four_bits(colour: int) -> int:
    """0xRRGGBB as 0xRGB."""
    red, green, blue = ((level + 8) // 17 for level in colour.to_bytes(3))
    return red << 8 | green << 4 | blue


def art_checksum(machine: MachineFile) -> int:
    return int(art.Art(io.BytesIO(art_file(machine))).checksum)


def art_file(machine: MachineFile) -> bytes:
    dmd = machine.dmd or Dmd()
    colours = {"score": dmd.score_colour, "text": dmd.text_colour, "accent": dmd.accent_colour}
    objects: dict[int, Any] = {
        art.SETTINGS: {"colours": {key: four_bits(colour) for key, colour in colours.items() if colour is not None}}
    }
    for name, slide in machine.slides.items():
        keys = {"opaque": slide.opaque, "transition": slide.transition, "transition_ms": slide.transition_ms}
        objects[zlib.crc32(name.encode())] = keys | {"widgets": [_widget(each) for each in slide.widgets if each.text]}
    start = struct.calcsize(art.HEADER) + len(objects) * struct.calcsize(art.ENTRY)
    entries, body = b"", b""
    for key, value in objects.items():
        data = json.dumps(value, separators=(",", ":")).encode()
        entries += struct.pack(art.ENTRY, key, start + len(body), len(data))
        body += data
    return struct.pack(art.HEADER, art.MAGIC, art.VERSION, len(objects), zlib.crc32(entries + body)) + entries + body


def _widget(widget: Widget) -> dict[str, Any]:
    x, y = widget.at
    colour = four_bits(0xFFFFFF if widget.colour is None else widget.colour)
    return {
        "x": x,
        "y": y,
        "anchor": widget.anchor,
        "text": widget.text,
        "font": widget.font or DEFAULT_FONT,
        "colour": colour,
    }
