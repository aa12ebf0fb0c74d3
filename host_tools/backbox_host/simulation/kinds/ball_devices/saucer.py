"""A hole that keeps one ball until its coil kicks it out."""

from functools import partial

from backbox_host.machine.kinds import ball_devices
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.ball_row import HOP_MS, LEAST_EJECT_FORCE
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import direction


def send_on(stage: Stage, part: ball_devices.Saucer | ball_devices.Lock, ball: int, force: float) -> None:
    if part.to:
        stage.inlets[part.to](ball, part.speed * force)
    else:
        stage.add_ball(ball, part.at, direction(part.eject_deg + stage.random.uniform(-3, 3)) * part.speed * force)


class Saucer:
    _FASTEST_CATCH = 1500.0  # a faster ball skips over
    _LIP_MS = 150

    def __init__(self, stage: Stage, part: ball_devices.Saucer) -> None:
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
