"""Ball devices that a path leads into: locks, scoops and elevators."""

from collections.abc import Iterable

from pymunk import Vec2d

from backbox_host.machine.kinds import ball_devices
from backbox_host.machine.layout import seats_of
from backbox_host.simulation.kinds.ball_devices.saucer import send_on
from backbox_host.simulation.playfield.ball_row import HOP_MS, LEAST_EJECT_FORCE, BallRow
from backbox_host.simulation.playfield.mechanism import Armature, Lift
from backbox_host.simulation.playfield.sizes import SEAT_PITCH
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import direction


class Lock:
    """A pulsed coil kicks out the first ball. Otherwise balls roll out one by one, for as long as the way is open.

    That is while a held coil is on, or with no coil while the route's mechanisms are in position, or with no route
    either, always, unless it is a plunger. Balls ride on a motor in that route, and enter only while it is at
    rest.
    """

    _LOOK_MS = 20
    _FIRST_OUT_MS = 100
    _NEXT_OUT_MS = 500
    _BY_ITSELF_MS = 1000

    def __init__(self, stage: Stage, part: ball_devices.Lock, balls: Iterable[int] = ()) -> None:
        self._stage, self.part = stage, part
        device = stage.machine.ball_devices[part.device]
        seats = seats_of(device.switches, device.entrance_switch, device.capacity)
        self._row = BallRow(stage, seats, balls, counts_entries=not device.switches)
        self._row.moved = self._show_balls
        self._route = [] if device.coil else [(stage.mechanisms[name], at) for name, at in (device.route or {}).items()]
        self._lift = next((each for each, _ in self._route if isinstance(each, Lift)), None)
        self._gate = Armature(stage, device.coil) if device.eject_hold_ms else None
        self._first_out_ms = self._FIRST_OUT_MS if self._gate or self._route else self._BY_ITSELF_MS
        self._out_in_ms = self._first_out_ms
        stage.inlets[part.device] = lambda ball, _speed: self._row.arrive(ball)
        if lift := self._lift:
            lift.moved = self._row.roll
            self._row.may_enter = lambda: lift.position == lift.rest
        if device.coil and not self._gate:
            stage.on_pulse(device.coil, self.eject)
        elif self._gate or self._route or device.kind != "plunger":
            stage.later(self._LOOK_MS, self._roll_out)

    @property
    def count(self) -> int:
        return self._row.count

    @property
    def waiting(self) -> int:
        return len(self._row.waiting)

    @property
    def has_room(self) -> bool:
        return self.count + self.waiting < len(self._row.seats) and self._row.may_enter()

    def receive(self, ball: int) -> None:
        self._row.arrive(ball)

    @property
    def would_keep_a_ball(self) -> bool:
        """It has room, and no post or route stands open for the ball to roll straight through."""
        return self.has_room and not ((self._gate or self._route) and self._is_open())

    def _is_open(self) -> bool:
        return self._gate.is_in if self._gate else all(each.position == at for each, at in self._route)

    def _show_balls(self) -> None:
        behind, first = direction(self.part.eject_deg) * -SEAT_PITCH, Vec2d(*self.part.at)
        for seat, ball in enumerate([*self._row.seats, *self._row.waiting]):
            if ball is not None:
                is_seated = seat < len(self._row.seats)
                self._stage.parked[ball] = (self._lift.place if self._lift and is_seated else first) + behind * seat
                if is_seated:
                    self._stage.levels[ball] = 1

    def _roll_out(self) -> None:
        self._stage.later(self._LOOK_MS, self._roll_out)
        self._out_in_ms = self._out_in_ms - self._LOOK_MS if self._is_open() and self.count else self._first_out_ms
        if self._out_in_ms <= 0 and self.eject(1):
            self._out_in_ms = self._NEXT_OUT_MS

    def eject(self, force: float) -> bool:
        if (ball := self._row.take(0)) is None:
            return False
        if force < LEAST_EJECT_FORCE:
            self._row.put(0, ball, HOP_MS)
        else:
            send_on(self._stage, self.part, ball, force)
        self._row.roll()
        return True
