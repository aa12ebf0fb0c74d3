"""Ramps, wireforms and subways, and the switches on them."""

import math
from collections.abc import Iterator

from pymunk import Vec2d

from backbox_host.common.markup import circle, path, placed, tag, through
from backbox_host.machine.keys.values import Point
from backbox_host.machine.layout import Ramp
from backbox_host.simulation.pictures.hardware import screw
from backbox_host.simulation.pictures.painter import Painter
from backbox_host.simulation.playfield.curve import Curve, ramp_sides
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, SAUCER_RADIUS

_DECK = BALL_RADIUS + 2  # half the width of each
_GAUGE = 8.0
_HOOP_PITCH = 60


class Paths(Painter):
    def subways(self) -> Iterator[str]:
        for subway in self.table.subways:
            line = through(Curve(subway).points)
            shapes = [path(line, "line tunnel", 2 * _DECK), path(line, "line sleepers", 2 * _GAUGE)]
            shapes += [circle(subway.points[0], SAUCER_RADIUS + 1, "hole")] * subway.hole
            shapes += [circle(subway.points[-1], SAUCER_RADIUS, "cup")] * (subway.to is None)
            yield self.part("subway", *shapes, name=subway.name)

    def overhead(self) -> Iterator[str]:
        yield from map(self._ramp, self.table.ramps)
        for wireform in self.table.wireforms:
            curve = Curve(wireform)
            hoops = (through(_across(curve, at, _GAUGE + 2)) for at in range(0, int(curve.length), _HOOP_PITCH))
            rails = _rails(curve, 0, _GAUGE)
            shadow = tag("g", path(rails, "line shadow", 3), transform=placed((3, 6)))
            shapes = path("".join(hoops), "line steel", 1.6), path(rails, "line shine", 2.2)
            yield self.part("wireform", shadow, *shapes, name=wireform.name)
        for opto in self.table.optos:
            curve = Curve(self.table.paths[opto.path])
            ends = _across(curve, curve.nearest(opto.at), _DECK + 2)
            beam = path(through(ends), "line wire", 1)
            yield self.part("opto", beam, *(circle(end, 3.5, "lamp-off") for end in ends), switch=opto.switch)

    def _ramp(self, ramp: Ramp) -> str:
        curve, climb = Curve(ramp), math.dist(*ramp.points[:2])
        rails, half = _rails(curve, climb, _DECK), ramp.width / 2 - 9
        chevrons = (through([(x - 7, -half), (x + 5, 0), (x - 7, half)]) for x in range(18, int(climb), 22))
        uphill = placed(ramp.points[0], curve.heading(0).angle_degrees)
        return self.part(
            "ramp",
            tag("g", path(rails, "line shadow", 3), transform=placed((3, 6))),
            path(through(curve.points[1:]), "line deck", 2 * _DECK),
            path(rails, "line rim", 2),
            path(through(ramp_sides(ramp)), "slope"),
            tag("g", path("".join(chevrons), "line chevron", 4), transform=uphill),
            *(screw(end, 3.5) for end in _across(curve, 0, ramp.width / 2)),
            name=ramp.name,
        )


def _across(curve: Curve, along: float, half: float) -> tuple[Point, Point]:
    middle = Vec2d(*curve.place(along))
    aside = (Vec2d(*curve.place(along + 6)) - curve.place(along - 6)).perpendicular_normal() * half
    return middle - aside, middle + aside


def _rails(curve: Curve, start: float, half: float) -> str:
    """Path data for a line on each side, from `start` on."""
    steps = math.ceil((curve.length - start) / 10) or 1
    pairs = [_across(curve, start + (curve.length - start) * step / steps, half) for step in range(steps + 1)]
    return "".join(through(side) for side in zip(*pairs, strict=True))
