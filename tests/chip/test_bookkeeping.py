"""The link's `operator` request on a Pico, whose small integers end at 2**30."""

from decimal import Decimal

import pytest

from backbox_host.board.link import Board
from backbox_host.machine.reader import load_machine
from chip.test_game import PORT, plugged_in
from support.on_chip import powered_on

pytestmark = pytest.mark.chip


def test_a_pico_lists_changes_and_clears():
    wired = powered_on(load_machine("demo"), tidy=False, chip="pico")
    wired.boot(6e6)
    with plugged_in(wired.chip), Board(PORT) as board:
        books = board.bookkeeping
        assert books.add_service_credit() == "CREDITS 1"
        settings = {setting.name: setting for setting in books.settings()}
        assert books.change(settings["replay_1"], Decimal(5_000_000_000)) == "5,000,000,000"
        for what in ("credits", "audits", "high_scores", "settings"):
            books.clear(what)
        audits = {audit.name: (audit.since_clearing, audit.life) for audit in books.audits()}
        assert (audits["service_credits"], books.credits()) == ((0, 1), "CREDITS 0")
        assert (board.backup()["settings"], board.state()["shutdown"]) == ({}, None)
