"""The parts that stand on the playfield, and the balls."""

import math
from collections.abc import Iterator

from backbox_host.common.markup import circle, escape, label, path, placed, short, tag, through
from backbox_host.machine.keys.values import Point
from backbox_host.machine.kinds.kickbacks import Kickback
from backbox_host.simulation.pictures.hardware import ORIGIN, along, axle, ball, bar, screw, star
from backbox_host.simulation.pictures.painter import Painter
from backbox_host.simulation.playfield import sizes


class Parts(Painter):
    def under_the_balls(self) -> Iterator[str]:
        for draw in (self._rollovers, self._saucers, self._targets, self._posts, self._slingshots, self._bats):
            yield from draw()
        yield from self._bumpers()
        yield from self._kickbacks()

    def over_the_balls(self) -> Iterator[str]:
        yield from self._gates()
        yield from self._spinners()

    def inserts(self) -> Iterator[str]:
        for insert in self._table.inserts:
            colour, radius = self._frame.lights.get(insert.light), insert.radius
            lamp = circle(insert.at, radius * 1.75, "bloom") + circle(insert.at, radius * 1.35, "bloom")
            yield tag(
                "g",
                tag("title", escape(insert.light)),
                circle(insert.at, radius, "window"),
                tag("g", lamp, circle(insert.at, radius, "bulb"), class_="lamp", fill=colour or "none"),
                circle(insert.at, radius, "lens"),
                label(insert.label, insert.at, radius * 1.2, radius * 1.75, "legend"),
                class_="lit" if colour else None,
                data_part="insert",
                data_light=insert.light,
            )

    def balls(self, level: int) -> str:
        """Those below, on or above the playfield. Spare ones are drawn too, hidden, so that script has them to move."""
        frame = self._frame
        places: list[Point | None] = [at for n, at in frame.balls.items() if frame.levels.get(n, 0) == level]
        places += [None] * (0 if level else self._table.balls - len(frame.balls))
        drawn = (
            tag("g", ball(ORIGIN), data_part="ball", transform=placed(at or ORIGIN), display=None if at else "none")
            for at in places
        )
        return tag("g", *drawn, data_level=level, class_="underground" if level < 0 else None)

    def _rollovers(self) -> Iterator[str]:
        for rollover in self._table.rollovers:
            points = rollover.points
            if len(points) == 1:
                radius = max(rollover.radius, 4)
                shapes = circle(points[0], radius + 2, "slot") + path(star(points[0], radius + 1, 8), "button")
            elif len(points) == 2:
                shapes = path(through(points), "line groove", 9) + path(through(points), "line wire", 2.4)
            else:
                shapes = path(through(points) + "Z", "zone")
            yield self._part("rollover", shapes, switch=rollover.switch)

    def _saucers(self) -> Iterator[str]:
        radius = sizes.SAUCER_RADIUS
        for saucer in self._table.saucers:
            yield self._part(
                "saucer",
                circle(ORIGIN, radius + 6, "collar"),
                circle(ORIGIN, radius, "cup"),
                path(through([(-11, -5), (-11, 5)]), "line steel kicks", 4),
                switch=saucer.switch,
                coil=saucer.coil,
                transform=placed(saucer.at, saucer.eject_deg),
            )

    def _targets(self) -> Iterator[str]:
        for target in self._table.targets:
            transform, half = along(target.points)
            face = bar(half + 1, 5, "slot") + bar(half, 3.5, "face")
            yield self._part("target", face, switch=target.switch, transform=transform)
        for drop in self._table.drop_targets:
            transform, half = along(drop.points)
            face = tag("g", bar(half, 4, "tile"), circle(ORIGIN, 2.6, "spot"), class_="drops")
            slot = bar(half + 1, 5, "slot kicks")
            yield self._part("drop target", slot, face, switch=drop.switch, coil=drop.coil, transform=transform)

    def _posts(self) -> Iterator[str]:
        for post in self._table.posts:
            x, y = post.at
            shapes = circle((x + 1.5, y + 3), post.radius + 1, "shade") + circle(post.at, post.radius, "ring")
            yield self._part("post", shapes, circle(post.at, post.radius * 0.66, "spot"), screw(post.at, 2))

    def _slingshots(self) -> Iterator[str]:
        for sling in self._table.slingshots:
            kicker, outline = self._machine.kickers[sling.kicker], through(sling.points) + "Z"
            x, y = (sum(point[axis] for point in sling.points) / 3 for axis in (0, 1))
            yield self._part(
                "slingshot",
                tag("g", path(outline, "line shadow", 2 * sizes.RUBBER_RADIUS + 3), transform=placed((1.5, 3))),
                path(outline, "line rubber", 2 * sizes.RUBBER_RADIUS),
                path(through(sling.points[:2]), "line rubber kicks", 2 * sizes.RUBBER_RADIUS),
                path(outline, "cover", 4),
                path(star((x, y), 9, 5), "emblem"),
                *(screw(point, 3) for point in sling.points),
                name=sling.kicker,
                switch=kicker.switch,
                coil=kicker.coil,
            )

    def _bumpers(self) -> Iterator[str]:
        for bumper in self._table.bumpers:
            kicker, radius = self._machine.kickers[bumper.kicker], bumper.radius
            points = self._machine.switches[kicker.switch].points
            yield self._part(
                "bumper",
                circle(ORIGIN, radius * 1.4, "flash"),
                circle((2, 4), radius + 2, "shade"),
                circle(ORIGIN, radius, "skirt"),
                circle(ORIGIN, radius * 0.86, "cap"),
                path(star(ORIGIN, radius * 0.8, 12, 0.72), "emblem"),
                circle(ORIGIN, radius * 0.5, "hub"),
                label(str(points or ""), ORIGIN, radius * 0.45, radius * 0.92, "value"),
                name=bumper.kicker,
                switch=kicker.switch,
                coil=kicker.coil,
                transform=placed(bumper.at),
            )

    def _kickbacks(self) -> Iterator[str]:
        for arm in self._table.kickbacks:
            kickback = self._machine.devices(Kickback)[arm.kickback]
            yield self._part(
                "kickback",
                path(through([(-6, 0), (12, 0)]), "line groove", 9),
                path(through([(-6, 0), (12, 0)]), "line wire", 2.4),
                tag("rect", x=-52, y=-9, width=24, height=18, rx=3, class_="coil"),
                path(through([(-30, 0), (-19, 0)]), "line steel kicks", 5),
                path(through([(-18, -6), (-18, 6)]), "line rubber kicks", 5),
                name=arm.kickback,
                switch=kickback.switch,
                coil=kickback.coil,
                transform=placed(arm.at, arm.deg),
            )

    def _bats(self) -> Iterator[str]:
        for index, bat in enumerate(self._table.flippers):
            flipper = self._machine.flippers.get(bat.flipper)
            degrees = self._frame.bats_deg[index] if index < len(self._frame.bats_deg) else bat.rest_deg
            shapes = (
                path(_taper(bat.length, 1.5), "shade"),
                path(_taper(bat.length, 0), "band"),
                path(_taper(bat.length, -3), "bat"),
                screw(ORIGIN, 3.5),
            )
            swung = tag("g", *shapes, data_bat=index, transform=f"rotate({short(degrees)})")
            eos, coil = (flipper.eos, flipper.coil) if flipper else (None, None)
            name = bat.flipper or bat.side
            yield self._part("flipper", swung, name=name, switch=eos, coil=coil, transform=placed(bat.pivot))

    def _gates(self) -> Iterator[str]:
        for gate in self._table.gates:
            transform, half = along(gate.points)
            (x0, y0), (x1, y1) = gate.points
            side = math.copysign(8, math.sin(math.radians(gate.pass_deg) - math.atan2(y1 - y0, x1 - x0)))
            flap = through([(-half * 0.6, 0), (-half * 0.45, side), (half * 0.45, side), (half * 0.6, 0)])
            yield self._part("gate", path(flap, "line wire", 1.6), axle(half), transform=transform)

    def _spinners(self) -> Iterator[str]:
        for index, plate in enumerate(self._table.spinners):
            transform, half = along(plate.points)
            turns = self._frame.plates_turns[index] if index < len(self._frame.plates_turns) else 0
            depth = 0.35 + 0.65 * abs(math.sin(math.tau * turns))  # as in frame.js; never too thin to see
            face = bar(half * 0.75, 14, "vane") + path(star(ORIGIN, min(11, half * 0.6), 5), "spot")
            turned = tag("g", face, data_plate=index, transform=f"scale(1 {short(depth)})")
            switch = self._machine.spinners[plate.spinner].switch
            yield self._part("spinner", axle(half), turned, name=plate.spinner, switch=switch, transform=transform)


def _taper(length: float, grow: float) -> str:
    """A bat along the x axis: two circles and their tangents, `grow` larger all round than the real one."""
    base, tip = sizes.BAT_BASE_RADIUS + grow, sizes.BAT_TIP_RADIUS + grow
    x = (base - tip) / length
    y = math.sqrt(1 - x * x)
    return (
        f"M{base * x:.2f} {-base * y:.2f}L{length + tip * x:.2f} {-tip * y:.2f}"
        f"A{tip} {tip} 0 0 1 {length + tip * x:.2f} {tip * y:.2f}L{base * x:.2f} {base * y:.2f}"
        f"A{base} {base} 0 1 1 {base * x:.2f} {-base * y:.2f}Z"
    )
