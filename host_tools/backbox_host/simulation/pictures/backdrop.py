"""What never moves: the cabinet, the painted board, the metal guides and the plastics."""

import math
from collections.abc import Iterator
from itertools import pairwise

from backbox_host.common.markup import circle, label, path, placed, short, tag, through
from backbox_host.machine.keys.values import Point
from backbox_host.machine.layout import Arc, Layout, Wall
from backbox_host.simulation.kinds.kind import simulated_kinds
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, WALL_RADIUS

RAIL = 16.0  # the cabinet's side
APRON = 84.0  # how far the apron reaches below the table
_RAYS = 18
_STARS = 110


def cabinet(table: Layout) -> str:
    width, height = table.width + 2 * RAIL, table.height + APRON + 2 * RAIL
    return tag("rect", x=1 - RAIL, y=1 - RAIL, width=width - 2, height=height - 2, rx=14, class_="cabinet")


def artwork(table: Layout, name: str) -> Iterator[str]:
    """A sunburst behind the machine's name, under a starry sky."""
    width, height = table.width, table.height
    yield tag("rect", width=width, height=height, fill=f"url(#bb-{table.sky})")
    for star in range(_STARS):  # irrational steps scatter them evenly, and the same way each time
        at = (star * 0.754878 % 1 * width, star * 0.569840 % 1 * height * 0.62)
        yield circle(at, 0.6 + star * star % 7 * 0.17, "star")
    yield tag("rect", y=height - 60, width=width, height=60, fill="url(#bb-drain)")
    x, y = _clearing(table)
    reach, sun = width + height, width * 0.19
    for ray in range(_RAYS):
        edges = (math.tau * (ray + side) / _RAYS for side in (0.25, 0.75))
        yield path(through([(x, y), *((x + reach * math.cos(a), y + reach * math.sin(a)) for a in edges)]), "ray")
    yield circle((x, y), sun * 1.28, "halo", stroke_width=1.5)
    yield circle((x, y), sun * 1.12, "halo", stroke_width=7)
    yield circle((x, y), sun, "sun")
    half, tall = width * 0.33, width * 0.052
    banner = [(-half, -tall), (half, -tall), (half - tall / 2, 0), (half, tall), (-half, tall), (tall / 2 - half, 0)]
    title = label(name.upper(), (0, 0), tall * 1.35, half * 1.8, "name")
    yield tag("g", path(through(banner) + "Z", "banner"), title, transform=placed((x, y), -6))


def _clearing(table: Layout) -> Point:
    """The point on the centre line with the most room for the name."""
    x = sum(bat.pivot[0] for bat in table.flippers[:2]) / 2 if len(table.flippers) > 1 else table.width / 2
    x = min(max(x, table.width * 0.42), table.width * 0.58)
    taken = [part.at for parts in (table.posts, table.inserts) for part in parts]
    for parts in (table.walls, table.targets, table.rollovers, table.ramps):
        taken += [point for part in parts for point in part.points]
    taken += [point for kind in simulated_kinds().values() for point in kind.landmarks(table)]
    in_the_way = [point[1] for point in taken if abs(point[0] - x) < table.width * 0.34]
    heights = [table.height * percent / 100 for percent in range(55, 24, -1)]
    heights += [table.height * percent / 100 for percent in range(56, 76)]
    return x, max(heights, key=lambda y: min((abs(y - other) for other in in_the_way), default=0))


def shooter_lane(table: Layout) -> str:
    x, y = table.plunger.at
    half = BALL_RADIUS + 4.5
    return tag("rect", x=x - half, y=y * 0.25, width=2 * half, height=table.height - y * 0.25, fill="url(#bb-maple)")


def plastics(table: Layout) -> Iterator[str]:
    """Covers for the places that no ball can reach: outside the arch, inside closed walls and beside the drain."""
    for arc in table.arcs:
        if (arc.from_deg, arc.to_deg) == (180, 360) and 2 * arc.radius >= table.width - 2 * WALL_RADIUS:
            yield path(f"{_arc_path(arc)}V0H{short(arc.centre[0] - arc.radius)}Z", "arch")
    for wall in table.walls:
        if loop := _loop(wall, table):
            yield path(through(loop) + "Z", "plastic")
        elif _leads_to_drain(wall, table):
            corners = [(wall.points[-1][0], table.height), (wall.points[0][0], table.height)]
            yield path(through([*wall.points, *corners]) + "Z", "apron")


def _loop(wall: Wall, table: Layout) -> tuple[Point, ...]:
    """The outline that a wall closes off, against itself or against a side."""
    first, last = wall.points[0], wall.points[-1]
    for index, (a, b) in enumerate(pairwise(wall.points[:-2])):
        if math.dist(a, last) + math.dist(last, b) - math.dist(a, b) < 0.1:
            return wall.points[index + 1 :]
    closed = first == last or (_on_side(first, table) and abs(first[0] - last[0]) < WALL_RADIUS)
    return wall.points if closed and len(wall.points) > 2 else ()


def _on_side(point: Point, table: Layout) -> bool:
    """The shooter lane's wall counts as a side."""
    return min(point[0], table.width - point[0]) <= WALL_RADIUS or abs(point[0] - table.plunger.at[0]) < 2 * BALL_RADIUS


def _leads_to_drain(wall: Wall, table: Layout) -> bool:
    return _on_side(wall.points[0], table) and wall.points[-1][1] >= table.height - 30


def _arc_path(arc: Arc) -> str:
    """In two halves, since one SVG arc cannot be a whole circle."""
    sweep = (arc.to_deg - arc.from_deg) % 360 or 360
    angles = (math.radians(arc.from_deg + sweep * share) for share in (0, 0.5, 1))
    x, y = arc.centre
    ends = (f"{short(x + arc.radius * math.cos(a))} {short(y + arc.radius * math.sin(a))}" for a in angles)
    return "M" + f"A{short(arc.radius)} {short(arc.radius)} 0 0 1 ".join(ends)


def guides(table: Layout) -> Iterator[str]:
    shapes = [("wall", through(wall.points)) for wall in table.walls] + [("arc", _arc_path(a)) for a in table.arcs]
    shapes.append(("side", through([(0, table.height), (0, 0), (table.width, 0), (table.width, table.height)])))
    for _, data in shapes:
        yield tag("path", d=data, class_="line shadow", stroke_width=2 * WALL_RADIUS + 3, transform=placed((1.5, 3)))
    for kind, data in shapes:
        yield tag("g", path(data, "line steel", 2 * WALL_RADIUS), path(data, "line shine", 1.2), data_part=kind)
