from unittest.mock import Mock, call

import pytest

from backbox_host.board.link import LinkLost, Refused
from backbox_host.common.errors import BackboxError
from backbox_host.diagnostics.console.page_actions import SILENCE_S, PageActions
from backbox_host.machine.reader import load_machine

DEMO = load_machine("demo")


@pytest.fixture
def board():
    return Mock(machine=DEMO, is_simulator=True, now_s=0)


@pytest.fixture
def actions(board):
    return PageActions(board, lambda: board.now_s)


def test_each_keep_alive_arms_the_board_once_and_nothing_else_does(board, actions):
    actions.arm("one")
    for _ in range(3):
        board.now_s += SILENCE_S
        actions.settle()
        actions.alive("two")
        actions.alive("one")
    assert board.mock_calls == [call.arm()] * 4


@pytest.mark.parametrize("first", [PageActions.alive, lambda *_: None])
def test_a_page_that_comes_back_late_is_not_armed(board, actions, first):
    actions.arm("one")
    board.now_s += SILENCE_S + 0.01
    first(actions, "one")
    with pytest.raises(BackboxError, match="not armed"):
        actions.pulse("one", "knocker")
    assert board.mock_calls == [call.arm(), call.disarm()]


def test_a_refusal_ends_the_arming(board, actions):
    actions.arm("one")
    board.pulse.side_effect = Refused("A game is on.")
    with pytest.raises(Refused):
        actions.pulse("one", "knocker")
    assert (actions.armed_by, board.mock_calls[-1]) == (None, call.disarm())


def test_a_button_is_down_until_the_last_page_lets_go(board, actions):
    actions.press("one", "left_button")
    actions.press("two", "left_button")
    actions.leave("one")
    assert board.mock_calls == [call.press("left_button", True)]
    actions.release("two", "left_button")
    assert board.mock_calls[1:] == [call.press("left_button", False)]


def test_a_release_is_sent_again_after_a_lost_link(board, actions):
    actions.press("one", "left_button")
    board.press.side_effect = [LinkLost("Gone."), None]
    with pytest.raises(LinkLost):
        actions.leave("one")
    actions.settle()
    assert board.mock_calls[1:] == [call.press("left_button", False)] * 2


def test_a_real_machine_cannot_be_played(board, actions):
    board.is_simulator = False
    with pytest.raises(BackboxError, match="Only a simulator"):
        actions.press("one", "left_button")
    with pytest.raises(BackboxError, match="Only a simulator"):
        actions.plunge("one")
    assert not board.mock_calls
