"""Bash toys in the simulator and on the table's picture."""

from collections.abc import Iterator
from typing import ClassVar

from backbox_host.common.markup import circle, path, placed
from backbox_host.machine.kinds.bash_toys import BashToy, Figure
from backbox_host.machine.layout import Layout
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import ORIGIN, star
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield.faults import Fault, FaultKind, Repair, by_name
from backbox_host.simulation.playfield.hits import add_leaf_switch
from backbox_host.simulation.playfield.solids import Solid, chain, keyed
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import add_post

IN_THE_AIR_MS = 300


class Jumper:
    """The part that moves. Its `travel` moves its drawing, and the console shows its `position`."""

    def __init__(self, stage: Stage, coil: str) -> None:
        self._stage = stage
        self.travel, self.position = 0.0, "standing"
        self.is_jammed = False
        stage.on_pulse(coil, self._jump)

    def _jump(self, _force: float) -> None:
        if not self.is_jammed:
            self.travel, self.position = 1.0, "jumping"
            self._stage.later(IN_THE_AIR_MS, self._land)

    def _land(self) -> None:
        self.travel, self.position = 0.0, "standing"

    def free(self) -> None:
        self.is_jammed = False


class SimulatedBashToys(SimulatedKind):
    FAULTS: ClassVar = {
        "jammed_toy": FaultKind("never jumps", "bash toy", lambda machine: by_name(machine.devices(BashToy))),
    }

    def on_table(self, table: Layout) -> None:
        """With no table this is not needed: a loose ball hits every playfield switch at random."""
        for figure in table.parts(Figure):
            add_post(self.stage.space, figure.at, figure.radius, bounce=0.5)
            add_leaf_switch(self.stage, (figure.at,), figure.radius, self.machine.devices(BashToy)[figure.toy].switch)

    def connect(self) -> None:
        """With a table or without, the toy follows its coil."""
        self._jumpers = {name: Jumper(self.stage, toy.coil) for name, toy in self.machine.devices(BashToy).items()}
        self.stage.mechanisms.update(self._jumpers)

    def spoil(self, fault: Fault) -> Repair | None:
        if fault.kind != "jammed_toy":
            return None
        self._jumpers[fault.device].is_jammed = True
        return self._jumpers[fault.device].free

    @classmethod
    def solids(cls, table: Layout) -> Iterator[Solid]:
        """So that `backbox check --draw` finds a gap beside it in which a ball would stick."""
        for key, figure in keyed("bash_toys", table.parts(Figure)):
            yield from chain(key, (figure.at, figure.at), figure.radius)

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for figure in painter.table.parts(Figure):
            toy = painter.machine.devices(BashToy)[figure.toy]
            body = circle(ORIGIN, figure.radius, "cap") + path(star(ORIGIN, figure.radius * 0.8, 5), "emblem")
            standing, jumping = (0, 0, 0, 1), (0, -8, 20, 1.3)  # x, y, degrees, scale
            moving = painter.mover(figure.toy, standing, jumping, body)
            svg = painter.part(
                "bash toy", moving, name=figure.toy, switch=toy.switch, coil=toy.coil, transform=placed(figure.at)
            )
            yield Layer.STANDING, svg
