import math
import random

import pymunk
import pytest

from backbox_host.machine.kinds.flippers import Bat
from backbox_host.simulation.kinds.flippers.bat import BOUNCE, Flipper
from backbox_host.simulation.kinds.flippers.fall_through import FallThroughCheck, impact
from backbox_host.simulation.playfield.ball import Ball

COARSE_S = 1 / 60
LEAN = 5 / 70  # the sine of the angle between the face and the centre line


class Scene:
    def __init__(self, bats, step_s=COARSE_S, gravity=0):
        self.space = pymunk.Space()
        self.space.gravity = 0, gravity
        self.step_s = step_s
        self.flippers = [Flipper(self.space, Bat(flipper="f", pivot=(x, 0), rest_deg=deg)) for x, deg in bats]
        self.guard = FallThroughCheck(self.flippers)

    def step(self, *balls, power=(0, 0), guarded=True):
        for flipper, on in zip(self.flippers, power, strict=False):
            flipper.drive(self.step_s, on, 0)
        self.space.step(self.step_s)
        for ball in balls:
            ball.remember()
        if guarded:
            self.guard.check(balls, self.step_s)

    def gap(self, ball):
        return self.flippers[0].shape.point_query((ball.x, ball.y)).distance - ball.shape.radius


@pytest.mark.parametrize(("rest_deg", "side"), [(0, 1), (180, -1)])
def test_a_caught_ball_sits_one_radius_off_the_face_and_loses_speed(rest_deg, side):
    scene = Scene([(0, rest_deg)])
    ball = Ball(scene.space, 0, (40 * side, -60), (0, 8000))
    scene.step(ball)
    assert scene.guard.catches == 1
    assert ball.y < 0
    assert scene.gap(ball) == pytest.approx(0, abs=0.01)
    normal = pymunk.Vec2d(LEAN * side, -math.sqrt(1 - LEAN**2))
    assert ball.body.velocity.dot(normal) == pytest.approx(-BOUNCE * 8000 * normal.y)
    assert ball.body.velocity.cross(normal) == pytest.approx(-8000 * normal.x)


@pytest.mark.parametrize("height", range(30, 130, 9))
def test_bisection_finds_the_moment_of_impact(height):
    scene = Scene([(0, 0)])
    ball = Ball(scene.space, 0, (40, -height), (0, 8000))
    scene.step(ball, guarded=False)
    steps_ago = impact(scene.flippers[0], ball, 1 - height / (8000 * COARSE_S))
    touching_y = -(11 + 13.5 - 40 * LEAN) / math.sqrt(1 - LEAN**2)
    assert ball.position_at(steps_ago)[1] == pytest.approx(touching_y, abs=0.2)


def test_a_bat_that_sweeps_past_a_still_ball_gives_it_its_own_speed():
    scene = Scene([(0, 30)], step_s=1 / 30)
    ball = Ball(scene.space, 0, (60, 0))
    scene.step(ball, power=(1,))
    assert scene.guard.catches == 1
    assert ball.body.velocity.y < -1000
    assert scene.gap(ball) == pytest.approx(0, abs=0.01)


def test_a_shot_that_is_more_across_than_down_is_caught_and_so_is_a_second_ball():
    scene = Scene([(0, 0)])
    balls = Ball(scene.space, 0, (-40, -45), (6500, 4500)), Ball(scene.space, 1, (65, -60), (0, 7000))
    scene.step(*balls)
    assert scene.guard.catches == 2
    assert all(ball.y < 0 for ball in balls)


@pytest.mark.parametrize(
    ("start", "velocity"), [((130, 45), (-5000, 0)), ((-60, 45), (5000, 0)), ((95, -60), (0, 7000))]
)
def test_a_ball_that_misses_the_face_is_left_alone(start, velocity):
    scene = Scene([(0, 0)])
    ball = Ball(scene.space, 0, start, velocity)
    for _ in range(3):
        scene.step(ball)
    assert (scene.guard.catches, ball.body.velocity) == (0, velocity)


@pytest.mark.parametrize("step_s", [COARSE_S, 1 / 240, 0.001])
@pytest.mark.parametrize("raised", [0, 1])
def test_a_ball_rolling_across_from_the_other_flipper_is_never_kicked(step_s, raised):
    seeded = random.Random(1)
    went_under = 0
    for _ in range(40):
        scene = Scene([(0, 30), (175, 150)], step_s, gravity=793)
        for _ in range(round(0.05 / step_s)):
            scene.step(power=(raised, 0))
        down_the_bat = pymunk.Vec2d(1, 0).rotated_degrees(150 - math.degrees(math.asin(LEAN)))
        start = (175, 0) + down_the_bat * 20 + down_the_bat.perpendicular() * 24.5
        ball = Ball(scene.space, 0, start, down_the_bat * seeded.uniform(0, 2500))
        while ball.y < 120:
            scene.step(ball, power=(raised, 0))
        went_under += ball.x < 70
        assert scene.guard.catches == 0
    assert went_under
