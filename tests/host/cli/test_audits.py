import csv
import json
from decimal import Decimal

import pytest

from backbox.game import audit_list
from backbox_host.board.link import Refused
from backbox_host.board.link.simulator_server import served
from backbox_host.cli import main
from backbox_host.common.errors import InputError
from backbox_host.diagnostics.console.operator_view import Books
from backbox_host.simulation.playfield.simulation import Simulation
from support.lockstep import board_on
from support.on_a_route import FORMULA, MARKUP, priced_classic
from support.sample_machines import demo_whitewood


@pytest.fixture
def simulation(tmp_path):
    return Simulation(priced_classic(tmp_path), games=0)


def tap(simulation, board, *switches):
    for switch in switches:
        for active in (True, False):
            board.press(switch, active)
            simulation.advance(150_000)


def test_the_table_the_csv_and_the_json_agree_and_no_file_is_replaced_unasked(simulation, tmp_path, capsys):
    board, path = board_on(simulation), tmp_path / "audits.csv"
    tap(simulation, board, "left_coin")
    board.bookkeeping.clear("audits")
    tap(simulation, board, "right_coin")
    simulation.run.machine.game.rules.audit(FORMULA)
    with served(simulation) as url:
        assert main(["audits", "--port", url, "--csv", str(path)]) == 0
        table, written = capsys.readouterr().out, path.read_text(encoding="utf-8-sig")
        path.write_text("mine")
        assert (main(["audits", "--port", url, "--csv", str(path)]), path.read_text()) == (2, "mine")
        assert main(["audits", "--port", url, "--csv", str(path), "--force", "--json"]) == 0
    audits, rows = json.loads(capsys.readouterr().out)["audits"], list(csv.reader(written.splitlines()))
    assert path.read_text(encoding="utf-8-sig") == written
    assert table.splitlines()[2].split() == ["Earnings", "$0.25", "$1.25"]
    assert audits[0] == {"name": "earnings", "label": "Earnings", "unit": "$", "since_clearing": 0.25, "life": 1.25}
    assert rows[:2] == [list(audits[0]), ["earnings", "Earnings", "$", "0.25", "1.25"]]
    assert (rows[-1], audits[-1]["name"]) == ([f"'{FORMULA}", f"'{FORMULA}", "", "1", ""], FORMULA)
    assert [row["name"] for row in audits] == [row[0] for row in audit_list.rows(simulation.run.machine.game)]


def test_an_audit_that_the_rules_add_while_they_are_read_doubles_no_other(simulation):
    board, game = board_on(simulation), simulation.run.machine.game
    for number in range(20):
        game.rules.audit(f"own {number:02}")
    names = []
    for audit in board.bookkeeping.audits():
        names.append(audit.name)
        if audit.name == "own 00":
            game.rules.audit("added")
    assert names == [row[0] for row in audit_list.rows(game) if row[0] != "added"]


def test_every_setting_takes_both_ends_of_its_range_and_nothing_beyond(simulation):
    board = board_on(simulation)
    books, saved = Books(board), simulation.run.machine.game.saved
    settings = list(board.bookkeeping.settings())
    assert {"price_1", "free_play", MARKUP} <= {setting.name for setting in settings}
    for setting in settings:
        for value, text in ((setting.least, setting.least_text), (setting.most, setting.most_text)):
            assert books.set(setting.name, str(value)) == f"The board now has {text}."
        for value in (setting.least - setting.step, setting.most + setting.step, setting.least + setting.step / 2):
            with pytest.raises(InputError, match="was not changed"):
                books.set(setting.name, str(value))
            with pytest.raises(Refused):
                board.bookkeeping.change(setting, Decimal(str(value)))
        assert books.set(setting.name, None) == f"The board now has {setting.file_text}."
    for name, value in (("nothing", "1"), ("free_play", ""), ("free_play", "nan"), ("free_play", "1e0")):
        with pytest.raises(InputError):
            books.set(name, value)
    assert saved.data["settings"] == {}


def test_in_a_game_only_a_service_credit_is_taken(simulation):
    board = board_on(simulation)
    books, data = Books(board), simulation.run.machine.game.saved.data
    books.set("balls_per_game", "5")
    simulation.advance(2_000_000)
    tap(simulation, board, "left_coin", simulation.machine.game.start_button)
    with pytest.raises(Refused, match="a game is on"):
        books.set("balls_per_game", "1")
    for name in ("credits", "audits", "high_scores", "settings"):
        with pytest.raises(Refused, match="a game is on"):
            books.operate(name)
    assert books.operate("service_credit") == "Added. The board now shows CREDITS 2."
    assert (data["settings"], data["audits"]["started"], board.state()["ball"]) == ({"balls_per_game": 5}, 1, 1)


def test_a_whitewood_says_why_it_has_none():
    board = board_on(Simulation(demo_whitewood(), games=0))
    with pytest.raises(Refused, match="no audits or settings"):
        list(board.bookkeeping.audits())
    books = Books(board)
    books.read()
    books.step()
    assert "no audits or settings" in books.shown["trouble"]


def test_the_coils_are_off_only_while_it_clears_and_it_waits_for_a_ball_search(simulation, monkeypatch):
    board, machine, blocked = board_on(simulation), simulation.run.machine, []
    monkeypatch.setattr(audit_list, "clear", lambda _: blocked.append(machine.reflex.is_blocked()))
    simulation.advance(2_000_000)
    board.bookkeeping.clear("audits")
    with pytest.raises(Refused, match="only these"):
        board.bookkeeping.clear("everything")
    assert (blocked, machine.reflex.is_blocked()) == ([True], False)
    machine.balls.searcher.search_once()
    with pytest.raises(Refused, match="a ball is being moved"):
        board.bookkeeping.clear("audits")
