"""An MPF folder as builders keep it, and what a second import does to the first."""

import json

import pytest

from backbox_host.cli import import_mpf, main
from backbox_host.mpf.folders import files_under
from backbox_host.simulation.cabinet import Cabinet

CONFIG = """\
#config_version=6
switches:
  s_go: {number: 1, tags: start}
  s_home: {number: 2}
  s_a: {number: 3}
  s_tür: {number: 4}
coils:
  c_serve: {number: 1}
lights:
  l_a: {number: 1}
ball_devices:
  home: {ball_switches: s_home, eject_coil: c_serve, tags: "trough, drain"}
"""
MODE = "mode: {start_events: ball_starting}\nvariable_player: {s_a_active: {score: %d}}\n"
BASE = {"modes/base/config/base.yaml": MODE % 1}
SHOW = "- duration: 1\n  lights: {l_a: red}\n"


@pytest.fixture
def run_import(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(import_mpf, "_LARGE_RULES_CHARS", 0)  # which saves building the firmware

    def run(config, files, *flags):
        for name, text in ({"config/config.yaml": CONFIG + config} | files).items():
            (path := tmp_path / "mpf" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        assert main(["import-mpf", str(tmp_path / "mpf"), "--out", str(tmp_path / "m.toml"), "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def score_of_a_hit(tmp_path):
    cabinet = Cabinet(tmp_path / "m.toml", balls=True)
    cabinet.start_game()
    cabinet.hit("s_a")
    cabinet.hit("s_tur")
    assert cabinet.rule_errors == []
    return cabinet.score


def test_modes_whose_names_collide_all_play(run_import, tmp_path):
    names = ["my-mode", "my_mode", "my mode", "rules", "class", "shows", "tür", "日本", "home", "2x"]
    files = {f"modes/{name}/config/{name}.yaml": MODE % 2**at for at, name in enumerate(names)}
    run_import(f"modes: [{', '.join(names)}]", files)
    assert score_of_a_hit(tmp_path) == 2 ** len(names) - 1


def test_modes_and_shows_are_found_through_links_and_in_any_case(run_import, tmp_path):
    (tmp_path / "mpf/modes").mkdir(parents=True)
    (tmp_path / "mpf/modes/linked").symlink_to("../away")
    files = {"modes/Wizard/Config/wizard.yaml": MODE % 1, "away/config/linked.yaml": MODE % 2}
    files |= {"away/shows/deep/one.yaml": SHOW, "modes/Wizard/shows/two.yaml": f"--- # a show\n{SHOW}...\n"}
    result = run_import("modes: [Wizard, linked]", files | {"modes/unused/shows/three.yaml": SHOW})
    assert (score_of_a_hit(tmp_path), result["shows"]) == (3, 2)


def test_a_link_that_goes_round_is_not_followed(tmp_path):
    for here, there in ("ab", "ba"):
        (tmp_path / here).mkdir()
        (tmp_path / here / "link").symlink_to(f"../{there}")
        (tmp_path / here / "file").touch()
    assert list(files_under(tmp_path / "a")) == [tmp_path / "a/file", tmp_path / "a/link/file"]


@pytest.mark.parametrize("section", ["custom_code", "scriptlets"])
def test_check_says_that_the_machines_own_python_is_missing(run_import, tmp_path, capsys, section):
    notes = run_import(f"{section}: code.claw.Claw", {})["notes"]
    assert sum("code.claw.Claw" in note["text"] for note in notes) == 1
    assert main(["check", str(tmp_path / "m.toml")]) == 0
    assert "only partly carried" in capsys.readouterr().err


def test_a_second_import_keeps_every_edit_that_it_replaces(run_import, tmp_path):
    given = ("modes: [base]", BASE | {"shows/one.yaml": SHOW}, "--force")
    assert run_import(*given)["replaced"] is None
    names = ["m.toml", "m_base.py", "m_shows/one.toml"]
    for number in (1, 2):
        for name in names:
            (tmp_path / name).write_text(f"edit {number}")
        assert run_import(*given)["replaced"] == str(tmp_path / f"m-replaced-{number}")
    for number in (1, 2):
        kept = {path: path.read_text() for path in files_under(tmp_path / f"m-replaced-{number}")}
        assert kept == {tmp_path / f"m-replaced-{number}" / name: f"edit {number}" for name in names}
    assert score_of_a_hit(tmp_path) == 1


def test_check_says_that_a_part_of_a_show_is_missing(run_import, tmp_path, capsys):
    run_import("modes: [base]", {"shows/one.yaml": f"{SHOW}  coils: {{c_serve: enable}}\n"} | BASE)
    assert main(["check", str(tmp_path / "m.toml")]) == 0
    assert "NOT CARRIED at one.toml:2." in capsys.readouterr().err


def test_a_shot_that_is_left_out_does_not_take_its_profile_along(run_import, tmp_path):
    shots = "shots:\n  bad: {switch: 'x{', profile: own}\n  good: {switch: s_a, profile: own}\n"
    mode = f"{MODE % 1}shot_profiles: {{own: {{states: [{{name: one}}]}}}}\n{shots}"
    result = run_import("modes: [base]", {"modes/base/config/base.yaml": mode})
    assert result["modes"]["sections"]["shots"] == {"entries": 2, "carried": 1}
    assert score_of_a_hit(tmp_path) == 1


def test_only_a_small_game_is_told_at_once_whether_it_fits(run_import, monkeypatch):
    assert "fits" not in run_import("modes: [base]", BASE)
    monkeypatch.undo()
    assert run_import("modes: [base]", BASE, "--force")["fits"]["pico2"]
