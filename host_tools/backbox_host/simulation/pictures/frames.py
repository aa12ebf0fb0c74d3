"""Frames in the forms that a page reads: one at a time for `frame.js`, or a whole run for `recording.js`."""

import base64
import json
import zlib
from collections.abc import Iterable
from typing import Any

from backbox_host.simulation.pictures.dots import RowTable
from backbox_host.simulation.playfield.frame import Frame


def frame_json(frame: Frame) -> dict[str, Any]:
    """The frame as JSON values, to a tenth of a millimetre or degree and a hundredth of a turn or a travel."""
    return {
        "time_ms": frame.time_ms,
        "balls": {str(number): [round(x, 1), round(y, 1)] for number, (x, y) in frame.balls.items()},
        "bats_deg": [round(degrees, 1) for degrees in frame.bats_deg],
        "plates_turns": [round(turns, 2) for turns in frame.plates_turns],
        "switches": sorted(frame.switches),
        "coils": sorted(frame.coils),
        "lines": list(frame.lines),
        "lights": dict(frame.lights),
        "levels": {str(number): level for number, level in frame.levels.items()},
        "travels": {name: round(travel, 2) for name, travel in frame.travels.items()},
        "states": dict(frame.states),
        "in_trough": frame.in_trough,
        "segments": dict(frame.segments),
        "reels": dict(frame.reels),
        "sounds_started": list(frame.sounds_started),
        "sounds": list(frame.sounds),
        "music": frame.music,
        "duck_db": frame.duck_db,
        "ringing": dict(frame.ringing),
    } | ({"dmd": frame.dmd} if frame.dmd else {})


def encode_frames(frames: Iterable[Frame], rows: RowTable | None = None) -> str:
    """Base64 of deflated JSON lines, one a frame, each with only the keys that changed. Holds one frame at a time.

    `step_ms`, the time since the frame before, stands in for `time_ms` because it seldom changes. `dmd` is given as
    the numbers of its rows, which are added to `rows`.
    """
    deflater, packed = zlib.compressobj(), bytearray()
    before: dict[str, Any] = {}
    before_ms = 0
    for frame in frames:
        now = frame_json(frame)
        if rows and frame.dmd:
            now["dmd"] = rows.numbers(frame.dmd)
        now["step_ms"] = now.pop("time_ms") - before_ms
        changes = {key: value for key, value in now.items() if before.get(key) != value}
        packed += deflater.compress(json.dumps(changes, separators=(",", ":")).encode() + b"\n")
        before, before_ms = now, frame.time_ms
    return base64.b64encode(packed + deflater.flush()).decode()
