"""Saucers and locks. Every table has a plunger and a trough, so `playfield/` has those."""

import math
from collections.abc import Iterable, Iterator

from backbox_host.common.markup import circle, path, placed, tag, through
from backbox_host.machine.keys.values import Point
from backbox_host.machine.kinds import ball_devices
from backbox_host.machine.layout import Layout, seats_of
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.ball_devices.lock import Lock
from backbox_host.simulation.kinds.ball_devices.network import JoinedDevices
from backbox_host.simulation.kinds.ball_devices.saucer import Saucer
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import ORIGIN, bar
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, SAUCER_RADIUS, SEAT_PITCH
from backbox_host.simulation.playfield.stage import Holder, Stage
from backbox_host.simulation.playfield.tableless.ball_network import BallNetwork


class SimulatedBallDevices(SimulatedKind):
    ORDER = 60

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.saucers: list[Saucer] = []
        self._table: Layout | None = None
        self._locks: list[Lock] = []
        self._network: JoinedDevices | None = None

    def on_table(self, table: Layout) -> None:
        self.saucers = [Saucer(self.stage, part) for part in table.parts(ball_devices.Saucer)]
        self._table = table

    def connect(self) -> None:
        """Locks are built late, since their routes name the mechanisms of other kinds."""
        if self._table:
            self._locks = [Lock(self.stage, part) for part in self._table.parts(ball_devices.Lock)]
            holders: list[Holder] = [*self.saucers, *self._locks]
            self.stage.holders.update(zip(self.holder_names(self.machine), holders, strict=True))
        elif self.machine.ball_devices:
            self._network = JoinedDevices(self.stage)
            self._locks = list(self._network.by_name.values())
            self.stage.holders.update({name: self._network.by_name[name] for name in _holding_devices(self.machine)})

    def ball_network(self) -> BallNetwork | None:
        return self._network

    def states(self) -> dict[str, str]:
        return {lock.part.device: f"{lock.count} ball{'s' * (lock.count != 1)}" for lock in self._locks}

    def reset_by_hand(self) -> None:
        for saucer in self.saucers:
            saucer.eject(1)

    @classmethod
    def holder_names(cls, machine: MachineFile) -> list[str]:
        """Saucers, and then locks. A saucer that is no ball device goes by its switch."""
        if not machine.table:
            return _holding_devices(machine)
        devices = {switch: name for name, row in machine.ball_devices.items() for switch in row.counting_switches}
        saucers = [devices.get(part.switch, part.switch) for part in machine.table.parts(ball_devices.Saucer)]
        return saucers + [part.device for part in machine.table.parts(ball_devices.Lock)]

    @classmethod
    def out_of_reach(cls, machine: MachineFile) -> Iterable[str | None]:
        rows = machine.ball_devices.values()
        return [name for row in rows for name in (*row.counting_switches, row.jam_switch, row.confirm_switch)]

    @classmethod
    def ball_entrances(cls, table: Layout) -> Iterator[Point]:
        yield from (lock.at for lock in table.parts(ball_devices.Lock) if not lock.to)
        yield from (saucer.at for saucer in table.parts(ball_devices.Saucer) if not saucer.to)

    @classmethod
    def frees_a_ball(cls, table: Layout, at: Point) -> bool:
        return any(math.dist(at, saucer.at) < SAUCER_RADIUS for saucer in table.parts(ball_devices.Saucer))

    @classmethod
    def landmarks(cls, table: Layout) -> list[Point]:
        return [saucer.at for saucer in table.parts(ball_devices.Saucer)]

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        radius = SAUCER_RADIUS
        for saucer in painter.table.parts(ball_devices.Saucer):
            svg = painter.part(
                "saucer",
                circle(ORIGIN, radius + 6, "collar"),
                circle(ORIGIN, radius, "cup"),
                path(through([(-11, -5), (-11, 5)]), "line steel kicks", 4),
                switch=saucer.switch,
                coil=saucer.coil,
                transform=placed(saucer.at, saucer.eject_deg),
            )
            yield Layer.HOLES, svg
        for lock in painter.table.parts(ball_devices.Lock):
            device = painter.machine.ball_devices[lock.device]
            switches = seats_of(device.switches, device.entrance_switch, device.capacity)
            seats = (
                painter.part("seat", circle((-SEAT_PITCH * index, 0), BALL_RADIUS - 1, "cup"), switch=switch)
                for index, switch in enumerate(switches)
            )
            half, room = SEAT_PITCH * (len(switches) - 1) / 2, BALL_RADIUS + 5
            tray = tag("g", bar(half + room, room, "tray", 8), transform=placed((-half, 0)))
            stop = path(through([(room, -8), (room, 8)]), "line blade kicks", 5) if device.coil else ""
            transform = placed(lock.at, lock.eject_deg)
            svg = painter.part("lock", tray, *seats, stop, name=lock.device, coil=device.coil, transform=transform)
            yield Layer.ON_THE_RAMPS, svg


def _holding_devices(machine: MachineFile) -> list[str]:
    return [name for name, row in machine.ball_devices.items() if row.is_holder]
