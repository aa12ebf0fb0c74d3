"""What the mechanisms of a table share: the balls, the clock, sensors, switches and coils."""

import heapq
import itertools
import math
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Protocol

import pymunk

from backbox_host.machine.keys.values import Point
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.cabinet_buttons import CabinetButtons
from backbox_host.simulation.playfield.sensors import SensorField
from backbox_host.simulation.runner import NEVER_US

SensorHandler = Callable[[Ball | None, bool], None]  # a ball that has left the table exits as None
Inlet = Callable[[int, float], None]  # takes a ball that is off the playfield, by its number and speed
Motion = Callable[[float], bool]  # moves something on by so many seconds, and says whether it is still moving

ROLLING_GRAVITY = 9810 * 5 / 7  # the rest goes into the ball's spin
_SPEED_KEPT_A_SECOND = 0.9


class SwitchContacts(Protocol):
    def set(self, time_us: int, switch: str, active: bool, /) -> None: ...


class Mechanism(Protocol):
    @property
    def travel(self) -> float:
        """From 0 to 1."""

    @property
    def position(self) -> str | None:
        """The name of where it really is, whatever the firmware believes. None between two."""


class Holder(Protocol):
    """Where a hand can put a ball."""

    @property
    def has_room(self) -> bool: ...
    def receive(self, ball: int) -> None: ...


class Forking(Protocol):
    """A ramp, a wireform or a subway."""

    def add_fork(self, at: Point, is_on: Callable[[], bool], to: str) -> None: ...


class Stage:
    def __init__(self, machine: MachineFile, table: Layout | None, contacts: SwitchContacts, seed: int) -> None:
        self.machine, self.seed = machine, seed
        self.space = pymunk.Space()
        self.space.gravity = (0, ROLLING_GRAVITY * math.sin(math.radians(table.slope_deg if table else 0)))
        self.space.damping = _SPEED_KEPT_A_SECOND
        self.random = random.Random(f"table {seed}")
        self.now_us = self.step_began_us = 0
        self.balls: list[Ball] = []  # those that are rolling
        self.had_balls = 0  # when the sensors last looked: they must hear that the last one has gone
        self.parked: dict[int, Point] = {}  # those that something else holds, as a saucer or a ramp does
        self.levels: dict[int, int] = {}  # of those that are above the playfield (1) or below it (-1)
        self.in_hand: list[int] = []  # those that a person has picked up
        self.inlets: dict[str, Inlet] = {}  # each path's and each lock's
        self.paths: dict[str, Forking] = {}
        self.mechanisms: dict[str, Mechanism] = {}  # what a route can name, and the picture moves
        self.holders: dict[str, Holder] = {}
        self.target_movers: dict[str, Callable[[bool], None]] = {}  # by switch: puts a target down, or up, to stay
        self.buttons = CabinetButtons(self.later)
        self.motions: list[Motion] = []
        self.swings: list[Motion] = []  # those that give a body a speed, so that the solver must run even with no ball
        self.spins: list[Motion] = []  # those that come after the sensors, which push them
        # These are called before the sensors, with the balls and the step in seconds. They may correct a ball's place.
        self.after_balls_move: list[Callable[[list[Ball], float], None]] = []
        self.sensors = SensorField()
        self.sensor_handlers: list[SensorHandler] = []
        self.coil_handlers: defaultdict[str, list[Callable[[bool], None]]] = defaultdict(list)
        self.strengths = dict.fromkeys(machine.coils, 1.0)
        self.active: set[str] = set()
        self.agenda: list[tuple[int, int, Callable[[], object]]] = []
        self._contacts = contacts
        self._overridden: set[str] = set()
        self._order = itertools.count()

    def later(self, ms: float, action: Callable[[], object]) -> None:
        heapq.heappush(self.agenda, (self.now_us + round(ms * 1000), next(self._order), action))

    @property
    def next_us(self) -> int:
        """Until then a step would change nothing but the clock."""
        if self.balls or self.had_balls or self.motions or self.swings or self.spins:
            return 0
        return self.agenda[0][0] if self.agenda else NEVER_US

    def run_agenda(self, now_us: int) -> None:
        self.now_us = self.step_began_us = now_us
        while self.agenda and self.agenda[0][0] <= now_us:
            heapq.heappop(self.agenda)[2]()

    def move(self, step_s: float, motions: list[Motion]) -> None:
        for motion in motions.copy():
            if not motion(step_s):
                motions.remove(motion)

    def coil_changed(self, time_us: int, coil: str, on: bool) -> None:
        self.now_us = time_us
        for handler in self.coil_handlers[coil]:
            handler(on)

    def animate(self, motion: Motion, among: list[Motion] | None = None) -> None:
        """Calls it in each step until it has come to rest, so that what stands still costs nothing."""
        motions = self.motions if among is None else among
        if motion not in motions:
            motions.append(motion)

    def set_switch(self, switch: str | None, active: bool) -> None:
        if switch is None:
            return
        if switch not in self._overridden:
            self._contacts.set(self.now_us, switch, active)
        if active:
            self.active.add(switch)
        else:
            self.active.discard(switch)

    def override(self, switch: str, active: bool | None) -> None:
        """A finger keeps the switch so, whatever the balls do. None gives it back to them."""
        (self._overridden.discard if active is None else self._overridden.add)(switch)
        self._contacts.set(self.now_us, switch, switch in self.active if active is None else active)

    def tap_switch(self, switch: str, ms: float) -> None:
        """Closes a leaf switch, which follows through for a while however short the blow was."""
        if switch not in self.active:
            self.set_switch(switch, True)
            self.later(ms, lambda: self.set_switch(switch, False))

    def add_sensor(self, points: Sequence[Point], radius: float, handler: SensorHandler) -> int:
        self.sensor_handlers.append(handler)
        return self.sensors.add(points, radius)

    def add_switch_sensor(self, points: Sequence[Point], radius: float, switch: str | None) -> None:
        """The switch is active while any ball is in the sensor."""
        inside = 0

        def changed(_ball: Ball | None, entered: bool) -> None:
            nonlocal inside
            inside += 1 if entered else -1
            self.set_switch(switch, inside > 0)

        self.add_sensor(points, radius, changed)

    def on_pulse(self, coil: str, fired: Callable[[float], object]) -> None:
        """Calls `fired` at the end of each pulse, with its force: about 1 for a sound coil and its `pulse_ms`."""
        start_us = 0

        def changed(on: bool) -> None:
            nonlocal start_us
            if on:
                start_us = self.now_us
            else:
                length = (self.now_us - start_us) / 1000 / self.machine.coils[coil].pulse_ms
                fired(min(length, 1.5) * self.strengths[coil] * self.random.uniform(0.92, 1.08))

        self.coil_handlers[coil].append(changed)

    def add_ball(self, number: int, position: Point, velocity: Point = (0, 0)) -> Ball:
        self.parked.pop(number, None)
        self.levels.pop(number, None)
        self.balls.append(ball := Ball(self.space, number, position, velocity))
        return ball

    def remove_ball(self, ball: Ball, parked_at: Point | None = None) -> None:
        self.balls.remove(ball)
        ball.remove()
        if parked_at:
            self.parked[ball.number] = parked_at
