"""Each part is a group whose data attributes name what lights or moves it; `frame.js` lists them."""

from backbox_host.common.markup import escape, placed, short, tag
from backbox_host.machine.layout import Layout
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.frame import Frame

Pose = tuple[float, float, float, float]  # x, y, degrees, scale


class Painter:
    """Draws some of the parts of `table` as they are in `frame`."""

    def __init__(self, machine: MachineFile, table: Layout, frame: Frame) -> None:
        self._machine, self._table, self._frame = machine, table, frame

    def _part(
        self,
        kind: str,
        *shapes: str,
        name: str | None = None,
        switch: str | None = None,
        coil: str | None = None,
        transform: str | None = None,
    ) -> str:
        states = ["active"] * (switch in self._frame.switches) + ["firing"] * (coil in self._frame.coils)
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

    def _mover(self, mechanism: str, start: Pose, end: Pose, *shapes: str, rest: float = 0) -> str:
        """Shapes that go from one pose to the other with the mechanism's travel, which is `rest` if unknown."""
        travel = self._frame.travels.get(mechanism, rest)
        x, y, degrees, scale = (a + (b - a) * travel for a, b in zip(start, end, strict=True))
        poses = " ".join(map(short, (*start, *end)))
        transform = f"{placed((x, y), degrees)} scale({short(scale)})"
        return tag("g", *shapes, data_mover=mechanism, data_poses=poses, transform=transform)
