"""The shape of the benchmark's table of commands. Nothing here judges a time."""

import json

import pytest

from backbox_host import cli
from backbox_host.common.errors import BackboxError
from backbox_host.diagnostics.console.commands import ORDERS
from backbox_host.emulator.bench.commands import in_a_test, in_the_console, table, whole_commands
from backbox_host.emulator.bench.commands.rows import LARGE, Inputs, Row
from backbox_host.emulator.bench.commands.sample_game import Size, edit_game, write_game
from backbox_host.emulator.bench.commands.whole_commands import UNTIMED, WORK, Runner, Work
from backbox_host.machine.model import LIMITS
from backbox_host.machine.reader import load_machine
from backbox_host.mpf.importer import import_machine


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    return Inputs(tmp_path_factory.mktemp("bench") / "usual", 1).write()


def test_every_command_has_a_row_or_a_reason(capsys):
    with pytest.raises(SystemExit):
        cli.main(["nonsense"])
    commands = {
        name.strip("' ") for name in capsys.readouterr().err.rpartition("choose from")[2].strip(" )\n").split(",")
    }
    timed = {work.line.split()[0] for work in WORK} - {"--help", "pytest"}
    assert (timed | UNTIMED.keys(), timed & UNTIMED.keys()) == (commands, set())
    assert len({work.key for work in WORK}) == len(WORK)


def test_every_order_of_the_console_is_given():
    assert {step.split()[0] for step in in_the_console.SEQUENCE} == ORDERS.keys()


def test_the_inputs_have_the_size_that_the_table_states(usual):
    stated = {name: count for name, count in vars(Size()).items() if name in LIMITS}
    machine, imported = load_machine(usual.machine), import_machine(usual.folder / "mpf_game", None, usual.folder, "m")
    assert {name: len(getattr(machine, name)) for name in stated} == stated
    assert (len(imported.machine.switches), imported.rules.carried) == (stated["switches"], imported.rules.entries)
    assert Size().times(LARGE) == Size(LIMITS["switches"], LIMITS["coils"], 500, 100, 200, 100, 50)
    assert Runner(Inputs(usual.folder, LARGE)).words("sim --seconds [0.5]") == ["sim", "--seconds", "5"]


def test_each_edit_gives_files_that_no_cache_has_seen(tmp_path):
    write_game(tmp_path, Size(sounds=1, slides=1), 1)
    seen = set()
    for _ in range(3):
        seen |= {(tmp_path / name).read_text() for name in ("machine.toml", "rules.py")}
        edit_game(tmp_path)
    assert len(seen) == 6


@pytest.mark.parametrize(
    ("rows", "labels"),
    [(in_a_test.cabinet_rows, in_a_test.LABELS), (in_the_console.console_rows, in_the_console.LABELS)],
)
def test_the_cabinet_and_the_console_have_each_of_their_rows(usual, rows, labels):
    assert [(row.label, len(row.seconds)) for row in rows([usual])] == [(label, 1) for label in labels.values()]


def test_a_command_that_fails_is_not_timed(usual, monkeypatch):
    monkeypatch.setattr(whole_commands, "WORK", [Work("wrong", "wrong", "nonsense")])
    with pytest.raises(BackboxError, match="invalid choice"):
        list(whole_commands.command_rows([usual], 1, False, print))


@pytest.mark.parametrize(("seconds", "status"), [((0.5, 5), 0), ((0.7, 5), 1), ((0.5, 6), 1)])
def test_a_missed_target_or_too_much_growth_fails_the_benchmark(seconds, status, monkeypatch, capsys):
    rows = [Row("check", "check", seconds, 0.6, judges_growth=True), Row("probe", "probe", why_not="It needs pins.")]
    monkeypatch.setattr(table, "timed_table", lambda *_: ({"Commands": rows}, []))
    assert cli.main(["bench", "--only", "commands"]) == status
    text = capsys.readouterr().out
    assert ("MISSED" in text, "NOT TIMED: probe. It needs pins." in text) == (bool(status), True)
    cli.main(["bench", "--only", "commands", "--json"])
    result = json.loads(capsys.readouterr().out)
    assert (list(result["figures"]), result["skipped"]) == (["check_s", "check_large_s"], {"probe": "It needs pins."})
