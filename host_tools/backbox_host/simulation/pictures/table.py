"""A machine's table as an SVG drawing, one unit to the millimetre."""

from backbox_host.common.errors import InputError
from backbox_host.common.markup import escape, short, tag
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import simulated_kinds
from backbox_host.simulation.pictures import backdrop
from backbox_host.simulation.pictures.apron import Apron
from backbox_host.simulation.pictures.assets import asset
from backbox_host.simulation.pictures.painter import Layer, Painter
from backbox_host.simulation.pictures.parts import Parts
from backbox_host.simulation.pictures.paths import Paths
from backbox_host.simulation.playfield.frame import Frame


def table_of(machine: MachineFile) -> Layout:
    if machine.table is None:
        raise InputError(f"{machine.name} has no playfield to draw. Add a [table] to its file; demo has an example.")
    return machine.table


def table_svg(machine: MachineFile, frame: Frame | None = None) -> str:
    """The table as it is in `frame`, or at rest. It stands alone as a file, and can be put straight into HTML."""
    table = table_of(machine)
    frame = frame or _at_rest(table)
    width, height = table.width + 2 * backdrop.RAIL, table.height + backdrop.APRON + 2 * backdrop.RAIL
    outline = tag("rect", width=table.width, height=table.height + backdrop.APRON, rx=4)
    return tag(
        "svg",
        tag("title", escape(machine.name)),
        tag("style", asset("table.css")),
        tag("defs", asset("paints.xml"), tag("clipPath", outline, id="bb-inside")),
        backdrop.cabinet(table),
        tag("g", "\n".join(_layers(machine, table, frame)), clip_path="url(#bb-inside)"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(short, (-backdrop.RAIL, -backdrop.RAIL, width, height))),
        width=width,
        height=height,
        class_=f"bb {table.sky}",
        role="img",
    )


def _layers(machine: MachineFile, table: Layout, frame: Frame) -> list[str]:
    """In each layer, what belongs to no device lies under what the kinds draw."""
    parts, paths = Parts(machine, table, frame), Paths(machine, table, frame)
    layers: dict[Layer, list[str]] = {layer: [] for layer in Layer}
    layers[Layer.FLUSH] += [*backdrop.artwork(table, machine.name), backdrop.shooter_lane(table)]
    layers[Layer.UNDERGROUND] += [*backdrop.plastics(table), *paths.subways(), parts.balls(-1)]
    layers[Layer.ROLLOVERS] += backdrop.guides(table)
    layers[Layer.POSTS] += parts.posts()
    layers[Layer.BALLS].append(parts.balls(0))
    layers[Layer.ABOVE_THE_BALLS] += parts.gates()
    layers[Layer.RAMPS] += [*Apron(machine, table, frame).parts(), *paths.overhead()]
    for kind in simulated_kinds().values():
        for layer, svg in kind.draw(Painter(machine, table, frame)):
            layers[layer].append(svg)
    return [*(svg for layer in layers.values() for svg in layer), parts.balls(1)]


def _at_rest(table: Layout) -> Frame:
    """One ball at the plunger, and the others in the trough."""
    waiting = table.trough.seats[: table.balls - 1] if table.trough else ()
    switches = frozenset(filter(None, waiting))
    return Frame(0, {0: table.plunger.at}, (), (), switches, frozenset(), in_trough=len(waiting))
