"""Faults that builders have reported of other controllers. Each trace states its right result."""

import pytest

from backbox_host import replay
from support.sample_machines import CASES


def played(case, machine=None):
    trace = CASES / f"{case}.csv"
    result = replay(trace, trace.with_name(machine or f"{trace.stem}.toml"))
    result["starts"] = {name: [start for start, _ in coil["on"]] for name, coil in result["coils"].items()}
    result["codes"] = [fault["code"] for fault in result["faults"]]
    return result


@pytest.mark.parametrize(
    ("case", "scores", "serves"),
    [
        ("quick-plunge", [300], 3),
        ("slow-roll", [500], 3),
        ("tilt-through", [100, 100], 2),
        ("wait-to-plunge", [100], 1),
        ("weak-serve", [0, 0], 2),
        ("search-scores", [100], 1),
    ],
)
def test_the_game_goes_on_with_no_fault(case, scores, serves):
    result = played(f"balls/{case}")
    assert (result["games"], len(result["starts"]["trough_coil"]), result["codes"]) == (
        [{"scores": scores}],
        serves,
        [],
    )


def test_a_jam_that_hides_the_other_balls_is_kicked_again():
    result = played("balls/jam-hides-balls")
    assert (result["starts"]["trough_coil"][1] < 4000, "ball_missing" in result["codes"]) == (True, False)


def test_an_outhole_waits_for_room():
    result = played("balls/outhole-full-trough")
    assert (result["starts"]["outhole_coil"], result["codes"]) == ([], [])


def test_a_kickback_does_not_wait_for_the_shaker():
    (start,) = played("rules/late-kickback", "machine.toml")["starts"]["kickback"]
    assert 7050 < start < 7053


def test_forty_chimes_all_ring():
    result = played("rules/forty-chimes", "machine.toml")
    assert (len(result["starts"]["chime"]), result["codes"]) == (40, [])
