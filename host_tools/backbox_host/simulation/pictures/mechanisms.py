"""Magnets, up-posts, servos, motors, locks and diverters."""

import math
from collections.abc import Iterator

from pymunk import Vec2d

from backbox_host.common.markup import circle, path, placed, tag, through
from backbox_host.machine.kinds.diverters import Diverter
from backbox_host.machine.kinds.magnets import Magnet
from backbox_host.machine.kinds.motors import Motor
from backbox_host.machine.kinds.servos import Servo
from backbox_host.machine.kinds.up_posts import UpPost
from backbox_host.machine.layout import seats_of
from backbox_host.machine.layout_mechanisms import Carriage, Subway
from backbox_host.simulation.pictures.hardware import ORIGIN, along, bar, screw
from backbox_host.simulation.pictures.painter import Painter
from backbox_host.simulation.playfield.curve import Curve
from backbox_host.simulation.playfield.motors import shaft_stops, travel_at
from backbox_host.simulation.playfield.sizes import ARM_RADIUS, BALL_RADIUS, SEAT_PITCH

_HIDDEN, _SHOWN = (0, 0, 0, 0), (0, 0, 0, 1)
_BLADE = 34.0
_BLADE_SWING_DEG = 50


class Mechanisms(Painter):
    def in_the_playfield(self) -> Iterator[str]:
        for core in self._table.magnets:
            field = (circle(ORIGIN, core.reach * share, "field") for share in (1, 0.75, 0.5))
            yield self._part(
                "magnet",
                self._mover(core.magnet, _HIDDEN, _SHOWN, *field),
                circle(ORIGIN, 16, "coil"),
                circle(ORIGIN, 11, "tray"),
                path("M-4.5 5V-1A4.5 4.5 0 0 1 4.5 -1V5", "line blade", 3.5),
                name=core.magnet,
                coil=self._machine.devices(Magnet)[core.magnet].coil,
                transform=placed(core.at),
            )

    def on_the_playfield(self) -> Iterator[str]:
        for post in self._table.up_posts:
            raised = circle((1.5, 3), post.radius + 2, "shade"), circle(ORIGIN, post.radius + 1, "tile")
            yield self._part(
                "up post",
                circle(ORIGIN, post.radius + 1, "tray"),
                self._mover(post.up_post, _HIDDEN, _SHOWN, *raised, screw(ORIGIN, post.radius / 2)),
                name=post.up_post,
                coil=self._machine.devices(UpPost)[post.up_post].coil,
                transform=placed(post.at),
            )
        for arm in self._table.servos:
            servo, line = self._machine.devices(Servo)[arm.servo], through([ORIGIN, (arm.length, 0)])
            shapes = path(line, "line hazard", 2 * ARM_RADIUS + 1), path(line, "line stripes", 2 * ARM_RADIUS + 1)
            poses = (0, 0, arm.from_deg, 1), (0, 0, arm.to_deg, 1)
            swung = self._mover(arm.servo, *poses, *shapes, rest=servo.positions[servo.rest])
            yield self._part("servo", swung, screw(ORIGIN, 5), name=arm.servo, transform=placed(arm.pivot))
        yield from (self._motor(carriage) for carriage in self._table.motors if carriage.switch)

    def overhead(self) -> Iterator[str]:
        yield from self._locks()
        yield from (self._motor(carriage) for carriage in self._table.motors if not carriage.switch)
        yield from self._diverters()

    def _motor(self, carriage: Carriage) -> str:
        motor = self._machine.devices(Motor)[carriage.motor]
        transform, half = along(carriage.points)
        if carriage.switch:
            load = self._part("moving target", bar(carriage.length / 2, 3.5, "face"), switch=carriage.switch)
            track, aside = bar(half + carriage.length / 2 + 2, 5, "slot"), -9.0
        else:
            load = bar(BALL_RADIUS + 2, BALL_RADIUS + 2, "tile", 4) + circle(ORIGIN, BALL_RADIUS - 1, "seat")
            track, aside = bar(half + BALL_RADIUS + 5, BALL_RADIUS + 5, "tray", 5), -BALL_RADIUS - 5
        travels = {name: travel_at(motor, shaft) for name, shaft in shaft_stops(motor).items()}
        limits = (
            self._part("limit switch", circle((half * (2 * travels[name] - 1), aside), 3.5, "lamp-off"), switch=switch)
            for name, switch in motor.positions.items()
        )
        return self._part(
            "motor",
            track,
            path(through([(-half, 0), (half, 0)]), "line steel kicks", 2),
            *limits,
            self._mover(carriage.motor, (-half, 0, 0, 1), (half, 0, 0, 1), load, rest=travels[motor.rest]),
            name=carriage.motor,
            coil=motor.coil,
            transform=transform,
        )

    def _locks(self) -> Iterator[str]:
        for lock in self._table.locks:
            device = self._machine.ball_devices[lock.device]
            switches = seats_of(device.switches, device.entrance_switch, device.capacity)
            seats = (
                self._part("seat", circle((-SEAT_PITCH * index, 0), BALL_RADIUS - 1, "cup"), switch=switch)
                for index, switch in enumerate(switches)
            )
            half, room = SEAT_PITCH * (len(switches) - 1) / 2, BALL_RADIUS + 5
            tray = tag("g", bar(half + room, room, "tray", 8), transform=placed((-half, 0)))
            stop = path(through([(room, -8), (room, 8)]), "line blade kicks", 5) if device.coil else ""
            transform = placed(lock.at, lock.eject_deg)
            yield self._part("lock", tray, *seats, stop, name=lock.device, coil=device.coil, transform=transform)

    def _diverters(self) -> Iterator[str]:
        """A blade lies along the far side of its path, and swings across towards the branch."""
        paths, locks = self._table.paths, {lock.device: lock.at for lock in self._table.locks}
        for blade in self._table.diverters:
            curve = Curve(paths[blade.path])
            place, ahead = Vec2d(*curve.place(fork := curve.nearest(blade.at))), curve.heading(fork)
            branch = Curve(paths[blade.to]).place(_BLADE) if blade.to in paths else locks[blade.to]
            side = math.copysign(1, ahead.cross(Vec2d(*branch) - place))
            hinge = (0, -side * (BALL_RADIUS + 3))
            shapes = path(through([ORIGIN, (_BLADE, 0)]), "line blade", 5), screw(ORIGIN, 4.5)
            drawn = self._part(
                "diverter",
                self._mover(blade.diverter, (*hinge, 0, 1), (*hinge, side * _BLADE_SWING_DEG, 1), *shapes),
                circle(hinge, 3, "coil"),
                name=blade.diverter,
                coil=self._machine.devices(Diverter)[blade.diverter].coil,
                transform=placed(place, ahead.angle_degrees),
            )
            yield tag("g", drawn, class_="underground") if isinstance(paths[blade.path], Subway) else drawn
