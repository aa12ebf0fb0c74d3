"""A power cut at any moment loses no coin, credit, audit, high score or heat."""

import copy
import shutil
from pathlib import Path

import pytest

from backbox.game import journal, setting_list
from backbox.game.journal import Journal
from backbox.game.saved import Saved
from backbox.link.responder import Refusal, Responder
from backbox.reflex import gate
from backbox.reflex.header import COILS
from backbox_host import Cabinet, InputError
from backbox_host.machine.reader import parse_machine
from backbox_host.simulation.run import Run
from support.hand_played import HandPlayed, game_file, playing
from support.sample_machines import bench

KEPT = ("credits", "coins", "audits", "high_scores", "last_scores", "settings")
CASES = Path(__file__).parents[2] / "cases" / "defaults"


def folder_of(cabinet):
    return Path(cabinet._flash.name)


def kept(data):
    return copy.deepcopy({key: data.get(key) for key in KEPT})


def in_memory(cabinet):
    return kept(cabinet._machine.saver.saved.data)


def evening(table):
    """Coins, a quick start for two, a coin in a ball, a high score and its initials."""
    for switch in ["coin"] * 5 + ["start"] * 2:
        table.hit(switch)
    for ball in range(4):
        table.play_a_ball()
        for switch in ["target"] * ball + ["coin"]:
            table.hit(switch)
        table.drain()
        table.advance(2100)
    for switch in ("right", "start", "right", "start", "start", "start"):
        table.advance(300)
        table.hit(switch)
    table.advance(2000)


TWO_BALLS = ("ball_save_s = 0", "ball_save_s = 0\nballs_per_game = 2\ncoins_per_credit = 2")


def test_a_cut_at_any_point_of_a_game_loses_at_most_the_last_second():
    history = []

    class Watched(HandPlayed):
        def advance(self, ms):
            for step in [10] * int(ms // 10) + [ms % 10]:
                super().advance(step)
                history.append((self.now_ms, in_memory(self)))
                recent = [data for time_ms, data in history if time_ms >= self.now_ms - 1000]
                saved = Saved(self._flash.name)
                assert (kept(saved.data) in recent, saved.problem) == (True, ""), self.now_ms

    evening(table := Watched(game_file(TWO_BALLS)))
    table.power_cycle()
    assert (table.credits, table.high_scores, table.faults) == (2, [("BCC", 600), ("A--", 400)], [])
    assert in_memory(table) == history[-1][1]
    assert len({str(data) for _, data in history}) > 15


def test_a_cut_at_any_byte_of_any_write_leaves_the_state_before_it_or_after_it(tmp_path, monkeypatch):
    program, rename, cuts = Journal.program, journal.os.replace, []

    def check(folder, states):
        saved = Saved(str(folder))
        cuts.append(folder)
        assert (kept(saved.data) in states, saved.problem) == (True, "")

    def program_by_bytes(self, sector, offset, data):
        states = [kept(Saved(str(folder_of(table))).data), in_memory(table)]
        for at in range(len(data)):
            for byte in (data[at] | 0x55, data[at]):  # a byte that is cut off has only some of its zeros
                program(self, sector, offset + at, bytes([byte]))
                check(folder_of(table), states)

    def checked_rename(draft, path):
        for _ in range(2):
            check(folder_of(table), [in_memory(table)])
            if Path(draft).exists():
                rename(draft, path)

    table = HandPlayed(game_file(TWO_BALLS))
    monkeypatch.setattr(Journal, "program", program_by_bytes)
    monkeypatch.setattr(journal.os, "replace", checked_rename)
    evening(table)
    assert len(cuts) > 1000


def test_records_after_one_that_was_cut_off_count(monkeypatch):
    table, program = playing(game_file()), Journal.program
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "program", lambda self, sector, at, data: program(self, sector, at, data[:15]))
        table.hit("coin")
    table.power_cycle()
    for switch in ("coin", "coin"):
        table.hit(switch)
    table.power_cycle()
    assert table.credits == 2


def test_a_cut_on_the_last_ball_refunds_nothing():
    table = HandPlayed()
    table.hit("coin")
    table.advance(3000)
    table.hit("start")
    table.play_a_ball()
    table.drain()
    table.power_cycle()
    assert (table.credits, table.ball, in_memory(table)["audits"]["started"]) == (0, 0, 1)


def at_the_initials():
    table = playing(game_file(("ball_save_s = 0", "ball_save_s = 0\nballs_per_game = 1")))
    table.drain()
    table.advance(2500)
    assert table.display[0] == "HIGH SCORE PLAYER 1"
    return table


def test_a_high_score_and_the_last_scores_outlive_a_cut_during_the_initials():
    table = at_the_initials()
    table.hit("start")
    table.power_cycle()
    table.advance(2500)
    assert (table.high_scores, table.display[0].split()) == ([("A--", 100)], ["PLAYER", "1", "100"])


def test_a_restore_is_refused_during_the_initials():
    table = at_the_initials()
    with pytest.raises(Refusal, match="entering initials"):
        Responder(table._machine).do_restore({"number": 0, "path": [], "data": {}})


def test_rules_that_count_without_end_leave_room_for_money_until_the_next_ball(tmp_path):
    (tmp_path / "busy.py").write_text(
        "def setup(game):\n"
        "    game.on('target.hit', lambda: [game.audit('a long name for number %d' % n) for n in range(20)])\n"
    )
    table = playing(game_file(extra='rules = "busy.py"', path=tmp_path / "machine.toml"))
    for _ in range(40):
        table.hit("target")
        table.advance(1000)
    table.hit("coin")
    notes = table._machine.saver.saved.journal
    assert (notes.used > journal.SIZE - 4096, Saved(table._flash.name).data["credits"]) == (True, 1)
    table.drain()
    table.advance(2000)
    assert (notes.used < 1000, kept(Saved(table._flash.name).data)["audits"]["a long name for number 19"]) == (True, 41)


@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(path.read_bytes()[:-9]), Path.unlink])
def test_a_damaged_newest_save_is_a_fault(damage):
    table = HandPlayed()
    for _ in range(2):
        table.hit("coin")
        table.advance(2000)
    damage(folder_of(table) / "a")
    table.power_cycle()
    assert (table.faults, table.credits) == ([("saved_data", "machine")], 1)
    assert "the latest changes may be lost" in table._run.faults()[0]["message"]
    table.advance(2000)
    table.power_cycle()
    assert table.faults == []


def test_a_setting_that_is_put_back_follows_the_machine_file_again():
    game = (table := HandPlayed())._machine.game
    setting_list.change(game, "free_play", 1)
    assert in_memory(table)["settings"] == {"free_play": 1}
    setting_list.change(game, "free_play", 0)
    assert in_memory(table)["settings"] == {}


def test_lowering_the_price_keeps_every_coin():
    table = HandPlayed(game_file(("ball_save_s = 0", "coins_per_credit = 6")))
    for _ in range(5):
        table.hit("coin")
    table.hit("service")
    table._machine.game.saved.data["settings"]["coins_per_credit"] = 2
    table.hit("service")
    assert (table.credits, in_memory(table)["coins"]) == (2, 1)


def test_coins_beyond_the_most_credits_are_kept_for_later():
    table = HandPlayed()
    table._machine.saver.saved.data["credits"] = 99
    table.hit("coin")
    table.hit("start")
    assert (table.credits, table.ball, in_memory(table)["coins"]) == (99, 1, 0)


def test_the_clock_and_the_coils_times_run_on_through_a_power_cycle():
    cabinet = Cabinet(bench())
    cabinet.press("left_button")
    cabinet.advance(100)
    cabinet.power_cycle(off_s=5)
    assert (cabinet.now_ms, cabinet.on_times("left_hold")[0][1], cabinet.is_on("left_hold")) == (7100, 1100, False)
    cabinet.release("left_button")
    cabinet.advance(100)
    cabinet.hit("left_button")
    assert cabinet.on_times("left_power")[1][0] == pytest.approx(7200, abs=1)
    with pytest.raises(InputError, match="0 or more"):
        cabinet.power_cycle(-1)


def magnet_seconds(cabinet, hold_ms):
    """For which one hold is let run."""
    cabinet.press("hole")
    cabinet.advance(1000)
    cabinet.hit("start")
    cabinet.advance(1000)
    cabinet.release("hole")
    before = len(cabinet.on_times("magnet"))
    cabinet.advance(1000)
    cabinet.hit("opto")
    cabinet.advance(hold_ms)
    return sum(end - start for start, end in cabinet.on_times("magnet")[before:]) / 1000


@pytest.mark.parametrize("hold_ms", [30_000, 900, 100])
def test_heat_outlives_the_power_however_short_each_run_is(hold_ms):
    from_cold = magnet_seconds(Cabinet(CASES / "heat-reboot" / "machine.toml"), 30_000)
    cabinet, total = Cabinet(CASES / "heat-reboot" / "machine.toml"), 0
    for _ in range(3 if hold_ms > 1000 else 100):
        total += magnet_seconds(cabinet, hold_ms)
        cabinet.power_cycle()
    cooled = from_cold * cabinet.now_ms / 450_000  # the most that the winding can have shed meanwhile
    assert 0 < total < from_cold + cooled
    cabinet.advance(3_600_000)
    cabinet.power_cycle()
    assert magnet_seconds(cabinet, 30_000) == pytest.approx(from_cold, rel=0.01)


def fill(cabinet):
    while cabinet._machine.saver.saved.journal.add({}):
        pass


def spoil(cabinet):
    (folder_of(cabinet) / "journal0").write_bytes(b"rubbish")


def lose(cabinet):
    (folder_of(cabinet) / "journal0").unlink()


def block(cabinet):
    shutil.rmtree(folder_of(cabinet))
    (folder_of(cabinet) / "new").mkdir(parents=True)


@pytest.mark.parametrize("mishap", [fill, spoil, lose, block])
def test_a_journal_that_cannot_tell_the_heat_leaves_every_winding_hot(mishap):
    cabinet = Cabinet(CASES / "heat-reboot" / "machine.toml")
    mishap(cabinet)
    cabinet.power_cycle()
    assert magnet_seconds(cabinet, 30_000) < 0.2
    assert (("saved_data", "machine") in cabinet.faults) == (mishap is not fill)


def test_a_whitewood_renews_its_journal_only_when_nothing_has_moved_for_a_while():
    cabinet = Cabinet(bench())
    saver = cabinet._machine.saver
    cabinet.press("left_button")
    while not saver.is_urgent():
        saver._add({})
    cabinet._run.wake()
    cabinet.advance(20_000)
    assert (saver.is_urgent(), len(cabinet.on_times("left_hold"))) == (True, 1)
    cabinet.release("left_button")
    cabinet.advance(12_000)
    assert not saver.is_urgent()


@pytest.mark.parametrize("bonus", [0, 50])
def test_a_player_who_has_finished_keeps_their_score_and_its_place(bonus):
    table = HandPlayed(game_file(("ball_save_s = 0", "ball_save_s = 0\nballs_per_game = 1")))
    table.start(2)
    table.play_a_ball()
    table._machine.game.play.player.bonus = bonus
    table.drain()
    for _ in range(2):
        table.power_cycle()
        assert (table.high_scores, in_memory(table)["last_scores"]) == ([("---", 100 + bonus)], [100 + bonus])


def test_a_damaged_record_is_a_fault():
    table = playing(game_file())
    table.hit("coin")
    path = folder_of(table) / "journal0"
    path.write_bytes(path.read_bytes().replace(b'"credits":1', b'"credits":3'))
    table.power_cycle()
    assert ("saved_data", "machine") in table.faults


def test_a_credit_that_is_won_with_no_room_for_it_is_kept():
    table = HandPlayed()
    table._machine.saver.saved.data["credits"] = 99
    table._machine.game.rules.credit()
    table.hit("start")
    assert (table.credits, table.ball) == (99, 1)


@pytest.mark.parametrize("session_ms", [100, 60_000])
def test_many_short_sessions_do_not_make_a_cold_flipper_hot(session_ms):
    cabinet = Cabinet(bench())
    for _ in range(60):
        cabinet.hit("left_button", 60)
        cabinet.advance(session_ms)
        cabinet.power_cycle()
    for _ in range(30):
        cabinet.hit("left_button", 200)
    assert (len(cabinet.on_times("left_power")), cabinet.faults) == (90, [("eos_missing", "left_eos")])


def test_a_coil_that_is_renamed_stays_hot():
    cabinet = Cabinet(path := CASES / "heat-reboot" / "machine.toml")
    magnet_seconds(cabinet, 30_000)
    renamed = parse_machine(path.read_text().replace("magnet", "grab"), path)
    memory = Run(renamed, Saved(cabinet._flash.name)).reflex.memory
    assert memory[memory[COILS] + gate.COIL_WORDS + gate.HEAT] > 0.9 * gate.HEAT_LIMIT
