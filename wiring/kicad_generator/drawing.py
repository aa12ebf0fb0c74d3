"""A quick picture of each copper layer, for whoever places the parts."""

import colorsys
import zlib
from pathlib import Path
from typing import Any

import pcbnew
from PIL import Image, ImageDraw, ImageFont

from backbox_host.electronics.pcb.design import Board
from kicad_generator.geometry import courtyard, polygons
from kicad_generator.pours import LAYERS

_PIXELS, _RULER = 1700, 25


def _colour(net: str, brightness: float) -> tuple[int, ...]:
    hue = zlib.crc32(net.encode()) % 360 / 360
    return tuple(round(255 * each) for each in colorsys.hsv_to_rgb(hue, 0.7 * ("GND" not in net), brightness))


def _layer(board: Board, pcb: Any, name: str, pixels: int) -> Image.Image:
    scale, layer = pixels / max(board.width, board.height), pcb.GetLayerID(name)
    image = Image.new("RGB", (round(board.width * scale) + _RULER, round(board.height * scale) + _RULER))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default()

    def fill(item: Any, on: int, colour: Any) -> None:
        for polygon in polygons(item, on):
            pen.polygon([(x * scale + _RULER, y * scale + _RULER) for x, y in polygon], colour)

    for items, brightness in ((pcb.Zones(), 0.35), (pcb.GetTracks(), 0.65), (pcb.GetPads(), 0.85)):
        for item in items:
            fill(item, layer, _colour(item.GetNetname(), brightness))
    for mm in range(0, int(max(board.width, board.height)), 10):
        pen.text((mm * scale + _RULER, 12), f"|{mm}" if mm else name, "white", font)
        pen.text((0, mm * scale + _RULER - 10), f"{mm}_", "white", font)
    if layer == pcbnew.F_Cu:
        for text in (item for item in pcb.GetDrawings() if isinstance(item, pcbnew.PCB_TEXT)):
            fill(text, pcbnew.F_SilkS, "white")
        for footprint in pcb.GetFootprints():
            left, top, right, bottom = (each * scale + _RULER for each in courtyard(footprint))
            pen.rectangle((left, top, right, bottom), outline="yellow")
            pen.text((left + 2, top + 1), footprint.GetReference(), "yellow", font)
    return image


def draw(board: Board, pcb: Any, path: Path) -> None:
    """The front, and under it the others, as seen from the front."""
    names = LAYERS[1 : 2 + len(board.planes)]
    front = _layer(board, pcb, LAYERS[0], _PIXELS)
    others = [_layer(board, pcb, name, _PIXELS // len(names) - _RULER) for name in names]
    sheet = Image.new("RGB", (front.width, front.height + others[0].height))
    sheet.paste(front)
    for number, image in enumerate(others):
        sheet.paste(image, (number * image.width, front.height))
    sheet.save(path)
