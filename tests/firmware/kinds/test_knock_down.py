"""Drop targets that their own coils drop."""

import pytest

from support.mechanised import Mechanised


@pytest.fixture
def table():
    return Mechanised().in_play()


def fall(table, coil, switch):
    """Drops the target once its coil has fired."""
    for _ in range(1000):
        if table.pulses(coil):
            table.press(switch)
            return
        table.advance(5)
    raise AssertionError(f"{coil} never fired")


def test_a_dropped_target_scores_nothing_and_a_ball_finishes_the_bank(table):
    table["bank"].knock_down("d1")
    fall(table, "drop1", "d1")
    table.advance(1000)
    assert (table.score, table.heard("bank"), table.lit("bank")) == (100, [], [True, False])
    table.press("d2")
    table.advance(50)
    assert (table.score, table.heard("bank")) == (2105, ["down", "complete"])
    assert (table.pulses("drop1"), table.pulses("drop2")) == ([10], [])


def test_a_bank_that_its_coils_drop_is_not_complete_and_scores_again_after_a_reset(table):
    table["bank"].knock_down()
    fall(table, "drop1", "d1")
    fall(table, "drop2", "d2")
    table.advance(3000)
    assert (table.score, table.heard("bank"), table.pulses("lift")) == (100, [], [])
    table["bank"].reset()
    table.release("d1")
    table.release("d2")
    table.advance(1000)
    table.press("d2")
    table.advance(50)
    assert table.score == 105
    table.hit("d1")
    assert table.score == 2110


def test_it_waits_for_a_reset_and_is_not_undone_by_it(table):
    table.press("d1")
    table.advance(100)
    table["bank"].reset()
    table["bank"].knock_down("d1")
    table.advance(20)
    table.release("d1")
    fall(table, "drop1", "d1")
    table.advance(3000)
    assert (table.pulses("lift"), table.pulses("drop1"), table.faults) == ([30], [10], [])


def test_a_target_that_stays_up_gets_three_pulses_and_is_a_fault(table):
    table["bank"].knock_down("d1")
    table.advance(5000)
    assert (table.pulses("drop1"), table.faults) == ([10, 15, 20], [("knock_down_failed", "bank")])
    table.hit("d1")
    assert table.score == 105


@pytest.mark.parametrize(
    "stop",
    [
        lambda t: t.hit("bob"),
        lambda t: t.hit("door", 300),
        lambda t: (t.walk(), t.advance(20), t.walk(False)),
        Mechanised.shut_down,
    ],
)
def test_those_still_to_come_are_forgotten(table, stop):
    table["bank"].knock_down()
    table.advance(20)
    stop(table)
    table.advance(4000)
    assert (table.pulses("drop1"), table.pulses("drop2")) == ([10], [])
    assert {code for code, _ in table.faults} <= {"shutdown"}


def test_a_search_drops_and_lifts_them_and_takes_that_for_no_ball():
    table = Mechanised(game="ball_search_s = 10").in_play()
    table.advance(9000)
    fall(table, "drop1", "d1")
    fall(table, "drop2", "d2")
    table.advance(700)
    assert table.on_times("lift")[-1][0] > table.on_times("drop2")[0][0]
    table.release("d1")
    table.release("d2")
    table.advance(6000)
    assert (table.events.count("machine.ball_search"), table.score, table.lit("bank")) == (2, 100, [False, False])


def test_a_search_that_the_door_cuts_short_still_lifts_what_it_dropped():
    table = Mechanised(game="ball_search_s = 10").in_play()
    table.advance(9000)
    fall(table, "drop1", "d1")
    before = len(table.pulses("lift"))
    table.hit("door", 100)
    table.advance(1200)
    assert len(table.pulses("lift")) > before
