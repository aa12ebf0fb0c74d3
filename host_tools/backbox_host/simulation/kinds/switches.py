"""Switches that a ball works directly: standing targets and rollovers."""

from collections.abc import Iterator

from backbox_host.common.markup import circle, path, through
from backbox_host.machine.layout import Layout
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import along, bar, star
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield.hits import add_leaf_switch
from backbox_host.simulation.playfield.sizes import WALL_RADIUS
from backbox_host.simulation.playfield.solids import Solid, chain, keyed
from backbox_host.simulation.playfield.walls import add_wall


class SimulatedSwitches(SimulatedKind):
    ORDER = 20

    def on_table(self, table: Layout) -> None:
        for target in table.targets:
            add_wall(self.stage.space, target.points, 0.5)
            add_leaf_switch(self.stage, target.points, WALL_RADIUS, target.switch)
        for rollover in table.rollovers:
            self.stage.add_switch_sensor(rollover.points, rollover.radius, rollover.switch)

    @classmethod
    def solids(cls, table: Layout) -> Iterator[Solid]:
        for part, target in keyed("targets", table.targets):
            yield from chain(part, target.points, WALL_RADIUS)

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for rollover in painter.table.rollovers:
            points = rollover.points
            if len(points) == 1:
                radius = max(rollover.radius, 4)
                shapes = circle(points[0], radius + 2, "slot") + path(star(points[0], radius + 1, 8), "button")
            elif len(points) == 2:
                shapes = path(through(points), "line groove", 9) + path(through(points), "line wire", 2.4)
            else:
                shapes = path(through(points) + "Z", "zone")
            yield Layer.ROLLOVERS, painter.part("rollover", shapes, switch=rollover.switch)
        for target in painter.table.targets:
            transform, half = along(target.points)
            face = bar(half + 1, 5, "slot") + bar(half, 3.5, "face")
            yield Layer.TARGETS, painter.part("target", face, switch=target.switch, transform=transform)
