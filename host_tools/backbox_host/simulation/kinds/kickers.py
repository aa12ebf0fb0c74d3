"""Slingshots and bumpers."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from pymunk import Vec2d

from backbox_host.common.markup import circle, label, path, placed, tag, through
from backbox_host.machine.keys.values import Point
from backbox_host.machine.kinds import kickers
from backbox_host.machine.layout import Layout
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import ORIGIN, screw, star
from backbox_host.simulation.pictures.painter import Drawn, Layer, Painter
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.faults import Fault, FaultKind, Repair, by_name
from backbox_host.simulation.playfield.hits import LEAF_MS, LEAF_TRAVEL, away_from, is_hit
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, RUBBER_RADIUS
from backbox_host.simulation.playfield.solids import Solid, chain, keyed
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.walls import add_post, add_wall

_KICK_REACH = 12.0
_LOOK_MS = 60


class SimulatedKickers(SimulatedKind):
    ORDER = 10
    FAULTS: ClassVar = {
        "stuck_ball": FaultKind(
            "traps the next ball until its coil fires", "kicker", lambda machine: by_name(machine.kickers)
        ),
        "lost_ball": FaultKind("traps the next ball for good", "kicker", lambda machine: by_name(machine.kickers)),
    }

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._table: Layout | None = None
        self.traps = TablelessTraps(stage)

    def on_table(self, table: Layout) -> None:
        self._table = table
        for slingshot in table.parts(kickers.Slingshot):
            _add_kicker(self.stage, slingshot)
        for bumper in table.parts(kickers.Bumper):
            _add_kicker(self.stage, bumper)

    def hit(self, switch: str, roll_on: Callable[[], None]) -> bool:
        return self.traps.hit(switch, roll_on)

    def spoil(self, fault: Fault) -> Repair | None:
        if fault.kind not in self.FAULTS:
            return None
        for_good = fault.kind == "lost_ball"
        if self._table:
            return BallTrap(self.stage, self._table, fault.device, for_good).clear
        self.traps.add(fault.device, for_good)
        return partial(self.traps.clear, fault.device)

    @classmethod
    def solids(cls, table: Layout) -> Iterator[Solid]:
        for part, bumper in keyed("bumpers", table.parts(kickers.Bumper)):
            yield from chain(part, (bumper.at, bumper.at), bumper.radius)
        for part, sling in keyed("slingshots", table.parts(kickers.Slingshot)):
            yield from chain(part, (*sling.points, sling.points[0]), RUBBER_RADIUS)

    @classmethod
    def landmarks(cls, table: Layout) -> list[Point]:
        corners = [point for sling in table.parts(kickers.Slingshot) for point in sling.points]
        return corners + [bumper.at for bumper in table.parts(kickers.Bumper)]

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for sling in painter.table.parts(kickers.Slingshot):
            kicker, outline = painter.machine.kickers[sling.kicker], through(sling.points) + "Z"
            x, y = (sum(point[axis] for point in sling.points) / 3 for axis in (0, 1))
            svg = painter.part(
                "slingshot",
                tag("g", path(outline, "line shadow", 2 * RUBBER_RADIUS + 3), transform=placed((1.5, 3))),
                path(outline, "line rubber", 2 * RUBBER_RADIUS),
                path(through(sling.points[:2]), "line rubber kicks", 2 * RUBBER_RADIUS),
                path(outline, "cover", 4),
                path(star((x, y), 9, 5), "emblem"),
                *(screw(point, 3) for point in sling.points),
                name=sling.kicker,
                switch=kicker.switch,
                coil=kicker.coil,
            )
            yield Layer.RUBBERS, svg
        for bumper in painter.table.parts(kickers.Bumper):
            kicker, radius = painter.machine.kickers[bumper.kicker], bumper.radius
            points = painter.machine.switches[kicker.switch].points
            svg = painter.part(
                "bumper",
                circle(ORIGIN, radius * 1.4, "flash"),
                circle((2, 4), radius + 2, "shade"),
                circle(ORIGIN, radius, "skirt"),
                circle(ORIGIN, radius * 0.86, "cap"),
                path(star(ORIGIN, radius * 0.8, 12, 0.72), "emblem"),
                circle(ORIGIN, radius * 0.5, "hub"),
                label(str(points or ""), ORIGIN, radius * 0.45, radius * 0.92, "value"),
                name=bumper.kicker,
                switch=kicker.switch,
                coil=kicker.coil,
                transform=placed(bumper.at),
            )
            yield Layer.STANDING, svg


def _add_kicker(stage: Stage, part: kickers.Slingshot | kickers.Bumper) -> None:
    kicker = stage.machine.kickers[part.kicker]
    face: tuple[Point, ...]
    if isinstance(part, kickers.Bumper):
        face, radius = (part.at,), part.radius
        add_post(stage.space, part.at, radius, 0.4)
    else:
        face, radius = part.points[:2], RUBBER_RADIUS
        add_wall(stage.space, [*part.points, part.points[0]], 0.55, radius)

    def in_front(ball: Ball) -> bool:
        if isinstance(part, kickers.Bumper):
            return True
        start, end, back = (Vec2d(*point) for point in part.points)
        away = away_from(face, ball).normalized()
        return abs(away.dot((end - start).normalized())) < 0.2 and away.dot(back - start) < 0

    def touched(ball: Ball | None, entered: bool) -> None:
        if ball and is_hit(face, ball, entered) and in_front(ball):
            stage.tap_switch(kicker.switch, LEAF_MS)

    def fired(on: bool) -> None:
        for ball in stage.balls if on else ():
            away = away_from(face, ball)
            if away.length < radius + BALL_RADIUS + _KICK_REACH and in_front(ball):
                outwards, velocity = away.normalized(), ball.body.velocity
                speed = part.speed * stage.strengths[kicker.coil] * stage.random.uniform(0.85, 1.15)
                ball.body.velocity = velocity + outwards * max(0, speed - velocity.dot(outwards))

    stage.add_sensor(face, radius + LEAF_TRAVEL, touched)
    stage.coil_handlers[kicker.coil].append(fired)


class BallTrap:
    """Wedges the next ball that the kicker kicks. Its next pulse frees the ball, unless it is there `for_good`."""

    def __init__(self, stage: Stage, table: Layout, kicker: str, for_good: bool) -> None:
        places = {row.kicker: row.at for row in table.parts(kickers.Bumper)} | {
            row.kicker: row.points[0] for row in table.parts(kickers.Slingshot)
        }
        self._stage, self._at, self._for_good = stage, places.get(kicker, (0, 0)), for_good
        self._is_set = True
        self._ball: int | None = None
        stage.coil_handlers[stage.machine.kickers[kicker].coil].append(self._fired)

    def _fired(self, on: bool) -> None:
        stage = self._stage
        if on and self._is_set and stage.balls:
            ball = min(stage.balls, key=lambda ball: math.dist((ball.x, ball.y), self._at))
            self._is_set, self._ball = False, ball.number
            stage.remove_ball(ball, (ball.x, ball.y))
        elif on and self._ball is not None and not self._for_good:
            self.clear()

    def clear(self) -> None:
        if self._ball is not None:
            self._stage.add_ball(self._ball, self._stage.parked[self._ball], (50, 0))
        self._is_set, self._ball = False, None


class TablelessTraps:
    """With no table, the next ball to hit the kicker's switch is the one that is wedged."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._traps: dict[str, bool] = {}  # by a kicker's switch: whether it keeps the ball for good
        self.trapped: dict[str, list[Callable[[], None]]] = {}

    def hit(self, switch: str, roll_on: Callable[[], None]) -> bool:
        if switch not in self._traps:
            return False
        self._stage.tap_switch(switch, LEAF_MS)
        self.trapped.setdefault(switch, []).append(roll_on)
        if not self._traps.pop(switch):
            self._stage.later(_LOOK_MS, partial(self._stay_until_kicked, switch))
        return True

    def add(self, kicker: str, for_good: bool) -> None:
        self._traps[self._stage.machine.kickers[kicker].switch] = for_good

    def clear(self, kicker: str) -> None:
        switch = self._stage.machine.kickers[kicker].switch
        self._traps.pop(switch, None)
        self._free(switch)

    def _free(self, switch: str) -> None:
        for roll_on in self.trapped.pop(switch, ()):
            roll_on()

    def _stay_until_kicked(self, switch: str) -> None:
        waiting = [partial(self._free, switch)]
        coil = next(kicker.coil for kicker in self._stage.machine.kickers.values() if kicker.switch == switch)
        self._stage.on_pulse(coil, lambda _force: waiting.pop()() if waiting else None)
