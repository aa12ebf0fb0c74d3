"""What the walk makes of each switch, with no browser."""

import pytest

from backbox_host.diagnostics.console.strokes import Strokes
from backbox_host.diagnostics.console.switch_trial import SwitchTrial
from backbox_host.diagnostics.doctor.wires import matrix_lines
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.injection import Fault
from host.diagnostics.console.walker import Walker, campaign

DEMO, CLASSIC = load_machine("demo"), load_machine("classic")


def test_one_walk_marks_every_worn_contact_and_no_sound_one():
    counts = campaign(range(4))
    assert {key[1:] for key in counts if key[2] != "presses"} == {("worn", "suspect"), ("sound", "done")}
    assert counts["firm", "sound", "presses"] == 2 * counts["firm", "sound", "done"]


def test_one_press_is_no_verdict_and_a_mended_contact_stops_being_suspect():
    walker = Walker(DEMO, [worn := Fault("worn", "lane_f")])
    for switch in ("lane_f", "lane_l"):
        walker.press(switch)
    assert walker.marks()["lane_f"] == {"mark": "", "why": "It bounced for too long.", "presses": 1}
    assert walker.marks()["lane_l"] == {"mark": "", "why": "", "presses": 1}
    for _ in range(5):
        walker.press("lane_f")
    assert walker.marks()["lane_f"]["why"].startswith("Worn: clean it. 4 of ")
    walker.simulation.mend(worn)
    walker.press("lane_f")
    assert walker.marked("suspect") == {"lane_f"}
    walker.press("lane_f")
    assert (walker.marked("suspect"), walker.marked("done")) == (set(), {"lane_f"})


def test_a_stuck_switch_is_suspect_until_it_is_mended_and_tried_or_its_fault_is_cleared():
    stuck = [Fault("stuck", name) for name in ("left_sling", "right_sling")]
    walker = Walker(DEMO, stuck)
    walker.wait(7000)
    assert walker.marked("suspect") == {"left_sling", "right_sling"}
    for fault in stuck:
        walker.simulation.mend(fault)
        walker.wait(100)
    walker.board.clear("stuck_closed", "right_sling")
    for _ in range(2):
        walker.press("left_sling")
    assert (walker.marked("suspect"), walker.marked("done")) == (set(), {"left_sling"})


@pytest.mark.parametrize(
    ("kind", "switch", "line"),
    [
        ("shorted_row", "lane_i", "matrix row 2"),
        ("shorted_row", "lane_s", "matrix row 0"),  # which the ball in the outhole holds closed
        ("shorted_column", "target_1", "matrix column 3"),
    ],
)
def test_all_of_a_shorted_line_is_suspect_and_nothing_else(kind, switch, line):
    walker, shorted = Walker(CLASSIC, [Fault(kind, switch)]), set(matrix_lines(CLASSIC)[line])
    walker.finish()
    assert (walker.marked("suspect"), walker.marked("done")) == (shorted, CLASSIC.switches.keys() - shorted)
    assert all(f"All of {line} closes as one" in walker.marks()[name]["why"] for name in shorted)


def test_a_ghost_is_never_ticked():
    walker = Walker(CLASSIC, [Fault("shorted_diode", "drop_1")])
    walker.move("drop_2")  # with the ball in the outhole, drop_1 will make the third corner
    for _ in range(4):
        walker.press("drop_1")
    assert (walker.marked("suspect"), walker.marked("done")) == ({"drop_1", "start_button"}, set())
    assert "moves with drop_1" in walker.marks()["start_button"]["why"]


def test_two_shorted_wires_are_suspect_but_a_bank_that_is_reset_by_hand_is_not():
    walker, drops = Walker(DEMO), ("drop_1", "drop_2", "drop_3")
    for _ in range(4):
        walker.press("lane_f", "lane_l")
        for drop in drops:
            walker.move(drop)
        walker.move(*drops)
    assert (walker.marked("suspect"), walker.marked("done")) == ({"lane_f", "lane_l"}, set(drops))
    assert walker.marks()["lane_f"]["why"] == "It moves with lane_l. Look for a short between their wires."


def test_a_switch_that_chatters_or_barely_closes_is_never_ticked():
    chattering = {"lane_f", "coin_slot", "spinner_switch", "left_button"}
    walker = Walker(DEMO, [Fault("wide_gap", "lane_l"), *(Fault("chattering", name) for name in sorted(chattering))])
    for _ in range(40):
        walker.press("lane_l")
        assert not walker.marked("done")
    assert walker.marked("suspect") == chattering


def test_a_flicked_spinner_is_asked_for_slowly():
    walker = Walker(DEMO)
    for ms in [6] * 39 + [100]:
        walker.move("spinner_switch", ms=ms)
    assert walker.marks()["spinner_switch"] == {"mark": "", "why": "That was too fast to judge.", "presses": 2}


def test_a_contact_that_bounces_too_long_only_at_times_is_not_asked_for_for_ever():
    strokes, trial = Strokes(DEMO), SwitchTrial(is_spinner=False)
    for number in range(12):
        start_us, closed = 100_000 * (number + 1), number % 2 == 0
        bounce_us = 1000 if number % 3 else 12_000
        edges = [(start_us, 0, closed), (start_us + 500, 0, not closed), (start_us + bounce_us, 0, closed)]
        assert not trial.is_suspect
        trial.hear(*strokes.feed(edges, start_us + 50_000))
    assert (trial.worn.too_long, trial.worn.movements) == (4, 12)


def test_the_levels_after_lost_edges_are_no_press():
    strokes = Strokes(DEMO)
    assert strokes.feed([(100_000, 0, True)], 100_000, some_were_lost=True) == []
    assert [stroke.edges_us for stroke in strokes.feed([(300_000, 0, False)], 400_000)] == [[300_000]]
