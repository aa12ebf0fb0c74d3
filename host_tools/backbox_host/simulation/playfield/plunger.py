"""Places that keep a ball until a coil or a hand sends it on: saucers and the plunger."""

from functools import partial

from backbox_host.machine import layout
from backbox_host.machine.layout_mechanisms import Lock
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, WALL_RADIUS
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import add_wall, direction

LEAST_EJECT_FORCE = 0.75  # below this the ball hops off its switch and falls back
HOP_MS = 250


def holder_names(machine: MachineFile) -> list[str]:
    """Where a hand can put a ball: saucers, and then locks. A saucer that is no ball device goes by its switch."""
    if not machine.table:
        return [name for name, row in machine.ball_devices.items() if row.is_holder]
    devices = {switch: name for name, row in machine.ball_devices.items() for switch in row.counting_switches}
    saucers = [devices.get(part.switch, part.switch) for part in machine.table.saucers]
    return saucers + [part.device for part in machine.table.locks]


def send_on(stage: Stage, part: layout.Saucer | Lock, ball: int, force: float) -> None:
    if part.to:
        stage.inlets[part.to](ball, part.speed * force)
    else:
        stage.add_ball(ball, part.at, direction(part.eject_deg + stage.random.uniform(-3, 3)) * part.speed * force)


class Saucer:
    _FASTEST_CATCH = 1500.0  # a faster ball skips over
    _LIP_MS = 150

    def __init__(self, stage: Stage, part: layout.Saucer) -> None:
        self._stage, self.part = stage, part
        self.ball: int | None = None
        self._ejected_us = -(10**9)
        stage.add_sensor([part.at], 1, self._touched)
        stage.on_pulse(part.coil, self.eject)

    def _touched(self, ball: Ball | None, entered: bool) -> None:
        stage = self._stage
        is_free = self.ball is None and stage.now_us - self._ejected_us > self._LIP_MS * 1000
        if ball and entered and is_free and ball.body.velocity.length < self._FASTEST_CATCH:
            stage.remove_ball(ball)
            self.receive(ball.number)

    @property
    def has_room(self) -> bool:
        return self.ball is None

    def receive(self, ball: int) -> None:
        self.ball, self._stage.parked[ball] = ball, self.part.at
        self._stage.set_switch(self.part.switch, True)

    def eject(self, force: float) -> None:
        stage, part = self._stage, self.part
        if self.ball is None or part.switch not in stage.active:
            return
        stage.set_switch(part.switch, False)
        if force < LEAST_EJECT_FORCE:
            stage.later(HOP_MS, partial(stage.set_switch, part.switch, True))
            return
        send_on(stage, part, self.ball, force)
        self.ball, self._ejected_us = None, stage.now_us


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
