import pytest

from support.hand_played import playing
from support.three_eras import eras_file

RULES = """
def setup(game):
    race = game.mode("race")
    race.segment_text("player_2", lambda: "LAP %d" % (game.player.points // 100), priority=1)
    game.on("b.hit", lambda: race.stop() if race.running else race.start())
    game.on("a.hit", lambda: ACTION)
"""


@pytest.fixture
def play(tmp_path):
    def play(action):
        (tmp_path / "rules.py").write_text(RULES.replace("ACTION", action))
        table = playing(eras_file(game='max_players = 2\nrules = "rules.py"\n', path=str(tmp_path / "m.toml")))
        table.hit("a")
        return table

    return play


def test_a_text_expires_and_a_modes_is_live_and_goes_with_it(play):
    table = play('game.segment_text("player_2", "go")')
    seen = [table.segments["second"]]
    for _ in range(3):
        table.hit("b")
        seen.append(table.segments["second"][:3])
    table._machine.tally.points = 900
    assert (seen, table.segments["second"]) == (["GO", "LAP", "GO", "LAP"], "LAP 9")
    table.hit("b", 2000)
    assert (table.segments["second"], table.faults) == ("", [])


def test_a_text_may_stay_flash_and_be_taken_away(play):
    table = play('game.segment_text("player_2", "12,345,678", None, flash=True)')
    table.advance(5000)
    assert {table.advance(100) or table.segments["second"] for _ in range(8)} == {"12,345,678", ""}
    table._machine.game.rules.segment_text("player_2", "", 0)
    table._machine.game.rules.segment_text("player_1", 12_345_678)
    assert (table.segments["first"], table.segments["second"]) == ("12345K", "")


@pytest.mark.parametrize("arguments", ['"player_3", "X"', '"player_2", lambda: 1 // 0, None'])
def test_a_mistake_is_a_fault_and_play_goes_on(play, arguments):
    table = play(f"game.segment_text({arguments})")
    assert (table.segments["second"], [fault[0] for fault in table.faults]) == ("", ["rule_error"])
