"""Places a board's footprints in KiCad, routes it, and prints its silkscreen."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pcbnew

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.design import FIVE, GROUND, LOGIC, Board, Part, Text
from kicad_generator.copper import BACK, BOTH, FRONT, Copper, Shape
from kicad_generator.router import Pad, Router
from kicad_generator.schematic import identity

_LAYERS = (pcbnew.F_Cu, pcbnew.B_Cu)
_LOGIC_WIDTH = limits.track_width(v.LOGIC_AMPS)
_WIDTHS = {FIVE: _LOGIC_WIDTH, "5V_IN": _LOGIC_WIDTH, "VSYS": _LOGIC_WIDTH, LOGIC: 0.35, GROUND: 0.35}
_HOLE_RADIUS = 3.4  # of a screw's head and its washer

_Box = tuple[float, float, float, float]


def _point(x: float, y: float) -> Any:
    return pcbnew.VECTOR2I(round(x * 1e6), round(y * 1e6))


def _box(box: Any) -> _Box:
    return box.GetLeft() / 1e6, box.GetTop() / 1e6, box.GetRight() / 1e6, box.GetBottom() / 1e6


def lay_out(board: Board, nets: Mapping[tuple[str, str], str], footprints: Path, path: Path) -> None:
    """`nets` gives the schematic's net for each reference and pin."""
    pcbnew.KIID.SeedGenerator(1)
    pcb = pcbnew.CreateEmptyBoard()
    for name in sorted(set(nets.values())):
        pcb.Add(pcbnew.NETINFO_ITEM(pcb, name))
    outline = pcbnew.PCB_SHAPE(pcb, pcbnew.SHAPE_T_RECT)
    outline.SetEnd(_point(board.width, board.height))
    outline.SetLayer(pcbnew.Edge_Cuts)
    pcb.Add(outline)
    placed = [(part, _place(pcb, board, part, nets, footprints)) for part in board.parts]
    _route(pcb, board, placed)
    _print(pcb, board, placed)
    for layer in _LAYERS if board.ground_pour else ():
        _add_pour(pcb, board, layer)
    pcbnew.SaveBoard(str(path), pcb, True)
    pcb = pcbnew.LoadBoard(str(path))  # only a board that is loaded has its project's rules
    pcbnew.ZONE_FILLER(pcb).Fill(pcb.Zones())
    pcbnew.SaveBoard(str(path), pcb, True)


def _place(pcb: Any, board: Board, part: Part, nets: Mapping[tuple[str, str], str], footprints: Path) -> Any:
    library, name = part.kind.footprint.split(":")
    footprint = pcbnew.FootprintLoad(str(footprints / f"{library}.pretty"), name)
    pcb.Add(footprint)
    footprint.SetFPID(pcbnew.LIB_ID(library, name))
    footprint.SetReference(part.reference)
    footprint.SetValue(part.name or part.kind.value)
    footprint.SetPath(pcbnew.KIID_PATH(f"/{identity(board.name, part.reference, 1)}"))
    footprint.SetPosition(_point(part.place.x, part.place.y))
    footprint.SetOrientationDegrees(part.place.angle)
    for pad in footprint.Pads():
        if pad.GetNumber():
            pad.SetNet(pcb.FindNet(nets[part.reference, pad.GetNumber()]))
        elif not part.nets:  # so that no screw joins the pour to earth
            pad.SetLocalClearance(round(1e6 * _HOLE_RADIUS - pad.GetSizeX() / 2))
    footprint.BuildCourtyardCaches()
    return footprint


def _shape(pad: Any) -> Shape:
    left, top, right, bottom = _box(pad.GetBoundingBox())
    is_round = pad.GetShape() in (pcbnew.PAD_SHAPE_CIRCLE, pcbnew.PAD_SHAPE_OVAL)
    radius = min(right - left, bottom - top) / 2 * is_round
    box = left + radius, top + radius, right - radius, bottom - radius
    return Shape(pad.GetNetname(), BOTH if pad.HasHole() else (FRONT,), box, radius + 0.1 * (not pad.GetNumber()))


def _route(pcb: Any, board: Board, placed: list[tuple[Part, Any]]) -> None:
    obstacles, pads = [], []
    for part, footprint in placed:
        keep_outs = [zone for zone in footprint.Zones() if zone.GetDoNotAllowTracks()]
        obstacles += [Shape("", BOTH, _box(zone.GetBoundingBox())) for zone in keep_outs]
        obstacles += [Shape("", BOTH, part.place[:2] * 2, _HOLE_RADIUS)] * (not part.nets)
        for pad in footprint.Pads():
            obstacles.append(shape := _shape(pad))
            if not (pad.GetNumber() and part.nets[pin := int(pad.GetNumber()) - 1]):
                continue
            if any(part.amps[pin : pin + 1]):
                pads.append(
                    Pad(shape, limits.track_width(part.amps[pin]), (BACK if shape.net in board.back_nets else FRONT,))
                )
            else:
                pads.append(Pad(shape, _WIDTHS.get(shape.net, limits.SIGNAL_WIDTH), BOTH))
    copper = Copper(board.width, board.height, board.high_nets, obstacles)
    Router(copper, pads).route(board.ground_pour)
    for shape in copper.tracks + copper.vias:
        item = pcbnew.PCB_TRACK(pcb) if shape.is_line else pcbnew.PCB_VIA(pcb)
        item.SetStart(_point(*shape.box[:2]))
        item.SetEnd(_point(*shape.box[2:]))
        item.SetWidth(round(2e6 * shape.radius))
        item.SetNet(pcb.FindNet(shape.net))
        if shape.is_line:
            item.SetLayer(_LAYERS[shape.layers[0]])
        else:
            item.SetDrill(round(1e6 * limits.VIA_DRILL))
        pcb.Add(item)


def _add_pour(pcb: Any, board: Board, layer: int) -> None:
    zone = pcbnew.ZONE(pcb)
    zone.SetLayer(layer)
    zone.SetNet(pcb.FindNet(board.ground_pour))
    zone.SetLocalClearance(300_000)
    zone.SetMinThickness(250_000)
    zone.SetIslandRemovalMode(pcbnew.ISLAND_REMOVAL_MODE_ALWAYS)
    zone.Outline().NewOutline()
    for x, y in ((0, 0), (board.width, 0), (board.width, board.height), (0, board.height)):
        zone.Outline().Append(_point(x, y))
    pcb.Add(zone)


def _style(item: Any, text: Text) -> None:
    height = text.size * limits.TEXT_HEIGHT
    item.SetTextSize(_point(height * (0.68 if text.is_narrow else 0.85), height))
    item.SetTextThickness(round(1e6 * limits.TEXT_LINE * text.size))
    item.SetTextAngleDegrees(text.place.angle)
    item.SetPosition(_point(*text.place[:2]))
    item.SetHorizJustify(text.align)


def _print(pcb: Any, board: Board, placed: list[tuple[Part, Any]]) -> None:
    """A reference goes wherever there is room beside its part. The assembly drawing has them all."""
    courtyards = [_box(footprint.GetCourtyard(pcbnew.F_CrtYd).BBox()) for _, footprint in placed]
    taken = courtyards.copy()
    for text in (text for text in board.texts if text.words):
        item = pcbnew.PCB_TEXT(pcb)
        item.SetText(text.words)
        item.SetLayer(pcbnew.F_SilkS)
        _style(item, text)
        pcb.Add(item)
        taken.append(_box(item.GetBoundingBox()))
    for (part, footprint), (left, top, right, bottom) in zip(placed, courtyards, strict=True):
        x, y, half = (left + right) / 2, (top + bottom) / 2, 0.4 * len(part.reference)
        beside = [(x, top - 0.8, 0), (x, bottom + 0.8, 0), (right + 0.8, y, 90), (left - 0.8, y, 90)]
        beside += [
            (right + half + 0.2, y, 0),
            (left - half - 0.2, y, 0),
            (x, bottom + half + 0.2, 90),
            (x, top - half - 0.2, 90),
        ]
        footprint.Reference().SetVisible(False)
        for at_x, at_y, angle in beside if part.nets else ():
            dx, dy = (0.65, half) if angle else (half, 0.65)
            box = at_x - dx, at_y - dy, at_x + dx, at_y + dy
            is_on_the_board = min(box) > 1 and box[2] < board.width - 1 and box[3] < board.height - 1
            if is_on_the_board and not any(
                box[0] < r and le < box[2] and box[1] < b and t < box[3] for le, t, r, b in taken
            ):
                _style(
                    footprint.Reference(), Text("", part.place._replace(x=at_x, y=at_y, angle=angle), is_narrow=True)
                )
                footprint.Reference().SetVisible(True)
                taken.append(box)
                break
