"""MPF's shots, timers and logic blocks, imported and then played."""

import pytest

from backbox_host import Cabinet
from backbox_host.mpf.importer import import_machine
from host.mpf.differential import small_machines
from host.mpf.differential.judge import judge
from host.mpf.random_logic import random_logic

MODE = {"mode": {"start_events": "ball_starting"}}


@pytest.fixture
def folder_of(tmp_path, monkeypatch):
    def write(modes):
        monkeypatch.setattr(small_machines, "random_modes", lambda _: modes)
        return small_machines.write_machine("random:0", tmp_path / "mpf")

    return write


@pytest.fixture
def played(folder_of, tmp_path):
    """The score after some hits, and what was left out."""

    def play(sections, hits):
        result = import_machine(folder_of({"base": MODE | sections}), None, tmp_path, "m")
        for name, text in (result.files | {"m.toml": result.text}).items():
            (tmp_path / name).write_text(text)
        cabinet = Cabinet(str(tmp_path / "m.toml"), balls=True)
        cabinet.start_game()
        for letter in hits:
            cabinet.hit(f"s_{letter}")
        assert cabinet.rule_errors == []
        return cabinet.score, [note.item for note in result.notes if note.item.startswith("modes.base")]

    return play


def test_the_older_nesting_is_carried_and_conditions_find_its_blocks(played):
    sections = {
        "logic_blocks": {"counters": {"Laps": {"count_events": "s_a_active"}}},
        "variable_player": {"s_b_active{device.counters.Laps.value == 2}": {"score": 70}},
    }
    assert played(sections, "babab") == (70, [])


def test_a_part_that_cannot_be_carried_is_reported_and_its_group_still_works(played):
    sections = {
        "shots": {"one": {"switch": "s_a", "reset_events": "s_b_active{open('x')}"}, "two": {"switch": "s_b"}},
        "shot_groups": {"both": {"shots": "one two"}},
        "variable_player": {"both_lit_complete": {"score": 70}},
    }
    assert played(sections, "ab") == (70, ["modes.base.shots.one.reset_events"])


def test_a_condition_reads_a_shot_s_variable_before_it_has_changed(played):
    sections = {
        "shots": {"one": {"disable_events": "s_a_active"}},
        "variable_player": {"s_b_active{current_player.shot_one_enabled}": {"score": 70}},
    }
    assert played(sections, "bab") == (70, [])


@pytest.mark.slow
def test_random_logic_posts_the_same_events_as_in_mpf(folder_of, tmp_path):
    [verdict] = judge(folder_of(random_logic(0)), [0], tmp_path / "games", tmp_path / "work")
    assert verdict.agrees, verdict.in_full(1)
    assert verdict.steps > 50
