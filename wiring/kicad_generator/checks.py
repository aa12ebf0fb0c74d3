"""What KiCad's own checks leave out, or say too late."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
import pcbnew

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.design import Board
from kicad_generator.geometry import courtyard, overlap, point_of, polygons
from kicad_generator.grid import STEP, covered
from kicad_generator.necks import Conductor
from kicad_generator.pours import LAYERS


def misplaced(board: Board, pcb: Any) -> Iterator[str]:
    placed = []
    for part in board.parts:
        footprint = pcb.FindFootprintByReference(part.reference)
        box = courtyard(footprint)
        where = f"x {box[0]:.1f} to {box[2]:.1f}, y {box[1]:.1f} to {box[3]:.1f}"
        name = f"{part.reference} ({part.name or part.kind.value}, {where})"
        placed.append((name, box, footprint.GetCourtyard(pcbnew.F_CrtYd)))
        if min(box) < -0.5 or box[2] > board.width + 0.5 or box[3] > board.height + 0.5:
            yield f"{name} is over the board's edge"
    for (name, box, outline), (other_name, other_box, other_outline) in combinations(placed, 2):
        across, down = overlap(box, other_box)
        if min(across, down) > 0 and outline.Collide(other_outline):
            yield f"{name} overlaps {other_name} by {across:.2f} across or {down:.2f} down"


def necks(board: Board, pcb: Any) -> Iterator[tuple[str, str, str, float, float, float]]:
    """From each part with a fuse's current to the net's heaviest: net, both parts, amps, mm needed, mm found."""
    size = round(board.height / STEP) + 1, round(board.width / STEP) + 1
    layers = [pcb.GetLayerID(name) for name in LAYERS[: 2 + len(board.planes)]]
    ends: dict[str, dict[str, tuple[float, list[Any]]]] = {}
    for part in board.parts:
        for pad in pcb.FindFootprintByReference(part.reference).Pads():
            if amps := part.amps_at(pad.GetNumber()):
                ends.setdefault(pad.GetNetname(), {}).setdefault(part.reference, (amps, []))[1].append(pad)
    items: dict[str, list[Any]] = {}
    for item in (*pcb.GetPads(), *pcb.GetTracks(), *pcb.Zones()):
        items.setdefault(item.GetNetname(), []).append(item)
    for net, parts in sorted(ends.items()):
        conductor = Conductor(
            np.array(
                [covered((each for item in items[net] for each in polygons(item, layer)), *size) for layer in layers]
            ),
            [point_of(item.GetPosition()) for item in items[net] if isinstance(item, pcbnew.PCB_VIA)],
            [point_of(item.GetPosition()) for item in items[net] if isinstance(item, pcbnew.PAD) and item.HasHole()],
        )
        masks = {
            name: covered((each for pad in pads for each in polygons(pad, pcbnew.F_Cu)), *size)
            for name, (_, pads) in parts.items()
        }
        hub = max(parts, key=lambda name: (parts[name][0], parts[name][1][0].HasHole(), masks[name].sum()))
        for name, (amps, _) in parts.items():
            if name != hub:
                needed = limits.copper_width(amps)
                yield net, name, hub, amps, needed, conductor.neck(masks[name], masks[hub], needed)
