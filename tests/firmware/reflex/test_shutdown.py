"""After a shutdown the game ends, the display says why, and what has changed is saved."""

import pytest

from backbox.game.saved import Saved
from backbox.reflex import reasons
from support.hand_played import HandPlayed, game_file


@pytest.mark.parametrize("reason", [reasons.MAIN_LOOP_SILENT, reasons.REFLEX_DIED])
def test_a_shutdown_in_a_game_needs_no_clock_to_end_it(tmp_path, reason):
    table = HandPlayed()
    table._machine.game.saved._folder = str(tmp_path)
    table.start()
    table.play_a_ball()
    table._machine.reflex.shut_down(reason)
    table._machine.poll()
    words = reasons.NAMES[reason].replace("_", " ").upper()
    assert (table.ball, table.display[1:3]) == (0, [words, "OUT OF ORDER"])
    saved = Saved(str(tmp_path)).data
    assert (saved["audits"]["started"], saved["hits"]["target"]) == (1, 1)
    table.advance(10_000)
    assert (table.display[1], table.faults) == (words, [("shutdown", "machine")])
    assert reasons.NAMES[reason] in table._run.faults()[0]["message"]


def test_the_service_menu_still_opens():
    table = HandPlayed()
    table._machine.reflex.shut_down(reasons.MAIN_LOOP_SILENT)
    table.hit("service")
    assert table.display[2] == "SWITCH TEST"
    table.hit("service")
    assert table.display[2] == "OUT OF ORDER"


def test_a_whitewood_says_why_too(cabinet):
    cabinet._machine.reflex.shut_down(reasons.REFLEX_DIED)
    cabinet._machine.poll()
    assert (cabinet.display[1:3], cabinet.faults) == (["REFLEX DIED", "OUT OF ORDER"], [("shutdown", "machine")])


def test_a_high_score_that_was_being_signed_is_saved(tmp_path):
    table = HandPlayed(game_file(extra="balls_per_game = 1"))
    table._machine.game.saved._folder = str(tmp_path)
    table.start()
    table.play_a_ball()
    table.drain()
    table.advance(3000)
    table.hit("start")
    table._machine.reflex.shut_down(reasons.REFLEX_DIED)
    table._machine.poll()
    assert Saved(str(tmp_path)).data["high_scores"] == [["A--", 100]]
