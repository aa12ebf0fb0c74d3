"""Posts that rise from the playfield to stop a ball."""

import math
from collections.abc import Callable, Iterator

import pymunk

from backbox_host.common.markup import circle, placed
from backbox_host.machine.kinds import up_posts
from backbox_host.machine.layout import Layout
from backbox_host.simulation.kinds.kind import SimulatedKind
from backbox_host.simulation.pictures.hardware import ORIGIN, screw
from backbox_host.simulation.pictures.painter import HIDDEN, SHOWN, Drawn, Layer, Painter
from backbox_host.simulation.playfield.mechanism import NOWHERE, Armature
from backbox_host.simulation.playfield.sizes import BALL_RADIUS
from backbox_host.simulation.playfield.stage import Stage
from backbox_host.simulation.playfield.tableless.ball_stops import BallStops
from backbox_host.simulation.playfield.walls import add_post


class SimulatedUpPosts(SimulatedKind):
    ORDER = 130

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stops = BallStops(stage)

    def on_table(self, table: Layout) -> None:
        for part in table.parts(up_posts.RisingPost):
            self._add(part)

    def without_table(self) -> None:
        for name, row in self.machine.devices(up_posts.UpPost).items():
            self._add(up_posts.RisingPost(up_post=name, at=NOWHERE))
            self._stops.add(row.switch, row.coil)

    def _add(self, part: up_posts.RisingPost) -> None:
        self.stage.mechanisms[part.up_post] = UpPost(self.stage, part)

    def hit(self, switch: str, roll_on: Callable[[], None]) -> bool:
        return self._stops.hit(switch, roll_on)

    @classmethod
    def draw(cls, painter: Painter) -> Iterator[Drawn]:
        for post in painter.table.parts(up_posts.RisingPost):
            raised = circle((1.5, 3), post.radius + 2, "shade"), circle(ORIGIN, post.radius + 1, "tile")
            svg = painter.part(
                "up post",
                circle(ORIGIN, post.radius + 1, "tray"),
                painter.mover(post.up_post, HIDDEN, SHOWN, *raised, screw(ORIGIN, post.radius / 2)),
                name=post.up_post,
                coil=painter.machine.devices(up_posts.UpPost)[post.up_post].coil,
                transform=placed(post.at),
            )
            yield Layer.STANDING, svg


class UpPost:
    """Solid while its coil is held. It cannot rise under a ball."""

    def __init__(self, stage: Stage, part: up_posts.RisingPost) -> None:
        self._stage, self._part = stage, part
        coil = stage.machine.devices(up_posts.UpPost)[part.up_post].coil
        self._armature = Armature(stage, coil, lambda: stage.animate(self._follow))
        self._shape = add_post(stage.space, part.at, part.radius, 0.1)
        self._set(False)

    @property
    def position(self) -> str:
        return "up" if self.travel else "down"

    def _set(self, up: bool) -> None:
        self.travel = float(up)
        self._shape.filter = pymunk.ShapeFilter() if up else pymunk.ShapeFilter(mask=0)

    def _follow(self, _dt_s: float) -> bool:
        room = self._part.radius + BALL_RADIUS - 1
        is_covered = any(math.dist((ball.x, ball.y), self._part.at) < room for ball in self._stage.balls)
        self._set(self._armature.is_in and not is_covered)
        return self._armature.is_in and is_covered
