from pathlib import Path

import pytest

from backbox_host import Cabinet, InputError
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.tableless.shots import playfield_switches

BALL_PATHS = sorted((Path(__file__).parents[2] / "cases" / "balls").glob("*.toml"))


def play_out(cabinet, machine="demo"):
    switch = playfield_switches(load_machine(machine))[0]
    turns = []
    while cabinet.ball:
        turns.append(cabinet.ball)
        assert len(turns) < 30
        cabinet.plunge()
        cabinet.hit(switch)
        cabinet.advance(13_000)
        cabinet.drain()
    return turns


@pytest.mark.parametrize("machine", ["demo", "classic", "reels", "modern", *BALL_PATHS], ids=lambda m: Path(m).stem)
def test_a_whole_game_of_two_players_has_no_fault(machine):
    cabinet = Cabinet(machine, balls=True)
    cabinet.start_game(players=2)
    turns = play_out(cabinet, machine)
    assert turns == [ball for ball in range(1, turns[-1] + 1) for _ in range(2)]
    assert turns[-1] > 1
    assert len(cabinet.scores) == 2
    assert cabinet.loose_balls == 0
    assert cabinet.faults == []


@pytest.mark.machine("demo", balls=True)
def test_a_saucer_ejects_the_ball_and_a_save_gives_it_back(cabinet):
    cabinet.start_game()
    cabinet.plunge()
    cabinet.shoot("hangar")
    assert "hangar.entered" in cabinet.events
    assert cabinet.loose_balls == 0
    cabinet.drain()
    assert "game.ball_saved" in cabinet.events
    assert cabinet.ball == 1
    play_out(cabinet)
    assert cabinet.score > 0
    cabinet.start_game()
    assert (cabinet.ball, cabinet.score, cabinet.faults) == (1, 0, [])


@pytest.mark.machine("demo", balls=True)
def test_the_balls_stay_through_a_power_cut(cabinet):
    cabinet.start_game()
    cabinet.plunge()
    cabinet.power_cycle()
    assert (cabinet.ball, cabinet.loose_balls) == (0, 1)
    cabinet.drain()
    cabinet.start_game()
    assert play_out(cabinet) == [1, 2, 3]


@pytest.mark.machine("demo", balls=True)
def test_what_cannot_be_done_says_why(cabinet):
    def refused(why, action, *arguments):
        with pytest.raises(InputError, match=why):
            action(*arguments)

    refused("Start a game", cabinet.plunge)
    refused("Start a game", cabinet.drain)
    refused("1 to 4", cabinet.start_game, 5)
    cabinet.start_game()
    refused("on already", cabinet.start_game)
    refused(r"plunge\(\) first", cabinet.drain)
    refused("no saucer or lock 'hanger'.*hangar", cabinet.shoot, "hanger")
    refused("balls=True", Cabinet("demo").plunge)
    refused(r"no game", Cabinet("bench", balls=True).start_game)
