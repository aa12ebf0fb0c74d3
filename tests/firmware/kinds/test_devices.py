import pytest

from backbox_host import Cabinet
from support.sample_machines import bench, lengths


def test_a_ball_rattling_in_the_bumpers_is_not_machine_gunning(cabinet):
    for _ in range(5):
        for _ in range(12):
            cabinet.hit("sling_switch", 95)
        cabinet.advance(3000)
    assert (lengths(cabinet.on_times("sling_coil")), cabinet.faults) == ([15] * 60, [])


def test_a_locked_out_kicker_waits_for_quiet(cabinet):
    for _ in range(30):
        cabinet.hit("sling_switch", 40)
    fired = len(cabinet.on_times("sling_coil"))
    for quiet_ms, more in ((1800, 0), (2000, 1)):
        cabinet.advance(quiet_ms)
        cabinet.hit("sling_switch")
        assert len(cabinet.on_times("sling_coil")) == fired + more


@pytest.mark.parametrize("closed_ms", [1.2, 2, 2.4])
def test_a_spinner_is_exact_at_250_closures_a_second(cabinet, closed_ms):
    for _ in range(100):
        cabinet.press("spinner_switch")
        cabinet.advance(closed_ms)
        cabinet.release("spinner_switch")
        cabinet.advance(4 - closed_ms)
    spinner = cabinet._machine.device("orbit")
    assert (spinner.spins, spinner.speed) == (100, 250)
    cabinet.advance(1000)
    events = [event for event in cabinet.events if event.startswith("orbit.")]
    assert (events, spinner.speed) == (["orbit.started", *["orbit.spin"] * 100, "orbit.stopped"], 0)


class Plate:
    """A two-sensor spinner, turned a quarter at a time."""

    def __init__(self):
        two = ('{ switch = "spinner_switch" }', '{ switch = "spinner_switch", second_switch = "b", points = 7 }')
        self.cabinet = Cabinet(bench(two, ("[switches]", '[switches]\nb = { input = "gpio:0", kind = "spinner" }')))
        self.spinner = self.cabinet._machine.device("orbit")
        self.quarter = 0

    def turn(self, *runs):
        for run in runs:
            for _ in range(abs(run)):
                self.quarter += 1 if run > 0 else -1
                for switch, quarters in (("spinner_switch", (1, 2)), ("b", (2, 3))):
                    (self.cabinet.press if self.quarter % 4 in quarters else self.cabinet.release)(switch)
                self.cabinet.advance(5)


@pytest.mark.parametrize("way", [1, -1])
def test_two_sensors_give_direction_and_half_turns_and_rocking_scores_nothing(way):
    plate = Plate()
    plate.turn(*(way * run for run in (15, -4, 3, -2, 2, -1)))
    assert (plate.spinner.spins, plate.spinner.direction, plate.cabinet.score) == (7, way, 49)


def test_a_whole_turn_while_rocking_is_a_new_hit():
    plate = Plate()
    plate.turn(5, -2, 1, -8)
    assert (plate.spinner.spins, plate.spinner.direction) == (6, -1)


def test_a_nudge_that_does_not_turn_the_plate_over_is_no_spin():
    plate = Plate()
    plate.turn(1, -2, 2, -1)
    plate.cabinet.advance(2000)
    assert not [event for event in plate.cabinet.events if event.startswith("orbit.")]


def test_lanes_light_change_and_complete():
    three = ('["lane_a", "lane_b"]', '["lane_a", "lane_b", "spinner_switch"], points = 5000')
    cabinet = Cabinet(bench(three))
    for switch, lit in (
        ("lane_a", "X.."),
        ("lane_a", "X.."),
        ("right_button", ".X."),
        ("left_button", "X.."),
        ("left_button", "..X"),
        ("lane_a", "X.X"),
        ("lane_b", "..."),
    ):
        cabinet.hit(switch)
        assert cabinet.lit("top") == [mark == "X" for mark in lit]
    assert (cabinet.score, cabinet.events.count("top.complete")) == (5400, 1)


def test_lane_change_can_be_turned_off():
    cabinet = Cabinet(bench(('"lane_b"]', '"lane_b"], lane_change = false')))
    cabinet.hit("lane_a")
    cabinet.hit("left_button")
    assert cabinet.lit("top") == [True, False]
