"""Spinners. `plates.py` has how a plate turns."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, ClassVar

from pymunk import Vec2d

from backbox_host.common.markup import path, short, tag
from backbox_host.machine.kinds import spinners
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.kinds.spinners.plates import make_plate
from backbox_host.simulation.pictures.hardware import ORIGIN, along, axle, bar, star
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.faults import Fault, FaultKind, Repair, by_name
from backbox_host.simulation.playfield.stage import Stage

_DRAG = 8.0
_FIRST_TURN_MS, _SLOWING = 40, 1.15
_MOST_TURNS = 12


class SimulatedSpinners(SimulatedKind):
    ORDER = 50
    FAULTS: ClassVar = {
        "dragging": FaultKind("stops short", "spinner", lambda machine: by_name(machine.spinners), needs_a_table=True)
    }

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.spinners: list[Spinner] = []
        self._by_switch = {row.switch: row for row in self.machine.spinners.values()}
        self._busy_until_us: dict[str, int] = {}

    def on_table(self, table: Layout) -> None:
        self.spinners = [Spinner(self.stage, part) for part in table.parts(spinners.Plate)]

    @classmethod
    def out_of_reach(cls, machine: MachineFile) -> Iterable[str | None]:
        return [row.second_switch for row in machine.spinners.values()]

    def hit(self, switch: str, roll_on: Callable[[], None]) -> bool:
        if switch not in self._by_switch:
            return False
        if self.stage.now_us >= self._busy_until_us.get(switch, 0):
            self._spin(self._by_switch[switch])
        roll_on()
        return True

    def _spin(self, spinner: spinners.Spinner) -> None:
        """A second switch follows the first by a quarter of a turn."""
        stage, at_ms, turn_ms = self.stage, 0.0, float(_FIRST_TURN_MS)
        for _ in range(stage.random.randint(1, _MOST_TURNS)):
            for place, switch in enumerate(filter(None, (spinner.switch, spinner.second_switch))):
                stage.later(at_ms + place * turn_ms / 4, partial(stage.tap_switch, switch, turn_ms / 2))
            at_ms, turn_ms = at_ms + turn_ms, turn_ms * _SLOWING
        self._busy_until_us[spinner.switch] = stage.now_us + round(at_ms * 1000)

    def spoil(self, fault: Fault) -> Repair | None:
        if fault.kind != "dragging":
            return None
        self._set_drag(fault.device, _DRAG)
        return partial(self._set_drag, fault.device, 1.0)

    def _set_drag(self, name: str, drag: float) -> None:
        for spinner in self.spinners:
            if spinner.name == name:
                spinner.plate.drag = drag

    def frame_fields(self) -> dict[str, Any]:
        return {"plates_turns": tuple(spinner.plate.turns for spinner in self.spinners)}

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for index, plate in enumerate(painter.table.parts(spinners.Plate)):
            transform, half = along(plate.points)
            turns = painter.frame.plates_turns[index] if index < len(painter.frame.plates_turns) else 0
            depth = 0.35 + 0.65 * abs(math.sin(math.tau * turns))  # as in frame.js; never too thin to see
            face = bar(half * 0.75, 14, "vane") + path(star(ORIGIN, min(11, half * 0.6), 5), "spot")
            turned = tag("g", face, data_plate=index, transform=f"scale(1 {short(depth)})")
            switch = painter.machine.spinners[plate.spinner].switch
            svg = painter.part("spinner", axle(half), turned, name=plate.spinner, switch=switch, transform=transform)
            yield Layer.ABOVE_THE_BALLS, svg


class Spinner:
    def __init__(self, stage: Stage, part: spinners.Plate) -> None:
        spinner = stage.machine.spinners[part.spinner]
        self.name = part.spinner
        self._stage = stage
        self._switches = (spinner.switch, spinner.second_switch)
        self.plate = make_plate(part.model, spinner.second_switch is not None)
        self._through = (Vec2d(*part.points[0]) - part.points[1]).perpendicular_normal()
        self._sensor = stage.add_sensor(part.points, 0, self._touched)
        self._inside = 0

    def _touched(self, ball: Ball | None, entered: bool) -> None:
        self._inside += 1 if entered else -1
        if ball and entered:
            self.plate.push(ball.body.velocity.dot(self._through))
        self._stage.animate(self._spin, self._stage.spins)

    def _spin(self, dt_s: float) -> bool:
        stage = self._stage
        if self._inside:
            for ball in stage.balls:
                if ball.number in stage.sensors.inside(self._sensor):
                    self.plate.push(ball.body.velocity.dot(self._through))
        for fraction, sensor, active in self.plate.step(dt_s):
            stage.now_us = stage.step_began_us + int(fraction * (round(dt_s * 1e6) - 1))
            stage.set_switch(self._switches[sensor], active)
        return self.plate.moving or self._inside > 0
