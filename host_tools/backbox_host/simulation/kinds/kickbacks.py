"""Kickbacks, which send a ball back up an outlane."""

import math
from collections.abc import Iterator

from pymunk import Vec2d

from backbox_host.common.markup import path, placed, tag, through
from backbox_host.machine.keys.values import Point
from backbox_host.machine.kinds import kickbacks
from backbox_host.machine.layout import Layout
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield.sizes import BALL_RADIUS
from backbox_host.simulation.playfield.stage import Stage

_KICKBACK_SWITCH_RADIUS = 3.0
_KICKBACK_REACH = 30.0  # to the centre of a ball


class SimulatedKickbacks(SimulatedKind):
    ORDER = 30

    def on_table(self, table: Layout) -> None:
        for arm in table.parts(kickbacks.KickbackArm):
            _add_kickback(self.stage, arm)

    @classmethod
    def frees_a_ball(cls, table: Layout, at: Point) -> bool:
        return any(math.dist(at, arm.at) < 2 * BALL_RADIUS for arm in table.parts(kickbacks.KickbackArm))

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for arm in painter.table.parts(kickbacks.KickbackArm):
            kickback = painter.machine.devices(kickbacks.Kickback)[arm.kickback]
            svg = painter.part(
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
            yield Layer.STANDING, svg


def _add_kickback(stage: Stage, part: kickbacks.KickbackArm) -> None:
    kickback = stage.machine.devices(kickbacks.Kickback)[part.kickback]

    def fired(on: bool) -> None:
        for ball in stage.balls if on else ():
            if math.dist((ball.x, ball.y), part.at) < _KICKBACK_REACH:
                speed = part.speed * stage.strengths[kickback.coil] * stage.random.uniform(0.92, 1.08)
                ball.body.velocity = Vec2d(speed, 0).rotated_degrees(part.deg)

    stage.add_switch_sensor([part.at], _KICKBACK_SWITCH_RADIUS, kickback.switch)
    stage.coil_handlers[kickback.coil].append(fired)
