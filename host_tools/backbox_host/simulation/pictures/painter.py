"""Each part is a group whose data attributes name what lights or moves it; `frame.js` lists them."""

from enum import IntEnum, auto

from backbox_host.common.markup import escape, placed, short, tag
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.frame import Frame

Pose = tuple[float, float, float, float]  # x, y, degrees, scale
HIDDEN: Pose = (0, 0, 0, 0)
SHOWN: Pose = (0, 0, 0, 1)


class Layer(IntEnum):
    """From the bottom up: each covers those before it."""

    FLUSH = auto()  # set into the playfield, as a magnet is
    INSERTS = auto()
    UNDERGROUND = auto()
    ROLLOVERS = auto()
    HOLES = auto()
    TARGETS = auto()
    POSTS = auto()
    RUBBERS = auto()
    BATS = auto()
    STANDING = auto()  # anything else that stands on the playfield
    BALLS = auto()
    ABOVE_THE_BALLS = auto()  # they pass under it, as under a spinner
    RAMPS = auto()
    ON_THE_RAMPS = auto()
    OVER_THE_RAMPS = auto()


Drawn = tuple[Layer, str]  # some SVG, and where it goes


class Painter:
    """Draws some of the parts of `table` as they are in `frame`."""

    def __init__(self, machine: MachineFile, table: Layout, frame: Frame) -> None:
        self.machine, self.table, self.frame = machine, table, frame

    def part(
        self,
        kind: str,
        *shapes: str,
        name: str | None = None,
        switch: str | None = None,
        coil: str | None = None,
        transform: str | None = None,
    ) -> str:
        states = ["active"] * (switch in self.frame.switches) + ["firing"] * (coil in self.frame.coils)
        names = ", ".join(filter(None, (name, switch, coil)))
        return tag(
            "g",
            tag("title", escape(f"{kind}: {names}" if names else kind)),
            *shapes,
            class_=" ".join(states) or None,
            data_part=kind,
            data_switch=switch,
            data_coil=coil,
            transform=transform,
        )

    def mover(self, mechanism: str, start: Pose, end: Pose, *shapes: str, rest: float = 0) -> str:
        """Shapes that go from one pose to the other with the mechanism's travel, which is `rest` if unknown."""
        travel = self.frame.travels.get(mechanism, rest)
        x, y, degrees, scale = (a + (b - a) * travel for a, b in zip(start, end, strict=True))
        poses = " ".join(map(short, (*start, *end)))
        transform = f"{placed((x, y), degrees)} scale({short(scale)})"
        return tag("g", *shapes, data_mover=mechanism, data_poses=poses, transform=transform)
