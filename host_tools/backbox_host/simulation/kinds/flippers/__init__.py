"""Flippers. `drive` carries their coils to the `bat`, `fall_through` keeps balls above it, and `rig` tests that."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, ClassVar

from pymunk import Vec2d

from backbox_host.common.markup import path, placed, short, tag
from backbox_host.machine.kinds import flippers
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.flippers.bat import Flipper
from backbox_host.simulation.kinds.flippers.bat_shape import core
from backbox_host.simulation.kinds.flippers.drive import Drive, EndOfStroke, RelayDrive
from backbox_host.simulation.kinds.flippers.fall_through import FallThroughCheck
from backbox_host.simulation.kinds.flippers.finger import ButtonFinger
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import ORIGIN, screw
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.faults import Fault, FaultKind, Repair, by_name
from backbox_host.simulation.playfield.sizes import BAT_BASE_RADIUS, BAT_TIP_RADIUS
from backbox_host.simulation.playfield.solids import Solid, chain, keyed
from backbox_host.simulation.playfield.stage import Stage


def _eos_switches(machine: MachineFile) -> dict[str, str]:
    return {alias: row.eos for name, row in machine.flippers.items() if row.eos for alias in (name, row.eos)}


def _of_the_bat(summary: str) -> FaultKind:
    return FaultKind(summary, "flipper", lambda machine: by_name(machine.flippers), needs_a_table=True)


class SimulatedFlippers(SimulatedKind):
    ORDER = 160
    FAULTS: ClassVar = {
        "broken_eos": FaultKind(
            "never reports the end of the stroke", "flipper with an EOS switch", _eos_switches, acts_as="dead"
        ),
        "slow_flipper": _of_the_bat("has two thirds of its force"),
        "fading_flipper": _of_the_bat("loses a third of its force over 30 s"),
        "weak_hold": _of_the_bat("sags while it is held"),
    }

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.bats: list[Flipper] = []
        self.drives: list[Drive] = []
        self._relay_drives: list[RelayDrive] = []
        self._strokes: list[EndOfStroke] = []

    def on_table(self, table: Layout) -> None:
        stage = self.stage
        self.bats = [Flipper(stage.space, part) for part in table.parts(flippers.Bat)]
        self.drives = [
            Drive(stage, each, self.machine.flippers[each.bat.flipper]) for each in self.bats if each.bat.flipper
        ]
        self._relay_drives = [RelayDrive(stage, each, each.bat.relay) for each in self.bats if each.bat.relay]
        sides = {part.side for part in table.parts(flippers.Bat) if part.relay}
        stage.buttons.sides = tuple(side for side in ("left", "right") if side in sides)
        stage.after_balls_move.append(FallThroughCheck(self.bats).check)

    def player_controls(self, rng: random.Random) -> list[Callable[[Ball], None]]:
        return [ButtonFinger(self.stage, each.bat, rng).look for each in self.bats]

    def without_table(self) -> None:
        self._strokes = [EndOfStroke(self.stage, row) for row in self.machine.flippers.values() if row.eos]

    @classmethod
    def out_of_reach(cls, machine: MachineFile) -> Iterable[str | None]:
        return [name for row in machine.flippers.values() for name in (row.button, row.eos)]

    @property
    def is_settling(self) -> bool:
        return any(stroke.is_falling for stroke in self._strokes)

    def spoil(self, fault: Fault) -> Repair | None:
        self._set_fault(fault, True)
        return partial(self._set_fault, fault, False)

    def _set_fault(self, fault: Fault, present: bool) -> None:
        for drive in self.drives:
            name = drive.flipper.bat.flipper
            if fault.kind in self.FAULTS and name == fault.device:
                drive.set_fault(fault.kind, present)
            elif fault.kind == "weak_coil" and self.machine.flippers[name].coil == fault.device:
                drive.reset_strength()

    def frame_fields(self) -> dict[str, Any]:
        return {"bats_deg": tuple(flipper.angle_deg for flipper in self.bats)}

    @classmethod
    def solids(cls, table: Layout) -> Iterator[Solid]:
        """The bats at rest."""
        for part, bat in keyed("flippers", table.parts(flippers.Bat)):
            outline = [Vec2d(*point).rotated_degrees(bat.rest_deg) + bat.pivot for point in core(bat.length)]
            yield from chain(part, (*outline, outline[0]), BAT_TIP_RADIUS)

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for index, bat in enumerate(painter.table.parts(flippers.Bat)):
            flipper = painter.machine.flippers.get(bat.flipper)
            degrees = painter.frame.bats_deg[index] if index < len(painter.frame.bats_deg) else bat.rest_deg
            shapes = (
                path(_taper(bat.length, 1.5), "shade"),
                path(_taper(bat.length, 0), "band"),
                path(_taper(bat.length, -3), "bat"),
                screw(ORIGIN, 3.5),
            )
            swung = tag("g", *shapes, data_bat=index, transform=f"rotate({short(degrees)})")
            eos, coil = (flipper.eos, flipper.coil) if flipper else (None, None)
            name = bat.flipper or bat.side
            svg = painter.part("flipper", swung, name=name, switch=eos, coil=coil, transform=placed(bat.pivot))
            yield Layer.BATS, svg


def _taper(length: float, grow: float) -> str:
    """A bat along the x axis: two circles and their tangents, `grow` larger all round than the real one."""
    base, tip = BAT_BASE_RADIUS + grow, BAT_TIP_RADIUS + grow
    x = (base - tip) / length
    y = math.sqrt(1 - x * x)
    return (
        f"M{base * x:.2f} {-base * y:.2f}L{length + tip * x:.2f} {-tip * y:.2f}"
        f"A{tip} {tip} 0 0 1 {length + tip * x:.2f} {tip * y:.2f}L{base * x:.2f} {base * y:.2f}"
        f"A{base} {base} 0 1 1 {base * x:.2f} {-base * y:.2f}Z"
    )
