"""Turns a picture or an animation into the display's runs of dots, with Pillow."""

import io
import struct
import warnings
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from PIL import Image, ImageChops, ImageOps, UnidentifiedImageError

from backbox.dmd.art import LONGEST_RUN, TRANSPARENT
from backbox_host.machine.dmd.converted import UnusableError
from backbox_host.machine.keys.dmd import HEIGHT, MOST_FRAMES, WIDTH, level_of

_FORMATS = ("PNG", "GIF", "JPEG", "BMP", "WEBP")
_MOST_PIXELS = 25_000_000
_MOST_PIXELS_IN_ALL = 500_000_000
_LEAST_ALPHA = 64
_UNTIMED_MS = 100  # what browsers give a frame of 10 ms or less
_LONGEST_MS = 0xFFFF
_TOO_LARGE = f"Save it smaller: the display has {WIDTH} by {HEIGHT} dots."


def convert(data: bytes, width: int | None, height: int | None, moves: bool, frame_ms: int | None) -> dict[str, Any]:
    """The fields of a `converted.Image`, as plain data."""
    try:
        with warnings.catch_warnings(action="ignore"):
            _open(data).verify()
            return _convert(_open(data), width, height, moves, frame_ms)
    except UnusableError:
        raise
    except Image.DecompressionBombError:
        raise UnusableError(f"has far too many pixels. {_TOO_LARGE}") from None
    except UnidentifiedImageError:
        raise UnusableError("is no PNG, GIF, JPEG, BMP or WebP picture, or is damaged. Save it as a PNG.") from None
    except Exception:  # Pillow's decoders raise errors of many classes
        raise UnusableError("is damaged or cut short. Save it again.") from None


def _open(data: bytes) -> Image.Image:
    source = Image.open(io.BytesIO(data), formats=_FORMATS)
    _require_small(source, 1)
    return source


def _require_small(source: Image.Image, frames: int) -> None:
    pixels = source.width * source.height
    if pixels > _MOST_PIXELS:
        raise UnusableError(f"is {source.width} by {source.height} pixels. {_TOO_LARGE}")
    if frames > MOST_FRAMES:
        raise UnusableError(f"has {frames} frames. Keep to {MOST_FRAMES}.")
    if frames * pixels > _MOST_PIXELS_IN_ALL:
        raise UnusableError(f"has {frames} frames of {source.width} by {source.height} pixels. {_TOO_LARGE}")


def _convert(
    source: Image.Image, width: int | None, height: int | None, moves: bool, frame_ms: int | None
) -> dict[str, Any]:
    count = 1 if source.format == "MPO" else getattr(source, "n_frames", 1)  # a camera's JPEG holds its preview too
    first = int(moves and count > 1 and bool(source.info.get("default_image")))  # an APNG's still is not played
    numbers = range(first, count if moves else 1)
    frames: list[tuple[str, int]] = []
    size, is_blank = None, True
    for number in numbers:
        source.seek(number)
        _require_small(source, len(numbers))  # a GIF's later frame can enlarge it
        picture = _rgba(source)
        size = size or _fitted(picture.size, width, height)
        dots = _dots(picture.resize(size, Image.Resampling["BOX" if size[0] < picture.width else "NEAREST"]))
        is_blank = is_blank and set(dots) == {TRANSPARENT}
        runs, ms = b"".join(_runs(dots, size[0])).hex(), round(source.info.get("duration") or 0)
        ms = frame_ms or (ms if ms > 10 else _UNTIMED_MS)
        if frames and frames[-1][0] == runs:
            ms += frames.pop()[1]
        frames += [(runs, min(left, _LONGEST_MS)) for left in range(ms, 0, -_LONGEST_MS)]
    assert size
    facts = {"has_more_frames": count > 1 and not moves, "is_blank": is_blank}
    return {"width": size[0], "height": size[1], "frames": frames if moves else frames[:1]} | facts


def _rgba(source: Image.Image) -> Image.Image:
    picture = ImageOps.exif_transpose(source)
    clear = picture.info.get("transparency")
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        deep, levels = picture.convert("I"), range(0x10000)
        grey = deep.point([level >> 8 for level in levels], "L")
        return Image.merge("RGBA", (grey, grey, grey, deep.point([255 * (level != clear) for level in levels], "L")))
    if isinstance(clear, tuple) and max(clear) > 255:  # Pillow has cut the pixels to 8 bits, but not this
        picture.info["transparency"] = tuple(level >> 8 for level in clear)
    return picture.convert("RGBA")


def _fitted(size: tuple[int, int], width: int | None, height: int | None) -> tuple[int, int]:
    """It keeps its shape, and grows only when it is asked to."""
    scale = min((width or WIDTH) / size[0], (height or HEIGHT) / size[1])
    scale = scale if width or height else min(scale, 1)
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


_LEVELS = [level_of(byte) for byte in range(256)]
_HIGH_LEVELS = [level << 4 for level in _LEVELS]
_IS_CLEAR = [255 * (alpha < _LEAST_ALPHA) for alpha in range(256)]


def _dots(picture: Image.Image) -> tuple[int, ...]:
    """Each is 0xRGB or TRANSPARENT. The display cannot blend, so what is partly transparent is laid over black."""
    red, green, blue, _ = Image.alpha_composite(Image.new("RGBA", picture.size, "black"), picture).split()
    words = Image.merge("LA", (ImageChops.add(green.point(_HIGH_LEVELS), blue.point(_LEVELS)), red.point(_LEVELS)))
    words.paste((0, TRANSPARENT >> 8), mask=picture.getchannel("A").point(_IS_CLEAR))
    return struct.unpack(f"<{picture.width * picture.height}H", words.tobytes())


def _runs(dots: tuple[int, ...], width: int) -> Iterator[bytes]:
    for start in range(0, len(dots), width):
        words = []
        for dot, same in groupby(dots[start : start + width]):
            count = len(list(same))
            if dot == TRANSPARENT:
                words.append(TRANSPARENT + count)
            else:
                words += [min(left, LONGEST_RUN) - 1 << 12 | dot for left in range(count, 0, -LONGEST_RUN)]
        yield struct.pack(f"<{len(words)}H", *words)
