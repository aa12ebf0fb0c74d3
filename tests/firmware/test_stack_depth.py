"""A call takes about 270 bytes of a Pico's 8 kB stack. One too many, and the reflex's interrupt finds no room."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest

import backbox
from backbox_host.machines.reader import load_machine
from backbox_host.playfield.simulation import Simulation
from ball_world.games import play_seed

MOST_CALLS = 21  # from `Machine.poll` on, which leaves 1.4 kB for the interrupts
FIRMWARE = str(Path(backbox.__file__).parent)


def deepest_calls(play):
    """Of the firmware and the rules. Viper's `ptr32` is a call only on CPython."""
    calls, deepest = [], []

    def follow(frame, event, _):
        code = frame.f_code
        if code.co_name != "ptr32" and (code.co_filename.startswith(FIRMWARE) or code.co_filename.endswith("rules.py")):
            if event == "call":
                calls.append(code.co_name)
                if calls[0] == "poll" and len(calls) > len(deepest):
                    deepest[:] = calls
            elif event == "return":
                calls.pop()

    sys.setprofile(follow)
    try:
        play()
    finally:
        sys.setprofile(None)
    return deepest


@pytest.mark.parametrize("name", ["demo", "modern"])
def test_a_game_leaves_room_for_the_reflex(name):
    machine = load_machine(name)
    simulation = Simulation(replace(machine, game=replace(machine.game, max_players=1)), 0)
    calls = deepest_calls(lambda: simulation.advance(80_000_000))
    assert 10 < len(calls) <= MOST_CALLS, calls


def test_random_layouts_leave_room_for_the_reflex():
    calls = deepest_calls(lambda: [play_seed(seed) for seed in range(40)])
    assert 10 < len(calls) <= MOST_CALLS, calls
