import random

import pytest

from backbox.features.segment_cells import cells
from backbox_host.machine.keys.segments import lit_segments
from support.hand_played import HandPlayed, game_file, playing
from support.three_eras import rows_file


def rows(table):
    texts = table._machine.segments.texts()
    assert [len(cells(text)) for text in texts] == [16, 16]
    return texts


def watched(table, ms):
    return {table.advance(250) or tuple(row.strip() for row in rows(table)) for _ in range(ms // 250)}


def with_scores(*scores, game=""):
    table = playing(rows_file(game))
    play = table._machine.game.play
    for _ in scores[1:]:
        play.add_player(False)
    for player, score in zip(play.players, scores, strict=True):
        player.points = score
    table._machine.screen.clear_message()
    return table


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ((1_234_560,), ["1,234,560         ", "CREDITS 0 BALL 1"]),
        ((100, 0, 52_000), ["    100       00", "  52,000   BALL 1"]),
        ((9_999_990,) * 4, ["9,999,990  9,999,990"] * 2),
        ((12_345_670, 10, 123_456_780, 987_654_320), ["12,345,670      10", "123456K  987654K"]),
    ],
)
def test_scores_have_a_corner_each(scores, expected):
    table = with_scores(*scores)
    table._machine.game.saved.data["credits"] = 0
    assert rows(table) == expected


def test_no_scores_or_words_overflow_a_row():
    table, dice = with_scores(1, 1, 1, 1), random.Random(1)
    players = table._machine.game.play.players
    for count in (4, 3, 2, 1):
        del players[count:]
        for _ in range(150):
            for player in players:
                player.points = dice.randrange(10 ** dice.randrange(1, 20))
            table._machine.screen.message("".join(dice.choices("AB19,.  é", k=dice.choice((0, dice.randrange(50))))))
            rows(table)


def test_with_four_players_the_ball_is_shown_until_it_scores():
    table = with_scores(0, 20, 30, 40)
    assert {("00       20", "PLAYER 1  BALL 1"), ("20", "30       40")} <= watched(table, 5000)


def test_words_spare_the_row_of_the_player_who_is_up_unless_a_message_needs_it():
    table = with_scores(500)
    table._machine.screen.message("Jackpot 1,000,000")
    assert rows(table) == ["    500         ", "JACKPOT 1,000,000 "]
    table._machine.screen.message("Shoot the left ramp for 25,000")
    assert rows(table) == [" SHOOT THE LEFT ", " RAMP FOR 25,000 "]
    table.advance(2000)
    mode = table._machine.game.rules.mode("rush")
    mode.start()
    mode.page(lambda: ["RUSH", "HIT THE TARGET"])
    assert watched(table, 3000) == {("500", "RUSH"), ("500", "HIT THE TARGET")}


def test_initials_and_then_the_attract_pages():
    table = with_scores(7_654_320, game="balls_per_game = 1\nmatch_percent = 0\n")
    table.drain()
    table.advance(6000)
    table.hit("start")
    table.hit("right")
    assert rows(table) == [" ENTER INITIALS ", "PLAYER 1   A[B]_"]
    table.hit("start")
    table.hit("start")
    seen = watched(table, 12_000)
    assert {("7,654,320", "CREDITS 0"), ("1. ABB   7,654,320", "")} <= seen


def test_the_menu_shows_an_item_under_its_title_or_over_its_value():
    table = HandPlayed(rows_file())
    table.hit("service")
    assert (rows(table)[0].split()[0], rows(table)[1]) == ("SERVICE", "  SWITCH TEST   ")
    table.hit("start")
    table.hit("a")
    assert [row.split() for row in rows(table)] == [["A"], ["OPEN", "1", "HITS"]]


def test_a_shutdown_is_shown():
    table = with_scores(10)
    table._machine.reflex.shut_down(2)
    table.hit("a")
    assert rows(table)[1] == "  OUT OF ORDER  "


def test_fourteen_segments_tell_every_letter_from_every_other():
    assert len({frozenset(lit_segments(each, 14)) for each in "ABCDEFGHIJKLMNOPQRSTUVWXYZ123456789[]_?"}) == 39


def test_a_status_display_alone_may_stand_beside_another_sort():
    table = playing(game_file(extra='[display]\n[segment_displays]\nonly = { address = 0x70, shows = "status" }'))
    table._machine.screen.message("HELLO")
    assert (table.segments["only"][-1], table.display[2]) == ("1", "HELLO")
