"""The way from the drain back to the plunger: the outhole and the trough."""

from functools import partial

from backbox_host.machine.layout import Layout
from backbox_host.simulation.playfield.ball_row import HOP_MS, LEAST_EJECT_FORCE, ROLL_MS, BallRow
from backbox_host.simulation.playfield.plunger import Plunger
from backbox_host.simulation.playfield.stage import Stage


class Trough:
    """A lone outhole serves as a trough of one seat. A table with neither keeps drained balls in a bin."""

    _DRAIN_MS = 400
    _OVER_THE_HUMP_MS = 350
    _TO_LANE_MS = 200
    _JAM_CHANCE = 0.3  # that a ball which fell back lands on top of the next

    def __init__(self, stage: Stage, table: Layout, plunger: Plunger) -> None:
        self._stage, self._plunger = stage, plunger
        part, outhole = table.trough, table.outhole
        seats = part.seats if part else (outhole.switch if outhole else None,)
        self._jam_switch = part.jam_switch if part else None
        self._jammed: int | None = None
        self._on_the_hump = 0
        self.count = table.balls  # those on their way in and out too, and those in the outhole
        self.row = self._first = BallRow(stage, seats, range(table.balls), bool(part and part.entrance_switch))
        if part and outhole:
            self._first = BallRow(stage, [outhole.switch], self.row.waiting)
            self.row.waiting.clear()
            stage.on_pulse(outhole.coil, self.kick_outhole)
        if server := part or outhole:
            stage.on_pulse(server.coil, self.eject)

    def drain(self, number: int) -> None:
        self.count += 1
        self._stage.later(self._DRAIN_MS, partial(self._first.arrive, number))

    def kick_outhole(self, force: float) -> None:
        """The ball comes back from a weak kick, and from a full trough."""
        if self._first is self.row or (ball := self._first.take(0)) is None:
            return
        has_room = self.row.count + len(self.row.waiting) + self._on_the_hump < len(self.row.seats)
        if force >= LEAST_EJECT_FORCE and has_room:
            self._on_the_hump += 1
            self._stage.later(self._OVER_THE_HUMP_MS, partial(self._come_down, ball))
            self._stage.later(HOP_MS, self._first.roll)
        else:
            self._first.put(0, ball, HOP_MS)

    def _come_down(self, ball: int) -> None:
        self._on_the_hump -= 1
        self.row.arrive(ball)

    def eject(self, force: float) -> None:
        stage, was_jammed = self._stage, self._jammed is not None
        ball = self._jammed if was_jammed else self.row.take(0)
        if ball is None:
            return
        if force >= LEAST_EJECT_FORCE:
            self._jammed = None
            stage.set_switch(self._jam_switch, True)
            stage.later(ROLL_MS, partial(stage.set_switch, self._jam_switch, False))
            stage.later(self._TO_LANE_MS, partial(self._serve, ball))
        elif was_jammed or (self._jam_switch and self.count > 1 and stage.random.random() < self._JAM_CHANCE):
            self._jammed = ball
            stage.set_switch(self._jam_switch, True)
        else:
            self.row.put(0, ball, HOP_MS)
        self.row.roll()

    def _serve(self, ball: int) -> None:
        self.count -= 1
        self._plunger.serve(ball)
