"""The firmware's own calls leave most of the stack to the rules, and a rule that fills it breaks nothing."""

import os
import sys
import traceback
from dataclasses import replace

import pytest

from backbox.core import call_depth
from backbox.game.machine import Machine
from backbox_host.common import bundle
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.simulation import Simulation
from support.ball_world.games import play_seed
from support.hand_played import game_file, playing

FIRMWARE = f"{bundle.FIRMWARE_PACKAGE}{os.sep}"
MOST_CALLS = 21  # at 360 bytes for the dearest kind of call, three quarters of what a Pico gives the main loop


def firmware_calls(frame):
    """Viper's `ptr32` is a call only on CPython."""
    names = []
    for each, _ in traceback.walk_stack(frame):
        if each.f_code.co_filename.startswith(FIRMWARE) and each.f_code.co_name != "ptr32":
            names.append(each.f_code.co_name)
        if each.f_code is Machine.poll.__code__:
            break
    return names


def deepest_calls(play):
    """The check for room counts as one call, since its own are small and it exists to be refused."""
    deepest = []

    def follow(frame, event, _):
        code = frame.f_code
        if event == "call" and code.co_filename.startswith(FIRMWARE) and code.co_name != "require_room":
            deepest[:] = max(deepest, firmware_calls(frame), key=len)

    sys.setprofile(follow)
    try:
        play()
    finally:
        sys.setprofile(None)
    return deepest


@pytest.mark.parametrize("name", ["demo", "modern"])
def test_a_game_leaves_room_for_the_rules(name):
    machine = load_machine(name)
    simulation = Simulation(replace(machine, game=replace(machine.game, max_players=1)), 0)
    assert 10 < len(deepest_calls(lambda: simulation.advance(80_000_000))) <= MOST_CALLS
    assert simulation.run.slow_handlers() == []


def test_random_layouts_leave_room_for_the_rules():
    assert 10 < len(deepest_calls(lambda: [play_seed(seed) for seed in range(40)])) <= MOST_CALLS


AT_THE_BRINK = """
def setup(game):
    mode = game.mode("brink")
    def down():
        try:
            down()
        except RuntimeError:
            %s
    game.on("a.hit", down)
"""


def at_the_brink(folder, call):
    """Makes `call` with no stack left, and again with room for one call more each time, until it goes through."""
    (folder / "brink.py").write_text(AT_THE_BRINK % call)
    table = playing(game_file(extra='rules = "brink.py"', path=folder / "machine.toml"))
    table.hit("a")
    table.advance(2000)
    return table


CALLS = {
    "game.hold('magnet', 300)": lambda table: table.pulses("magnet") == [300],
    "game.pulse('knock')": lambda table: len(table.pulses("knock")) == 1,
    "game.credit()": lambda table: table._machine.game.saved.data["credits"] == 1,
    "game.extra_ball()": lambda table: table._machine.game.play.player.extra_balls == 1,
    "game.multiball(2)": lambda table: table.events.count("game.multiball_started") == 1,
    "mode.start()": lambda table: table.events.count("brink.started") == 1,
}


@pytest.mark.parametrize("call", CALLS)
def test_a_call_with_the_stack_nearly_full_happens_whole_or_not_at_all(tmp_path, call):
    assert CALLS[call](at_the_brink(tmp_path, call))


def test_without_the_check_for_room_some_call_is_left_half_done(tmp_path, monkeypatch):
    monkeypatch.setattr(call_depth.require_room, "__defaults__", (0,))
    assert not all(is_whole(at_the_brink(tmp_path, call)) for call, is_whole in CALLS.items())
