"""Ball devices that a path leads into: locks, scoops and elevators."""

from collections.abc import Iterable, Mapping

from pymunk import Vec2d

from backbox_host.machine import layout_mechanisms
from backbox_host.machine.layout import seats_of
from backbox_host.simulation.playfield.holders import HOP_MS, LEAST_EJECT_FORCE, send_on
from backbox_host.simulation.playfield.mechanism import Armature, Mechanism
from backbox_host.simulation.playfield.motors import Motor
from backbox_host.simulation.playfield.rack import Rack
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

    def __init__(
        self, stage: Stage, part: layout_mechanisms.Lock, mechanisms: Mapping[str, Mechanism], balls: Iterable[int] = ()
    ) -> None:
        self._stage, self.part = stage, part
        device = stage.machine.ball_devices[part.device]
        seats = seats_of(device.switches, device.entrance_switch, device.capacity)
        self._rack = Rack(stage, seats, balls, counts_entries=not device.switches)
        self._rack.moved = self._show_balls
        self._route = [] if device.coil else [(mechanisms[name], at) for name, at in (device.route or {}).items()]
        self._lift = next((each for each, _ in self._route if isinstance(each, Motor)), None)
        self._gate = Armature(stage, device.coil) if device.eject_hold_ms else None
        self._first_out_ms = self._FIRST_OUT_MS if self._gate or self._route else self._BY_ITSELF_MS
        self._out_in_ms = self._first_out_ms
        stage.inlets[part.device] = lambda ball, _speed: self._rack.arrive(ball)
        if lift := self._lift:
            lift.moved = self._rack.roll
            self._rack.may_enter = lambda: lift.position == lift.rest
        if device.coil and not self._gate:
            stage.on_pulse(device.coil, self.eject)
        elif self._gate or self._route or device.kind != "plunger":
            stage.later(self._LOOK_MS, self._roll_out)

    @property
    def count(self) -> int:
        return self._rack.count

    @property
    def waiting(self) -> int:
        return len(self._rack.waiting)

    @property
    def has_room(self) -> bool:
        return self.count + self.waiting < len(self._rack.seats) and self._rack.may_enter()

    def receive(self, ball: int) -> None:
        self._rack.arrive(ball)

    @property
    def would_keep_a_ball(self) -> bool:
        """It has room, and no post or route stands open for the ball to roll straight through."""
        return self.has_room and not ((self._gate or self._route) and self._is_open())

    def _is_open(self) -> bool:
        return self._gate.is_in if self._gate else all(each.position == at for each, at in self._route)

    def _show_balls(self) -> None:
        behind, first = direction(self.part.eject_deg) * -SEAT_PITCH, Vec2d(*self.part.at)
        for seat, ball in enumerate([*self._rack.seats, *self._rack.waiting]):
            if ball is not None:
                is_seated = seat < len(self._rack.seats)
                self._stage.parked[ball] = (self._lift.place if self._lift and is_seated else first) + behind * seat
                if is_seated:
                    self._stage.levels[ball] = 1

    def _roll_out(self) -> None:
        self._stage.later(self._LOOK_MS, self._roll_out)
        self._out_in_ms = self._out_in_ms - self._LOOK_MS if self._is_open() and self.count else self._first_out_ms
        if self._out_in_ms <= 0 and self.eject(1):
            self._out_in_ms = self._NEXT_OUT_MS

    def eject(self, force: float) -> bool:
        if (ball := self._rack.take(0)) is None:
            return False
        if force < LEAST_EJECT_FORCE:
            self._rack.put(0, ball, HOP_MS)
        else:
            send_on(self._stage, self.part, ball, force)
        self._rack.roll()
        return True


def states_of(mechanisms: Mapping[str, Mechanism], locks: Iterable[Lock]) -> dict[str, str]:
    """Each in a word or two."""
    states = {name: mechanism.position or "between" for name, mechanism in mechanisms.items()}
    return states | {lock.part.device: f"{lock.count} ball{'s' * (lock.count != 1)}" for lock in locks}
