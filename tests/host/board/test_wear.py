"""The board's record of each contact's bounce: its verdicts, and how it is kept and shown."""

import json
import random

import pytest

from backbox.core.bounce import with_movement
from backbox_host.board.flashing import heap, heap_fit
from backbox_host.board.link import Refused
from backbox_host.board.link.health import NOT_KEPT, Health, ranked
from backbox_host.board.live.bounce import Contact
from backbox_host.cli import main
from backbox_host.common.saved_data import copy_of
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.injection import Fault
from backbox_host.simulation.playfield.simulation import Simulation
from support.lockstep import board_on, in_lockstep
from support.sample_machines import demo_whitewood
from support.wear_campaign import played

DEMO = load_machine("demo")


def idle(*worn, machine=DEMO, saved=None):
    simulation = Simulation(machine, games=0, faults=[Fault("worn", name) for name in worn], saved=saved)
    board = board_on(simulation)
    simulation.advance(200_000)
    return simulation, board


def press(simulation, switch, times, ms=100):
    for active in (True, False) * times:
        simulation.contacts.set(simulation.now_us, switch, active)
        simulation.advance(1000 * ms)
    simulation.advance(50_000)


def marked(board):
    return [name for name, health in board.wear().items() if health.verdict == "worn"]


def after(*bounces_ms):
    record = 0
    for ms in bounces_ms:
        record = with_movement(record, round(2 * ms))
    return Health.of(record)


@pytest.mark.parametrize("name", ["demo", "classic", "reels"])
def test_a_game_marks_the_worn_contacts_and_no_other(name):
    machine = load_machine(name)
    worn = list(machine.switches)[::2]
    play = played(machine, seed=1, games=1, worn=worn)
    assert play.ever_marked <= set(worn)
    tried = [switch for switch in worn if play.hits[switch] >= 6]
    assert len(tried) >= 3
    assert [switch for switch in tried if play.health[switch].verdict != "worn"] == []


@pytest.mark.parametrize(
    ("bounces_ms", "verdict", "presses"),
    [
        ([], "unsure", 2),
        ([2, 2], "unsure", 1),
        ([7, 7, 7, 7], "sound", 0),
        ([7.5] * 3, "unsure", 1),
        ([7.5] * 4, "worn", 0),
        ([12, 2, 2, 2], "unsure", 1),
        ([2] * 12 + [12] * 2, "sound", 0),
        ([2] * 12 + [12] * 6, "unsure", 1),
        ([2] * 12 + [12] * 7, "worn", 0),
        ([14] * 500 + [2] * 10, "sound", 0),
    ],
)
def test_the_verdict_and_the_presses_that_it_still_needs(bounces_ms, verdict, presses):
    health = after(*bounces_ms)
    assert (health.verdict, health.presses_needed) == (verdict, presses)


def test_a_contact_is_getting_worse_before_it_is_worn_and_not_once_it_is_cleaned():
    sound, ageing = [1.5] * 50, [6] * 40
    assert not after(*sound, 20, 1.5, 20).worse  # a ball that rattled twice
    assert after(*sound, *ageing).title == "sound, getting worse"
    assert after(*sound, *[14] * 20).title == "worn, getting worse"
    assert after(*[14] * 100).title == "worn"
    cleaned = after(*sound, *[14] * 20, *[1.5] * 10)
    assert (cleaned.title, cleaned.bounce_ms) == ("sound", 1.5)


def test_the_ranking():
    best_first = [[], [1] * 20, [3] * 20, [12, 12], [1] * 20 + [6] * 40, [9] * 20, [22] * 20]
    assert list(ranked({str(at): after(*row) for at, row in enumerate(best_first)})) == list("6543210")


@pytest.mark.parametrize("machine", [DEMO, demo_whitewood()], ids=["game", "whitewood"])
def test_a_walk_marks_a_slowly_turned_worn_spinner_and_its_end_saves_that(machine):
    simulation, board = idle("spinner_switch", machine=machine)
    board.walk(True)
    for switch in ("lane_f", "spinner_switch"):
        press(simulation, switch, 4)
    assert marked(board) == ["spinner_switch"] == list(board.wear())[:1]
    assert board.wear()["lane_f"].verdict == "sound"
    saver = simulation.run.machine.saver
    serial = saver.saved.data["serial"]
    board.walk(False)
    simulation.advance(12_000_000)
    assert saver.saved.data["serial"] > serial
    assert idle(machine=machine, saved=copy_of(saver))[1].wear() == board.wear()


def test_a_sound_spinner_is_never_marked_at_any_speed():
    rng, contacts, spinner, time_us = random.Random(1), Contacts(DEMO, 1), Contact(DEMO, "spinner_switch"), 1000
    for _ in range(300):
        turn_us, share = rng.uniform(4000, 60_000), rng.uniform(0.2, 0.8)
        while turn_us < 200_000:
            for active, length_us in ((True, share * turn_us), (False, (1 - share) * turn_us)):
                contacts.set(time_us, "spinner_switch", active)
                time_us += round(length_us)
            for edge_us, _, closed in contacts.pop(time_us - 1):
                spinner.edge(edge_us, closed)
            spinner.wait(time_us - 1)
            assert Health.of(spinner.record).verdict != "worn"
            turn_us *= 1.2
    assert Health.of(spinner.record).verdict == "sound"


def test_a_spinner_that_outruns_the_main_loop_is_not_judged_by_its_last_turns():
    simulation, board = idle()
    wear, run = simulation.run.machine.saver.wear, simulation.run
    for _ in range(6):
        run.machine.saver.wear = None  # as if there were no time for it
        for turn in range(102):
            if turn == 99:
                run.machine.saver.wear = wear
            for active in (True, False):
                simulation.contacts.set(simulation.now_us, "spinner_switch", active)
                simulation.advance(4000)
        simulation.advance(100_000)
    assert board.wear()["spinner_switch"].movements == 0


def test_a_full_heap_costs_only_the_movements_that_it_hides(monkeypatch):
    def full(*_):
        raise MemoryError

    simulation, board = idle("lane_f")
    with monkeypatch.context() as patched:
        patched.setattr("backbox.game.wear.bounces_of", full)
        press(simulation, "lane_f", 2)
    assert board.wear()["lane_f"].movements == 0
    press(simulation, "lane_f", 4)
    assert (marked(board), board.state()["shutdown"]) == (["lane_f"], None)


def test_clear_forgets_one_record():
    simulation, board = idle("lane_f", "lane_l")
    for switch in ("lane_f", "lane_l"):
        press(simulation, switch, 4)
    board.clear("worn_contact", "lane_f")
    assert (marked(board), board.wear()["lane_f"]) == (["lane_l"], after())
    with pytest.raises(Refused, match="no such record"):
        board.clear("worn_contact", "nothing")


def test_status_ranks_the_switches_and_a_backup_carries_them(tmp_path, capsys):
    simulation, board = idle("lane_l")
    for switch in ("lane_f", "lane_l"):
        press(simulation, switch, 4)
    backup = tmp_path / "b.json"
    with in_lockstep(simulation) as url:
        assert main(["status", "--port", url]) == 1
        said = capsys.readouterr().out
        assert main(["backup", str(backup), "--port", url]) == 0
    rows = said.partition("The limit is 7 ms.\n")[2].splitlines()
    assert [row.split()[:2] for row in rows[:2]] == [["lane_l", "worn"], ["lane_f", "sound"]]
    assert rows[-1] == "Clean or replace: lane_l"

    whole = json.loads(backup.read_text())
    whole["data"]["wear"]["a_switch_since_removed"] = 5
    backup.write_text(json.dumps(whole))
    other, other_board = idle()
    with in_lockstep(other) as url:
        assert main(["restore", str(backup), "--port", url]) == 0
    assert other_board.wear() == board.wear()
    assert other_board.backup()["wear"] == whole["data"]["wear"]


def test_the_menu_lists_the_worst_first_and_clears_a_record():
    simulation, board = idle("lane_l")
    for switch in ("lane_f", "lane_l"):
        press(simulation, switch, 4)
    lines = lambda: [line.strip() for line in board.state()["lines"]]  # noqa: E731
    press(simulation, "service_button", 1)
    for _ in range(8):
        press(simulation, "right_button", 1)
    assert lines()[2] == "SWITCH WEAR"
    press(simulation, "start_button", 1)
    assert lines()[1:] == ["WORN", "lane_l", f"{board.wear()['lane_l'].bounce_ms} ms, limit 7 ms"]
    press(simulation, "start_button", 1)
    simulation.advance(1_100_000)
    assert (lines()[1:], marked(board)) == (["NOT SURE", "lane_l", "not moved yet"], [])


@pytest.mark.parametrize("name", ["bench", "demo", "classic", "reels"])
def test_the_bundled_machines_keep_the_record_on_a_pico(name):
    assert heap.estimate_heaps(load_machine(name))["pico"].spare_bytes >= 0


def test_a_machine_that_only_just_fits_a_pico_goes_without_and_the_tools_say_so(monkeypatch, tmp_path, capsys):
    spare = heap.estimate_heaps(DEMO)["pico"].spare_bytes
    monkeypatch.setitem(heap.HEAP_BYTES, "pico", heap.HEAP_BYTES["pico"] - spare - 1)
    fit = heap_fit.Fit(DEMO)
    assert (fit.fits, fit.keeps_wear) == ({"pico": True, "pico2": True}, {"pico": False, "pico2": True})
    for chip, keeps in fit.keeps_wear.items():
        assert main(["flash", "--machine", "demo", "--to-dir", str(tmp_path / chip), "--chip", chip]) == 0
        assert (NOT_KEPT not in capsys.readouterr().out) == keeps
        assert ("backbox.game.wear" in (tmp_path / chip / "modules.txt").read_text()) == keeps
    simulation = Simulation(DEMO, games=0)
    simulation.run.machine.saver.wear = None
    with in_lockstep(simulation) as url:
        assert main(["status", "--port", url]) == 0
    assert NOT_KEPT in capsys.readouterr().out
