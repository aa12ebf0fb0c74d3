"""Drop targets, which stay down until a coil lifts them."""

from collections.abc import Callable, Iterator
from functools import partial

import pymunk

from backbox_host.common.markup import circle, tag
from backbox_host.machine.keys.values import Point
from backbox_host.machine.kinds import drop_targets
from backbox_host.machine.layout import Layout
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import ORIGIN, along, bar
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.hits import LEAF_TRAVEL, is_hit
from backbox_host.simulation.playfield.sizes import WALL_RADIUS
from backbox_host.simulation.playfield.solids import Solid, chain, keyed
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import add_wall

_LEAST_RESET_FORCE = 0.6


class SimulatedDropTargets(SimulatedKind):
    ORDER = 40

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._switches: list[str] = []

    def on_table(self, table: Layout) -> None:
        for part in table.parts(drop_targets.DropTarget):
            self._add(part.switch, DropTarget(self.stage, part).move)

    def without_table(self) -> None:
        for bank in self.machine.drop_targets.values():
            _add_bank(self.stage, bank)
            for switch in bank.switches:
                self._add(switch, partial(self.stage.set_switch, switch))

    def _add(self, switch: str, move: Callable[[bool], None]) -> None:
        self._switches.append(switch)
        self.stage.target_movers[switch] = move

    def hit(self, switch: str, roll_on: Callable[[], None]) -> bool:
        if switch not in self._switches:
            return False
        self.stage.set_switch(switch, True)
        roll_on()
        return True

    def reset_by_hand(self) -> None:
        if self.stage.active.issuperset(self._switches):
            for switch in self._switches:
                self.stage.target_movers[switch](False)

    @classmethod
    def solids(cls, table: Layout) -> Iterator[Solid]:
        for part, target in keyed("drop_targets", table.parts(drop_targets.DropTarget)):
            yield from chain(part, target.points, WALL_RADIUS, gives_way=True)

    @classmethod
    def landmarks(cls, table: Layout) -> list[Point]:
        return [point for target in table.parts(drop_targets.DropTarget) for point in target.points]

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for drop in painter.table.parts(drop_targets.DropTarget):
            transform, half = along(drop.points)
            face = tag("g", bar(half, 4, "tile"), circle(ORIGIN, 2.6, "spot"), class_="drops")
            slot = bar(half + 1, 5, "slot kicks")
            svg = painter.part("drop target", slot, face, switch=drop.switch, coil=drop.coil, transform=transform)
            yield Layer.TARGETS, svg


class DropTarget:
    _FALL_MS = 25

    def __init__(self, stage: Stage, part: drop_targets.DropTarget) -> None:
        self._stage, self.part = stage, part
        (self._shape,) = add_wall(stage.space, part.points, 0.3)
        stage.add_sensor(part.points, WALL_RADIUS + LEAF_TRAVEL, self._touched)
        stage.on_pulse(part.coil, lambda force: self.lift() if force >= _LEAST_RESET_FORCE else None)
        for bank in stage.machine.drop_targets.values():
            if coil := (bank.knock_down or {}).get(part.switch):
                stage.on_pulse(coil, lambda force: self._fall() if force >= _LEAST_RESET_FORCE else None)

    def _touched(self, ball: Ball | None, entered: bool) -> None:
        if is_hit(self.part.points, ball, entered):
            self._fall()

    def _fall(self) -> None:
        if self.part.switch not in self._stage.active:
            self._stage.later(self._FALL_MS, lambda: self.move(True))

    def lift(self) -> None:
        self.move(False)

    def move(self, down: bool) -> None:
        self._shape.filter = pymunk.ShapeFilter(mask=0) if down else pymunk.ShapeFilter()
        self._stage.set_switch(self.part.switch, down)


def _add_bank(stage: Stage, bank: drop_targets.DropTargets) -> None:
    def move(switch: str, down: bool, force: float) -> None:
        if force >= _LEAST_RESET_FORCE:
            stage.set_switch(switch, down)

    for coil in bank.reset_coils:  # only a table says which targets each one lifts
        for switch in bank.switches:
            stage.on_pulse(coil, partial(move, switch, False))
    for switch, coil in (bank.knock_down or {}).items():
        stage.on_pulse(coil, partial(move, switch, True))
