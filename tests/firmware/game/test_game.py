from unittest.mock import Mock

import pytest

from backbox.core.screen import short
from support.hand_played import HandPlayed, game_file


@pytest.fixture
def table():
    return HandPlayed()


def test_nothing_flips_or_scores_until_a_game_is_paid_for(table):
    for switch in ("start", "left", "sling", "target", "a"):
        table.hit(switch)
    assert (table.ball, table.score, table.lit("top")) == (0, 0, [False, False])
    assert table.pulses("left_coil") == table.pulses("sling_coil") == table.pulses("serve") == []
    assert "INSERT COIN" in table.display


def test_coins_make_credits():
    table = HandPlayed(game_file(extra="coins_per_credit = 2"))
    for _ in range(5):
        table.hit("coin")
    assert table.display[3] == "CREDITS 2 1/2"
    for _ in range(3):
        table.hit("start")
    assert table.scores == [0, 0]


def test_free_play_takes_four_players_and_only_on_the_first_ball():
    table = HandPlayed(game_file(extra="free_play = true"))
    for _ in range(6):
        table.hit("start")
    assert table.scores == [0] * 4
    late = HandPlayed(game_file(extra="free_play = true"))
    late.hit("start")
    late.play_a_ball()
    late.drain()
    late.serve()
    late.hit("start")
    assert (late.ball, late.scores) == (2, [100])


def test_two_players_take_turns_and_sign_the_high_scores(table):
    table.start(2)
    for turn in range(6):
        table.play_a_ball()
        assert table.display[0].split() == ["PLAYER", str(turn % 2 + 1), "BALL", str(turn // 2 + 1)]
        if turn % 2:
            table.hit("target")
        table.drain()
    table.advance(2000)
    assert (table.ball, table.scores, table.display[0]) == (0, [300, 600], "HIGH SCORE PLAYER 2")
    for switch in ("right", "start", "left", "left", "left", "start", "start"):
        table.hit(switch)
    table.advance(21_000)  # the other player has walked away
    assert table._machine.game.saved.data["high_scores"] == [["B99", 600], ["---", 300]]
    assert table.faults == []


def test_lanes_banks_and_spinners_are_kept_for_each_player(table):
    table.start(2)
    table.play_a_ball()
    table.hit("a")
    table.hit("spin")
    table.press("d1")
    table.drain()
    table.advance(2000)
    assert table.pulses("lift") == [30]
    table.release("d1")
    table.play_a_ball()
    assert table.lit("top") == table.lit("bank") == [False, False]
    table.drain()
    table.play_a_ball()
    assert table.lit("top") == table.lit("bank") == [True, False]
    table.hit("d2")
    assert table.scores == [2220, 100]
    assert [player.spins for player in table._machine.game.play.players] == [{"spinner": 1}, {}]


def test_a_bank_that_will_not_reset_is_named(table):
    table.start()
    table.play_a_ball()
    table.press("d1")
    table.press("d2")
    table.advance(4000)
    assert (len(table.pulses("lift")), table.faults) == (3, [("reset_failed", "bank")])


def test_a_target_that_is_knocked_down_again_during_its_reset_is_no_fault(table):
    table.start()
    table.play_a_ball()
    table.press("d1")
    table.hit("d2", 560)
    for _ in range(5):
        table.advance(200)
        table.release("d1")
        table.advance(100)
        table.press("d1")
        table.advance(200)
    table.release("d1")
    table.advance(2000)
    assert (len(table.pulses("lift")) > 4, table.faults) == (True, [])


def test_the_board_flags_a_chattering_switch_and_one_that_has_died():
    table = HandPlayed(game_file(extra="free_play = true\nballs_per_game = 9"))
    for game in range(2):
        table.hit("start")
        for _ in range(9):
            assert table.faults == []
            table.play_a_ball()
            if not game:
                table.hit("sling")
            table.drain()
        table.advance(25_000)
    assert table.faults == [("dead", "sling")]
    for _ in range(30):
        table.hit("a")
    table.advance(1000)
    assert table.faults[1:] == [("chatter", "a")]


@pytest.mark.parametrize(("wait_ms", "ball"), [(1000, 1), (6000, 1), (7500, 2)])
def test_ball_save_lasts_its_time_and_a_grace_period(wait_ms, ball):
    table = HandPlayed(game_file(("ball_save_s = 0", "ball_save_s = 5")))
    table.start()
    table.serve()
    table.advance(60_000)  # its time starts with the first hit
    table.plunge()
    table.advance(wait_ms)
    table.drain()
    table.serve()
    table.advance(200)
    assert (table.ball, len(table.pulses("launch"))) == (ball, 2 - ball)


def test_awards_bonus_and_extra_ball():
    table = HandPlayed(
        game_file(
            extra="""[awards]
miles = { on = "target.hit", bonus = 1000, pulse = "knock" }
twice = { on = "top.complete", bonus_multiplier = 1, message = "DOUBLE", flash = "lamp" }
again = { on = "target.hit", every = 2, once = true, extra_ball = true, credit = true }"""
        )
    )
    table.start()
    table.play_a_ball()
    for switch in ("target", "target", "target", "a", "b"):
        table.hit(switch)
    assert (table.display[2], table.events.count("again.awarded")) == ("DOUBLE", 1)
    table.drain()
    assert (table.score, table.display[2]) == (400 + 1000 + 8000, "BONUS 4,000 X2")
    table.serve()
    assert (table.ball, table._machine.game.saved.data["credits"], len(table.pulses("knock"))) == (1, 1, 6)


def test_the_third_shove_tilts_and_loses_the_bonus():
    table = HandPlayed(game_file(extra='[awards]\nmiles = { on = "target.hit", bonus = 1000 }'))
    table.start()
    table.play_a_ball()
    table.press("left")
    for shove in range(3):
        assert "TILT" not in table.display
        for _ in range(3):  # one shove swings the bob several times
            table.hit("bob")
        table.advance(400)
        assert table.events.count("game.tilt_warning") == min(shove + 1, 2)
    tilted_ms = table.now_ms
    table.hit("target")
    table.hit("sling")
    assert (table.display[2], table.score, table.pulses("sling_coil")) == ("TILT", 100, [])
    table.advance(8000)
    assert table.on_times("left_coil")[-1][1] < tilted_ms
    assert table.ball == 1  # until the ball is home
    table.release("left")
    table.drain()
    table.serve()
    assert (table.ball, table.score) == (2, 100)


def test_a_slam_ends_the_game_with_no_high_score(table):
    table.start(2)
    table.play_a_ball()
    table.hit("slam")
    assert (table.ball, table.display[2], "game.high_score" in table.events) == (0, "SLAM TILT", False)


def test_multiball_launches_saves_and_ends():
    table = HandPlayed(game_file(extra='[awards]\ngo = { on = "a.hit", multiball = 3 }'))
    table.start()
    table.play_a_ball()
    table.hit("a")
    table.play_a_ball()
    table.play_a_ball()
    table.drain()
    table.play_a_ball()
    assert (len(table.pulses("launch")), table.home) == (3, 0)
    table.advance(12_000)
    for ended in (0, 1):
        table.drain()
        assert (table.events.count("game.multiball_ended"), table.ball) == (ended, 1)
    table.drain()
    table.serve()
    assert (table.ball, table.faults) == (2, [])


def test_coils_are_off_while_the_door_is_open(table):
    table.start()
    table.play_a_ball()
    table.press("left")
    table.advance(100)
    table.press("door")
    opened_ms = table.now_ms
    table.advance(2)
    table.press("hole")
    table.hit("right")
    table.hit("sling")
    table.advance(60_000)
    assert table.on_times("left_coil")[-1][1] <= opened_ms + 1.5
    assert table.pulses("right_coil") == table.pulses("sling_coil") == table.pulses("pop_out") == []
    table.release("door")
    table.advance(500)
    assert (table.pulses("pop_out"), table.faults) == ([20], [])


def test_the_service_menu(table):
    def keys(presses):
        for key in presses:
            table.hit({">": "right", "<": "left", "!": "start"}[key])
        return table.display[2:]

    table.press("door")
    table.hit("service")
    assert keys("!")[0] == "left"
    table.press("d2")
    table.advance(5)
    assert keys("") == ["d2", "ACTIVE        1 hits"]
    assert keys(">" * 4)[0] == "BACK"
    assert keys("!>!>>") == ["serve", "Close door to fire"]
    keys("!")
    table.release("door")
    table.advance(1000)
    assert table.pulses("serve") == []
    keys("!")
    assert table.pulses("serve") == [20]
    assert keys("<<<!>!")[0] == "lamp"
    assert table.colour("lamp") == 0xFF0000
    assert keys(">!>>!") == ["Coins", "0"]
    assert keys("<!>!!") == ["free_play", "ON"]
    assert keys("<!>>>>!") == ["PRESS START", "FREE PLAY"]
    assert table._machine.game.saved.data["settings"] == {"free_play": 1}


def test_a_shutdown_ends_the_game_returns_its_unplayed_credit_and_takes_no_more():
    table = HandPlayed(game_file(('coil = "left_coil" }', 'coil = "left_coil", eos = "out" }')))
    table.start()
    table.hit("out", 330)
    table.advance(500)
    table.start()
    assert (table.ball, table.display[2:], table.faults[0][0]) == (0, ["OUT OF ORDER", "CREDITS 2"], "shorted_driver")


@pytest.mark.parametrize(("event", "balls"), [("ball_started", 2), ("ball_ended", 0)])
def test_a_multiball_can_begin_with_a_ball_but_not_after_it(event, balls):
    table = HandPlayed(game_file(extra=f'[awards]\ngo = {{ on = "game.{event}", multiball = 2 }}'))
    table.start()
    table.play_a_ball()
    if not balls:
        table.drain()
    assert table._machine.balls.wanted == balls


def test_four_scores_fit_one_line_of_the_display():
    scores = [0, 9999, 10_000, 999_999, 1_000_000, 999_999_999, 2_000_000_000]
    assert list(map(short, scores)) == ["0", "9999", "10K", "999K", "1M", "999M", "2B"]


def test_the_coil_test_stops_when_the_presses_stop():
    table = HandPlayed()
    for switch in ("service", "right", "start"):
        table.hit(switch)
    for _ in range(60):
        table.hit("start", 5)
    last_press_ms = table.now_ms - 35
    table.advance(5000)
    assert len(table.pulses("left_coil")) > 10
    assert table.on_times("left_coil")[-1][0] < last_press_ms + 2


def test_a_menu_item_whose_code_finds_no_room_is_a_fault_and_the_menu_stays_open(monkeypatch):
    table = HandPlayed()
    for switch in ("service", "right", "start"):
        table.hit(switch)
    monkeypatch.setattr("backbox.game.menu_coils.load", Mock(side_effect=MemoryError))
    table.hit("start")
    assert (table.faults[0][0], table.pulses("left_coil")) == ("out_of_memory", [])
    monkeypatch.undo()
    table.hit("start")
    assert len(table.pulses("left_coil")) == 1
