"""Lights, as inserts in the playfield."""

from collections.abc import Iterator

from backbox_host.common.markup import circle, escape, label, tag
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter


class SimulatedLights(SimulatedKind):
    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for insert in painter.table.inserts:
            colour, radius = painter.frame.lights.get(insert.light), insert.radius
            lamp = circle(insert.at, radius * 1.75, "bloom") + circle(insert.at, radius * 1.35, "bloom")
            svg = tag(
                "g",
                tag("title", escape(insert.light)),
                circle(insert.at, radius, "window"),
                tag("g", lamp, circle(insert.at, radius, "bulb"), class_="lamp", fill=colour or "none"),
                circle(insert.at, radius, "lens"),
                label(insert.label, insert.at, radius * 1.2, radius * 1.75, "legend"),
                class_="lit" if colour else None,
                data_part="insert",
                data_light=insert.light,
            )
            yield Layer.INSERTS, svg
