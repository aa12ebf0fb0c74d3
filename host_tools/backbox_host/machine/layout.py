"""The `[table]` of a machine file: the playfield, for the simulator and the pictures.

Lengths are millimetres from the top left corner, with y growing towards the player. Angles are degrees clockwise from
the right, as the player sees them: 90 points at the drain, and 270 up the table.

The parts here belong to no kind of device. Each kind adds its own, by its `TABLE_PARTS`.
"""

from dataclasses import field
from typing import TYPE_CHECKING, Any, TypeVar

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import (
    ANGLE,
    SPEED,
    Point,
    choice,
    flag,
    names,
    number,
    point,
    points,
    reference,
    rows,
    table,
    text,
    whole,
)
from backbox_host.machine.registry import AddedKey, find_kinds, with_keys

_BOUNCE = number(0, 0.95)
_KINDS_PARTS = [part for kind in find_kinds().values() for part in kind.TABLE_PARTS]
_Part = TypeVar("_Part", bound=TablePart)


@record
class Wall:
    points: tuple[Point, ...] = field(metadata=points(2))
    bounce: float = field(default=0.3, metadata=_BOUNCE)


@record
class Arc:
    """Runs clockwise from `from_deg` to `to_deg`."""

    centre: Point = field(metadata=point())
    radius: float = field(metadata=number(1, 2000))
    from_deg: float = field(metadata=ANGLE)
    to_deg: float = field(metadata=ANGLE)
    bounce: float = field(default=0.3, metadata=_BOUNCE)


@record
class Post:
    at: Point = field(metadata=point())
    radius: float = field(default=7, metadata=number(1, 100))
    bounce: float = field(default=0.7, metadata=_BOUNCE)


@record
class Gate:
    """Lets a ball through towards `pass_deg`, and is a wall from the other side."""

    points: tuple[Point, ...] = field(metadata=points(2, 2))
    pass_deg: float = field(metadata=ANGLE)
    bounce: float = field(default=0.4, metadata=_BOUNCE)


@record
class Rollover:
    """Active while a ball touches it. One point is a circle of `radius`, two are a segment, and more a polygon."""

    switch: str = field(metadata=reference("switches"))
    points: tuple[Point, ...] = field(metadata=points(1))
    radius: float = field(default=3, metadata=number(0, 200))


@record
class Target:
    switch: str = field(metadata=reference("switches"))
    points: tuple[Point, ...] = field(metadata=points(2, 2))


@record
class Insert:
    """A window in the playfield with a light under it. The ball rolls over it."""

    light: str = field(metadata=reference("lights"))
    at: Point = field(metadata=point())
    radius: float = field(default=10, metadata=number(2, 100))
    label: str = field(default="", metadata=text())


@record
class Path(TablePart):
    """A ball follows a curve through `points`. At the end it goes into `to`, or onto the playfield at `exit_speed`.

    A `to` names another path, or the ball device of a lock.
    """

    name: str = field(metadata=text(48))
    points: tuple[Point, ...] = field(metadata=points(2))
    to: str | None = field(default=None, metadata=text(48))
    exit_speed: float = field(default=300, metadata=SPEED)

    INLET = "name"


@record
class Ramp(Path):
    """Its mouth is the first point. It climbs `rise` on the way to the second, and is solid that far."""

    rise: float = field(default=60, metadata=number(5, 300))
    width: float = field(default=48, metadata=number(34, 120))


@record
class Wireform(Path):
    """Runs above the playfield, and has no mouth."""


@record
class Subway(Path):
    """Runs under the playfield. With `hole`, a ball that rolls over its first point falls in."""

    hole: bool = field(default=True, metadata=flag())


@record
class Opto:
    """A switch that a ball on `path` closes at the place nearest to `at`."""

    switch: str = field(metadata=reference("switches"))
    path: str = field(metadata=text(48))
    at: Point = field(metadata=point())


@record
class Plunger:
    """`at` is where the centre of a waiting ball is. With a `coil` it is an automatic plunger too."""

    at: Point = field(metadata=point())
    switch: str | None = field(default=None, metadata=reference("switches"))
    coil: str | None = field(default=None, metadata=reference("coils"))
    speed: float = field(default=2400, metadata=SPEED)


@record
class Trough:
    """`switches` count from the eject end. `coil` serves a ball to the plunger.

    One with an `entrance_switch` has no others. Each ball rolls over it, and the last of `capacity` rests on it.
    """

    coil: str = field(metadata=reference("coils"))
    switches: tuple[str, ...] = field(default=(), metadata=names("switches"))
    jam_switch: str | None = field(default=None, metadata=reference("switches"))
    entrance_switch: str | None = field(default=None, metadata=reference("switches"))
    capacity: int | None = field(default=None, metadata=whole(1, 6))

    @property
    def seats(self) -> tuple[str | None, ...]:
        return seats_of(self.switches, self.entrance_switch, self.capacity)


def seats_of(switches: tuple[str, ...], entrance_switch: str | None, capacity: int | None) -> tuple[str | None, ...]:
    """The switch under each place where a ball can rest, from the eject end."""
    return switches or (*[None] * ((capacity or 1) - 1), entrance_switch)


@record
class Outhole:
    """Drained balls come here first. `coil` kicks one into the trough, or with no trough to the plunger."""

    switch: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))


@record
@with_keys(AddedKey(part.KEY, field(default=(), metadata=rows(part)), part.AFTER) for part in _KINDS_PARTS)
class Layout:
    """A wall runs all round it. A ball past `drain_y`, which is 25 mm from the bottom by default, has drained."""

    plunger: Plunger = field(metadata=table(Plunger))
    width: float = field(default=514, metadata=number(100, 2000))
    height: float = field(default=1067, metadata=number(100, 3000))
    slope_deg: float = field(default=6.5, metadata=number(1, 30))
    drain_y: float | None = field(default=None, metadata=number(100, 3000))
    sky: str = field(default="dusk", metadata=choice("dusk", "aurora"))
    balls: int = field(default=1, metadata=whole(1, 6))
    trough: Trough | None = field(default=None, metadata=table(Trough))
    outhole: Outhole | None = field(default=None, metadata=table(Outhole))
    walls: tuple[Wall, ...] = field(default=(), metadata=rows(Wall))
    arcs: tuple[Arc, ...] = field(default=(), metadata=rows(Arc))
    posts: tuple[Post, ...] = field(default=(), metadata=rows(Post))
    gates: tuple[Gate, ...] = field(default=(), metadata=rows(Gate))
    rollovers: tuple[Rollover, ...] = field(default=(), metadata=rows(Rollover))
    targets: tuple[Target, ...] = field(default=(), metadata=rows(Target))
    inserts: tuple[Insert, ...] = field(default=(), metadata=rows(Insert))
    ramps: tuple[Ramp, ...] = field(default=(), metadata=rows(Ramp))
    wireforms: tuple[Wireform, ...] = field(default=(), metadata=rows(Wireform))
    subways: tuple[Subway, ...] = field(default=(), metadata=rows(Subway))
    optos: tuple[Opto, ...] = field(default=(), metadata=rows(Opto))

    if TYPE_CHECKING:

        def __getattr__(self, key: str) -> tuple[Any, ...]:
            """The lists that the kinds add. `parts` gives the same, with its type."""

    def parts(self, part: type[_Part]) -> tuple[_Part, ...]:
        found: tuple[_Part, ...] = getattr(self, part.KEY)
        return found

    @property
    def paths(self) -> dict[str, Path]:
        return {path.name: path for path in (*self.ramps, *self.wireforms, *self.subways)}

    @property
    def mechanism_names(self) -> list[str]:
        """The devices that move a part."""
        parts = [row for rows in vars(self).values() if isinstance(rows, tuple) for row in rows]
        moved = [part for part in parts if isinstance(part, TablePart) and part.MOVED_BY]
        return list(dict.fromkeys(getattr(part, part.MOVED_BY) for part in moved))

    @property
    def drain_line(self) -> float:
        return self.drain_y or self.height - 25
