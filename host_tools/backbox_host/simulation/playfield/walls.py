"""The parts of a table that only get in the ball's way."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import pymunk

from backbox_host.machine.keys.values import Point
from backbox_host.machine.layout import Arc, Gate, Layout
from backbox_host.simulation.playfield.ball import BALL_COLLISION, ONLY_BALLS
from backbox_host.simulation.playfield.sizes import WALL_RADIUS

_ARC_STEP_DEG = 3
_FRICTION = 0.05
_FIRST_GATE_COLLISION = 1000


def add_wall(
    space: pymunk.Space, points: Sequence[Point], bounce: float, radius: float = WALL_RADIUS
) -> list[pymunk.Segment]:
    segments = [pymunk.Segment(space.static_body, start, end, radius) for start, end in pairwise(points)]
    for segment in segments:
        segment.elasticity, segment.friction, segment.filter = bounce, _FRICTION, ONLY_BALLS
    space.add(*segments)
    return segments


def add_post(space: pymunk.Space, at: Point, radius: float, bounce: float) -> pymunk.Circle:
    post = pymunk.Circle(space.static_body, radius, at)
    post.elasticity, post.friction, post.filter = bounce, _FRICTION, ONLY_BALLS
    space.add(post)
    return post


def add_bar(space: pymunk.Space, ends: tuple[Point, Point], radius: float) -> tuple[pymunk.Body, pymunk.Segment]:
    """It is slow beside a ball, so it is put in each new place and given no speed."""
    body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    bar = pymunk.Segment(body, *ends, radius)
    bar.elasticity, bar.filter = 0.4, ONLY_BALLS
    space.add(body, bar)
    return body, bar


def direction(degrees: float) -> pymunk.Vec2d:
    return pymunk.Vec2d(1, 0).rotated_degrees(degrees)


def arc_points(arc: Arc) -> list[Point]:
    sweep = (arc.to_deg - arc.from_deg) % 360 or 360
    pieces = math.ceil(sweep / _ARC_STEP_DEG)
    return [direction(arc.from_deg + sweep * n / pieces) * arc.radius + arc.centre for n in range(pieces + 1)]


def way_through(gate: Gate) -> pymunk.Vec2d:
    across = (pymunk.Vec2d(*gate.points[1]) - gate.points[0]).perpendicular()
    return across if across.dot(direction(gate.pass_deg)) > 0 else -across


def _add_gate(space: pymunk.Space, gate: Gate, collision_type: int) -> None:
    start, onwards = pymunk.Vec2d(*gate.points[0]), way_through(gate)

    def touched(arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: Any) -> None:
        # The side that the ball first touches from decides, until it is clear of the gate.
        if (arbiter.bodies[0].position - start).dot(onwards) < 0:
            arbiter.process_collision = False

    add_wall(space, gate.points, gate.bounce)[0].collision_type = collision_type
    space.on_collision(BALL_COLLISION, collision_type, begin=touched)


def add_walls(space: pymunk.Space, table: Layout) -> None:
    width, height = table.width, table.height
    add_wall(space, [(0, height), (0, 0), (width, 0), (width, height)], 0.3)
    for wall in table.walls:
        add_wall(space, wall.points, wall.bounce)
    for arc in table.arcs:
        add_wall(space, arc_points(arc), arc.bounce)
    for post in table.posts:
        add_post(space, post.at, post.radius, post.bounce)
    for collision_type, gate in enumerate(table.gates, _FIRST_GATE_COLLISION):
        _add_gate(space, gate, collision_type)
