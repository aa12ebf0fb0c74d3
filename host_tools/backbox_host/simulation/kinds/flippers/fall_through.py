"""Catches a ball that the stepped solver let through a bat, and gives it the bounce that it missed.

The sensor is a quarter circle that hangs under the bat and turns with it. A ball can enter it over the arc, from
behind, or through the top edge, which is the bat's centre line. Only the last is a fall-through, so that is the edge
that the ball's swept path is tested against. A caught ball is put back outside the sensor, so the ordinary contact
never has to be turned off.
"""

import math
from collections.abc import Iterable

from backbox_host.machine.keys.values import Point
from backbox_host.simulation.kinds.flippers.bat import Flipper
from backbox_host.simulation.kinds.flippers.bat_shape import clearance
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.sizes import BAT_BASE_RADIUS, BAT_TIP_RADIUS

# The sensor barely overhangs the bat, so a ball that only clips an end, as from the other flipper, is the solver's.
_OVERHANG = 2.0
_BEHIND = BAT_BASE_RADIUS + _OVERHANG
_BEYOND = BAT_TIP_RADIUS + _OVERHANG
_STRAIGHT_RAD = 0.03  # while the bat turns this little, the ball's path as the bat sees it is taken as straight
_RESTING_OVERLAP = 0.15  # pymunk leaves a resting ball 0.1 mm deep
_TOLERANCE_STEPS = 1e-4


class FallThroughCheck:
    def __init__(self, flippers: Iterable[Flipper]) -> None:
        self.catches = 0
        self._boxes = [(flipper, *_box(flipper)) for flipper in flippers]
        self._top = min((top for _, _, top, _, _ in self._boxes), default=math.inf)

    def check(self, balls: Iterable[Ball], dt_s: float) -> None:
        """Call after each step, once the balls have remembered it."""
        for ball in balls:
            if ball.y < self._top and ball.last_y < self._top:
                continue
            x, y, last_x, last_y = ball.x, ball.y, ball.last_x, ball.last_y
            for flipper, left, top, right, bottom in self._boxes:
                if (x < left and last_x < left) or (x > right and last_x > right):
                    continue
                if (y < top and last_y < top) or (y > bottom and last_y > bottom):
                    continue
                crossed = _crossing(flipper, ball)
                if crossed is not None:
                    _bounce(flipper, ball, impact(flipper, ball, crossed), dt_s)
                    self.catches += 1


def _box(flipper: Flipper) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of all that the sensor's top edge can sweep."""
    bat = flipper.bat
    angles = [math.radians(bat.rest_deg + flipper.way * degree) for degree in range(math.ceil(bat.stroke_deg) + 1)]
    ends = (-_BEHIND, bat.length + _BEYOND)
    xs = [bat.pivot[0] + end * math.cos(angle) for angle in angles for end in ends]
    ys = [bat.pivot[1] + end * math.sin(angle) for angle in angles for end in ends]
    return min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1


def _to_bat(flipper: Flipper, x: float, y: float, angle: float) -> Point:
    """A place on the table as (along, above)."""
    pivot_x, pivot_y = flipper.bat.pivot
    x, y, cos, sin = x - pivot_x, y - pivot_y, math.cos(angle), math.sin(angle)
    return x * cos + y * sin, flipper.way * (y * cos - x * sin)


def _to_table(flipper: Flipper, along: float, above: float, angle: float, origin: Point = (0, 0)) -> Point:
    cos, sin = math.cos(angle), math.sin(angle)
    return origin[0] + along * cos - flipper.way * above * sin, origin[1] + along * sin + flipper.way * above * cos


def _seen(flipper: Flipper, ball: Ball, steps_ago: float) -> Point:
    return _to_bat(flipper, *ball.position_at(steps_ago), flipper.angle_at(steps_ago))


def _crossing(flipper: Flipper, ball: Ball) -> float | None:
    """How many steps ago the ball entered the sensor through the bat, if it did so in the last step."""
    if len(ball.history) < 2:
        return None
    angle, last_angle = flipper.history[0], flipper.history[1]
    pieces = int(abs(angle - last_angle) / _STRAIGHT_RAD) + 1
    along, above = _to_bat(flipper, ball.last_x, ball.last_y, last_angle)
    for left in range(pieces - 1, -1, -1):
        next_along, next_above = (
            _seen(flipper, ball, left / pieces) if left else _to_bat(flipper, ball.x, ball.y, angle)
        )
        if above > 0 >= next_above:
            part = above / (above - next_above)
            if -_BEHIND <= along + (next_along - along) * part <= flipper.bat.length + _BEYOND:
                return (left + 1 - part) / pieces
        along, above = next_along, next_above
    return None


def impact(flipper: Flipper, ball: Ball, touching: float) -> float:
    """How many steps ago the ball met the bat, given a time at which they overlapped."""

    def overlaps(steps_ago: float) -> bool:
        return clearance(flipper.bat.length, *_seen(flipper, ball, steps_ago))[0] < -_RESTING_OVERLAP

    apart: float | None = next((step for step in range(1, len(ball.history)) if not overlaps(step)), None)
    if apart is None:  # the bat has been pressing on it for longer than the history
        return 1.0
    touching = max(touching, apart - 1)
    while apart - touching > _TOLERANCE_STEPS:
        middle = (apart + touching) / 2
        if overlaps(middle):
            touching = middle
        else:
            apart = middle
    return apart


def _bounce(flipper: Flipper, ball: Ball, steps_ago: float, dt_s: float) -> None:
    along, above = _seen(flipper, ball, steps_ago)
    above = abs(above)  # the ball belongs on the playing side, even if it first brushed the underside of the tip
    gap, normal = clearance(flipper.bat.length, along, above)
    along, above = along - gap * normal[0], above - gap * normal[1]
    angle, pivot, step = flipper.angle_at(steps_ago), flipper.bat.pivot, math.ceil(steps_ago)
    velocity = flipper.strike(
        _to_table(flipper, along, above, angle, pivot),
        ball.velocity_at(steps_ago),
        _to_table(flipper, *normal, angle),
        (flipper.history[step - 1] - flipper.history[step]) / dt_s,
    )
    # The bat has turned since, so the ball goes against the same spot of it, where that is now.
    ball.place(_to_table(flipper, along, above, flipper.history[0], pivot), velocity)
