"""A machine's table as an SVG drawing, one unit to the millimetre."""

from backbox_host.common.errors import InputError
from backbox_host.common.markup import escape, short, tag
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.pictures import backdrop
from backbox_host.simulation.pictures.apron import Apron
from backbox_host.simulation.pictures.assets import asset
from backbox_host.simulation.pictures.mechanisms import Mechanisms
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
    parts, paths, mechanisms = (
        Parts(machine, table, frame),
        Paths(machine, table, frame),
        Mechanisms(machine, table, frame),
    )
    width, height = table.width + 2 * backdrop.RAIL, table.height + backdrop.APRON + 2 * backdrop.RAIL
    outline = tag("rect", width=table.width, height=table.height + backdrop.APRON, rx=4)
    layers = (
        *backdrop.artwork(table, machine.name),
        backdrop.shooter_lane(table),
        *mechanisms.in_the_playfield(),
        *parts.inserts(),
        *backdrop.plastics(table),
        *paths.subways(),
        parts.balls(-1),
        *backdrop.guides(table),
        *parts.under_the_balls(),
        *mechanisms.on_the_playfield(),
        parts.balls(0),
        *parts.over_the_balls(),
        *Apron(machine, table, frame).parts(),
        *paths.overhead(),
        *mechanisms.overhead(),
        parts.balls(1),
    )
    return tag(
        "svg",
        tag("title", escape(machine.name)),
        tag("style", asset("table.css")),
        tag("defs", asset("paints.xml"), tag("clipPath", outline, id="bb-inside")),
        backdrop.cabinet(table),
        tag("g", "\n".join(layers), clip_path="url(#bb-inside)"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(short, (-backdrop.RAIL, -backdrop.RAIL, width, height))),
        width=width,
        height=height,
        class_=f"bb {table.sky}",
        role="img",
    )


def _at_rest(table: Layout) -> Frame:
    """One ball at the plunger, and the others in the trough."""
    waiting = table.trough.seats[: table.balls - 1] if table.trough else ()
    switches = frozenset(filter(None, waiting))
    return Frame(0, {0: table.plunger.at}, (), (), switches, frozenset(), in_trough=len(waiting))
