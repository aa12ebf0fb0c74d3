"""Makes the GIF files beside it, for Comet Mine's display:  python wiring/machines/modern_art/paint.py

Each function gives the frames of one animation. x counts dots from the left, and y from the top.
"""

import math
import random
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image, ImageDraw

FRAME_MS = 50
Colour = tuple[int, int, int]
Frames = Iterator[Image.Image]


def rgb(colour: int) -> Colour:
    """From 0xRGB, which is all that the display can show."""
    return 17 * (colour >> 8), 17 * (colour >> 4 & 15), 17 * (colour & 15)


ICE = [rgb(colour) for colour in (0x003, 0x016, 0x03A, 0x07E, 0x3CF, 0xAEF, 0xFFF)]
GOLD = [rgb(colour) for colour in (0x310, 0x620, 0xA50, 0xE80, 0xFB0, 0xFE5, 0xFFD)]
ROCK = [rgb(colour) for colour in (0x322, 0x643, 0x965, 0xCA8)]
STEEL = [rgb(colour) for colour in (0x234, 0x467, 0x8AB, 0xDEF)]


def shade(ramp: list[Colour], light: float) -> Colour:
    return ramp[max(0, min(len(ramp) - 1, int(light * len(ramp))))]


def blank(width: int, height: int = 32) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (width, height))
    return image, ImageDraw.Draw(image)


def lump(pen: ImageDraw.ImageDraw, x: float, y: float, radius: float, ramp: list[Colour], turn: float = 0) -> None:
    """A rough ball, lit from the top left."""
    for down in range(int(y - radius) - 1, int(y + radius) + 2):
        for across in range(int(x - radius) - 1, int(x + radius) + 2):
            right, below = across - x, down - y
            if math.hypot(right, below) <= radius * (1 + 0.13 * math.sin(3 * math.atan2(below, right) + turn)):
                pen.point((across, down), shade(ramp, 0.58 - 0.33 * (right + below) / radius))


def comet() -> Frames:
    """It crosses a sky of stars, once."""
    chance = random.Random(1)
    stars = [(128 * chance.random(), 32 * chance.random(), chance.random()) for _ in range(40)]
    for frame in range(30):
        image, pen = blank(128)
        for x, y, nearness in stars:
            pen.point((int(x - frame * nearness) % 128, int(y)), shade(STEEL, 0.8 * nearness))
        head_x, head_y = 6.5 * frame - 4, 3 + 0.22 * frame
        for x in range(128):
            behind = head_x - x
            for y in range(32):
                aside = y - head_y + 0.034 * behind
                light = 1.5 * math.exp(-(behind**2 + aside**2) / 14)
                if behind > 0:
                    streaks = 0.85 + 0.15 * math.sin(2.1 * aside + 0.25 * behind - frame)
                    light = max(light, streaks * math.exp(-behind / 42 - (aside / (3 + behind / 20)) ** 2))
                if light > 0.1:
                    pen.point((x, y), shade(ICE, light))
        yield image


def nuggets() -> Frames:
    """Rays turn, and gold flies out from behind the words in the middle."""
    count, chance = 12, random.Random(2)
    pieces = [(math.tau * (at + chance.random()) / 18, chance.random(), 2 + 1.6 * chance.random()) for at in range(18)]
    for frame in range(count):
        image, pen = blank(128)
        for x in range(128):
            for y in range(32):
                far = math.hypot((x - 63.5) / 64, (y - 15.5) / 30)
                if far > 0.6 and math.sin(14 * math.atan2(2 * y - 31, x - 63.5) + math.tau * frame / count) > 0:
                    pen.point((x, y), rgb(0x100 * min(9, int(16 * (far - 0.5)))))
        for angle, start, radius in pieces:
            far = 0.72 + 0.6 * ((start + frame / count) % 1)
            lump(pen, 63.5 + 60 * far * math.cos(angle), 15.5 + 24 * far * math.sin(angle), radius * far, GOLD, angle)
        yield image


def wagons() -> Frames:
    """A train of full wagons, without end."""
    for frame in range(16):
        image, pen = blank(128, 17)
        pen.line((0, 15, 127, 15), STEEL[1])
        for x in range(0, 128, 6):
            pen.line((x, 16, x + 2, 16), ROCK[1])
        for x in range(2 * frame - 32, 128, 32):
            jolt = (x // 8) % 3 == 0
            for along, down in ((6, 5), (19, 5), (10, 4), (15, 3.6)):
                lump(pen, x + along, down - jolt, 2.8, GOLD, along)
            pen.line((x - 10, 10, x + 4, 10), STEEL[1])
            top = 6 - jolt
            pen.polygon([(x + 2, top), (x + 23, top), (x + 21, top + 5), (x + 4, top + 5)], rgb(0xB21))
            pen.line((x + 1, top, x + 24, top), rgb(0xF64))
            pen.point([(x + along, top + 2) for along in range(5, 22, 3)], rgb(0x500))
            for along in (7, 18):
                pen.ellipse((x + along - 2, 10, x + along + 2, 14), STEEL[0], STEEL[2])
                turn = math.tau * frame / 8
                pen.point((x + along + round(math.cos(turn)), 12 + round(math.sin(turn))), STEEL[3])
        yield image


def rocks() -> Frames:
    """They fall from the roof on to a heap."""
    count = 16
    for frame in range(count):
        image, pen = blank(24)
        for x, start, radius in ((5, 0, 4), (17, 0.3, 5), (9, 0.62, 3), (20, 0.75, 2), (2, 0.45, 1.5), (13, 0.9, 1.5)):
            fallen = (start + frame / count) % 1
            y = 40 * (0.4 * fallen + 0.6 * fallen**2) - 5
            pen.line((x, int(y - radius - 2 - 5 * fallen), x, int(y)), ROCK[0])
            lump(pen, x, y, radius, ROCK, 6 * fallen + x)
        for x, y, radius in ((11, 30, 5), (4, 31, 4), (19, 31, 4)):
            lump(pen, x, y, radius, ROCK, x)
        yield image


def drill() -> Frames:
    """It turns in a seam of gold, and throws sparks."""
    count = 8
    for frame in range(count):
        image, pen = blank(24)
        shake = frame % 2
        pen.rectangle((4, 0, 19, 3 + shake), rgb(0xE80))
        pen.point([(x, y + shake) for y in range(3) for x in range(4, 20) if (x + y) % 4 < 2], rgb(0x210))
        for y in range(4, 26):
            half = 0.8 + 6 * (25 - y) / 21
            for x in range(math.ceil(11.5 - half), math.floor(11.5 + half) + 1):
                thread = math.sin(math.tau * ((y + 0.4 * x) / 5 - frame / 4))
                pen.point((x, y + shake), shade(STEEL, 0.55 + 0.33 * thread - 0.25 * (x - 11.5) / half))
        for x, ramp in ((3, ROCK), (20, ROCK), (9, GOLD), (15, GOLD)):
            lump(pen, x, 30, 3.5, ramp, x)
        for spark in range(8):
            flown, speed = (spark * 3 + frame) % count / count, (-1) ** spark * (9 + spark)
            at = int(11.5 + speed * flown), int(26 - (14 + 2 * spark) * flown + 12 * flown**2)
            pen.point(at, shade(GOLD, 1.1 - 0.7 * flown))
        yield image


ANIMATIONS: tuple[Callable[[], Frames], ...] = (comet, nuggets, wagons, rocks, drill)


def write(folder: Path) -> None:
    for animation in ANIMATIONS:
        first, *rest = animation()
        first.save(folder / f"{animation.__name__}.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    write(Path(__file__).parent)
