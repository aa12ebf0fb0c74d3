"""Plays the rules on the real firmware, with no board. Run it with `pytest`."""

from pathlib import Path

from backbox_host import Cabinet

MACHINE = Path(__file__).with_name("machine.toml")


def ball_in_play() -> Cabinet:
    cabinet = Cabinet(MACHINE, active=["outhole"])
    cabinet.hit("start_button")
    cabinet.advance(500)
    cabinet.release("outhole")  # the kick sends the ball to the shooter lane
    cabinet.hit("shooter_lane", ms=1000)  # and the player plunges it
    return cabinet


def points_for(cabinet: Cabinet, switch: str) -> int:
    before = cabinet.score
    cabinet.hit(switch)
    return cabinet.score - before


def test_the_lanes_light_the_jackpot_for_20_seconds() -> None:
    cabinet = ball_in_play()
    assert points_for(cabinet, "target") == 1000

    for lane in ("lane_a", "lane_b", "lane_c"):
        cabinet.hit(lane)
    assert points_for(cabinet, "target") == 26_000

    for _ in range(4):
        cabinet.advance(5000)
        cabinet.hit("bumper_skirt")  # a quiet table would start a ball search
    assert points_for(cabinet, "target") == 1000
    assert cabinet.colour("target_light") == 0
    assert cabinet.faults == []
