"""The `[table]` of a machine file: the playfield, for the simulator and the pictures.

Lengths are millimetres from the top left corner, with y growing towards the player. Angles are degrees clockwise from
the right, as the player sees them: 90 points at the drain, and 270 up the table.
"""

from dataclasses import dataclass, field

from backbox_host.machine.keys.values import (
    Point,
    choice,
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
from backbox_host.machine.layout_mechanisms import (
    ANGLE,
    SPEED,
    Carriage,
    DiverterBlade,
    Lock,
    MagnetCore,
    Opto,
    Path,
    Ramp,
    RisingPost,
    ServoArm,
    Subway,
    Wireform,
)

_BOUNCE = number(0, 0.95)


@dataclass(frozen=True, kw_only=True)
class Wall:
    points: tuple[Point, ...] = field(metadata=points(2))
    bounce: float = field(default=0.3, metadata=_BOUNCE)


@dataclass(frozen=True, kw_only=True)
class Arc:
    """Runs clockwise from `from_deg` to `to_deg`."""

    centre: Point = field(metadata=point())
    radius: float = field(metadata=number(1, 2000))
    from_deg: float = field(metadata=ANGLE)
    to_deg: float = field(metadata=ANGLE)
    bounce: float = field(default=0.3, metadata=_BOUNCE)


@dataclass(frozen=True, kw_only=True)
class Post:
    at: Point = field(metadata=point())
    radius: float = field(default=7, metadata=number(1, 100))
    bounce: float = field(default=0.7, metadata=_BOUNCE)


@dataclass(frozen=True, kw_only=True)
class Gate:
    """Lets a ball through towards `pass_deg`, and is a wall from the other side."""

    points: tuple[Point, ...] = field(metadata=points(2, 2))
    pass_deg: float = field(metadata=ANGLE)
    bounce: float = field(default=0.4, metadata=_BOUNCE)


@dataclass(frozen=True, kw_only=True)
class Bat:
    """`length` is from the pivot to the centre of the tip. The bat swings the way that lifts its tip up the table.

    It is one of the machine's flippers, or else the cabinet's button on its `side` works it while `relay` is in.
    """

    flipper: str = field(default="", metadata=reference("flippers"))
    relay: str | None = field(default=None, metadata=reference("relays"))
    side: str | None = field(default=None, metadata=choice("left", "right"))
    pivot: Point = field(metadata=point())
    rest_deg: float = field(metadata=ANGLE)
    stroke_deg: float = field(default=55, metadata=number(20, 90))
    length: float = field(default=70, metadata=number(30, 120))


@dataclass(frozen=True, kw_only=True)
class Slingshot:
    """A rubber triangle, which kicks from the side between its first two points."""

    kicker: str = field(metadata=reference("kickers"))
    points: tuple[Point, ...] = field(metadata=points(3, 3))
    speed: float = field(default=1300, metadata=SPEED)


@dataclass(frozen=True, kw_only=True)
class Bumper:
    kicker: str = field(metadata=reference("kickers"))
    at: Point = field(metadata=point())
    radius: float = field(default=28, metadata=number(10, 100))
    speed: float = field(default=1100, metadata=SPEED)


@dataclass(frozen=True, kw_only=True)
class Rollover:
    """Active while a ball touches it. One point is a circle of `radius`, two are a segment, and more a polygon."""

    switch: str = field(metadata=reference("switches"))
    points: tuple[Point, ...] = field(metadata=points(1))
    radius: float = field(default=3, metadata=number(0, 200))


@dataclass(frozen=True, kw_only=True)
class Target:
    switch: str = field(metadata=reference("switches"))
    points: tuple[Point, ...] = field(metadata=points(2, 2))


@dataclass(frozen=True, kw_only=True)
class DropTarget:
    """Its switch is active while it is down, and `coil` lifts it."""

    switch: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))
    points: tuple[Point, ...] = field(metadata=points(2, 2))


@dataclass(frozen=True, kw_only=True)
class Plate:
    """A spinner's plate, on an axle between the two points."""

    spinner: str = field(metadata=reference("spinners"))
    points: tuple[Point, ...] = field(metadata=points(2, 2))
    model: str = field(default="spring", metadata=choice("spring", "damped"))


@dataclass(frozen=True, kw_only=True)
class Saucer:
    """It ejects towards `eject_deg`, or into the path or lock `to`."""

    switch: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))
    at: Point = field(metadata=point())
    eject_deg: float = field(metadata=ANGLE)
    speed: float = field(default=900, metadata=SPEED)
    to: str | None = field(default=None, metadata=text(48))


@dataclass(frozen=True, kw_only=True)
class KickbackArm:
    """A ball at `at` closes the kickback's switch, and its coil sends that ball towards `deg`."""

    kickback: str = field(metadata=reference("kickbacks"))
    at: Point = field(metadata=point())
    deg: float = field(default=270, metadata=ANGLE)
    speed: float = field(default=2000, metadata=SPEED)


@dataclass(frozen=True, kw_only=True)
class Insert:
    """A window in the playfield with a light under it. The ball rolls over it."""

    light: str = field(metadata=reference("lights"))
    at: Point = field(metadata=point())
    radius: float = field(default=10, metadata=number(2, 100))
    label: str = field(default="", metadata=text())


@dataclass(frozen=True, kw_only=True)
class Plunger:
    """`at` is where the centre of a waiting ball is. With a `coil` it is an automatic plunger too."""

    at: Point = field(metadata=point())
    switch: str | None = field(default=None, metadata=reference("switches"))
    coil: str | None = field(default=None, metadata=reference("coils"))
    speed: float = field(default=2400, metadata=SPEED)


@dataclass(frozen=True, kw_only=True)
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


@dataclass(frozen=True, kw_only=True)
class Outhole:
    """Drained balls come here first. `coil` kicks one into the trough, or with no trough to the plunger."""

    switch: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))


@dataclass(frozen=True, kw_only=True)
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
    flippers: tuple[Bat, ...] = field(default=(), metadata=rows(Bat))
    slingshots: tuple[Slingshot, ...] = field(default=(), metadata=rows(Slingshot))
    bumpers: tuple[Bumper, ...] = field(default=(), metadata=rows(Bumper))
    rollovers: tuple[Rollover, ...] = field(default=(), metadata=rows(Rollover))
    targets: tuple[Target, ...] = field(default=(), metadata=rows(Target))
    drop_targets: tuple[DropTarget, ...] = field(default=(), metadata=rows(DropTarget))
    spinners: tuple[Plate, ...] = field(default=(), metadata=rows(Plate))
    saucers: tuple[Saucer, ...] = field(default=(), metadata=rows(Saucer))
    inserts: tuple[Insert, ...] = field(default=(), metadata=rows(Insert))
    kickbacks: tuple[KickbackArm, ...] = field(default=(), metadata=rows(KickbackArm))
    ramps: tuple[Ramp, ...] = field(default=(), metadata=rows(Ramp))
    wireforms: tuple[Wireform, ...] = field(default=(), metadata=rows(Wireform))
    subways: tuple[Subway, ...] = field(default=(), metadata=rows(Subway))
    optos: tuple[Opto, ...] = field(default=(), metadata=rows(Opto))
    locks: tuple[Lock, ...] = field(default=(), metadata=rows(Lock))
    diverters: tuple[DiverterBlade, ...] = field(default=(), metadata=rows(DiverterBlade))
    magnets: tuple[MagnetCore, ...] = field(default=(), metadata=rows(MagnetCore))
    up_posts: tuple[RisingPost, ...] = field(default=(), metadata=rows(RisingPost))
    servos: tuple[ServoArm, ...] = field(default=(), metadata=rows(ServoArm))
    motors: tuple[Carriage, ...] = field(default=(), metadata=rows(Carriage))

    @property
    def paths(self) -> dict[str, Path]:
        return {path.name: path for path in (*self.ramps, *self.wireforms, *self.subways)}

    @property
    def mechanism_names(self) -> list[str]:
        named = [row.diverter for row in self.diverters] + [row.magnet for row in self.magnets]
        named += [row.up_post for row in self.up_posts] + [row.servo for row in self.servos]
        return list(dict.fromkeys(named + [row.motor for row in self.motors]))

    @property
    def drain_line(self) -> float:
        return self.drain_y or self.height - 25
