"""The parts of a `[table]` that take a ball off the playfield. `layout` has the units.

Paths (ramps, wireforms and subways) have names of their own, and a lock has its ball device's. A `to` names one.
"""

from dataclasses import dataclass, field

from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import SPEED, Point, flag, number, point, points, reference, text
from backbox_host.machine.kinds.ball_devices import Lock as Lock
from backbox_host.machine.kinds.diverters import DiverterBlade as DiverterBlade
from backbox_host.machine.kinds.magnets import MagnetCore as MagnetCore
from backbox_host.machine.kinds.motors import Carriage as Carriage
from backbox_host.machine.kinds.servos import ServoArm as ServoArm
from backbox_host.machine.kinds.up_posts import RisingPost as RisingPost


@dataclass(frozen=True, kw_only=True)
class Path(TablePart):
    """A ball follows a curve through `points`. At the end it goes into `to`, or onto the playfield at `exit_speed`."""

    name: str = field(metadata=text(48))
    points: tuple[Point, ...] = field(metadata=points(2))
    to: str | None = field(default=None, metadata=text(48))
    exit_speed: float = field(default=300, metadata=SPEED)

    INLET = "name"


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
