import json
from io import BytesIO

import pytest

from backbox.checksummed_file import seal, unseal
from backbox.game.saved import KIND, MOST_AUDITS, Saved
from backbox_host.simulation.run import Run
from support.hand_played import game_file


def booted(folder, machine=None):
    run = Run(machine or game_file(), Saved(str(folder)))
    run.catch_up(1_000_000)
    return run


def insert_coin(run, time_us):
    switch = list(run.file.switches).index("coin")
    run.set_contact(time_us, switch, True)
    run.set_contact(time_us + 30_000, switch, False)


def test_a_write_cut_off_at_any_byte_leaves_the_old_data_or_the_new(tmp_path):
    saved = Saved(str(tmp_path))
    for credits in (1, 2, 3):
        saved.data["credits"] = credits
        before = {path: path.read_bytes() for path in tmp_path.iterdir()}
        saved.write()
        (path,) = [path for path in tmp_path.glob("[ab]") if path.read_bytes() != before.get(path)]
        whole = path.read_bytes()
        for length in range(len(whole)):
            for rest in (b"", before.get(path, b"")[length:], b"\xff" * 50):
                path.write_bytes(whole[:length] + rest)
                assert Saved(str(tmp_path)).data["credits"] in (credits - 1, credits)
        path.write_bytes(whole)
        assert Saved(str(tmp_path)).data["credits"] == credits


def test_data_is_keyed_by_name_and_survives_an_edited_machine(tmp_path):
    saved = Saved(str(tmp_path))
    saved.data |= {"hits": {"coin": 7, "gone": 9}, "settings": {"balls_per_game": 5, "later": 1}, "unknown": [1]}
    saved.write()
    run = booted(tmp_path, game_file(("[switches]", '[switches]\nnew = { input = "chain:40" }')))
    insert_coin(run, 1_000_000)
    run.catch_up(3_000_000)
    data = Saved(str(tmp_path)).data
    assert run.machine.game.settings["balls_per_game"] == 5
    assert (data["credits"], data["hits"], data["unknown"], data["settings"]["later"]) == (
        1,
        {"coin": 8, "gone": 9},
        [1],
        1,
    )


def test_the_first_released_format_opens(tmp_path):
    body = (
        b'{"serial":1,"credits":2,"coins":0,"high_scores":[["ABC",500]],"audits":{"coins":4},"hits":{},"settings":{}}'
    )
    (tmp_path / "b").write_bytes(b"backbox-saved 1 a23bb7e8\n" + body)
    assert booted(tmp_path).machine.game.saved.data["high_scores"] == [["ABC", 500]]


def test_nothing_is_written_in_a_game_or_while_a_coil_can_fire(tmp_path, monkeypatch):
    run, writes = Run(game_file(), Saved(str(tmp_path))), []
    monkeypatch.setattr(Saved, "write", lambda *_: writes.append(run.machine.reflex.is_blocked()))
    for switch in ("t1", "t2", "t3"):
        run.set_contact(0, list(run.file.switches).index(switch), True)
    insert_coin(run, 1_000_000)
    run.set_contact(1_100_000, list(run.file.switches).index("start"), True)
    run.catch_up(10_000_000)
    assert (run.machine.game.play.ball, writes) == (1, [])
    run.catch_up(30_000_000)
    assert (run.machine.game.play.ball, writes, run.machine.reflex.is_blocked()) == (0, [True], False)


def test_data_from_a_later_version_is_reported_and_left_alone(tmp_path):
    (tmp_path / "b").write_bytes(later := b"".join(seal(KIND, 99, {"serial": 1})))
    run = booted(tmp_path)
    insert_coin(run, 1_000_000)
    run.catch_up(3_000_000)
    assert "later Backbox" in run.faults()[0]["message"]
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [later]


def test_a_full_flash_is_a_fault_and_no_more(tmp_path):
    run = booted(tmp_path / "no" / "such")
    insert_coin(run, 1_000_000)
    run.catch_up(3_000_000)
    assert ([fault["code"] for fault in run.faults()], run.machine.reflex.is_blocked()) == (["saved_data"], False)


def test_a_failed_write_leaves_both_files_whole_and_is_tried_again(tmp_path, monkeypatch):
    saved = Saved(str(tmp_path))
    saved.write()
    saved.write()
    before, run, tries = [(tmp_path / name).read_bytes() for name in "ab"], booted(tmp_path), []

    def failing(*arguments):
        tries.append(run.machine.bus.now)
        yield next(filter(None, seal(*arguments)))
        raise MemoryError

    monkeypatch.setattr("backbox.game.saved.seal", failing)
    insert_coin(run, 1_000_000)
    run.catch_up(20_000_000)
    assert (len(set(tries)), [(tmp_path / name).read_bytes() for name in "ab"]) == (4, before)
    assert [fault["code"] for fault in run.faults()] == ["saved_data"]
    monkeypatch.undo()
    run.catch_up(40_000_000)
    assert (Saved(str(tmp_path)).data["credits"], run.machine.reflex.is_blocked()) == (1, False)


def test_large_data_is_sealed_in_small_pieces():
    names = [f"a_long_name_{n}" for n in range(200)]
    data = {"usage": {name: [10**9] * 3 for name in names}, "rows": [[name, 1] for name in names], "odd": [1, {}, "é"]}
    first_line, *pieces = filter(None, seal(KIND, 1, data))
    assert (json.loads(b"".join(pieces)), max(map(len, pieces)) < 64) == (data, True)
    assert unseal(KIND, 1, BytesIO(first_line + b"".join(pieces))) == data


@pytest.mark.parametrize(("name", "kept"), [("'%d' % n", MOST_AUDITS), ("'%0400d' % n", 5)])
def test_rules_cannot_grow_the_saved_data_without_end(tmp_path, name, kept):
    (tmp_path / "many.py").write_text(f"def setup(game):\n    for n in range(1000):\n        game.audit({name})\n")
    run = booted(tmp_path, game_file(extra='rules = "many.py"', path=tmp_path / "machine.toml"))
    assert len(run.machine.game.saved.data["audits"]) == kept
    assert "there is room for 100 audits" in run.faults()[0]["message"]
