"""Mechanisms that turn: servos, and motors with their limit switches."""

import math
from collections.abc import Callable

import pymunk
from pymunk import Vec2d

from backbox_host.machine.keys.values import Point
from backbox_host.machine.kinds import motors, servos
from backbox_host.machine.layout_mechanisms import Carriage, ServoArm
from backbox_host.simulation.playfield.ball import BALL_COLLISION
from backbox_host.simulation.playfield.mechanism import Armature
from backbox_host.simulation.playfield.sizes import ARM_RADIUS, BALL_RADIUS, WALL_RADIUS
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.strikers import GENTLEST_HIT, LEAF_MS, away_from
from backbox_host.simulation.playfield.walls import direction

_FIRST_TARGET_COLLISION = 3000


def _add_bar(stage: Stage, ends: tuple[Point, Point], radius: float) -> tuple[pymunk.Body, pymunk.Segment]:
    """It is slow beside a ball, so it is put in each new place and given no speed."""
    body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    bar = pymunk.Segment(body, *ends, radius)
    bar.elasticity = 0.4
    stage.space.add(body, bar)
    return body, bar


class Servo:
    """Turns to where its pulses say, and stays put without them. It stalls against a ball."""

    _FRAME_MS = 20
    _DEG_PER_S = 400.0
    _NEAR = 0.03

    def __init__(self, stage: Stage, part: ServoArm, pulse_us: Callable[[str], int]) -> None:
        self._stage, self._part, self._pulse_us = stage, part, pulse_us
        self._wiring = wiring = stage.machine.devices(servos.Servo)[part.servo]
        self._positions = wiring.positions
        self._body, _ = _add_bar(stage, ((0, 0), (part.length, 0)), ARM_RADIUS)
        self._body.position = part.pivot
        self._goal = self._positions[wiring.rest]
        self._set(self._goal)
        stage.later(self._FRAME_MS, self._listen)

    @property
    def position(self) -> str | None:
        return next((name for name, at in self._positions.items() if abs(at - self.travel) < self._NEAR), None)

    def _degrees(self, travel: float) -> float:
        return self._part.from_deg + (self._part.to_deg - self._part.from_deg) * travel

    def _set(self, travel: float) -> None:
        self.travel = travel
        self._body.angle = math.radians(self._degrees(travel))

    def _listen(self) -> None:
        wiring, pulse_us = self._wiring, self._pulse_us(self._part.servo)
        self._stage.later(self._FRAME_MS, self._listen)
        self._goal = (pulse_us - wiring.min_us) / (wiring.max_us - wiring.min_us) if pulse_us else self.travel
        if self._goal != self.travel:
            self._stage.animate(self._turn)

    def _gap(self, travel: float) -> float:
        """Between the arm and the nearest ball."""
        arm = (self._part.pivot, direction(self._degrees(travel)) * self._part.length + self._part.pivot)
        nearest = min((away_from(arm, ball).length for ball in self._stage.balls), default=math.inf)
        return nearest - ARM_RADIUS - BALL_RADIUS

    def _turn(self, dt_s: float) -> bool:
        most = self._DEG_PER_S * dt_s / max(1.0, abs(self._part.to_deg - self._part.from_deg))
        travel = min(max(self._goal, self.travel - most), self.travel + most)
        if self._gap(travel) >= min(-1.0, self._gap(self.travel)):
            self._set(travel)
        return self.travel != self._goal


def shaft_stops(wiring: motors.Motor) -> dict[str, float]:
    """Where the shaft is at each position. They are evenly spaced, from 0 to 1, or round a cam whose turn is 2."""
    names = list(wiring.positions)
    spacing = 1 / max(1, len(names) - 1) if wiring.reverse_coil else 2 / len(names)
    return {name: at * spacing for at, name in enumerate(names)}


def travel_at(wiring: motors.Motor, shaft: float) -> float:
    return shaft if wiring.reverse_coil else (1 - math.cos(math.pi * shaft)) / 2


class Motor:
    """One that reverses runs between two hard stops. A cam goes out and back in each turn."""

    _SWITCH_S = 0.08  # it closes a limit switch this long before it is squarely on it

    def __init__(self, stage: Stage, part: Carriage, number: int) -> None:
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
        return Vec2d(*self.part.points[0]).interpolate_to(self.part.points[1], self.travel)

    def _add_target(self, switch: str, number: int) -> pymunk.Body:
        half = (Vec2d(*self.part.points[1]) - self.part.points[0]).scale_to_length(self.part.length / 2)
        body, bar = _add_bar(self._stage, (-half, half), WALL_RADIUS)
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
        near = (name for name, at in self._stops.items() if abs((shaft - at + 1) % 2 - 1) < self._reach)
        if (position := next(near, None)) != self.position:
            self._stage.set_switch(self._switches[position or self.position or ""], position is not None)
            self.position = position
        self.moved()

    def _run(self, dt_s: float) -> bool:
        way = self._relays[0].is_in - self._relays[1].is_in
        if way and (coil := self._coils[way < 0]):
            self._set(self._shaft + way * self._stage.strengths[coil] * dt_s / self.part.travel_s)
        return bool(way)
