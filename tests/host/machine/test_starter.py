import json
import runpy
from pathlib import Path

import pytest

from backbox_host.cli import main
from backbox_host.machine.json_schema import machine_schema
from backbox_host.machine.reader import load_machine
from support.sample_machines import misfits


def test_the_new_machine_is_clean_plays_and_passes_a_test_that_can_fail(tmp_path, capsys):
    folder = tmp_path / "deep" / "space-race"
    assert main(["new", str(folder), "--json"]) == 0
    machine = json.loads(capsys.readouterr().out)["machine"]
    schema = Path(machine).read_text().splitlines()[0].removeprefix("#:schema ")
    assert json.loads((folder / schema).read_text()) == machine_schema()

    assert main(["check", machine, "--draw", str(tmp_path / "table.svg"), "--json"]) == 0
    checked = json.loads(capsys.readouterr().out)
    assert (checked["name"], checked["warnings"], checked["traps"]) == ("Space Race", [], [])
    assert misfits(load_machine(machine)) == []
    assert main(["sim", "--machine", machine, "--seconds", "10", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["games"][0]["scores"][0] > 0

    (test,) = [each for name, each in runpy.run_path(str(folder / "test_rules.py")).items() if name.startswith("test_")]
    test()
    (folder / "rules.py").write_text((folder / "rules.py").read_text().replace("seconds=20", "seconds=30"))
    with pytest.raises(AssertionError):
        test()


def test_it_overwrites_nothing(tmp_path, capsys):
    (mine := tmp_path / "rules.py").write_text("mine")
    assert main(["new", str(tmp_path)]) == 2
    assert "it has rules.py already" in capsys.readouterr().err
    assert [main(["new", str(path)]) for path in (mine, mine / "below")] == [2, 2]
    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "mine")


@pytest.mark.parametrize(
    ("folder", "name"), [('a"b\\c\n[d]', 'A"b\\c [d]'), ("__", "My Machine"), ("é🎱" + "x" * 99, "É🎱" + "x" * 18)]
)
def test_any_folder_gives_a_name(tmp_path, folder, name):
    assert main(["new", str(tmp_path / folder)]) == 0
    assert load_machine(tmp_path / folder / "machine.toml").name == name
