"""A ball, and where it has just been."""

import math
from collections import deque

import pymunk

from backbox_host.machine.keys.values import Point
from backbox_host.simulation.playfield.sizes import BALL_MASS_KG, BALL_RADIUS, TOP_SPEED

BALL_COLLISION = 1
HISTORY_STEPS = 5
ONLY_BALLS = pymunk.ShapeFilter(group=2)  # for all else, or the solver would test a bat against its walls in each step
_TOP_SPEED_SQUARED = TOP_SPEED**2


class Ball:
    """It slides without friction: the table's gravity already allows for rolling.

    `x`, `y`, `last_x` and `last_y` are its place after this step and the one before, and are cheap to read.
    """

    def __init__(self, space: pymunk.Space, number: int, position: Point, velocity: Point = (0, 0)) -> None:
        self.number = number
        self.body = pymunk.Body(BALL_MASS_KG, 0.4 * BALL_MASS_KG * BALL_RADIUS**2)
        self.shape = pymunk.Circle(self.body, BALL_RADIUS)
        self.shape.elasticity = 1  # pymunk multiplies the two shapes' values, so the other shape sets the bounce
        self.shape.collision_type = BALL_COLLISION
        self.history: deque[tuple[float, float, float, float]] = deque(maxlen=HISTORY_STEPS)  # newest first
        self._space = space
        self.place(position, velocity)
        space.add(self.body, self.shape)

    def place(self, position: Point, velocity: Point = (0, 0)) -> None:
        """Moves it without a path, so nothing between the two places notices."""
        pymunk.Body.update_position(self.body, 0)  # drops the push that the solver had planned out of an overlap
        self.body.position = position
        self.body.velocity = velocity
        self.x: float = position[0]
        self.y: float = position[1]
        self.history.clear()
        self.remember()

    def remember(self) -> None:
        """Call once after each step. Caps the speed too."""
        body = self.body
        x, y = body.position
        vx, vy = body.velocity
        if vx * vx + vy * vy > _TOP_SPEED_SQUARED:
            scale = TOP_SPEED / math.hypot(vx, vy)
            body.velocity = vx, vy = vx * scale, vy * scale
        self.last_x, self.last_y = self.x, self.y
        self.x, self.y = x, y
        self.history.appendleft((x, y, vx, vy))

    def position_at(self, steps_ago: float) -> Point:
        whole = int(steps_ago)
        x, y, _, _ = self.history[whole]
        older_x, older_y, _, _ = self.history[math.ceil(steps_ago)]
        return x + (older_x - x) * (steps_ago - whole), y + (older_y - y) * (steps_ago - whole)

    def velocity_at(self, steps_ago: float) -> Point:
        """Not blended: pymunk moves a ball for a whole step at the velocity that the step before left it."""
        _, _, vx, vy = self.history[math.ceil(steps_ago)]
        return vx, vy

    def remove(self) -> None:
        self._space.remove(self.body, self.shape)
