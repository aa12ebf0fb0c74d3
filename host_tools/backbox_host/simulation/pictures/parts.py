"""The parts that belong to no device, and the balls."""

import math
from collections.abc import Iterator

from backbox_host.common.markup import circle, path, placed, tag, through
from backbox_host.machine.keys.values import Point
from backbox_host.simulation.pictures.hardware import ORIGIN, along, axle, ball, screw
from backbox_host.simulation.pictures.painter import Painter


class Parts(Painter):
    def balls(self, level: int) -> str:
        """Those below, on or above the playfield. Spare ones are drawn too, hidden, so that script has them to move."""
        frame = self.frame
        places: list[Point | None] = [at for n, at in frame.balls.items() if frame.levels.get(n, 0) == level]
        places += [None] * (0 if level else self.table.balls - len(frame.balls))
        drawn = (
            tag("g", ball(ORIGIN), data_part="ball", transform=placed(at or ORIGIN), display=None if at else "none")
            for at in places
        )
        return tag("g", *drawn, data_level=level, class_="underground" if level < 0 else None)

    def posts(self) -> Iterator[str]:
        for post in self.table.posts:
            x, y = post.at
            shapes = circle((x + 1.5, y + 3), post.radius + 1, "shade") + circle(post.at, post.radius, "ring")
            yield self.part("post", shapes, circle(post.at, post.radius * 0.66, "spot"), screw(post.at, 2))

    def gates(self) -> Iterator[str]:
        for gate in self.table.gates:
            transform, half = along(gate.points)
            (x0, y0), (x1, y1) = gate.points
            side = math.copysign(8, math.sin(math.radians(gate.pass_deg) - math.atan2(y1 - y0, x1 - x0)))
            flap = through([(-half * 0.6, 0), (-half * 0.45, side), (half * 0.45, side), (half * 0.6, 0)])
            yield self.part("gate", path(flap, "line wire", 1.6), axle(half), transform=transform)
