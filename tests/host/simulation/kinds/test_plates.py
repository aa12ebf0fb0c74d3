from random import Random

import pytest

from backbox_host.machine.reader import parse_machine
from backbox_host.simulation.kinds.spinners.plates import make_plate
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.run import Run

SPINNERS = parse_machine("""
[switches]
only = { input = "gpio:2", kind = "spinner" }
first = { input = "gpio:3", kind = "spinner" }
second = { input = "gpio:4", kind = "spinner" }
[spinners]
plain = { switch = "only" }
paired = { switch = "first", second_switch = "second" }
""")


def hit(plate, speed, step_s=0.001):
    """A ball rolls through, and the plate comes to rest. Gives (seconds, sensor, active)."""
    passage_s = 30 / abs(speed)
    plate.push(speed)
    edges = [(fraction * passage_s, sensor, active) for fraction, sensor, active in plate.step(passage_s)]
    now_s = passage_s
    while plate.moving:
        assert now_s < 20
        edges += [(now_s + fraction * step_s, sensor, active) for fraction, sensor, active in plate.step(step_s)]
        now_s += step_s
    return edges


def speeds(seed, shots):
    random = Random(seed)
    return [random.choice([-1, 1]) * 50 * 160 ** random.random() for _ in range(shots)]


@pytest.mark.parametrize("drag", [1, 4, 20])
@pytest.mark.parametrize("step_s", [0.0004, 0.001, 1 / 60, 0.02])
def test_the_spring_plate_rests_upright_and_counts_its_half_turns(step_s, drag):
    plate = make_plate("spring", False)
    plate.drag = drag
    for speed in [8000, -8000, *speeds(drag, 10)]:
        turns, spins = plate.turns, plate.spins
        edges = hit(plate, speed, step_s)
        half_turns = 2 * (plate.turns - turns) * (1 if speed > 0 else -1)
        assert plate.spins - spins == half_turns == len(edges) > 0  # so rocking added no closure


@pytest.mark.parametrize("model", ["spring", "damped"])
@pytest.mark.parametrize("speed", [4500, -700])
def test_a_coast_does_not_depend_on_the_step(model, speed):
    reference = make_plate(model, True)
    expected = hit(reference, speed)
    for step_s in (0.0003, 1 / 60, 0.5):
        plate = make_plate(model, True)
        edges = hit(plate, speed, step_s)
        assert [edge[1:] for edge in edges] == [edge[1:] for edge in expected]
        assert [edge[0] for edge in edges] == pytest.approx([edge[0] for edge in expected])
        assert (plate.turns, plate.spins) == (pytest.approx(reference.turns), reference.spins)
    assert reference.spins == int(abs(2 * reference.turns))


@pytest.mark.parametrize("speed", [750, -750])
def test_a_nudge_from_rest_scores_nothing(speed):
    plate = make_plate("spring", False)
    plate.push(speed)
    plate.step(0.001)
    plate.push(0)
    plate.step(0.001)
    assert plate.step(10) == []
    assert (plate.turns, plate.spins, plate.moving) == (0, 0, False)


def test_falling_against_the_last_push_scores_nothing():
    plate = make_plate("spring", False)
    for speed, step_s in ((750, 0.04), (-75, 0.001)):
        plate.push(speed)
        plate.step(step_s)
    plate.step(10)
    assert (plate.turns, plate.spins) == (0.5, 0)


def test_forwards_the_first_sensor_leads():
    assert [edge[1:] for edge in hit(make_plate("spring", True), 2000)[:3]] == [(0, True), (1, True), (0, False)]
    assert [edge[1:] for edge in hit(make_plate("spring", True), -2000)[:3]] == [(1, True), (0, True), (1, False)]


@pytest.mark.parametrize("model", ["spring", "damped"])
def test_a_good_shot_spins_like_a_real_spinner_and_drag_shortens_it(model):
    free, dragging = make_plate(model, False), make_plate(model, False)
    dragging.drag = 4
    closed_s = [time_s for time_s, _, active in hit(free, 3000) if active]
    assert 30 < 1 / (closed_s[1] - closed_s[0]) < 60
    assert 1 < closed_s[-1] < 4
    assert hit(dragging, 3000)[-1][0] < closed_s[-1] / 2


def firmware_count(plate, shots, switches, seed):
    run, contacts = Run(SPINNERS), Contacts(SPINNERS, seed)
    for shot, speed in enumerate(shots):
        for time_s, sensor, active in hit(plate, speed, 0.01):
            contacts.set(round((1 + 20 * shot + time_s) * 1e6), switches[sensor], active)
            for edge in contacts.pop(round((1 + 20 * shot + time_s) * 1e6)):
                run.set_contact(*edge)
    for edge in contacts.pop(20_000_000 * len(shots)):
        run.set_contact(*edge)
    run.run_to(20_000_000 * len(shots))
    return sum(spinner.spins for spinner in run.machine.devices)


@pytest.mark.parametrize("model", ["spring", "damped"])
def test_the_firmware_counts_the_closures_of_one_switch(model):
    plate = make_plate(model, False)
    assert firmware_count(plate, [8000, *speeds(5, 30)], ["only"], 1) == plate.closures > 100


def test_the_firmware_counts_the_half_turns_of_two_sensors():
    plate = make_plate("spring", True)
    assert firmware_count(plate, [8000, -8000, *speeds(6, 30)], ["first", "second"], 2) == plate.spins > 200


def test_two_sensors_see_a_damped_plate_arrive_an_eighth_of_a_turn_early():
    for speed in speeds(7, 15):
        plate = make_plate("damped", True)
        assert firmware_count(plate, [speed], ["first", "second"], 3) == int(2 * (abs(plate.turns) + 1 / 8))
