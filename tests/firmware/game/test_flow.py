"""Every cell of the tables in docs/reference/flow.md, and the awards that come late."""

from pathlib import Path

import pytest

from backbox.game import flow
from backbox.reflex import reasons
from support.hand_played import HandPlayed, game_file, playing

RULES = """
def setup(game):
    async def slowly():
        game.hold_up(20_000)
        await game.wait(10_000)
    for event in %r:
        game.on(event, slowly)
    always = game.mode("always", lasts="always")
    always.on("b.hit", lambda: game.post("heard"))
    always.start()
"""
HELD_UP = {"STARTING": ["game.started"], "ENDING": ["game.ending"]}
STATES = ("ATTRACT", "STARTING", "PLAYING", "BETWEEN", "TILTED", "ENDING", "INITIALS", "DOOR", "MENU", "OUT_OF_ORDER")


def in_state(state, folder, free_play=False):
    (folder / "flow_rules.py").write_text(RULES % HELD_UP.get(state, []))
    balls = 1 if state in ("ENDING", "INITIALS") else 3
    keys = f'rules = "flow_rules.py"\nballs_per_game = {balls}\ntilt_warnings = 0\nfree_play = {str(free_play).lower()}'
    table = HandPlayed(game_file(extra=keys, path=folder / "machine.toml"))
    table.hit("coin")
    if state not in ("ATTRACT", "OUT_OF_ORDER"):
        table.start()
    if state not in ("ATTRACT", "OUT_OF_ORDER", "STARTING"):
        table.play_a_ball()
    if state in ("BETWEEN", "ENDING", "INITIALS"):
        table.drain()
        table.advance(0 if state == "BETWEEN" else 2500)
    elif state in ("TILTED", "DOOR", "MENU"):
        table.press({"TILTED": "bob", "DOOR": "door", "MENU": "service"}[state])
        table.advance(50)
        table.release("service")
    elif state == "OUT_OF_ORDER":
        table._machine.reflex.shut_down(reasons.EXCEPTION)
        table._machine.poll()
    table.release("bob")
    table.advance(50)
    assert table._machine.game.state() == getattr(flow, state)
    return table


def snapshot(table):
    game = table._machine.game
    return {
        "state": game.state(),
        "display": table.display,
        "events": len(table.events),
        "credits": table.credits,
        "score": table.score,
        "bonus": game.play.player.bonus,
    }


def outcome(table, before):
    """In the words of the manual."""
    after, events = snapshot(table), table.events[before["events"] :]
    was_in_a_menu, is_in_menu = before["state"] in (flow.INITIALS, flow.MENU), after["state"] == flow.MENU
    signs = {
        "new game": "game.started" in events,
        "adds a player": "game.player_added" in events and "game.started" not in events,
        "opens the menu": is_in_menu and not was_in_a_menu,
        "leaves the menu": before["state"] == flow.MENU and not is_in_menu,
        "selects": was_in_a_menu and "start.hit" in events and after["display"] != before["display"],
        "a credit": after["credits"] > before["credits"] and "game.ended" not in events,
        "tilts": "game.tilt" in events,
        "ends the game": "game.slam" in events or (table._machine.game.play._is_overtime and "asked" in before),
        "ends the ball": "game.ball_ended" in events and not {"game.tilt", "game.slam", "game.started"} & set(events),
        "waits": table._machine.bus.wait.running and "door.hit" in events,
        "scores": after["score"] == before["score"] + 7,
        "adds": after["bonus"] == before["bonus"] + 7,
        "an extra ball": "game.extra_ball" in events,
        "multiball": "game.multiball_started" in events,
        "saves": table._machine.game.play.ball_save._many.running and "game.multiball_started" not in events,
        "holds": table.is_on("magnet"),
        "hears": "rules.heard" in events,
    }
    found = [words for words, happened in signs.items() if happened]
    return "ends the game" if "ends the game" in found else ", ".join(found)


def cells():
    text = (Path(__file__).parents[3] / "docs/reference/flow.md").read_text()
    tables = [block.splitlines() for block in text.split("\n\n") if block.startswith(("| Input", "| Call"))]
    rows = [[cell.strip() for cell in row.split("|")[1:-1]] for table in tables for row in table[2:]]
    return [(row[0], state, cell) for row in rows for state, cell in zip(STATES, row[1:], strict=False)]


SWITCHES = {"Start": "start", "Coin": "coin", "Tilt switch": "bob", "Slam switch": "slam", "Service button": "service"}
SWITCHES['Any switch, to a mode that lasts `"always"`'] = "b"
CALLS = {
    "`score`": lambda game: game.score(7),
    "`bonus`": lambda game: game.bonus(7),
    "`extra_ball`": lambda game: game.extra_ball(),
    "`credit`": lambda game: game.credit(),
    "`multiball`": lambda game: game.multiball(2),
    "`save_ball`": lambda game: game.save_ball(5),
    "`hold`": lambda game: game.hold("magnet", 500),
    "`tilt`": lambda game: game.tilt(),
    "`end_ball`": lambda game: game.end_ball(),
    "`end_game`": lambda game: game.end_game(),
}


def test_the_manual_has_every_cell():
    assert len(cells()) == (len(SWITCHES) + 2) * len(STATES) + len(CALLS) * 6


@pytest.mark.parametrize(("what", "state", "expected"), cells())
def test_each_cell(what, state, expected, tmp_path):
    table = in_state(state, tmp_path, free_play=what.startswith("Start held"))
    before = snapshot(table)
    if what in SWITCHES:
        table.hit(SWITCHES[what])
    elif what in CALLS:
        before |= {"asked": True} if what == "`end_game`" and not table._machine.game.play._is_overtime else {}
        table._machine.bus.later(lambda: CALLS[what](table._machine.game.rules))
        table._run.wake()
        table.advance(50)
    elif what == "Door opens":
        table.release("door")
        table.advance(50)
        table.press("door")
        table.advance(50)
    else:
        table.press("start")
        table.advance(50)
        before = snapshot(table)
        table.advance(2100)
        expected_events = table.events[before["events"] :]
        assert ("new game" if "game.started" in expected_events else "") == expected
        return
    assert outcome(table, before) == expected


def two_players(folder, award, balls=2):
    """Player 1 sets off a sequence that gives `award` during player 2's first ball."""
    (folder / "late.py").write_text(
        "def setup(game):\n    mode = game.mode('prize')\n    async def late():\n        await game.wait(6000)\n"
        f"        {award}\n    game.on('a.hit', late)\n"
    )
    table = HandPlayed(game_file(extra=f'rules = "late.py"\nballs_per_game = {balls}', path=folder / "machine.toml"))
    table.start(2)
    table.play_a_ball()
    table.hit("a")
    table.drain()
    table.play_a_ball()
    table.advance(3000)
    return table


@pytest.mark.parametrize(
    ("award", "is_given"),
    [
        ("game.multiball(2)", lambda table: "game.multiball_started" in table.events),
        ("game.save_ball(30)", lambda table: table._machine.game.play.ball_save._many.running),
        ("mode.start()", lambda table: "prize.started" in table.events),
    ],
)
def test_a_late_award_waits_for_its_own_players_next_ball(tmp_path, award, is_given):
    table = two_players(tmp_path, award)
    assert (table.display[0].split()[1], is_given(table)) == ("2", False)
    table.drain()
    table.advance(2500)
    assert (table.display[0].split()[1], is_given(table)) == ("1", True)


def test_a_late_bonus_is_scored(tmp_path):
    assert two_players(tmp_path, "game.bonus(7)").scores == [107, 100]


def test_a_late_extra_ball_is_played_even_after_its_players_last(tmp_path):
    table = two_players(tmp_path, "game.extra_ball()", balls=1)
    table.drain()
    table.play_a_ball()
    table.drain()
    table.advance(3000)
    assert (table.scores, table.ball, table.events.count("game.ending")) == ([200, 100], 0, 1)


def test_the_credits_of_players_who_get_no_ball_come_back():
    table = HandPlayed()
    table.start(3)
    table.play_a_ball()
    table._machine.game.rules.end_game()
    table._run.wake()
    table.drain()
    table.advance(3000)
    assert (table.ball, table.credits, table.high_scores) == (0, 2, [("---", 100)])


def test_a_trough_that_cannot_serve_returns_the_credit():
    table = HandPlayed()
    table.start()
    table.advance(60_000)
    assert (table.ball, table.credits, ("no_ball", "trough") in table.faults) == (0, 1, True)


@pytest.mark.parametrize("door_ms", [1000, 8_000_000])
def test_every_timer_of_the_game_stands_still_behind_the_door(tmp_path, door_ms):
    (tmp_path / "timed.py").write_text(
        "def setup(game):\n    mode, timer = game.mode('mode', seconds=3), game.timer(lambda: game.post('timer'))\n"
        "    async def go():\n        mode.start()\n        timer.start(3000)\n        game.save_ball(1)\n"
        "        await game.wait(3000)\n        game.post('sequence')\n    game.on('a.hit', go)\n"
    )
    table = playing(game_file(extra='rules = "timed.py"', path=tmp_path / "machine.toml"))
    table.hit("a", 970)
    table.hit("door", door_ms)

    def ran_out():
        is_saving = table._machine.game.play.ball_save._many.running
        return [not is_saving] + [event in table.events for event in ("mode.stopped", "rules.timer", "rules.sequence")]

    table.advance(1900)
    assert ran_out() == [False] * 4
    table.advance(150)
    assert ran_out() == [True] * 4


@pytest.mark.parametrize("switch", ["door", "service"])
def test_a_ball_that_drains_while_the_game_waits_is_served_again(switch):
    table = playing(game_file())
    table.advance(3000)
    table.press(switch) if switch == "door" else table.hit(switch)
    table.advance(500)
    table.hit("target")
    table.drain()
    table.advance(3000)
    table.release(switch) if switch == "door" else table.hit(switch)
    table.play_a_ball()
    assert (table.ball, table.score, table.faults, "game.ball_ended" in table.events) == (1, 200, [], False)


def test_the_menu_gives_back_the_lights_and_the_flippers_as_they_were():
    table = playing(game_file())
    rules = table._machine.game.rules
    rules.light("lamp")
    rules.enable("right_flipper", False)
    for switch in ("service", "right", "left", "service", "left", "right"):
        table.hit(switch, 60)
    kicks = [sum(ms > 10 for ms in table.pulses(coil)) for coil in ("left_coil", "right_coil")]
    assert (table.colour("lamp"), kicks, table.display[0].split()[0]) == (0xFF0000, [1, 0], "PLAYER")


def test_a_lock_that_is_emptied_in_a_ball_does_not_end_it(tmp_path):
    (tmp_path / "lock.py").write_text(
        "def setup(game):\n    game.on('saucer.entered', lambda: game.lock('saucer'))\n"
        "    game.on('a.hit', lambda: game.empty_lock('saucer'))\n"
    )
    table = playing(game_file(extra='rules = "lock.py"', path=tmp_path / "machine.toml"))
    table.press("hole")
    table.play_a_ball()
    table.hit("a", 200)
    table.release("hole")
    table.advance(3000)
    table.drain()
    assert (table.pulses("pop_out"), "game.ball_ended" in table.events) == ([20], False)
    table.drain()
    assert "game.ball_ended" in table.events


def test_a_switch_that_tilts_at_once_gives_no_warning():
    table = playing(game_file(extra='instant_tilt_switches = ["out"]'))
    table.hit("out")
    assert ("game.tilt" in table.events, "game.tilt_warning" in table.events) == (True, False)


def test_a_bob_that_is_stuck_from_before_the_ball_tilts_nobody():
    table = HandPlayed(active=["bob"])
    table.start()
    table.play_a_ball()
    table.advance(20_000)
    assert "game.tilt_warning" not in table.events


@pytest.mark.parametrize("call", ["game.end_ball()", "game.tilt()"])
def test_a_late_sequence_does_not_end_another_players_ball(tmp_path, call):
    assert two_players(tmp_path, call).events.count("game.ball_ended") == 1


@pytest.mark.parametrize("switch", ["bob", "out"])
def test_a_tilt_switch_that_stays_closed_tilts_two_balls_and_is_then_taken_to_be_stuck(switch):
    table = HandPlayed(game_file(extra='instant_tilt_switches = ["out"]'))
    table.press(switch)
    table.start()
    for _ in range(3):
        table.play_a_ball()
        table.advance(5000)
        table.drain()
    assert table.events.count("game.tilt") == 2


def test_the_ball_search_waits_for_the_menu():
    table = playing(game_file())
    table.hit("service")
    table.advance(200_000)
    table.hit("service")
    table.advance(3000)
    assert (table.pulses("sling_coil"), table.pulses("serve"), table.faults) == ([], [20], [])


def test_shutting_the_door_costs_neither_the_game_nor_a_ball_that_was_just_put_back():
    table = playing(game_file())
    table.press("door")
    table.advance(3000)
    table.press("t3")
    table.advance(150)
    table.release("door")
    table.advance(40)
    table.hit("slam", 3000)
    assert (table.ball, "game.ball_ended" in table.events) == (1, False)


def test_only_players_who_had_a_ball_can_match_and_only_once(tmp_path):
    (tmp_path / "r.py").write_text("def setup(game):\n    game.on('a.hit', game.end_game)\n")
    table = HandPlayed(game_file(extra='rules = "r.py"\nmatch_percent = 100', path=tmp_path / "machine.toml"))
    table.start(3)
    table.play_a_ball()
    table.hit("a")
    table.drain()
    table.advance(3000)
    assert (table.ball, table.credits, table.events.count("game.match")) == (0, 3, 1)


def test_a_slam_does_not_take_a_finished_players_high_score():
    table = HandPlayed(game_file(extra="balls_per_game = 1"))
    table.start(2)
    table.play_a_ball()
    table.drain()
    table.play_a_ball()
    table.hit("target")
    table.hit("slam")
    assert (table.ball, table.high_scores) == (0, [("---", 100)])


def test_a_kickback_rests_in_the_menu_and_is_still_armed_after_it():
    kickback = '[kickbacks]\nback = { switch = "out", coil = "out_coil", at_ball_start = true }\n[game]'
    table = playing(game_file(("[game]", kickback), ('"chain:19", kind = "ball"', '"chain:19"')))
    for switch in ("service", "out", "service"):
        table.hit(switch, 200)
    assert table.pulses("out_coil") == []
    table.hit("out")
    assert len(table.pulses("out_coil")) == 1


@pytest.mark.parametrize("is_on", [True, False])
def test_the_rules_know_of_a_tournament(is_on):
    assert HandPlayed(game_file(extra=f"tournament = {str(is_on).lower()}"))._machine.game.rules.tournament is is_on


LATE_AWARD = """
def setup(game):
    async def late():
        for ms in %r:
            await game.wait(ms)
        game.score(777_000)
    game.on("b.hit", late)
"""


@pytest.mark.parametrize(
    ("waits_ms", "is_paid", "most_ms"),
    [
        ([5000], True, 5500),
        ([3000, 3000, 3000], True, 9500),
        ([11_000], True, 11_500),
        ([500] * 100, False, 10_500),
        ([60_000], False, 3500),
    ],
)
def test_the_end_of_a_game_waits_a_little_for_an_award_that_is_on_its_way(tmp_path, waits_ms, is_paid, most_ms):
    (tmp_path / "late.py").write_text(LATE_AWARD % waits_ms)
    table = HandPlayed(game_file(extra='rules = "late.py"\nballs_per_game = 1', path=tmp_path / "machine.toml"))
    table.hit("coin")
    table.start()
    table.play_a_ball()
    table.hit("b")
    began_ms = table.now_ms
    table.drain()
    while table._machine.game.play.ball:
        table.advance(100)
    assert (table._machine.game.saved.data["last_scores"][0] >= 777_000) == is_paid
    assert table.now_ms - began_ms < most_ms
    assert table.faults == []
