"""Whether a ball has hit a leaf switch, as on a target or a slingshot."""

from pymunk import Vec2d

from backbox_host.machine.keys.values import Point
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.stage import Stage

LEAF_TRAVEL = 2.0  # how far a ball pushes a leaf switch before it meets what is behind it
LEAF_MS = 12
GENTLEST_HIT = 120.0  # millimetres a second


def away_from(points: tuple[Point, ...], ball: Ball) -> Vec2d:
    """From the nearest place on a point or a segment to the ball's centre."""
    start, end, centre = Vec2d(*points[0]), Vec2d(*points[-1]), Vec2d(ball.x, ball.y)
    along = end - start
    share = min(1.0, max(0.0, (centre - start).dot(along) / along.dot(along))) if start != end else 0.0
    return centre - (start + along * share)


def is_hit(points: tuple[Point, ...], ball: Ball | None, entered: bool) -> bool:
    """Whether the ball came at it, rather than rolling along it. It may have bounced within the step already."""
    return (
        ball is not None
        and entered
        and abs(ball.body.velocity.dot(away_from(points, ball).normalized())) > GENTLEST_HIT
    )


def add_leaf_switch(stage: Stage, points: tuple[Point, ...], radius: float, switch: str) -> None:
    """On the face of a post (one point) or a wall (two) of that `radius`. A ball that hits it closes it briefly."""

    def touched(ball: Ball | None, entered: bool) -> None:
        if is_hit(points, ball, entered):
            stage.tap_switch(switch, LEAF_MS)

    stage.add_sensor(points, radius + LEAF_TRAVEL, touched)
