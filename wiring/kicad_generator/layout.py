"""Places a board's footprints in KiCad, and lays its copper."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pcbnew

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.design import Board, Part, Pour, box
from kicad_generator.copper import BOTH, Copper, Shape
from kicad_generator.geometry import box_of, vector
from kicad_generator.pours import Pad, Pours
from kicad_generator.router import Router
from kicad_generator.schematic import identity


def place(board: Board, nets: Mapping[tuple[str, str], str], footprints: Path) -> Any:
    """`nets` gives the schematic's net for each reference and pin."""
    pcbnew.KIID.SeedGenerator(1)
    pcb = pcbnew.CreateEmptyBoard()
    pcb.SetCopperLayerCount(2 + len(board.planes))
    for name in sorted(set(nets.values())):
        pcb.Add(pcbnew.NETINFO_ITEM(pcb, name))
    outline = pcbnew.PCB_SHAPE(pcb, pcbnew.SHAPE_T_RECT)
    outline.SetEnd(vector(board.width, board.height))
    outline.SetLayer(pcbnew.Edge_Cuts)
    pcb.Add(outline)
    reader = pcbnew.PCB_IO_KICAD_SEXPR()  # one for all, since it keeps the library that it read last
    for part in sorted(board.parts, key=lambda part: part.kind.footprint):
        library, name = part.kind.footprint.split(":")
        footprint = reader.FootprintLoad(str(footprints / f"{library}.pretty"), name)
        if footprint is None:
            raise SystemExit(f"{part.reference}: KiCad's libraries have no footprint {part.kind.footprint}")
        pcb.Add(footprint)
        footprint.SetFPID(pcbnew.LIB_ID(library, name))
        _fit(footprint, board, part)
        for pad in footprint.Pads():
            if net := nets.get((part.reference, pad.GetNumber())):
                pad.SetNet(pcb.FindNet(net))
    return pcb


def _fit(footprint: Any, board: Board, part: Part) -> None:
    footprint.SetReference(part.reference)
    footprint.SetValue(part.name or part.kind.value)
    footprint.SetPath(pcbnew.KIID_PATH(f"/{identity(board.name, part.reference, 1)}"))
    footprint.SetPosition(vector(part.place.x, part.place.y))
    footprint.SetOrientationDegrees(part.place.angle)
    footprint.SetExcludedFromBOM(not part.kind.number)
    for pad in footprint.Pads():
        if part.amps_at(pad.GetNumber()):
            pad.SetLocalZoneConnection(pcbnew.ZONE_CONNECTION_FULL)


def _shape(pad: Any) -> Shape:
    left, top, right, bottom = box_of(pad.GetBoundingBox())
    is_round = pad.GetShape() in (pcbnew.PAD_SHAPE_CIRCLE, pcbnew.PAD_SHAPE_OVAL)
    radius = min(right - left, bottom - top) / 2 * is_round
    core = left + radius, top + radius, right - radius, bottom - radius
    return Shape(pad.GetNetname(), BOTH if pad.HasHole() else (0,), core, radius + 0.15 * (not pad.GetNumber()))


def route(board: Board, pcb: Any) -> list[str]:
    """Returns what it could not do."""
    obstacles, pads = [], []
    for part in board.parts:
        footprint = pcb.FindFootprintByReference(part.reference)
        keep_outs = [zone for zone in footprint.Zones() if zone.GetDoNotAllowTracks()]
        obstacles += [Shape("", BOTH, box_of(zone.GetBoundingBox())) for zone in keep_outs]
        obstacles += [Shape("", BOTH, part.place[:2] * 2, limits.WASHER_RADIUS)] * (not part.nets)
        for pad in (pad for pad in footprint.Pads() if pad.HasHole() or pad.IsOnLayer(pcbnew.F_Cu)):
            obstacles.append(shape := _shape(pad))
            if shape.net and shape.net in part.nets:
                pads.append(Pad(shape, part.amps_at(pad.GetNumber()), f"{part.reference} pin {pad.GetNumber()}"))
    copper = Copper(board, obstacles)
    texts = [box(*box_of(item.GetBoundingBox())) for item in pcb.GetDrawings() if isinstance(item, pcbnew.PCB_TEXT)]
    pours = Pours(board, copper, pads, texts)
    problems = Router(board, copper, pours, pads).route()
    for shape in (shape for shapes in copper.laid.values() for shape in shapes):
        _add_track_or_via(pcb, shape)
    for priority, pour in enumerate(pours.zones):
        _add_pour(pcb, pour, priority)
    return problems


def _add_track_or_via(pcb: Any, shape: Shape) -> None:
    item = pcbnew.PCB_TRACK(pcb) if shape.is_line else pcbnew.PCB_VIA(pcb)
    item.SetStart(vector(*shape.box[:2]))
    item.SetEnd(vector(*shape.box[2:]))
    item.SetWidth(round(2e6 * shape.radius))
    item.SetNet(pcb.FindNet(shape.net))
    if shape.is_line:
        item.SetLayer((pcbnew.F_Cu, pcbnew.B_Cu)[shape.layers[0]])
    else:
        item.SetDrill(round(1e6 * limits.VIA_DRILL))
    pcb.Add(item)


def _add_pour(pcb: Any, pour: Pour, priority: int) -> None:
    zone = pcbnew.ZONE(pcb)
    zone.SetLayer(pcb.GetLayerID(pour.layer))
    zone.SetNet(pcb.FindNet(pour.net))
    zone.SetAssignedPriority(priority)
    zone.SetLocalClearance(200_000)
    zone.SetMinThickness(200_000)
    zone.SetThermalReliefGap(250_000)
    zone.SetThermalReliefSpokeWidth(400_000)
    zone.SetIslandRemovalMode(pcbnew.ISLAND_REMOVAL_MODE_ALWAYS)
    zone.Outline().NewOutline()
    for corner in pour.corners:
        zone.Outline().Append(vector(*corner))
    pcb.Add(zone)


def filled(pcb: Any, path: Path) -> Any:
    """Saves it, with its pours filled."""
    pcbnew.SaveBoard(str(path), pcb, True)
    pcb = pcbnew.LoadBoard(str(path))  # only a board that is loaded has its project's rules
    pcbnew.ZONE_FILLER(pcb).Fill(pcb.Zones())
    pcbnew.SaveBoard(str(path), pcb, True)
    return pcb
