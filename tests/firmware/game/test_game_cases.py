"""Situations from public reports and operators' manuals, each on its machine in cases/games."""

from pathlib import Path

import pytest

CASES = Path(__file__).parents[2] / "cases" / "games"


def case(name):
    return pytest.mark.machine(str(CASES / name / "machine.toml"), active=["trough_1", "trough_2", "trough_3"])


def serve(cabinet, switch="trough_3"):
    """Waits for the trough's kick, and moves a ball to the shooter lane."""
    for _ in range(400):
        kicks = cabinet.on_times("serve")
        if kicks and cabinet.now_ms - kicks[-1][0] < 200:
            break
        cabinet.advance(50)
    else:
        raise AssertionError("no ball was served")
    cabinet.release(switch)
    cabinet.advance(300)
    cabinet.press("lane")
    cabinet.advance(1500)


def plunge(cabinet):
    cabinet.release("lane")
    cabinet.advance(700)
    cabinet.hit("target")
    cabinet.advance(2500)


def drain(cabinet, switch="trough_3"):
    cabinet.press(switch)
    cabinet.advance(800)


@case("door-open-tilt-and-slam")
def test_door_open_tilt_and_slam_the_bob(cabinet):
    cabinet.hit("start")
    serve(cabinet)
    plunge(cabinet)
    cabinet.press("door")
    for _ in range(3):
        cabinet.advance(700)
        cabinet.hit("bob")
    assert "game.tilt" not in cabinet.events


@case("door-open-tilt-and-slam")
def test_door_open_tilt_and_slam_the_slam_switch(cabinet):
    cabinet.hit("start")
    serve(cabinet)
    plunge(cabinet)
    cabinet.press("door")
    cabinet.advance(700)
    cabinet.hit("slam")
    assert cabinet.ball == 1


@case("door-open-timers-run")
def test_door_open_timers_run_the_mode_waits(cabinet):
    cabinet.hit("start")
    serve(cabinet)
    plunge(cabinet)
    cabinet.hit("gift")
    assert "frenzy.started" in cabinet.events
    cabinet.press("door")
    cabinet.advance(40_000)
    cabinet.release("door")
    cabinet.advance(1000)
    assert "frenzy.stopped" not in cabinet.events


@case("empty-lock-at-ball-end")
def test_empty_lock_at_ball_end_the_lock_is_emptied(cabinet):
    cabinet.hit("start")
    cabinet.hit("start")
    serve(cabinet)
    plunge(cabinet)
    cabinet.press("cave_1")
    serve(cabinet, "trough_2")
    assert "cave.locked" in cabinet.events
    plunge(cabinet)
    drain(cabinet, "trough_2")
    cabinet.advance(2000)
    assert "game.ball_ended" in cabinet.events
    assert not cabinet.rule_errors
    assert cabinet.on_times("cave_kick")


@case("endless-shake-never-tilts")
def test_endless_shake_never_tilts_lifted(cabinet):
    cabinet.hit("start")
    serve(cabinet)
    plunge(cabinet)
    cabinet.press("bob")
    cabinet.advance(10_000)
    assert "game.tilt_warning" in cabinet.events or "game.tilt" in cabinet.events
    assert "game.tilt" in cabinet.events


@case("endless-shake-never-tilts")
def test_endless_shake_never_tilts_shaken(cabinet):
    cabinet.hit("start")
    serve(cabinet)
    plunge(cabinet)
    for _ in range(40):
        cabinet.hit("bob")
        cabinet.advance(200)
    assert cabinet.hits("bob") == 40
    assert "game.tilt" in cabinet.events


@case("extra-ball-after-last-ball")
def test_extra_ball_after_last_ball_the_ball_is_played(cabinet):
    cabinet.hit("start")
    serve(cabinet)
    plunge(cabinet)
    drain(cabinet)
    cabinet.advance(4000)
    assert "game.extra_ball" in cabinet.events
    assert cabinet.on_times("knocker")
    assert cabinet.events.count("game.ball_started") == 2


@case("extra-ball-to-wrong-player")
def test_extra_ball_to_wrong_player_the_extra_ball_is_not_player_twos(cabinet):
    cabinet.hit("start")
    cabinet.hit("start")
    serve(cabinet)
    plunge(cabinet)
    cabinet.hit("gift")
    drain(cabinet)
    turns = [1]
    while cabinet.ball and len(turns) < 5:
        serve(cabinet)
        turns.append(int(cabinet.display[0].split()[1]))
        plunge(cabinet)
        drain(cabinet)
        for _ in range(60):
            if cabinet.ball and cabinet.events.count("game.ball_started") == len(turns):
                cabinet.advance(50)
    assert cabinet.scores[0] >= 5000
    assert turns.count(2) == 1


@case("hold-start-to-restart")
def test_hold_start_to_restart_a_new_game_begins(cabinet):
    cabinet.hit("start")
    serve(cabinet)
    plunge(cabinet)
    drain(cabinet)
    serve(cabinet)
    assert cabinet.ball == 2
    cabinet.hit("start", 3000)
    cabinet.advance(5000)
    assert (cabinet.ball, cabinet.scores) == (1, [0])


@case("service-menu-ends-game")
def test_service_menu_ends_game_the_game_goes_on(cabinet):
    cabinet.hit("start")
    cabinet.hit("start")
    serve(cabinet)
    plunge(cabinet)
    cabinet.press("door")
    cabinet.advance(500)
    cabinet.hit("service")
    assert cabinet.display[0].startswith("SERVICE")
    cabinet.hit("service")
    cabinet.release("door")
    cabinet.advance(2000)
    assert (cabinet.ball, cabinet.scores) == (1, [100, 0])


@case("unplayed-ball-put-back")
def test_unplayed_ball_put_back_the_turn_is_kept(cabinet):
    cabinet.hit("start")
    cabinet.hit("start")
    serve(cabinet)
    cabinet.advance(3000)
    cabinet.press("door")
    cabinet.advance(2000)
    cabinet.release("lane")
    cabinet.advance(2000)
    cabinet.press("trough_3")
    cabinet.advance(2000)
    cabinet.release("door")
    serve(cabinet)
    assert cabinet.scores == [0, 0]
    assert cabinet.display[0].startswith("PLAYER 1")


@case("nothing-can-be-cleared")
def test_the_menu_has_a_reset(cabinet):
    def lap():
        """One round of the open list, which ends on its first item again."""
        lines = []
        while not lines or lines[-1] not in ("BACK", "EXIT"):
            lines.append(cabinet.display[2])
            cabinet.hit("right_button")
        return lines

    cabinet.hit("service")
    items = topics = lap()
    for _ in topics[:-1]:
        cabinet.hit("start")
        items = items + lap()
        cabinet.hit("left_button")
        cabinet.hit("start")
        cabinet.hit("right_button")
    assert "balls_per_game" in items
    assert any(word in item.upper() for item in items for word in ("RESET", "CLEAR", "ERASE"))
