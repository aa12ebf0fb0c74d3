"""A machine's table as an SVG drawing, one unit to the millimetre."""

from backbox_host.errors import InputError
from backbox_host.machines.layout import Layout
from backbox_host.machines.model import MachineFile
from backbox_host.pictures import board
from backbox_host.pictures.markup import asset, escape, short, tag
from backbox_host.pictures.parts import Parts
from backbox_host.playfield.frame import Frame


def table_of(machine: MachineFile) -> Layout:
    if machine.table is None:
        raise InputError(f"{machine.name} has no playfield to draw. Add a [table] to its file; demo has an example.")
    return machine.table


def table_svg(machine: MachineFile, frame: Frame | None = None) -> str:
    """The table as it is in `frame`, or at rest. It stands alone as a file, and can be put straight into HTML."""
    table = table_of(machine)
    parts = Parts(machine, table, frame or _at_rest(table))
    width, height = table.width + 2 * board.RAIL, table.height + board.APRON + 2 * board.RAIL
    outline = tag("rect", width=table.width, height=table.height + board.APRON, rx=4)
    layers = (
        *board.artwork(table, machine.name),
        board.shooter_lane(table),
        *parts.inserts(),
        *board.plastics(table),
        *board.guides(table),
        *parts.under_the_balls(),
        parts.balls(),
        *parts.over_the_balls(),
    )
    return tag(
        "svg",
        tag("title", escape(machine.name)),
        tag("style", asset("table.css")),
        tag("defs", asset("paints.xml"), tag("clipPath", outline, id="bb-inside")),
        board.cabinet(table),
        tag("g", "\n".join(layers), clip_path="url(#bb-inside)"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(short, (-board.RAIL, -board.RAIL, width, height))),
        width=width,
        height=height,
        class_="bb",
        role="img",
    )


def _at_rest(table: Layout) -> Frame:
    """One ball at the plunger, and the others in the trough."""
    waiting = table.trough.switches[: table.balls - 1] if table.trough else ()
    return Frame(0, {0: table.plunger.at}, (), (), frozenset(waiting), frozenset())
