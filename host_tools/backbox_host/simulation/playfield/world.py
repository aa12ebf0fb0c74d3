"""A whole table, moved on one step at a time by its coils and by gravity."""

import sys
from collections.abc import Sequence
from typing import Any

from backbox_host.machine.keys.values import Point
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.base_world import BaseWorld
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.faults import Fault
from backbox_host.simulation.playfield.plunger import Plunger
from backbox_host.simulation.playfield.sizes import BALL_RADIUS
from backbox_host.simulation.playfield.tracks import Track
from backbox_host.simulation.playfield.trough import Trough
from backbox_host.simulation.playfield.walls import add_walls

_PATHS_ORDER = 100  # the plunger, the trough and the paths are built before any kind whose `ORDER` is this or more


class World(BaseWorld):
    def __init__(
        self, machine: MachineFile, table: Layout, contacts: Contacts, seed: int, faults: Sequence[Fault]
    ) -> None:
        super().__init__(machine, table, contacts, seed)
        self.table, self.buttons, stage = table, self.stage.buttons, self.stage
        add_walls(stage.space, table)
        self._add_kinds(range(_PATHS_ORDER))
        self.plunger = Plunger(stage, table.plunger)
        self.trough = Trough(stage, table, self.plunger)
        tracks = {name: Track(stage, part) for name, part in table.paths.items()}
        for opto in table.optos:
            tracks[opto.path].add_opto(opto)
        stage.paths.update(tracks)
        self._add_kinds(range(_PATHS_ORDER, sys.maxsize))
        self.cabinet_sides = self.buttons.sides
        self._drain_y, self._width = table.drain_line, table.width
        self._picked_up_at: dict[int, Point] = {}
        self._finish_building(faults)

    def _add_kinds(self, orders: range) -> None:
        for kind in self.kinds.values():
            if kind.ORDER in orders:
                kind.on_table(self.table)

    def frame_fields(self) -> dict[str, Any]:
        stage = self.stage
        return super().frame_fields() | {
            "balls": {ball.number: (ball.x, ball.y) for ball in stage.balls} | stage.parked,
            "levels": dict(stage.levels),
            "in_trough": self.trough.row.count,
        }

    @property
    def all_are_home(self) -> bool:
        return self.trough.count == self.table.balls

    @property
    def has_ball_to_plunge(self) -> bool:
        return bool(self.plunger.in_lane())

    def cabinet_button(self, side: str, pressed: bool) -> None:
        """Works the button on one of `cabinet_sides`, which is no switch of the machine's."""
        self.buttons.set(side, pressed)

    def plunge(self, strength: float = 1) -> None:
        """`strength` is the share of the plunger's speed."""
        self.plunger.launch(strength**0.5)

    def pick_up(self) -> int | None:
        """The ball that is nearest to the drain. One in the shooter lane is not yet in play."""
        waiting = self.plunger.in_lane(10 * BALL_RADIUS)
        balls = [ball for ball in self.stage.balls if ball not in waiting]
        if not (ball := max(balls, key=lambda ball: ball.y, default=None)):
            return None
        self._picked_up_at[ball.number] = (ball.x, ball.y)
        self.stage.remove_ball(ball)
        return ball.number

    def put_down(self, ball: int) -> None:
        self.stage.add_ball(ball, self._picked_up_at[ball])

    def drain(self, ball: int) -> None:
        self.drains += 1
        self.trough.drain(ball)

    def _serve_by_hand(self) -> None:
        if self.all_are_home:
            self.trough.eject(1)
        self.trough.kick_outhole(1)

    def step(self, start_us: int, step_us: int) -> None:
        stage, step_s = self.stage, step_us / 1e6
        stage.run_agenda(start_us)
        is_swinging = False
        if stage.swings:
            is_swinging = True  # in this step too, if it is a swing's last
            stage.move(step_s, stage.swings)
        if stage.motions:
            stage.move(step_s, stage.motions)
        balls, moves = stage.balls, []
        if balls or is_swinging:
            stage.space.step(step_s)
            for ball in balls:
                ball.remember()
            for correct in stage.after_balls_move:
                correct(balls, step_s)
            for ball in balls:
                moves.append((ball.number, ball.last_x, ball.last_y, ball.x, ball.y))
        if moves or stage.had_balls:
            stage.had_balls = len(moves)
            for fraction, sensor, number, entered in stage.sensors.update(moves):
                stage.now_us = start_us + int(fraction * (step_us - 1))
                stage.sensor_handlers[sensor](next((ball for ball in balls if ball.number == number), None), entered)
        if stage.spins:
            stage.move(step_s, stage.spins)
        for ball in balls:
            if not (0 < ball.y < self._drain_y and 0 < ball.x < self._width):
                self.escapes += ball.y < self._drain_y
                stage.remove_ball(ball)
                self.drain(ball.number)
                break  # any other waits a step
