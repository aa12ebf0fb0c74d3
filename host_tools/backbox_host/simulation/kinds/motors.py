"""Motors, with their limit switches and what they carry."""

import math
from collections.abc import Callable, Iterable, Iterator

import pymunk
from pymunk import Vec2d

from backbox_host.common.markup import circle, path, through
from backbox_host.machine.kinds import motors
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import ORIGIN, along, bar
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield.ball import BALL_COLLISION
from backbox_host.simulation.playfield.hits import GENTLEST_HIT, LEAF_MS
from backbox_host.simulation.playfield.mechanism import NOWHERE, Armature, Lift
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, WALL_RADIUS
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import add_bar

_FIRST_TARGET_COLLISION = 3000
_TRAVEL_S = 1.5  # with no table


class SimulatedMotors(SimulatedKind):
    ORDER = 150

    def on_table(self, table: Layout) -> None:
        self._add(table.parts(motors.Carriage))

    def without_table(self) -> None:
        """Each is quick enough for its own time-out."""
        self._add(
            motors.Carriage(motor=name, points=(NOWHERE, NOWHERE), travel_s=min(_TRAVEL_S, row.timeout_s / 3))
            for name, row in self.machine.devices(motors.Motor).items()
        )

    def _add(self, carriages: Iterable[motors.Carriage]) -> None:
        for number, part in enumerate(carriages):
            self.stage.mechanisms[part.motor] = Motor(self.stage, part, number)

    @classmethod
    def out_of_reach(cls, machine: MachineFile) -> Iterable[str | None]:
        return [name for row in machine.devices(motors.Motor).values() for name in row.positions.values()]

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for carriage in painter.table.parts(motors.Carriage):
            yield Layer.STANDING if carriage.switch else Layer.ON_THE_RAMPS, _drawn(painter, carriage)


def shaft_stops(wiring: motors.Motor) -> dict[str, float]:
    """Where the shaft is at each position. They are evenly spaced, from 0 to 1, or round a cam whose turn is 2."""
    names = list(wiring.positions)
    spacing = 1 / max(1, len(names) - 1) if wiring.reverse_coil else 2 / len(names)
    return {name: at * spacing for at, name in enumerate(names)}


def travel_at(wiring: motors.Motor, shaft: float) -> float:
    return shaft if wiring.reverse_coil else (1 - math.cos(math.pi * shaft)) / 2


class Motor(Lift):
    """One that reverses runs between two hard stops. A cam goes out and back in each turn."""

    _SWITCH_S = 0.08  # it closes a limit switch this long before it is squarely on it

    def __init__(self, stage: Stage, part: motors.Carriage, number: int) -> None:
        wiring = stage.machine.devices(motors.Motor)[part.motor]
        self._stage, self.part, self.rest = stage, part, wiring.rest
        self._wiring, self._coils = wiring, (wiring.coil, wiring.reverse_coil)
        self._relays = [
            Armature(stage, coil, lambda: stage.animate(self._run), any_strength=True) for coil in self._coils
        ]
        self._switches = wiring.positions
        self._stops = shaft_stops(wiring)
        self._reach = min(self._SWITCH_S / part.travel_s, 0.25 / len(self._stops))
        self._body = self._add_target(part.switch, number) if part.switch else None
        self.position: str | None = None
        self.moved: Callable[[], None] = lambda: None
        self._set(self._stops[wiring.rest])

    @property
    def place(self) -> Vec2d:
        (x0, y0), (x1, y1) = self.part.points
        return Vec2d(x0 + (x1 - x0) * self.travel, y0 + (y1 - y0) * self.travel)

    def _add_target(self, switch: str, number: int) -> pymunk.Body:
        half = (Vec2d(*self.part.points[1]) - self.part.points[0]).scale_to_length(self.part.length / 2)
        body, bar = add_bar(self._stage.space, (-half, half), WALL_RADIUS)
        bar.collision_type = _FIRST_TARGET_COLLISION + number

        def touched(arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
            if abs(arbiter.bodies[0].velocity.dot(arbiter.normal)) > GENTLEST_HIT:
                self._stage.tap_switch(switch, LEAF_MS)

        self._stage.space.on_collision(BALL_COLLISION, bar.collision_type, begin=touched)
        return body

    def _set(self, shaft: float) -> None:
        self._shaft = shaft = min(max(shaft, 0.0), 1.0) if self._wiring.reverse_coil else shaft % 2
        self.travel = travel_at(self._wiring, shaft)
        if self._body:
            self._body.position = self.place
        position = None
        for name, at in self._stops.items():
            if abs((shaft - at + 1) % 2 - 1) < self._reach:
                position = name
                break
        if position != self.position:
            self._stage.set_switch(self._switches[position or self.position or ""], position is not None)
            self.position = position
        self.moved()

    def _run(self, dt_s: float) -> bool:
        way = self._relays[0].is_in - self._relays[1].is_in
        if way and (coil := self._coils[way < 0]):
            self._set(self._shaft + way * self._stage.strengths[coil] * dt_s / self.part.travel_s)
        return bool(way)


def _drawn(painter: Painter, carriage: motors.Carriage) -> str:
    motor = painter.machine.devices(motors.Motor)[carriage.motor]
    transform, half = along(carriage.points)
    if carriage.switch:
        load = painter.part("moving target", bar(carriage.length / 2, 3.5, "face"), switch=carriage.switch)
        track, aside = bar(half + carriage.length / 2 + 2, 5, "slot"), -9.0
    else:
        load = bar(BALL_RADIUS + 2, BALL_RADIUS + 2, "tile", 4) + circle(ORIGIN, BALL_RADIUS - 1, "seat")
        track, aside = bar(half + BALL_RADIUS + 5, BALL_RADIUS + 5, "tray", 5), -BALL_RADIUS - 5
    travels = {name: travel_at(motor, shaft) for name, shaft in shaft_stops(motor).items()}
    limits = (
        painter.part("limit switch", circle((half * (2 * travels[name] - 1), aside), 3.5, "lamp-off"), switch=switch)
        for name, switch in motor.positions.items()
    )
    return painter.part(
        "motor",
        track,
        path(through([(-half, 0), (half, 0)]), "line steel kicks", 2),
        *limits,
        painter.mover(carriage.motor, (-half, 0, 0, 1), (half, 0, 0, 1), load, rest=travels[motor.rest]),
        name=carriage.motor,
        coil=motor.coil,
        transform=transform,
    )
