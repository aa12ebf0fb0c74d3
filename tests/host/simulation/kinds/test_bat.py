import itertools
import math

import pymunk
import pytest

from backbox_host.machine.kinds.flippers import Bat
from backbox_host.simulation.kinds.flippers.bat import Flipper
from backbox_host.simulation.kinds.flippers.bat_shape import clearance
from backbox_host.simulation.playfield.ball import Ball
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, TOP_SPEED

# Each is one period of (power, hold), a millisecond at a time.
OFF, KICK = [(0, 0)], [(1, 0)]
HOLDS = {
    "hold winding": [(0, 1)],
    "10% duty": [(0.5, 0)] + OFF * 4,
    "8% duty": ([(0.5, 0)] + OFF * 5) * 4 + OFF,
    "1 ms in 12": KICK + OFF * 11,
}
each_hold = pytest.mark.parametrize("hold", HOLDS.values(), ids=HOLDS)


class Bench:
    """A left flipper and its inlane, or with `side` -1 their mirror image."""

    def __init__(self, side=1):
        self.side = side
        self.space = pymunk.Space()
        self.space.gravity = 0, 793
        self.space.add(pymunk.Segment(self.space.static_body, (-100 * side, -68), (0, -10), 2))
        self.flipper = Flipper(self.space, Bat(flipper="f", pivot=(0, 0), rest_deg=90 - 60 * side))

    def run(self, ms, drive):
        eos = []
        for power, hold in itertools.islice(itertools.cycle(drive), ms):
            self.flipper.drive(0.001, power, hold)
            self.space.step(0.001)
            eos.append(self.flipper.at_eos)
        return eos

    def kick(self):
        ms = next(ms for ms in range(1, 200) if self.run(1, KICK) == [True])
        self.run(1, KICK)
        return ms

    def cradle(self):
        self.kick()
        ball = Ball(self.space, 0, (20 * self.side, -45))
        assert all(self.run(2500, HOLDS["8% duty"]))
        return ball

    def shot(self, wait_ms, kick_ms):
        ball = self.cradle()
        self.run(wait_ms, OFF)
        self.run(kick_ms, KICK)
        self.run(60 - kick_ms, OFF)
        return ball.body.velocity


@pytest.mark.parametrize(("side", "raised_deg"), [(1, -25), (-1, 205)])
def test_a_kick_lifts_the_tip_in_about_26_ms(side, raised_deg):
    bench = Bench(side)
    assert 24 <= bench.kick() <= 28
    assert bench.flipper.angle_deg == pytest.approx(raised_deg)
    assert math.degrees(bench.flipper.body.angle) == pytest.approx(raised_deg)


def test_a_weak_coil_is_slower():
    bench = Bench()
    bench.flipper.strength = 0.5
    assert 38 <= bench.kick() <= 55


@each_hold
def test_a_hold_keeps_the_bat_up_until_the_spring_takes_it(hold):
    bench = Bench()
    bench.kick()
    assert all(bench.run(600, hold))
    assert 5 <= bench.run(30, OFF).index(False) <= 18
    assert bench.flipper.lift > 0
    bench.run(35, OFF)
    assert bench.flipper.angle_deg == 30


@each_hold
def test_a_hold_cannot_lift_the_bat(hold):
    bench = Bench()
    assert not any(bench.run(1000, hold))
    assert bench.flipper.angle_deg == pytest.approx(30, abs=0.5)


@each_hold
@pytest.mark.parametrize(("speed", "knocked"), [(1000, False), (3000, True)])
def test_only_a_fast_ball_knocks_a_held_bat_down(hold, speed, knocked):
    bench = Bench()
    bench.kick()
    bench.run(60, hold)
    Ball(bench.space, 0, (52, -90), (0, speed))
    open_ms = bench.run(80, hold).count(False)
    assert open_ms > 8 if knocked else open_ms == 0


def test_a_ball_comes_to_rest_in_the_cradle():
    ball = Bench().cradle()
    assert ball.body.velocity.length < 1
    assert ball.body.position.length < 30


@pytest.mark.parametrize("side", [1, -1])
def test_a_later_flip_sends_the_ball_further_across(side):
    shots = [Bench(side).shot(wait_ms, 30) for wait_ms in (330, 400, 470, 530, 590)]
    assert all(2000 <= shot.length <= 4500 for shot in shots)
    across_deg = [math.degrees(math.atan2(shot.x * side, -shot.y)) for shot in shots]
    assert across_deg == sorted(across_deg)
    assert across_deg[-1] - across_deg[0] > 20


def test_a_short_kick_is_a_soft_tap():
    assert 300 < Bench().shot(400, 12).length < Bench().shot(400, 30).length / 2


def test_the_guards_outline_is_the_solvers():
    flipper = Flipper(pymunk.Space(), Bat(flipper="f", pivot=(0, 0), rest_deg=0))
    for place in itertools.product(range(-40, 110, 7), (-30, -12, 12, 30)):
        nearest = flipper.shape.point_query(place)
        assert clearance(70, *place)[0] == pytest.approx(nearest.distance - BALL_RADIUS, abs=0.15)


def test_a_ball_is_capped_and_remembers_five_steps():
    space = pymunk.Space()
    ball = Ball(space, 0, (0, 0), (2 * TOP_SPEED, 0))
    for _ in range(10):
        space.step(0.001)
        ball.remember()
    assert (ball.last_x, ball.x) == pytest.approx((72, 80))
    assert ball.position_at(3.5) == pytest.approx((52, 0))
    assert len(ball.history) == 5
    ball.place((1, 2))
    assert (ball.last_x, ball.last_y, ball.x, ball.y, len(ball.history)) == (1, 2, 1, 2, 1)
