import json
import re
from pathlib import Path

import pytest

from backbox_host.cli import main
from backbox_host.common import bundle
from backbox_host.common.errors import InputError
from backbox_host.electronics.sheets.folder import LIST_NAME, write_sheets

COMMITTED = Path(__file__).parents[4] / "wiring" / "sheets"
FITS, MISFIT = (f'[switches]\nb = {{ input = "gpio:{pin}" }}\n' for pin in (2, 18))


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("machine", sorted(path.stem for path in bundle.MACHINES.glob("*.toml")))
def test_the_committed_sheets_are_current(machine, tmp_path, capsys):
    which = "--by-hand" if machine in ("bench", "demo") else "--boards"
    assert main(["wiring", machine, "--out", str(tmp_path), which, "--json"]) == 0
    made, kept = contents(tmp_path), contents(COMMITTED / machine)
    assert {*json.loads(capsys.readouterr().out)["files"], LIST_NAME} == set(made)
    stale = sorted(name for name in made | kept if made.get(name) != kept.get(name))
    assert not stale, "Redraw them: python wiring/redraw.py wiring"


def written(folder, capsys, text, *flags):
    """Which set the command says that it wrote. Its first page must link to each other file, and to no more."""
    (folder / "m.toml").write_text(text)
    assert main(["wiring", str(folder / "m.toml"), "--out", str(folder / "out"), "--json", *flags]) == 0
    which, files = json.loads(capsys.readouterr().out)["set"], contents(folder / "out")
    assert set(re.findall('href="(.*?)"', files["index.html"])) == files.keys() - {"index.html", LIST_NAME}
    assert ("boards.html" in files, "power.svg" in files) == (which == "boards", which == "by-hand")
    assert files.keys() >= {"pin-map.svg", "card.html", "parts.csv", "harness.yml"}
    return which


def test_a_folder_keeps_its_set_until_the_other_is_asked_for(tmp_path, capsys):
    runs = [(FITS,), (MISFIT,), (FITS, "--by-hand"), (FITS,), (FITS, "--boards")]
    assert [written(tmp_path, capsys, *run) for run in runs] == ["boards", "boards", "by-hand", "by-hand", "boards"]


def test_a_machine_that_does_not_fit_the_boards_is_taken_to_be_wired_by_hand(tmp_path, capsys):
    assert written(tmp_path, capsys, MISFIT) == "by-hand"


@pytest.mark.parametrize("flags", [[], ["--boards"], ["--by-hand"]])
@pytest.mark.parametrize(("supply", "coil"), [(70, 70), (48, 70)])
def test_70_volts_are_refused_and_nothing_is_written(tmp_path, capsys, flags, supply, coil):
    text = f'supply_volts = {supply}\n{FITS}[coils]\nc = {{ output = "chain:0", volts = {coil} }}'
    (tmp_path / "m.toml").write_text(text)
    assert main(["wiring", str(tmp_path / "m.toml"), "--out", str(tmp_path / "out"), *flags]) == 1
    assert re.search("70 V is too much.*24 to 53 V", capsys.readouterr().err)
    assert not (tmp_path / "out").exists()


def test_a_second_run_replaces_and_removes_only_its_own_untouched_sheets(tmp_path):
    write_sheets({"kept.svg": "one\n", "gone.svg": "one", "edited.svg": "one"}, tmp_path)
    (tmp_path / "kept.svg").write_bytes(b"one\r\n")
    (tmp_path / "edited.svg").write_text("mine")
    (tmp_path / "notes.txt").write_text("one")
    write_sheets({"kept.svg": "two"}, tmp_path)
    (tmp_path / LIST_NAME).unlink()
    assert contents(tmp_path) == {"kept.svg": "two", "edited.svg": "mine", "notes.txt": "one"}


@pytest.mark.parametrize("has_run", [False, True])
@pytest.mark.parametrize("name", ["parts.csv", LIST_NAME])
def test_a_file_of_the_builders_stops_the_run_before_anything_is_written(tmp_path, name, has_run):
    if has_run:
        write_sheets({"card.html": "one", "parts.csv": "one"}, tmp_path)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"{name}: .* did not make this"):
        write_sheets({"card.html": "two", "parts.csv": "two"}, tmp_path)
    assert contents(tmp_path) == before


def test_a_link_is_not_written_through(tmp_path):
    (tmp_path / "card.html").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="did not make this"):
        write_sheets({"card.html": "one"}, tmp_path)
    assert contents(tmp_path) == {}


def test_a_run_that_fails_half_way_can_be_followed_by_another(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        write_sheets({"card.html": "one", "no/folder.svg": "one"}, tmp_path)
    write_sheets({"card.html": "two"}, tmp_path)
    assert contents(tmp_path)["card.html"] == "two"


def test_a_file_in_place_of_the_folder_gets_one_message(tmp_path, capsys):
    (tmp_path / "out").write_text("mine")
    assert main(["wiring", "bench", "--out", str(tmp_path / "out")]) == 2
    assert "out: cannot be written" in capsys.readouterr().err
    assert contents(tmp_path) == {"out": "mine"}
