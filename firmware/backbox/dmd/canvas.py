"""The loops that touch dots. Each keeps within the frame, whatever place it is given.

A frame is HEIGHT rows of WIDTH colours, each 0xRGB.
"""

from array import array

from backbox.dmd.art import TRANSPARENT
from backbox.viper import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Frame = array[int]

WIDTH = const(128)
HEIGHT = const(32)
SOLID = const(16)  # the strength of a layer that hides what is beneath


def ptr8(buffer: "Any") -> "list[int]":
    """For CPython. Viper knows this and `ptr16` by name."""
    return buffer  # type: ignore[no-any-return]


ptr16 = ptr8


def new_frame() -> "Frame":
    return array("H", bytearray(2 * WIDTH * HEIGHT))


@micropython.viper
def fill(frame: object, x: int, y: int, width: int, height: int, colour: int):
    dots = ptr16(frame)
    at = 0
    end = 0
    right = x + width if x + width < WIDTH else WIDTH
    bottom = y + height if y + height < HEIGHT else HEIGHT
    if x < 0:
        x = 0
    if y < 0:
        y = 0
    while y < bottom:
        at = y * WIDTH + x
        end = y * WIDTH + right
        while at < end:
            dots[at] = colour
            at += 1
        y += 1


@micropython.viper
def stamp(frame: object, columns: object, at: int, tall: int, x: int, y: int, width: int, shades: object):
    """Draws `width` columns of `tall` bytes each, from byte `at`. `shades` has the colour of each of their rows."""
    dots = ptr16(frame)
    source = ptr8(columns)
    colours = ptr16(shades)
    right = x + width if x + width < WIDTH else WIDTH
    if x < 0:
        at -= x * tall
        x = 0
    while x < right:
        part = 0
        while part < tall:
            bits = source[at + part]
            row = y + (part << 3)
            if row < 0:
                bits = bits >> (0 - row) if row > -8 else 0
                row = 0
            if row > HEIGHT - 8:
                bits = bits & (0xFF >> (row + 8 - HEIGHT)) if row < HEIGHT else 0
            while bits:
                if bits & 1:
                    dots[row * WIDTH + x] = colours[row - y]
                bits >>= 1
                row += 1
            part += 1
        at += tall
        x += 1


@micropython.viper
def thicken(halo: object, columns: object, count: int, tall: int):
    """Adds a dot all round those of `count` columns. `halo` has two more columns, each a byte taller."""
    thick = ptr8(halo)
    source = ptr8(columns)
    for x in range(count):
        for part in range(tall):
            bits = source[x * tall + part]
            if bits:
                bits |= bits << 1 | bits << 2
                at = x * (tall + 1) + part
                for _ in range(3):
                    thick[at] |= bits & 0xFF
                    thick[at + 1] |= bits >> 8
                    at += tall + 1


def unpack(frame: "Frame", runs: object, count: int, x: int, y: int, width: int, height: int) -> None:
    """Draws one frame of an image, from `count` runs in the form that `art.py` describes."""
    if 0 <= x <= WIDTH - width and 0 <= y <= HEIGHT - height:
        _unpack_whole(frame, runs, count, y * WIDTH + x, width, height)
    else:
        _unpack_cut(frame, runs, count, x, y, width)


@micropython.viper
def _unpack_whole(frame: object, runs: object, count: int, start: int, width: int, height: int):
    dots = ptr16(frame)
    source = ptr16(runs)
    index = 0
    for row in range(height):
        at = start + row * WIDTH
        end = at + width
        while end - at and count - index:  # in viper, a subtraction is quicker than a comparison
            run = source[index]
            index += 1
            if run >> 12:
                last = at + (run - TRANSPARENT if run >= TRANSPARENT else (run >> 12) + 1)
                if last > end:
                    last = end
                if run >= TRANSPARENT:
                    at = last
                while last - at:
                    dots[at] = run & 0xFFF
                    at += 1
            else:
                dots[at] = run
                at += 1


@micropython.viper
def _unpack_cut(frame: object, runs: object, count: int, left: int, y: int, width: int):
    dots = ptr16(frame)
    source = ptr16(runs)
    x = left
    for index in range(count):
        run = source[index]
        if run >= TRANSPARENT:
            x += run - TRANSPARENT
        else:
            at = x if x > 0 else 0
            x += (run >> 12) + 1
            if y >= 0 and y < HEIGHT:
                end = y * WIDTH + (x if x < WIDTH else WIDTH)
                at += y * WIDTH
                run &= 0xFFF
                while at < end:
                    dots[at] = run
                    at += 1
        if x >= left + width:
            x = left
            y += 1


@micropython.viper
def overlay(frame: object, layer: object, dx: int, dy: int, width: int, strength: int):
    """Lays the first `width` columns of another frame over this one, moved by dx and dy. It may be TRANSPARENT."""
    dots = ptr16(frame)
    source = ptr16(layer)
    moved = dy * WIDTH + dx
    left = dx if dx > 0 else 0
    right = dx + width if dx + width < WIDTH else WIDTH
    y = dy if dy > 0 else 0
    while y < HEIGHT and y - dy < HEIGHT:
        at = y * WIDTH + left
        end = y * WIDTH + right
        while at < end:
            new = source[at - moved]
            if new < TRANSPARENT:
                old = dots[at]
                if strength < SOLID and new != old:
                    red_and_blue = (new & 0xF0F) * strength + (old & 0xF0F) * (SOLID - strength)
                    green = (new & 0x0F0) * strength + (old & 0x0F0) * (SOLID - strength)
                    new = (red_and_blue >> 4 & 0xF0F) | (green >> 4 & 0x0F0)
                dots[at] = new
            at += 1
        y += 1


def shift(frame: "Frame", dx: int, dy: int) -> None:
    """Moves the picture. What it uncovers is left with stray dots, to be drawn over."""
    dots, moved, size = memoryview(frame), dy * WIDTH + dx, WIDTH * HEIGHT
    if moved > 0:
        dots[moved:size] = dots[: size - moved]
    else:
        dots[: size + moved] = dots[-moved:size]
