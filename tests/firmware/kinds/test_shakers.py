import re
from itertools import pairwise
from pathlib import Path

import pytest

from backbox_host import Cabinet, InputError
from backbox_host.machine.reader import parse_machine

MANUAL = (Path(__file__).parents[3] / "docs/reference/mechanisms.md").read_text()
EXAMPLE = re.search(r"## `\[shakers\]`.*?```toml\n(.*?)```", MANUAL, re.S)[1]


def playing(text=EXAMPLE):
    cabinet = Cabinet(parse_machine(text.replace("[game]", "[game]\nball_search = false")), balls=True)
    cabinet.start_game()
    cabinet.plunge()
    return cabinet


def ask(cabinet, ms):
    """As the rules would. Hits this fast would be taken for a chattering switch."""
    cabinet._machine.device("rumble").shake(ms)
    cabinet._run.wake()


def shakes(cabinet):
    """Start and end of each, with the gaps of its PWM closed."""
    runs = []
    for start, end in cabinet.on_times("shaker_motor"):
        if runs and start - runs[-1][1] < 15:
            runs[-1][1] = end
        else:
            runs.append([start, end])
    return runs


@pytest.mark.parametrize(("gap_ms", "longest_ms"), [(450, 200), (100, 2000)])
def test_the_manuals_shaker_never_overheats_and_rests_as_long_as_it_ran(gap_ms, longest_ms):
    cabinet = playing()
    while cabinet.now_ms < 60_000:
        ask(cabinet, None)
        cabinet.advance(gap_ms)
    runs = shakes(cabinet)
    assert (cabinet.faults, len(runs) > 12) == ([], True)
    assert max(end - start for start, end in runs) == pytest.approx(longest_ms, abs=10)
    assert all(later[0] - end >= end - start - 10 for (start, end), later in pairwise(runs))


def test_it_shakes_only_in_a_ball_and_stops_with_it():
    cabinet = playing(EXAMPLE.replace("ms = 200", "ms = 2000"))
    cabinet.hit("target")
    shaker = cabinet._machine.device("rumble")
    assert shaker.is_shaking
    cabinet._machine.game.rules.tilt()
    cabinet._run.wake()
    cabinet.advance(3000)
    assert (shaker.shake(), len(shakes(cabinet))) == (False, 1)
    assert shakes(cabinet)[0][1] - shakes(cabinet)[0][0] < 100
    with pytest.raises(ValueError, match="above 0"):
        shaker.shake(-1)


def test_the_gate_still_ends_a_shake_that_would_overheat_the_motor():
    text = EXAMPLE.replace("hold_duty = 0.5, continuous = true", "hold_duty = 0.5")
    cabinet = playing(text)
    while not cabinet.faults and cabinet.now_ms < 120_000:
        ask(cabinet, 2000)
        cabinet.advance(100)
    assert cabinet.faults == [("overheated", "shaker_motor")]
    assert not cabinet._machine.device("rumble").is_shaking


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (", hold_duty = 0.5, continuous = true, max_hold_s = 3", "", "Add a hold_duty"),
        ("max_hold_s = 3", "max_hold_s = 1", "held for only 1 s"),
        ("ms = 200", "ms = 2500", "longer than most_ms"),
    ],
)
def test_a_shaker_that_its_coil_cannot_take_is_refused(old, new, why):
    with pytest.raises(InputError, match=why):
        parse_machine(EXAMPLE.replace(old, new))
