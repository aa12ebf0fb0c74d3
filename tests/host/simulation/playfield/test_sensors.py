from math import cos, sin, tau
from random import Random

import pytest

from backbox_host.simulation.playfield.sensors import SensorField
from backbox_host.simulation.playfield.shapes import Shape
from backbox_host.simulation.playfield.sizes import BALL_RADIUS, TOP_SPEED

CUP = [(0, 0), (50, 0), (50, 200), (150, 200), (150, 0), (200, 0), (200, 300), (0, 300)]


def random_shape(random):
    x, y, size = random.uniform(0, 514), random.uniform(0, 1067), random.choice([10, 30, 150])
    corners = range(random.choice([1, 2, 2, 3, 6]))
    points = [(x + random.uniform(-size, size), y + random.uniform(-size, size)) for _ in corners]
    return points, random.choice([0, 3, 20])


def random_moves(random, steps):
    """Up to six balls, which rest, roll, fly, jump, and come and go."""
    balls = {}
    for _ in range(steps):
        number, dice = random.randrange(6), random.random()
        if dice < 0.01:
            balls.pop(number, None)
        elif dice < 0.1:
            stays = number in balls and dice > 0.04
            place = balls[number][:2] if stays else (random.uniform(0, 514), random.uniform(0, 1067))
            length, heading = random.choice([0, 0.3, 1, 8, 133]), random.uniform(0, tau)
            balls[number] = (*place, length * cos(heading), length * sin(heading))
        moves = [(ball, x, y, x + dx, y + dy) for ball, (x, y, dx, dy) in balls.items()]
        for ball, _, _, x, y in moves:
            dx, dy = balls[ball][2:]
            balls[ball] = (x, y, dx if 0 < x < 514 else -dx, dy if 0 < y < 1067 else -dy)
        yield moves


@pytest.mark.parametrize("seed", range(4))
def test_dirty_marking_gives_the_events_of_testing_every_sensor(seed):
    random = Random(seed)
    quick, reference = SensorField(), SensorField(every_sensor=True)
    shapes, touching, seen, most_balls = [], set(), 0, 0
    for step, moves in enumerate(random_moves(random, 600)):
        if step in (0, 300):
            for points, radius in [random_shape(random) for _ in range(35)]:
                assert quick.add(points, radius) == reference.add(points, radius)
                shapes.append(Shape(points, radius))
        events = quick.update(moves)
        assert events == reference.update(moves) == sorted(events)
        for _, sensor, ball, entered in events:
            assert ((sensor, ball) in touching) != entered
            touching ^= {(sensor, ball)}
        if step % 10 == 0:
            for sensor, shape in enumerate(shapes):
                expected = {ball for ball, _, _, x, y in moves if shape.clearance(x, y) < 0}
                assert set(quick.inside(sensor)) == expected == {ball for at, ball in touching if at == sensor}
        seen, most_balls = seen + len(events), max(most_balls, len(moves))
    assert seen > 200
    assert most_balls == 6


def test_a_sweep_agrees_with_the_clearance_along_the_move():
    random = Random(1)
    for _ in range(300):
        points, radius = random_shape(random)
        shape, (x, y) = Shape(points, radius), points[0]
        x0, y0, x1, y1 = (centre + random.uniform(-120, 120) for centre in (x, y, x, y))
        spans = shape.sweep(x0, y0, x1, y1)
        for fraction in (random.random() for _ in range(30)):
            touches = shape.clearance(x0 + (x1 - x0) * fraction, y0 + (y1 - y0) * fraction) < 0
            assert any(start <= fraction <= end for start, end in spans) == touches


@pytest.mark.parametrize("step_s", [0.001, 1 / 60])
@pytest.mark.parametrize("points", [[(0, 0)], [(-10, 0), (10, 0)], [(-10, 0), (10, 0), (0, 0.1)]])
def test_the_fastest_ball_skips_no_rollover(step_s, points):
    random, field, length = Random(2), SensorField(), TOP_SPEED * step_s
    field.add(points)
    for ball in range(200):
        heading, aside, start = random.uniform(0, tau), random.uniform(-13.4, 13.4), random.uniform(-400, -200)
        ux, uy = cos(heading), sin(heading)
        path = [(along * ux - aside * uy, along * uy + aside * ux) for along in (start + length * n for n in range(60))]
        events = [event[2:] for n in range(59) for event in field.update([(ball, *path[n], *path[n + 1])])]
        assert events == [(ball, True), (ball, False)]


def test_one_move_through_both_arms_of_a_cup_gives_the_true_fractions():
    field = SensorField()
    field.add(CUP)
    events = field.update([(0, -100, 100, 300, 100)])
    assert [entered for *_, entered in events] == [True, False, True, False]
    assert [400 * event[0] - 100 for event in events] == pytest.approx([-13.5, 63.5, 136.5, 213.5])


def test_a_ball_that_is_removed_or_moved_away_exits():
    field = SensorField()
    field.add(CUP)
    assert field.update([(ball, 100, 250, 100, 250) for ball in (1, 2)]) == [(0, 0, 1, True), (0, 0, 2, True)]
    assert field.update([(2, 100, 250, 101, 250), (3, 900, 0, 900, 0)]) == [(0, 0, 1, False)]
    assert field.update([(2, 900, 900, 901, 900)]) == [(0, 0, 2, False)]
    assert not field.inside(0)


def test_a_ball_that_ends_a_step_on_the_outline_enters_once():
    field = SensorField()
    field.add([(-10, BALL_RADIUS), (10, BALL_RADIUS)])
    assert [event[3] for y in range(-5, 40) for event in field.update([(0, 0, y, 0, y + 1)])] == [True, False]


@pytest.mark.parametrize(("points", "radius"), [([], 1), ([(0, 0)], -1)])
def test_an_impossible_shape_is_refused(points, radius):
    with pytest.raises(ValueError, match="at least one point"):
        SensorField().add(points, radius)
