"""The plunger, and the lane in which a ball waits for it."""

from backbox_host.machine import layout
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, WALL_RADIUS
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import add_wall


class Plunger:
    def __init__(self, stage: Stage, part: layout.Plunger) -> None:
        self._stage, self._part = stage, part
        x, floor = part.at[0], part.at[1] + BALL_RADIUS + WALL_RADIUS
        add_wall(stage.space, [(x - BALL_RADIUS, floor), (x + BALL_RADIUS, floor)], 0.1)
        stage.add_switch_sensor([part.at], 2, part.switch)
        if part.coil:
            stage.on_pulse(part.coil, self.launch)

    def in_lane(self, reach: float = BALL_RADIUS) -> list[Ball]:
        x, y = self._part.at
        return [ball for ball in self._stage.balls if abs(ball.x - x) < BALL_RADIUS and abs(ball.y - y) < reach]

    def serve(self, number: int) -> None:
        """Drops a ball into the lane, above any that are there."""
        x, y = self._part.at
        top = min([y, *(ball.y for ball in self.in_lane(10 * BALL_RADIUS))])
        self._stage.add_ball(number, (x, top - 2.5 * BALL_RADIUS))

    def launch(self, force: float) -> None:
        if self.in_lane():
            for ball in self.in_lane(5 * BALL_RADIUS):
                ball.body.velocity = (0, -self._part.speed * force**2)
