"""A board as data. Places are in mm from its top left corner, and angles are anticlockwise."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.pcb import catalogue
from backbox_host.electronics.pcb.catalogue import Kind

GROUND, LOGIC, FIVE = "GND", "3V3", "5V"
RAIL, RETURN, COIL_GROUND = "SWITCHED_48V", "SHUNT_RETURN", "COIL_GND"
NEVER_BUILT = "NEVER BUILT OR TESTED"
REVISION = 2
FRONT, INNER_1, INNER_2, BACK = "F.Cu", "In1.Cu", "In2.Cu", "B.Cu"
_CORNER = 4

Point = tuple[float, float]


class Place(NamedTuple):
    x: float
    y: float
    angle: int = 0

    def moved(self, x: float, y: float, angle: int = 0) -> "Place":
        """By so much in its own directions."""
        cos, sin = round(math.cos(math.radians(self.angle))), round(math.sin(math.radians(self.angle)))
        return Place(self.x + x * cos + y * sin, self.y - x * sin + y * cos, (self.angle + angle) % 360)


@dataclass(frozen=True)
class Part:
    reference: str
    kind: Kind
    place: Place  # of its footprint's origin
    nets: tuple[str, ...]  # from pin 1 on. An empty one is not connected.
    amps: tuple[float, ...]  # likewise: the fuse that limits each pin's current, for those that carry a coil's
    section: str
    name: str = ""  # a connector's or a jumper's, as printed
    marks: tuple[str, ...] = ()  # what each of its pins is for

    def amps_at(self, pin: str) -> float:
        return self.amps[int(pin) - 1] if pin.isdigit() and 0 < int(pin) <= len(self.amps) else 0


class Text(NamedTuple):
    words: str
    place: Place
    size: float = 1
    align: int = 0  # -1 starts at its place, and 1 ends there
    is_narrow: bool = False


class Pour(NamedTuple):
    net: str
    layer: str
    corners: tuple[Point, ...]


class Track(NamedTuple):
    net: str
    layer: str
    width: float
    points: tuple[Point, ...]


def box(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


@dataclass
class Board:
    name: str
    width: float
    height: float
    parts: list[Part] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    high_nets: set[str] = field(default_factory=set)  # may be at coil voltage
    ground_pour: str = GROUND  # fills what is left of the front and the back
    widths: dict[str, float] = field(default_factory=dict)  # of a net's tracks, wherever there is room
    planes: tuple[str, ...] = ()  # the nets that fill the two inner layers, if it has four
    pours: list[Pour] = field(default_factory=list)  # where two overlap, the later one wins
    tracks: list[Track] = field(default_factory=list)  # laid by hand, before the router starts
    vias: list[tuple[str, Point]] = field(default_factory=list)  # likewise
    _origin: Place = field(default=Place(0, 0))
    _section: str = ""

    @contextmanager
    def section(self, title: str, origin: Place | None = None) -> Iterator[None]:
        """Parts that stand together in the schematic. Their places are from `origin`."""
        before = self._section, self._origin
        self._section, self._origin = title, origin or self._origin
        yield
        self._section, self._origin = before

    def add(
        self,
        item: Kind | v.Device | v.Passive,
        at: Place,
        *nets: str,
        amps: Sequence[float] = (),
        name: str = "",
        marks: Sequence[str] = (),
    ) -> None:
        kind = item if isinstance(item, Kind) else catalogue.kind_of(item)
        number = 1 + sum(part.kind.prefix == kind.prefix for part in self.parts)
        place = self._origin.moved(*at)
        self.parts.append(
            Part(f"{kind.prefix}{number}", kind, place, nets, tuple(amps), self._section, name, tuple(marks))
        )

    def pour(self, net: str, layers: str | Sequence[str], corners: Sequence[Point]) -> None:
        """The net's pads inside it need no track. Vias join it to them, and to the net's pours on other layers."""
        for layer in [layers] if isinstance(layers, str) else layers:
            self.pours.append(Pour(net, layer, self._placed(corners)))

    def track(self, net: str, layer: str, width: float, *points: Point) -> None:
        self.tracks.append(Track(net, layer, width, self._placed(points)))

    def via(self, net: str, *points: Point) -> None:
        self.vias += [(net, point) for point in self._placed(points)]

    def _placed(self, points: Sequence[Point]) -> tuple[Point, ...]:
        return tuple(self._origin.moved(*point)[:2] for point in points)

    def write(self, words: str, at: Place, size: float = 1, align: int = 0, is_narrow: bool = False) -> None:
        """It reads from the front or from the right, however its section is turned."""
        x, y, angle = self._origin.moved(*at)
        self.texts.append(Text(words, Place(x, y, angle % 180), size, -align if angle >= 180 else align, is_narrow))

    def test_point(self, net: str, at: Place, words: str = "") -> None:
        self.add(catalogue.TEST_POINT, at, net, name=words or net)
        self.write(words or net, at.moved(0, 2.7))

    def finish(self, title_at: Place, holes: Sequence[Point] = ()) -> None:
        """Without `holes`, it has one in each corner."""
        corners = [(x, y) for x in (_CORNER, self.width - _CORNER) for y in (_CORNER, self.height - _CORNER)]
        with self.section("Mounting"):
            for hole in holes or corners:
                self.add(catalogue.HOLE, Place(*hole))
        self.write(f"Backbox {self.name} board, revision {REVISION}", title_at, 1.3)
        self.write(NEVER_BUILT, title_at.moved(0, 2.4), 1.3)

    def named(self, name: str) -> Part:
        return next(part for part in self.parts if part.name == name)
