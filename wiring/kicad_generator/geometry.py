"""Between KiCad's nanometres and objects, and plain millimetres."""

from typing import Any

import pcbnew

from backbox_host.electronics.pcb.design import Point

Box = tuple[float, float, float, float]


def vector(x: float, y: float) -> Any:
    return pcbnew.VECTOR2I(round(x * 1e6), round(y * 1e6))


def point_of(at: Any) -> Point:
    return at.x / 1e6, at.y / 1e6


def box_of(box: Any) -> Box:
    return box.GetLeft() / 1e6, box.GetTop() / 1e6, box.GetRight() / 1e6, box.GetBottom() / 1e6


def courtyard(footprint: Any) -> Box:
    footprint.BuildCourtyardCaches()
    outline = footprint.GetCourtyard(pcbnew.F_CrtYd)
    return box_of(outline.BBox() if outline.OutlineCount() else footprint.GetBoundingBox(False))


def overlap(one: Box, other: Box) -> Point:
    """Across and down. They are apart unless both are above 0."""
    return min(one[2], other[2]) - max(one[0], other[0]), min(one[3], other[3]) - max(one[1], other[1])


def polygons(item: Any, layer: int) -> list[list[Point]]:
    """What a pad, track, via, pour or text covers."""
    if not item.IsOnLayer(layer):
        return []
    if isinstance(item, pcbnew.ZONE):
        found = item.GetFilledPolysList(layer)
    else:
        found = pcbnew.SHAPE_POLY_SET()
        if isinstance(item, pcbnew.PCB_TEXT):
            item.TransformTextToPolySet(found, 0, 20_000, pcbnew.ERROR_INSIDE)
        else:
            item.TransformShapeToPolygon(found, layer, 0, 20_000, pcbnew.ERROR_INSIDE)
        found.Fracture()
    outlines = (found.Outline(number) for number in range(found.OutlineCount()))
    return [[point_of(line.CPoint(at)) for at in range(line.PointCount())] for line in outlines]
