"""Things that a ball hits: slingshots, bumpers, kickbacks, targets, drop targets and spinners."""

import math

import pymunk
from pymunk import Vec2d

from backbox_host.machine import layout
from backbox_host.machine.keys.values import Point
from backbox_host.machine.kinds.kickbacks import Kickback
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, RUBBER_RADIUS, WALL_RADIUS
from backbox_host.simulation.playfield.spinner_plates import make_plate
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import add_post, add_wall

_TRAVEL = 2.0  # how far a ball pushes a leaf switch before it meets what is behind it
_KICK_REACH = 12.0
LEAF_MS = 12
GENTLEST_HIT = 120.0  # millimetres a second
LEAST_RESET_FORCE = 0.6
_KICKBACK_SWITCH_RADIUS = 3.0
_KICKBACK_REACH = 30.0  # to the centre of a ball


def away_from(points: tuple[Point, ...], ball: Ball) -> Vec2d:
    """From the nearest place on a point or a segment to the ball's centre."""
    start, end, centre = Vec2d(*points[0]), Vec2d(*points[-1]), Vec2d(ball.x, ball.y)
    along = end - start
    share = min(1.0, max(0.0, (centre - start).dot(along) / along.dot(along))) if start != end else 0.0
    return centre - (start + along * share)


def _is_hit(points: tuple[Point, ...], ball: Ball | None, entered: bool) -> bool:
    """Whether the ball came at it, rather than rolling along it. It may have bounced within the step already."""
    return (
        ball is not None
        and entered
        and abs(ball.body.velocity.dot(away_from(points, ball).normalized())) > GENTLEST_HIT
    )


def add_kicker(stage: Stage, part: layout.Slingshot | layout.Bumper) -> None:
    kicker = stage.machine.kickers[part.kicker]
    face: tuple[Point, ...]
    if isinstance(part, layout.Bumper):
        face, radius = (part.at,), part.radius
        add_post(stage.space, part.at, radius, 0.4)
    else:
        face, radius = part.points[:2], RUBBER_RADIUS
        add_wall(stage.space, [*part.points, part.points[0]], 0.55, radius)

    def in_front(ball: Ball) -> bool:
        if isinstance(part, layout.Bumper):
            return True
        start, end, back = (Vec2d(*point) for point in part.points)
        away = away_from(face, ball).normalized()
        return abs(away.dot((end - start).normalized())) < 0.2 and away.dot(back - start) < 0

    def touched(ball: Ball | None, entered: bool) -> None:
        if ball and _is_hit(face, ball, entered) and in_front(ball):
            stage.tap_switch(kicker.switch, LEAF_MS)

    def fired(on: bool) -> None:
        for ball in stage.balls if on else ():
            away = away_from(face, ball)
            if away.length < radius + BALL_RADIUS + _KICK_REACH and in_front(ball):
                outwards, velocity = away.normalized(), ball.body.velocity
                speed = part.speed * stage.strengths[kicker.coil] * stage.random.uniform(0.85, 1.15)
                ball.body.velocity = velocity + outwards * max(0, speed - velocity.dot(outwards))

    stage.add_sensor(face, radius + _TRAVEL, touched)
    stage.coil_handlers[kicker.coil].append(fired)


def add_kickback(stage: Stage, part: layout.KickbackArm) -> None:
    kickback = stage.machine.devices(Kickback)[part.kickback]

    def fired(on: bool) -> None:
        for ball in stage.balls if on else ():
            if math.dist((ball.x, ball.y), part.at) < _KICKBACK_REACH:
                speed = part.speed * stage.strengths[kickback.coil] * stage.random.uniform(0.92, 1.08)
                ball.body.velocity = Vec2d(speed, 0).rotated_degrees(part.deg)

    stage.add_switch_sensor([part.at], _KICKBACK_SWITCH_RADIUS, kickback.switch)
    stage.coil_handlers[kickback.coil].append(fired)


class BallTrap:
    """Wedges the next ball that the kicker kicks. Its next pulse frees the ball, unless it is there `for_good`."""

    def __init__(self, stage: Stage, table: layout.Layout, kicker: str, for_good: bool) -> None:
        places = {row.kicker: row.at for row in table.bumpers} | {row.kicker: row.points[0] for row in table.slingshots}
        self._stage, self._at, self._for_good = stage, places.get(kicker, (0, 0)), for_good
        self._is_set = True
        self._ball: int | None = None
        stage.coil_handlers[stage.machine.kickers[kicker].coil].append(self._fired)

    def _fired(self, on: bool) -> None:
        stage = self._stage
        if on and self._is_set and stage.balls:
            ball = min(stage.balls, key=lambda ball: math.dist((ball.x, ball.y), self._at))
            self._is_set, self._ball = False, ball.number
            stage.remove_ball(ball, (ball.x, ball.y))
        elif on and self._ball is not None and not self._for_good:
            self.clear()

    def clear(self) -> None:
        if self._ball is not None:
            self._stage.add_ball(self._ball, self._stage.parked[self._ball], (50, 0))
        self._is_set, self._ball = False, None


def add_target(stage: Stage, part: layout.Target) -> None:
    def touched(ball: Ball | None, entered: bool) -> None:
        if _is_hit(part.points, ball, entered):
            stage.tap_switch(part.switch, LEAF_MS)

    add_wall(stage.space, part.points, 0.5)
    stage.add_sensor(part.points, WALL_RADIUS + _TRAVEL, touched)


class DropTarget:
    _FALL_MS = 25

    def __init__(self, stage: Stage, part: layout.DropTarget) -> None:
        self._stage, self.part = stage, part
        (self._shape,) = add_wall(stage.space, part.points, 0.3)
        stage.add_sensor(part.points, WALL_RADIUS + _TRAVEL, self._touched)
        stage.on_pulse(part.coil, lambda force: self.lift() if force >= LEAST_RESET_FORCE else None)
        for bank in stage.machine.drop_targets.values():
            if coil := (bank.knock_down or {}).get(part.switch):
                stage.on_pulse(coil, lambda force: self._fall() if force >= LEAST_RESET_FORCE else None)

    def _touched(self, ball: Ball | None, entered: bool) -> None:
        if _is_hit(self.part.points, ball, entered):
            self._fall()

    def _fall(self) -> None:
        if self.part.switch not in self._stage.active:
            self._stage.later(self._FALL_MS, lambda: self.move(True))

    def lift(self) -> None:
        self.move(False)

    def move(self, down: bool) -> None:
        self._shape.filter = pymunk.ShapeFilter(mask=0) if down else pymunk.ShapeFilter()
        self._stage.set_switch(self.part.switch, down)


class Spinner:
    def __init__(self, stage: Stage, part: layout.Plate) -> None:
        spinner = stage.machine.spinners[part.spinner]
        self.name = part.spinner
        self._stage = stage
        self._switches = (spinner.switch, spinner.second_switch)
        self.plate = make_plate(part.model, spinner.second_switch is not None)
        self._through = (Vec2d(*part.points[0]) - part.points[1]).perpendicular_normal()
        self._sensor = stage.add_sensor(part.points, 0, self._touched)
        self._inside = 0

    def _touched(self, ball: Ball | None, entered: bool) -> None:
        self._inside += 1 if entered else -1
        if ball and entered:
            self.plate.push(ball.body.velocity.dot(self._through))

    def step(self, start_us: int, step_us: int) -> None:
        stage = self._stage
        if self._inside:
            for ball in stage.balls:
                if ball.number in stage.sensors.inside(self._sensor):
                    self.plate.push(ball.body.velocity.dot(self._through))
        for fraction, sensor, active in self.plate.step(step_us / 1e6):
            stage.now_us = start_us + int(fraction * (step_us - 1))
            stage.set_switch(self._switches[sensor], active)
