"""A board's printing."""

from typing import Any

import pcbnew

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.design import Board, Place, Text
from kicad_generator.geometry import Box, box_of, courtyard, overlap, vector

_COURTYARD_MARGIN = 0.3  # a courtyard stands this far off its part, so a text may reach into it


def _style(item: Any, text: Text) -> Box:
    height = max(text.size, limits.TEXT_HEIGHT)
    item.SetTextSize(vector(max(4 * limits.TEXT_LINE, height * (0.72 if text.is_narrow else 0.85)), height))
    item.SetTextThickness(round(1e6 * max(limits.TEXT_LINE, 0.15 * height)))
    item.SetTextAngleDegrees(text.place.angle)
    item.SetPosition(vector(*text.place[:2]))
    item.SetHorizJustify(text.align)
    return box_of(item.GetEffectiveTextShape().BBox())


def _is_on(board: Board, box: Box) -> bool:
    return min(box) > 0.3 and box[2] < board.width - 0.3 and box[3] < board.height - 0.3


def print_on(pcb: Any, board: Board) -> list[str]:
    """Returns what could not be read. A part with no name gets its reference, if there is room."""
    footprints = {part.reference: pcb.FindFootprintByReference(part.reference) for part in board.parts}
    parts = {reference: courtyard(footprint) for reference, footprint in footprints.items()}
    taken = [(reference, box, _COURTYARD_MARGIN) for reference, box in parts.items()]
    problems = []
    for text in (text for text in board.texts if text.words):
        item = pcbnew.PCB_TEXT(pcb)
        item.SetText(text.words)
        item.SetLayer(pcbnew.F_SilkS)
        box = _style(item, text)
        pcb.Add(item)
        hidden_by = [name for name, other, margin in taken if min(overlap(box, other)) > margin]
        if hidden_by := hidden_by + ["the edge"] * (not _is_on(board, box)):
            where = f"x {box[0]:.1f} to {box[2]:.1f}, y {box[1]:.1f} to {box[3]:.1f}"
            problems.append(f"The text '{text.words}' ({where}) runs into {', '.join(hidden_by)}")
        taken.append((f"'{text.words}'", box, 0))
    for part in sorted(board.parts, key=lambda part: part.kind.prefix in ("R", "C", "RN")):
        label = footprints[part.reference].Reference()
        label.SetVisible(False)
        for place in (
            _beside(parts[part.reference], 0.33 * len(part.reference) + 0.3) if part.nets and not part.name else ()
        ):
            box = _style(label, Text("", place, limits.TEXT_HEIGHT, is_narrow=True))
            if _is_on(board, box) and all(min(overlap(box, other)) < -0.1 for _, other, _ in taken):
                label.SetVisible(True)
                taken.append((part.reference, (box[0] - 0.3, box[1] - 0.2, box[2] + 0.3, box[3] + 0.2), 0))
                break
    return problems


def _beside(box: Box, half_length: float) -> list[Place]:
    left, top, right, bottom = box
    x, y = (left + right) / 2, (top + bottom) / 2
    along = [Place(x, top - 0.7), Place(x, bottom + 0.7), Place(right + 0.7, y, 90), Place(left - 0.7, y, 90)]
    ends = [Place(right + half_length, y), Place(left - half_length, y)]
    return [*along, *ends, Place(x, bottom + half_length, 90), Place(x, top - half_length, 90)]
