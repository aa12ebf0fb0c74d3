"""The mechanisms. Each is a group whose data attributes name what lights or moves it; `frame.js` lists them."""

import math
from collections.abc import Iterator

from backbox_host.machines.layout import Layout
from backbox_host.machines.model import MachineFile
from backbox_host.pictures.board import APRON
from backbox_host.pictures.markup import circle, escape, label, path, placed, short, tag, through
from backbox_host.playfield import sizes
from backbox_host.playfield.frame import Frame
from backbox_host.schema.keys import Point

_ORIGIN = (0.0, 0.0)


class Parts:
    """Draws the parts of `table` as they are in `frame`."""

    def __init__(self, machine: MachineFile, table: Layout, frame: Frame) -> None:
        self._machine, self._table, self._frame = machine, table, frame

    def under_the_balls(self) -> Iterator[str]:
        for draw in (self._rollovers, self._saucers, self._targets, self._posts, self._slingshots, self._bats):
            yield from draw()
        yield from self._bumpers()

    def over_the_balls(self) -> Iterator[str]:
        yield from self._gates()
        yield from self._spinners()
        yield from self._apron()
        yield self._plunger()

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

    def balls(self) -> str:
        """Spare balls are drawn too, hidden, so that script has them to move."""
        places: list[Point | None] = [*self._frame.balls.values()]
        places += [None] * (self._table.balls - len(places))
        drawn = (
            tag("g", _ball(_ORIGIN), data_part="ball", transform=placed(at or _ORIGIN), display=None if at else "none")
            for at in places
        )
        return tag("g", *drawn)

    def _part(
        self,
        kind: str,
        *shapes: str,
        name: str | None = None,
        switch: str | None = None,
        coil: str | None = None,
        transform: str | None = None,
    ) -> str:
        states = ["active"] * (switch in self._frame.switches) + ["firing"] * (coil in self._frame.coils)
        names = ", ".join(filter(None, (name, switch, coil)))
        return tag(
            "g",
            tag("title", escape(f"{kind}: {names}" if names else kind)),
            *shapes,
            class_=" ".join(states) or None,
            data_part=kind,
            data_switch=switch,
            data_coil=coil,
            transform=transform,
        )

    def _rollovers(self) -> Iterator[str]:
        for rollover in self._table.rollovers:
            points = rollover.points
            if len(points) == 1:
                radius = max(rollover.radius, 4)
                shapes = circle(points[0], radius + 2, "slot") + path(_star(points[0], radius + 1, 8), "button")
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
                circle(_ORIGIN, radius + 6, "collar"),
                circle(_ORIGIN, radius, "cup"),
                path(through([(-11, -5), (-11, 5)]), "line steel kicks", 4),
                switch=saucer.switch,
                coil=saucer.coil,
                transform=placed(saucer.at, saucer.eject_deg),
            )

    def _targets(self) -> Iterator[str]:
        for target in self._table.targets:
            transform, half = _along(target.points)
            face = _bar(half + 1, 5, "slot") + _bar(half, 3.5, "face")
            yield self._part("target", face, switch=target.switch, transform=transform)
        for drop in self._table.drop_targets:
            transform, half = _along(drop.points)
            face = tag("g", _bar(half, 4, "tile"), circle(_ORIGIN, 2.6, "spot"), class_="drops")
            slot = _bar(half + 1, 5, "slot kicks")
            yield self._part("drop target", slot, face, switch=drop.switch, coil=drop.coil, transform=transform)

    def _posts(self) -> Iterator[str]:
        for post in self._table.posts:
            x, y = post.at
            shapes = circle((x + 1.5, y + 3), post.radius + 1, "shade") + circle(post.at, post.radius, "ring")
            yield self._part("post", shapes, circle(post.at, post.radius * 0.66, "spot"), _screw(post.at, 2))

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
                path(_star((x, y), 9, 5), "emblem"),
                *(_screw(point, 3) for point in sling.points),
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
                circle(_ORIGIN, radius * 1.4, "flash"),
                circle((2, 4), radius + 2, "shade"),
                circle(_ORIGIN, radius, "skirt"),
                circle(_ORIGIN, radius * 0.86, "cap"),
                path(_star(_ORIGIN, radius * 0.8, 12, 0.72), "emblem"),
                circle(_ORIGIN, radius * 0.5, "hub"),
                label(str(points or ""), _ORIGIN, radius * 0.45, radius * 0.92, "value"),
                name=bumper.kicker,
                switch=kicker.switch,
                coil=kicker.coil,
                transform=placed(bumper.at),
            )

    def _bats(self) -> Iterator[str]:
        for index, bat in enumerate(self._table.flippers):
            flipper = self._machine.flippers[bat.flipper]
            degrees = self._frame.bats_deg[index] if index < len(self._frame.bats_deg) else bat.rest_deg
            shapes = (
                path(_taper(bat.length, 1.5), "shade"),
                path(_taper(bat.length, 0), "band"),
                path(_taper(bat.length, -3), "bat"),
                _screw(_ORIGIN, 3.5),
            )
            swung = tag("g", *shapes, data_bat=index, transform=f"rotate({short(degrees)})")
            yield self._part(
                "flipper", swung, name=bat.flipper, switch=flipper.eos, coil=flipper.coil, transform=placed(bat.pivot)
            )

    def _gates(self) -> Iterator[str]:
        for gate in self._table.gates:
            transform, half = _along(gate.points)
            (x0, y0), (x1, y1) = gate.points
            side = math.copysign(8, math.sin(math.radians(gate.pass_deg) - math.atan2(y1 - y0, x1 - x0)))
            flap = through([(-half * 0.6, 0), (-half * 0.45, side), (half * 0.45, side), (half * 0.6, 0)])
            yield self._part("gate", path(flap, "line wire", 1.6), _axle(half), transform=transform)

    def _spinners(self) -> Iterator[str]:
        for index, plate in enumerate(self._table.spinners):
            transform, half = _along(plate.points)
            turns = self._frame.plates_turns[index] if index < len(self._frame.plates_turns) else 0
            depth = 0.35 + 0.65 * abs(math.sin(math.tau * turns))  # as in frame.js; never too thin to see
            face = _bar(half * 0.75, 14, "vane") + path(_star(_ORIGIN, min(11, half * 0.6), 5), "spot")
            turned = tag("g", face, data_plate=index, transform=f"scale(1 {short(depth)})")
            switch = self._machine.spinners[plate.spinner].switch
            yield self._part("spinner", _axle(half), turned, name=plate.spinner, switch=switch, transform=transform)

    def _apron(self) -> Iterator[str]:
        table, trough = self._table, self._table.trough
        yield tag("rect", y=table.height - 0.5, width=table.width, height=APRON, class_="apron")
        yield path(through([(12, table.height + APRON - 10), (table.width - 12, table.height + APRON - 10)]), "trim")
        if trough is None:
            return
        seats = [*reversed(trough.switches), *filter(None, [trough.jam_switch])]
        pitch = 2 * sizes.BALL_RADIUS + 7
        half = pitch * len(seats) / 2
        drawn = [_bar(half + 5, 20, "slot kicks", 20)]
        for index, switch in enumerate(seats):
            at = (pitch * (index + 0.5) - half, 0)
            number = "JAM" if switch == trough.jam_switch else str(len(trough.switches) - index)
            seat = circle(at, sizes.BALL_RADIUS, "seat") + label(number, at, 12, 21, "legend")
            drawn.append(self._part("seat", seat, tag("g", _ball(at), class_="held"), switch=switch))
        scale = min(1, table.width * 0.7 / (2 * half))
        transform = f"{placed((table.width / 2, table.height + 36))} scale({short(scale)})"
        yield self._part("trough", *drawn, coil=trough.coil, transform=transform)

    def _plunger(self) -> str:
        plunger, tip = self._table.plunger, sizes.BALL_RADIUS + 1
        end = min(self._table.height + APRON - 30 - plunger.at[1], 130)
        turns = [(6 * (-1) ** step, tip + 9 + (end - tip - 18) * step / 18) for step in range(19)]
        return self._part(
            "plunger",
            path(through([(0, tip + 12), (0, end)]), "line groove", 20),
            path(through([(0, tip + 4), (0, end)]), "line steel", 5),
            path(through(turns), "line wire kicks", 1.5),
            tag("rect", x=-7, y=tip, width=14, height=8, rx=3, class_="ring"),
            circle((0, end), 11, "face"),
            switch=plunger.switch,
            coil=plunger.coil,
            transform=placed(plunger.at),
        )


def _along(points: tuple[Point, ...]) -> tuple[str, float]:
    """The transform that lays the x axis along a segment, from its middle, and half the segment's length."""
    (x0, y0), (x1, y1) = points
    return placed(((x0 + x1) / 2, (y0 + y1) / 2), math.degrees(math.atan2(y1 - y0, x1 - x0))), math.dist(*points) / 2


def _bar(half_x: float, half_y: float, class_: str, corner: float = 2) -> str:
    return tag("rect", x=-half_x, y=-half_y, width=2 * half_x, height=2 * half_y, rx=corner, class_=class_)


def _screw(at: Point, radius: float) -> str:
    return circle(at, radius, "chrome")


def _axle(half: float) -> str:
    return path(through([(-half, 0), (half, 0)]), "line steel", 2.5) + _screw((-half, 0), 4) + _screw((half, 0), 4)


def _ball(at: Point) -> str:
    return circle((at[0] + 2, at[1] + 3.5), sizes.BALL_RADIUS, "shade") + circle(at, sizes.BALL_RADIUS, "chrome")


def _star(at: Point, radius: float, tips: int, waist: float = 0.45) -> str:
    corners = ((radius * (waist if step % 2 else 1), math.pi * step / tips) for step in range(2 * tips))
    return through((at[0] + r * math.sin(a), at[1] - r * math.cos(a)) for r, a in corners) + "Z"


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
