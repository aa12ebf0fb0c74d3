"""Segment displays. Each is drawn as SVG with every segment dark, and `backglass.js` lights them."""

import json
from collections.abc import Iterator
from typing import Any

from backbox.game.segment_texts import ROLES
from backbox_host.common.markup import tag, through
from backbox_host.machine.keys.segments import lit_segments
from backbox_host.machine.keys.values import Point
from backbox_host.machine.kinds.segment_displays import SegmentDisplay
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.run import Run

_PITCH = 32  # of digits that are 20 wide and 36 high
_GAP = 0.7
_Bars = dict[str, tuple[float, float, float, float]]
_BARS: _Bars = {"a": (0, 0, 20, 0), "b": (20, 0, 20, 18), "c": (20, 18, 20, 36), "d": (0, 36, 20, 36)}
_BARS |= {"e": (0, 18, 0, 36), "f": (0, 0, 0, 18)}
_BARS_OF: dict[int, _Bars] = {
    7: _BARS | {"g": (0, 18, 20, 18)},
    14: _BARS | {"g": (0, 18, 10, 18), "G": (10, 18, 20, 18), "j": (10, 1.5, 10, 18), "m": (10, 18, 10, 34.5)},
}
_DIAGONALS = {"h": (-1, -1), "k": (1, -1), "l": (-1, 1), "n": (1, 1)}  # which way each goes from the middle


class SimulatedSegmentDisplays(SimulatedKind):
    ORDER = 180
    _run: Run | None = None

    def watch_firmware(self, run: Run) -> None:
        self._run = run

    def frame_fields(self) -> dict[str, Any]:
        return {"segments": self._run.segment_texts()} if self._run and self._run.machine.segments else {}

    @classmethod
    def score_windows(cls, machine: MachineFile) -> Iterator[tuple[str, str]]:
        displays = machine.devices(SegmentDisplay).items()
        for name, display in sorted(displays, key=lambda item: ROLES.index(item[1].shows) or len(ROLES)):
            yield display.shows, segments_svg(name, display)


def segments_svg(name: str, display: SegmentDisplay) -> str:
    shapes = {chr(code): lit_segments(chr(code), display.segments) for code in range(0x20, 0x60)}
    digit = "".join(tag("path", d=data, data_segment=letter) for letter, data in _outlines(display.segments).items())
    digits = (tag("g", digit, transform=f"translate({_PITCH * at + 9} 5) skewX(-6)") for at in range(display.digits))
    return tag(
        "svg",
        *digits,
        viewBox=f"0 0 {_PITCH * display.digits + 6} 46",
        role="img",
        data_segments=name,
        data_shapes=json.dumps(shapes, separators=(",", ":")),
    )


def _outlines(segments: int) -> dict[str, str]:
    half = 2.1 if segments == 7 else 1.5
    corners = {letter: _bar(*ends, half) for letter, ends in _BARS_OF[segments].items()}
    if segments == 14:
        slant = ((2, 2), (4, 2), (8, 12), (8, 16), (6, 16), (2, 6))
        corners |= {
            letter: [(10 + right * x, 18 + down * y) for x, y in slant] for letter, (right, down) in _DIAGONALS.items()
        }
    return {letter: f"{through(points)}Z" for letter, points in corners.items()} | {"p": "M24 36a2 2 0 1 0 0-.1Z"}


def _bar(x1: float, y1: float, x2: float, y2: float, half: float) -> list[Point]:
    """Level or upright, with pointed ends."""
    along_x, along_y = (1, 0) if y1 == y2 else (0, 1)
    near, far = _GAP, x2 - x1 + y2 - y1 - _GAP
    outline = ((near, 0), (near + half, half), (far - half, half), (far, 0), (far - half, -half), (near + half, -half))
    return [(x1 + along * along_x + out * along_y, y1 + along * along_y + out * along_x) for along, out in outline]
