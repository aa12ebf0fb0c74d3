"""A board as square cells, and the C loops that work on them."""

import ctypes
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from backbox_host.electronics.pcb.design import Point

STEP = 0.2
NO_TRACK, TRACK_CROSSES, NO_VIA, VIA_CROSSES, NARROW, GOAL, VIA_GOAL = (1 << bit for bit in range(7))
_FINER = 5


@cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as scratch:
        built, source = f"{scratch}/grid.so", Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", built, source, "-lm"], check=True)
        return ctypes.CDLL(built)


def call(name: str, *arguments: Any) -> int:
    """Each argument is a whole number or a contiguous array."""
    passed = [ctypes.c_void_p(each.ctypes.data) if isinstance(each, np.ndarray) else int(each) for each in arguments]
    return int(getattr(_library(), name)(*passed))


def covered(polygons: Iterable[Sequence[Point]], rows: int, columns: int) -> Any:
    """For each cell, whether its middle is in one of them."""
    image = Image.new("1", (columns * _FINER, rows * _FINER))
    pen, scale, middle = ImageDraw.Draw(image), _FINER / STEP, _FINER // 2
    for polygon in polygons:
        pen.polygon([(x * scale + middle + 0.5, y * scale + middle + 0.5) for x, y in polygon], 1)
    return np.array(image.resize((columns, rows), Image.Resampling.NEAREST))


def grown(mask: Any, mm: float) -> Any:
    mask = mask.copy()
    for _ in range(round(mm / STEP)):
        mask[..., 1:] |= mask[..., :-1]
        mask[..., :-1] |= mask[..., 1:]
        mask[..., 1:, :] |= mask[..., :-1, :]
        mask[..., :-1, :] |= mask[..., 1:, :]
    return mask


def shrunk(mask: Any, mm: float) -> Any:
    return ~grown(~mask, mm)
