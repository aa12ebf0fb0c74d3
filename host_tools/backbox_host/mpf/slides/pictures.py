"""Paints a slide's pictures and rectangles into one small picture."""

import io
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageChops, ImageStat

from backbox_host.machine.keys.dmd import HEIGHT, WIDTH
from backbox_host.machine.keys.values import shown
from backbox_host.machine.mpf_import.entries import UnfitError
from backbox_host.mpf.slides.screens import Screen, anchor, number

SUFFIXES = (".png", ".gif", ".jpg", ".jpeg", ".bmp")
_MOST_FRAMES = 60
_FINE = 4  # a large screen is painted so many times finer than the display, to see what shrinking it loses
_MOST_LOST = 0.5  # of a picture's contrast
_DIM = 24
_LONGEST_SIDE = 2048


class Layer(NamedTuple):
    """`frames` is in MPF's pixels only by `size`, since a large file is shrunk as it is read."""

    frames: list[Image.Image]
    size: tuple[float, float]
    frame_ms: int = 0


class Placed(NamedTuple):
    layer: Layer
    widget: Mapping[str, Any]

    def box(self, screen: Screen) -> tuple[float, float, float, float]:
        """Its left, top, width and height, as shares of the screen."""
        scale, (x, y), (across, down) = (
            number(self.widget.get("scale"), 1),
            screen.place(self.widget),
            anchor(self.widget),
        )
        width, height = self.layer.size[0] * scale / screen.width, self.layer.size[1] * scale / screen.height
        return x - across * width, y - down * height, width, height

    def share(self, screen: Screen) -> float:
        _, _, width, height = self.box(screen)
        return min(width, 1) * min(height, 1)


def read(path: Path) -> Layer:
    try:
        with (
            warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning),
            Image.open(path) as image,
        ):
            size, count, frames = image.size, getattr(image, "n_frames", 1), []
            step = -(-count // _MOST_FRAMES)
            image.draft(None, (_FINE * WIDTH, _FINE * HEIGHT))
            for at in range(0, count, step):
                image.seek(at)
                frames.append(frame := image.convert("RGBA"))
                frame.thumbnail((_FINE * WIDTH, _FINE * WIDTH), Image.Resampling.BOX)
            return Layer(frames, size, step * max(20, int(image.info.get("duration") or 100)))
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError, Warning):
        raise UnfitError(f"the picture {shown(path.name)} cannot be read.") from None


def block(colour: int, width: float, height: float) -> Layer:
    return Layer([Image.new("RGBA", (1, 1), f"#{colour:06x}")], (width, height))


def painted(placed: list[Placed], screen: Screen, size: tuple[int, int]) -> Layer:
    """The lowest comes first. It moves as the longest animation among them does."""
    longest = max((each.layer for each in placed), key=lambda layer: len(layer.frames))
    frames = [Image.new("RGBA", size) for _ in longest.frames]
    for each in placed:
        left, top, width, height = (round(share * size[at % 2]) for at, share in enumerate(each.box(screen)))
        shape = min(max(width, 1), _LONGEST_SIDE), min(max(height, 1), _LONGEST_SIDE)
        for at, frame in enumerate(frames):
            sheet = Image.new("RGBA", size)
            sheet.paste(each.layer.frames[at % len(each.layer.frames)].resize(shape, Image.Resampling.BOX), (left, top))
            frame.alpha_composite(sheet)
    return Layer(frames, size, longest.frame_ms)


def _on_black(image: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", image.size, "black"), image).convert("RGB")


def shrunk(placed: list[Placed], screen: Screen, widest: int = WIDTH) -> Layer:
    """What they show on a large screen, without its dark margins, and as large as the display allows."""
    scale = _FINE * WIDTH / max(screen)
    whole = painted(placed, screen, (max(1, round(screen.width * scale)), max(1, round(screen.height * scale))))
    frames = list(map(_on_black, whole.frames))
    boxes = [box for frame in frames if (box := frame.convert("L").point(lambda level: level > _DIM).getbbox())]
    if not boxes:
        raise UnfitError("its picture is dark, or off the screen.")
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    frames = [frame.crop((min(lefts), min(tops), max(rights), max(bottoms))) for frame in frames]
    scale = min(widest / frames[0].width, HEIGHT / frames[0].height)
    size = max(1, round(frames[0].width * scale)), max(1, round(frames[0].height * scale))
    small = [frame.resize(size, Image.Resampling.LANCZOS) for frame in frames]
    if _lost(frames[len(frames) // 2], small[len(frames) // 2]) > _MOST_LOST:
        raise UnfitError(f"its picture has too much detail to be made out in {size[0]} by {size[1]} dots.")
    return Layer([frame.convert("RGBA") for frame in small], size, whole.frame_ms)


def _lost(large: Image.Image, small: Image.Image) -> float:
    """How far the small one is from the large, beside the large one's own contrast."""
    difference = ImageChops.difference(large, small.resize(large.size, Image.Resampling.BICUBIC))
    return sum(ImageStat.Stat(difference).rms) / max(sum(ImageStat.Stat(large).stddev), 1)


def file_of(layer: Layer) -> bytes:
    """A PNG, or a GIF if it moves."""
    file = io.BytesIO()
    if len(layer.frames) == 1:
        layer.frames[0].save(file, "PNG")
    else:
        first, *rest = map(_on_black, layer.frames)
        first.save(file, "GIF", save_all=True, append_images=rest, duration=min(layer.frame_ms, 60_000), loop=0)
    return file.getvalue()
