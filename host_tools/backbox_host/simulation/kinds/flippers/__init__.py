"""Flippers: how their coils reach the bats. `playfield/bat.py` has how a bat swings."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, ClassVar

from pymunk import Vec2d

from backbox_host.common.markup import path, placed, short, tag
from backbox_host.machine.kinds import (
    flippers,
    relays,
)
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import ORIGIN, screw
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield import sizes
from backbox_host.simulation.playfield.bat import Flipper
from backbox_host.simulation.playfield.bat_shape import core
from backbox_host.simulation.playfield.fall_through import FallThroughCheck
from backbox_host.simulation.playfield.faults import Fault, FaultKind, Repair, by_name
from backbox_host.simulation.playfield.mechanism import Armature, Winding
from backbox_host.simulation.playfield.sizes import (
    BAT_TIP_RADIUS,
)
from backbox_host.simulation.playfield.solids import Solid, chain, keyed
from backbox_host.simulation.playfield.stage import Stage

_SLOW_STRENGTH = 0.65
_FADE_US = 30_000_000
_WEAK_HOLD = 0.15
_LONGEST_HOLD_PULSE_US = 2000
_STROKE_MS = 27
_SETTLE_US = 5000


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
        self._strokes: list[EndOfStroke] = []

    def on_table(self, table: Layout) -> None:
        stage = self.stage
        self.bats = [Flipper(stage.space, part) for part in table.parts(flippers.Bat)]
        self.drives = [
            Drive(stage, each, self.machine.flippers[each.bat.flipper]) for each in self.bats if each.bat.flipper
        ]
        stage.before_balls_move += [drive.step for drive in self.drives]
        stage.before_balls_move += [
            RelayDrive(stage, each, each.bat.relay).step for each in self.bats if each.bat.relay
        ]
        sides = {part.side for part in table.parts(flippers.Bat) if part.relay}
        stage.buttons.sides = tuple(side for side in ("left", "right") if side in sides)
        check = FallThroughCheck(self.bats).check
        stage.after_balls_move.append(lambda _start_us, step_us: check(stage.balls, step_us / 1e6))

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
            yield (
                Layer.BATS,
                painter.part("flipper", swung, name=name, switch=eos, coil=coil, transform=placed(bat.pivot)),
            )


class Drive:
    """Carries a flipper's coil edges to its bat, through any fault in its windings."""

    def __init__(self, stage: Stage, flipper: Flipper, wiring: flippers.Flipper) -> None:
        self.flipper = flipper
        self.faults: dict[str, int] = {}  # when each kind began
        self._stage, self._eos, self._coil = stage, wiring.eos, wiring.coil
        self._was_at_eos = False
        self._power, self._hold = Winding(stage, wiring.coil), Winding(stage, wiring.hold_coil)

    def set_fault(self, kind: str, present: bool) -> None:
        if present:
            self.faults[kind] = self._stage.now_us
        else:
            self.faults.pop(kind, None)
        self.reset_strength()

    def reset_strength(self) -> None:
        self.flipper.strength = self._stage.strengths[self._coil]

    def step(self, start_us: int, step_us: int) -> None:
        power = self._power.share(start_us, step_us) if self._power.busy else 0.0
        hold = self._hold.share(start_us, step_us) if self._hold.busy else 0.0
        if self.faults:
            power, hold = self._spoil(start_us, power, hold)
        flipper = self.flipper
        flipper.drive(step_us / 1e6, power, hold)
        if flipper.at_eos != self._was_at_eos:  # in between, a finger may work the switch
            self._was_at_eos = flipper.at_eos
            self._stage.set_switch(self._eos, flipper.at_eos)

    def _spoil(self, now_us: int, power: float, hold: float) -> tuple[float, float]:
        faults = self.faults
        if "slow_flipper" in faults:
            self.flipper.strength = _SLOW_STRENGTH
        elif "fading_flipper" in faults:
            self.flipper.strength = 1 - (1 - _SLOW_STRENGTH) * min(1, (now_us - faults["fading_flipper"]) / _FADE_US)
        if "weak_hold" in faults:
            hold *= _WEAK_HOLD
            if self.flipper.lift and now_us - self._power.rose_us < _LONGEST_HOLD_PULSE_US:
                power *= _WEAK_HOLD
        return power, hold


class RelayDrive:
    """A flipper that the controller does not see: its button carries the coil power, which comes through a relay.

    The bat's own EOS switch opens its power winding, and leaves it on the hold.
    """

    def __init__(self, stage: Stage, flipper: Flipper, relay: str) -> None:
        self._flipper, self._buttons = flipper, stage.buttons
        self._relay = Armature(stage, stage.machine.devices(relays.Relay)[relay].coil)

    def step(self, _start_us: int, step_us: int) -> None:
        flipper = self._flipper
        is_live = self._relay.is_in and self._buttons.is_pressed(flipper.bat.side)
        flipper.drive(step_us / 1e6, float(is_live and not flipper.at_eos), float(is_live))


class EndOfStroke:
    """With no table, a kick takes the bat to its EOS, where either winding keeps it."""

    def __init__(self, stage: Stage, flipper: flippers.Flipper) -> None:
        self._stage, self._switch, self._button = stage, flipper.eos, flipper.button
        self._fallen_us = 0
        self._stroke_ms = min(_STROKE_MS, 0.7 * stage.machine.coils[flipper.coil].pulse_ms)
        self._power = Armature(stage, flipper.coil, self._pulled)
        self._hold = Armature(stage, flipper.hold_coil, self._pulled)

    @property
    def _is_driven(self) -> bool:
        return self._power.is_in or self._hold.is_in

    @property
    def is_falling(self) -> bool:
        """Whether its button is up, and its EOS has yet to open and settle."""
        active = self._stage.active
        return (self._switch in active and self._button not in active) or self._stage.now_us < self._fallen_us

    def _pulled(self) -> None:
        if self._power.is_in:
            self._stage.later(self._stroke_ms, lambda: self._stage.set_switch(self._switch, self._is_driven))
        elif not self._is_driven:
            self._stage.set_switch(self._switch, False)
            self._fallen_us = self._stage.now_us + _SETTLE_US


def _taper(length: float, grow: float) -> str:
    """A bat along the x axis: two circles and their tangents, `grow` larger all round than the real one."""
    base, tip = sizes.BAT_BASE_RADIUS + grow, sizes.BAT_TIP_RADIUS + grow
    x = (base - tip) / length
    y = math.sqrt(1 - x * x)
    return (
        f"M{base * x:.2f} {-base * y:.2f}L{length + tip * x:.2f} {-tip * y:.2f}"
        f"A{tip} {tip} 0 0 1 {length + tip * x:.2f} {tip * y:.2f}L{base * x:.2f} {base * y:.2f}"
        f"A{base} {base} 0 1 1 {base * x:.2f} {-base * y:.2f}Z"
    )
