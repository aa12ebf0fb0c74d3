"""Small machines with slides, and a reader of their art that shares no code with the display."""

import json
import struct
import zlib

from backbox_host.machine.dmd.art_file import art_file
from backbox_host.machine.reader import load_machine

HEAD = """switches = { start = { input = "gpio:2" }, home = { input = "gpio:3", kind = "ball" } }
coils = { eject = { output = "gpio:10", pulse_ms = 20 } }
ball_devices = { trough = { kind = "trough", switches = ["home"], coil = "eject" } }
game = { start_button = "start", rules = "rules.py" }

[dmd]
"""
WIDGET_LINE = 9
BDF = """STARTFONT 2.1
FONT tiny
CHARS 3
STARTCHAR zero
ENCODING 48
DWIDTH 3 0
BBX 2 3 0 0
BITMAP
C0
40
80
ENDCHAR
STARTCHAR omega
ENCODING 937
DWIDTH 4 0
BBX 1 2 1 -1
BITMAP
80
80
ENDCHAR
STARTCHAR space
ENCODING 32
DWIDTH 2 0
BBX 0 0 0 0
BITMAP
ENDCHAR
ENDFONT
"""


def machine_with(folder, widget, more=""):
    """The path of a machine file whose slide `one` has this widget, on WIDGET_LINE."""
    (folder / "rules.py").write_text("def setup(game):\n    pass\n")
    (path := folder / "machine.toml").write_text(
        f"{HEAD}[slides.one]\nwidgets = [\n{{ {widget} }},\n]\n{more}", "utf-8"
    )
    return path


def stored(folder, widget):
    """The art file, and the widget as it is stored there."""
    data = art_file(load_machine(machine_with(folder, widget)))
    count, checksum = struct.unpack_from("<HI", data, 6)
    assert checksum == zlib.crc32(data[12:])
    entries = {key: data[at : at + size] for key, at, size in struct.iter_unpack("<III", data[12 : 12 + 12 * count])}
    return data, json.loads(entries[zlib.crc32(b"one")])["widgets"][0]


def frames_of(folder, widget):
    """Each frame's rows of 0xRGB or None, and its milliseconds."""
    data, keys = stored(folder, widget)
    width, height, count = struct.unpack_from("<BBH", data, keys["image"])
    frames = []
    for at, size, ms in struct.iter_unpack("<IHH", data[keys["image"] + 4 :][: 8 * count]):
        rows = [[]]
        for (run,) in struct.iter_unpack("<H", data[at : at + size]):
            if len(rows[-1]) == width:
                rows.append([])
            rows[-1] += [None] * (run & 0xFFF) if run >> 12 == 15 else [run & 0xFFF] * (1 + (run >> 12))
        assert [len(row) for row in rows] == [width] * height
        frames.append((rows, ms))
    return frames
