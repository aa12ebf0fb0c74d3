"""The parts of a `[table]` that take a ball off the playfield, and the mechanisms. `layout` has the units.

Paths (ramps, wireforms and subways) have names of their own, and a lock has its ball device's. A `to` names one.
"""

from dataclasses import dataclass, field

from backbox_host.machine.keys.values import Point, flag, number, point, points, reference, text

ANGLE = number(-360, 720)
SPEED = number(100, 8000, "it is in millimetres a second")


@dataclass(frozen=True, kw_only=True)
class Path:
    """A ball follows a curve through `points`. At the end it goes into `to`, or onto the playfield at `exit_speed`."""

    name: str = field(metadata=text(48))
    points: tuple[Point, ...] = field(metadata=points(2))
    to: str | None = field(default=None, metadata=text(48))
    exit_speed: float = field(default=300, metadata=SPEED)


@dataclass(frozen=True, kw_only=True)
class Ramp(Path):
    """Its mouth is the first point. It climbs `rise` on the way to the second, and is solid that far."""

    rise: float = field(default=60, metadata=number(5, 300))
    width: float = field(default=48, metadata=number(34, 120))


@dataclass(frozen=True, kw_only=True)
class Wireform(Path):
    """Runs above the playfield, and has no mouth."""


@dataclass(frozen=True, kw_only=True)
class Subway(Path):
    """Runs under the playfield. With `hole`, a ball that rolls over its first point falls in."""

    hole: bool = field(default=True, metadata=flag())


@dataclass(frozen=True, kw_only=True)
class Opto:
    """A switch that a ball on `path` closes at the place nearest to `at`."""

    switch: str = field(metadata=reference("switches"))
    path: str = field(metadata=text(48))
    at: Point = field(metadata=point())


@dataclass(frozen=True, kw_only=True)
class Lock:
    """A ball device that a path leads into. Its first ball rests at `at`, and leaves towards `eject_deg` or into `to`.

    The others queue behind it. The device's own keys say how they are counted and let go.
    """

    device: str = field(metadata=reference("ball_devices"))
    at: Point = field(metadata=point())
    eject_deg: float = field(default=90, metadata=ANGLE)
    speed: float = field(default=600, metadata=SPEED)
    to: str | None = field(default=None, metadata=text(48))


@dataclass(frozen=True, kw_only=True)
class DiverterBlade:
    """While it is on, a ball that passes `at` on `path` goes into `to`."""

    diverter: str = field(metadata=reference("diverters"))
    path: str = field(metadata=text(48))
    at: Point = field(metadata=point())
    to: str = field(metadata=text(48))


@dataclass(frozen=True, kw_only=True)
class MagnetCore:
    magnet: str = field(metadata=reference("magnets"))
    at: Point = field(metadata=point())
    reach: float = field(default=45, metadata=number(15, 150))


@dataclass(frozen=True, kw_only=True)
class RisingPost:
    up_post: str = field(metadata=reference("up_posts"))
    at: Point = field(metadata=point())
    radius: float = field(default=6, metadata=number(2, 30))


@dataclass(frozen=True, kw_only=True)
class ServoArm:
    """A wall that points to `from_deg` at the servo's shortest pulse, and to `to_deg` at its longest."""

    servo: str = field(metadata=reference("servos"))
    pivot: Point = field(metadata=point())
    from_deg: float = field(metadata=ANGLE)
    to_deg: float = field(metadata=ANGLE)
    length: float = field(default=45, metadata=number(10, 200))


@dataclass(frozen=True, kw_only=True)
class Carriage:
    """A motor takes it from one point to the other in `travel_s`. With `switch` it carries a target of `length`."""

    motor: str = field(metadata=reference("motors"))
    points: tuple[Point, ...] = field(metadata=points(2, 2))
    travel_s: float = field(default=1.5, metadata=number(0.5, 60))
    switch: str | None = field(default=None, metadata=reference("switches"))
    length: float = field(default=30, metadata=number(10, 200))
