"""The bottom of the table: the apron, with the outhole and the trough let into it, and the plunger."""

from collections.abc import Iterator

from backbox_host.common.markup import circle, label, path, placed, short, tag, through
from backbox_host.machine.keys.values import Point
from backbox_host.machine.layout import Outhole, Trough
from backbox_host.simulation.pictures.backdrop import APRON
from backbox_host.simulation.pictures.hardware import ORIGIN, ball, bar
from backbox_host.simulation.pictures.painter import Painter
from backbox_host.simulation.playfield import sizes

_PITCH = 2 * sizes.BALL_RADIUS + 7
_OUTHOLE_ROOM = 54.0


class Apron(Painter):
    def parts(self) -> Iterator[str]:
        table, trough, outhole = self.table, self.table.trough, self.table.outhole
        yield tag("rect", y=table.height - 0.5, width=table.width, height=APRON, class_="apron")
        yield path(through([(12, table.height + APRON - 10), (table.width - 12, table.height + APRON - 10)]), "trim")
        length = _PITCH * (len(trough.seats) + bool(trough.jam_switch)) if trough else 0
        room = _OUTHOLE_ROOM if outhole else 0
        scale = min(1, table.width * 0.7 / (length + room or 1))

        def at(x: float) -> str:
            return f"{placed((table.width / 2 + x * scale, table.height + 36))} scale({short(scale)})"

        if outhole:
            yield self._outhole(outhole, at(-length / 2))
        if trough:
            yield self._trough(trough, length, at(room / 2))
        yield self._plunger()

    def _seat(self, at: Point, legend: str, switch: str | None) -> str:
        seat = circle(at, sizes.BALL_RADIUS, "seat") + label(legend, at, 12, 21, "legend")
        return self.part("seat", seat, tag("g", ball(at), class_="held"), switch=switch)

    def _outhole(self, outhole: Outhole, transform: str) -> str:
        shapes = bar(20, 20, "slot kicks", 20), self._seat(ORIGIN, "OUT", outhole.switch)
        return self.part("outhole", *shapes, coil=outhole.coil, transform=transform)

    def _trough(self, trough: Trough, length: float, transform: str) -> str:
        drawn = [bar(length / 2 + 5, 20, "slot kicks", 20)]
        for number, switch in enumerate(trough.seats, 1):
            at = (_PITCH * (len(trough.seats) - number + 0.5) - length / 2, 0)
            seat = self._seat(at, str(number), switch)
            is_full = number <= self.frame.in_trough
            drawn.append(seat if switch else tag("g", seat, data_seat=number, class_="active" if is_full else None))
        if trough.jam_switch:
            drawn.append(self._seat(((length - _PITCH) / 2, 0), "JAM", trough.jam_switch))
        return self.part("trough", *drawn, coil=trough.coil, transform=transform)

    def _plunger(self) -> str:
        plunger, tip = self.table.plunger, sizes.BALL_RADIUS + 1
        end = min(self.table.height + APRON - 30 - plunger.at[1], 130)
        turns = [(6 * (-1) ** step, tip + 9 + (end - tip - 18) * step / 18) for step in range(19)]
        return self.part(
            "plunger",
            path(through([(0, tip + 12), (0, end)]), "line groove", 20),
            path(through([(0, tip + 4), (0, end)]), "line steel", 5),
            path(through(turns), "line wire kicks", 1.5),
            tag("rect", x=-7, y=tip, width=14, height=8, rx=3, class_="ring"),
            circle((0, end), 11, "face"),
            switch=plunger.switch,
            coil=plunger.coil,
            transform=placed(plunger.at),
        )
